// The instructions on four float32 that Go's assembler lacks, encoded as in the Arm
// Architecture Reference Manual. Operands are the numbers of V registers, in Go's order.

#define NEON(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))

#define VFADD(m, n, d)  NEON(0x4e20d400, m, n, d)
#define VFSUB(m, n, d)  NEON(0x4ea0d400, m, n, d) // d = n - m
#define VFMUL(m, n, d)  NEON(0x6e20dc00, m, n, d)
#define VFDIV(m, n, d)  NEON(0x6e20fc00, m, n, d) // d = n / m
#define VFMAX(m, n, d)  NEON(0x4e20f400, m, n, d)
#define VFMIN(m, n, d)  NEON(0x4ea0f400, m, n, d)
#define VFADDP(m, n, d) NEON(0x6e20d400, m, n, d) // the sums of neighbours in n, then in m
#define VFACGE(m, n, d) NEON(0x6e20ec00, m, n, d) // all ones where |n| ≥ |m|
#define VFNEG(n, d)     NEON(0x6ea0f800, 0, n, d)
#define VFSQRT(n, d)    NEON(0x6ea1f800, 0, n, d)
#define VFRINTN(n, d)   NEON(0x4e218800, 0, n, d) // to the nearest whole number
#define VFCVTZS(n, d)   NEON(0x4ea1b800, 0, n, d) // to int32

// VFMLA_LANE adds to d the product of n and one lane of m.
#define VFMLA_LANE(m, lane, n, d) NEON(0x4f801000 | ((lane)&1)<<21 | ((lane)>>1)<<11, m, n, d)

#define CLEAR(v) VEOR v.B16, v.B16, v.B16
#define SPLAT(bits, v) MOVW $bits, R16; VDUP R16, v.S4
