// ROWSn applies OP to each row of a tile: to its pointer into a, to the four registers of its sums,
// and to the number of the first of those.
#define ROWS1(OP) OP(R10, V0, V1, V2, V3, 0)
#define ROWS2(OP) ROWS1(OP); OP(R11, V4, V5, V6, V7, 4)
#define ROWS3(OP) ROWS2(OP); OP(R12, V8, V9, V10, V11, 8)
#define ROWS4(OP) ROWS3(OP); OP(R13, V12, V13, V14, V15, 12)
#define ROWS5(OP) ROWS4(OP); OP(R14, V16, V17, V18, V19, 16)
#define ROWS6(OP) ROWS5(OP); OP(R15, V20, V21, V22, V23, 20)

// POINT_AT_ROWS derives the other rows' pointers from R10.
#define POINT_AT_ROWS(stride) \
	ADD stride, R10, R11; \
	ADD stride, R11, R12; \
	ADD stride, R12, R13; \
	ADD stride, R13, R14; \
	ADD stride, R14, R15

// FOR_EACH_HEIGHT expands TILE for each number of rows, and runs the one that count says.
#define FOR_EACH_HEIGHT(TILE, count) \
	CMP $6, count; BNE five;  TILE(ROWS6, loop6); \
five:                                             \
	CMP $5, count; BNE four;  TILE(ROWS5, loop5); \
four:                                             \
	CMP $4, count; BNE three; TILE(ROWS4, loop4); \
three:                                            \
	CMP $3, count; BNE two;   TILE(ROWS3, loop3); \
two:                                              \
	CMP $2, count; BNE one;   TILE(ROWS2, loop2); \
one:                                              \
	TILE(ROWS1, loop1)
