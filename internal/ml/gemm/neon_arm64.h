// Go's assembler lacks these NEON instructions. Operands are registers' numbers, the destination first,
// and d = n op m works on four lanes of 32 bits.
#define NEON(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))

#define MOVE(d, n)      NEON(0x4ea01c00, d, n, n)
#define F_ADD(d, n, m)  NEON(0x4e20d400, d, n, m)
#define F_SUB(d, n, m)  NEON(0x4ea0d400, d, n, m)
#define F_MUL(d, n, m)  NEON(0x6e20dc00, d, n, m)
#define F_DIV(d, n, m)  NEON(0x6e20fc00, d, n, m)
#define F_MIN(d, n, m)  NEON(0x4ea0f400, d, n, m)
#define F_MAX(d, n, m)  NEON(0x4e20f400, d, n, m)
#define F_MLA(d, n, m)  NEON(0x4e20cc00, d, n, m) // d += n*m
#define F_MLS(d, n, m)  NEON(0x4ea0cc00, d, n, m) // d -= n*m
#define F_ADDP(d, n, m) NEON(0x6e20d400, d, n, m) // sums of neighbours
#define F_ABS(d, n)     NEON(0x4ea0f800, d, n, 0)
#define F_MINV(d, n)    NEON(0x6eb0f800, d, n, 0) // of all lanes, into the first
#define F_MAXV(d, n)    NEON(0x6e30f800, d, n, 0)
#define F_ROUND(d, n)   NEON(0x4e21a800, d, n, 0) // FCVTNS: to the nearest integer
#define F_OF_INT(d, n)  NEON(0x4e21d800, d, n, 0) // SCVTF
#define S_DOT(d, n, m)  NEON(0x4e809400, d, n, m) // d += the products of each lane's four signed bytes
