// ROWSn applies OP to each row of a tile: to an offset into its row of a, and to the two registers of its sums.
// SI is the first row of a. R9, R10 and R11 are one, three and five times its stride.
#define ROWS1(OP, at) OP(at(SI), Y0, Y1)
#define ROWS2(OP, at) ROWS1(OP, at); OP(at(SI)(R9*1), Y2, Y3)
#define ROWS3(OP, at) ROWS2(OP, at); OP(at(SI)(R9*2), Y4, Y5)
#define ROWS4(OP, at) ROWS3(OP, at); OP(at(SI)(R10*1), Y6, Y7)
#define ROWS5(OP, at) ROWS4(OP, at); OP(at(SI)(R9*4), Y8, Y9)
#define ROWS6(OP, at) ROWS5(OP, at); OP(at(SI)(R11*1), Y10, Y11)

// FOR_EACH_HEIGHT expands TILE for each number of rows, and runs the one that count says.
#define FOR_EACH_HEIGHT(TILE, count) \
	CMPQ count, $6; JNE five;  TILE(ROWS6, loop6); \
five:                                              \
	CMPQ count, $5; JNE four;  TILE(ROWS5, loop5); \
four:                                              \
	CMPQ count, $4; JNE three; TILE(ROWS4, loop4); \
three:                                             \
	CMPQ count, $3; JNE two;   TILE(ROWS3, loop3); \
two:                                               \
	CMPQ count, $2; JNE one;   TILE(ROWS2, loop2); \
one:                                               \
	TILE(ROWS1, loop1)
