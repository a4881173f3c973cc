// exp(x) = 2ⁿ·exp(r), where x = n·ln 2 + r. The polynomial is that of Cephes.

// EXP_CONSTANTS fills Y4 to Y15.
#define EXP_CONSTANTS \
	SPLAT($0x42a00000, X4, Y4)   /* 80 */ \
	SPLAT($0xc2a00000, X5, Y5)   /* -80 */ \
	SPLAT($0x3fb8aa3b, X6, Y6)   /* 1/ln 2 */ \
	SPLAT($0x3f318000, X7, Y7)   /* ln 2, high bits */ \
	SPLAT($0xb95e8083, X8, Y8)   /* ln 2, the rest */ \
	SPLAT($0x39506967, X9, Y9)   /* about 1/7! */ \
	SPLAT($0x3ab743ce, X10, Y10) \
	SPLAT($0x3c088908, X11, Y11) \
	SPLAT($0x3d2aa9c1, X12, Y12) \
	SPLAT($0x3e2aaaaa, X13, Y13) \
	SPLAT($0x3f000000, X14, Y14) /* 1/2! */ \
	SPLAT($0x3f800000, X15, Y15) /* 1 */

#define SPLAT(bits, x, y) MOVL bits, AX; VMOVD AX, x; VPBROADCASTD x, y;

// EXP sets Y0 to exp(Y0), using Y1 and Y2.
#define EXP \
	VMINPS       Y4, Y0, Y0  \
	VMAXPS       Y5, Y0, Y1  \
	VMULPS       Y6, Y1, Y2  \
	VROUNDPS     $0, Y2, Y2  \
	VFNMADD231PS Y7, Y2, Y1  \
	VFNMADD231PS Y8, Y2, Y1  \
	VMOVAPS      Y9, Y0      \
	VFMADD213PS  Y10, Y1, Y0 \
	VFMADD213PS  Y11, Y1, Y0 \
	VFMADD213PS  Y12, Y1, Y0 \
	VFMADD213PS  Y13, Y1, Y0 \
	VFMADD213PS  Y14, Y1, Y0 \
	VFMADD213PS  Y15, Y1, Y0 \
	VFMADD213PS  Y15, Y1, Y0 \
	VCVTPS2DQ    Y2, Y2      \
	VPSLLD       $23, Y2, Y2 \
	VPADDD       Y2, Y0, Y0
