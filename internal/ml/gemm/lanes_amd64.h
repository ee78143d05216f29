// REDUCE puts the sum, the least or the greatest of v's lanes in every one of them.
#define REDUCE(OP, v, spare) \
	VPERM2F128 $1, v, v, spare; \
	OP         spare, v, v;     \
	VPERMILPS  $0x4e, v, spare; \
	OP         spare, v, v;     \
	VPERMILPS  $0xb1, v, spare; \
	OP         spare, v, v

// BROADCAST puts 32 bits in every lane of y, whose lower half is x. It overwrites DX.
#define BROADCAST(bits, x, y) \
	MOVL         bits, DX; \
	VMOVD        DX, x;    \
	VPBROADCASTD x, y
