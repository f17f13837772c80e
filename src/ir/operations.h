// The one table of IR operations that compute a value from values alone.
//
// A value holds one item for each lane of a wave. A word is 32 bits, which the operation reads as a float,
// an integer or two 16-bit halves. Every operation is defined for every input, to the bit, so that all
// instruction sets agree. Floats round to nearest even, and denormals count as zero.
#pragma once

typedef enum IrType {
    IR_VOID,
    IR_WORD,
    IR_MASK,    // True or false in each lane.
    IR_POINTER, // The same for the whole run.
} IrType;

// X(name, result, a, b, c). `n` is a constant given to ir_immediate.
// clang-format off
#define IR_ARITHMETIC(X)                                                                                     \
    X(FADD,         WORD, WORD, WORD, VOID)                                                                  \
    X(FSUB,         WORD, WORD, WORD, VOID)                                                                  \
    X(FMUL,         WORD, WORD, WORD, VOID)                                                                  \
    X(FDIV,         WORD, WORD, WORD, VOID)                                                                  \
    X(FMA,          WORD, WORD, WORD, WORD) /* a * b + c, rounded once */                                    \
    X(FMS,          WORD, WORD, WORD, WORD) /* a * b - c */                                                  \
    X(FNMA,         WORD, WORD, WORD, WORD) /* c - a * b */                                                  \
    X(FMIN,         WORD, WORD, WORD, VOID) /* a < b ? a : b, so b if either is NaN */                       \
    X(FMAX,         WORD, WORD, WORD, VOID) /* a > b ? a : b */                                              \
    X(FSQRT,        WORD, WORD, VOID, VOID)                                                                  \
    X(FFLOOR,       WORD, WORD, VOID, VOID)                                                                  \
    X(FCEIL,        WORD, WORD, VOID, VOID)                                                                  \
    X(FTRUNC,       WORD, WORD, VOID, VOID)                                                                  \
    X(FROUND,       WORD, WORD, VOID, VOID) /* to nearest even */                                            \
    X(FEQ,          MASK, WORD, WORD, VOID)                                                                  \
    X(FNE,          MASK, WORD, WORD, VOID) /* the only comparison that NaN satisfies */                     \
    X(FLT,          MASK, WORD, WORD, VOID)                                                                  \
    X(FLE,          MASK, WORD, WORD, VOID)                                                                  \
    X(INT_TO_FLOAT, WORD, WORD, VOID, VOID)                                                                  \
    X(TRUNC_TO_INT, WORD, WORD, VOID, VOID) /* NaN and out of range give INT32_MIN */                        \
    X(ROUND_TO_INT, WORD, WORD, VOID, VOID) /* likewise, to nearest even */                                  \
    X(FROM_HALF,    WORD, WORD, VOID, VOID) /* the half float in the low 16 bits */                          \
    X(TO_HALF,      WORD, WORD, VOID, VOID) /* into the low 16 bits; the rest are zero */                    \
    X(IADD,         WORD, WORD, WORD, VOID)                                                                  \
    X(ISUB,         WORD, WORD, WORD, VOID)                                                                  \
    X(IMUL,         WORD, WORD, WORD, VOID)                                                                  \
    X(IDIV,         WORD, WORD, WORD, VOID) /* signed; x / 0 and overflow give INT32_MIN */                  \
    X(IMIN,         WORD, WORD, WORD, VOID)                                                                  \
    X(IMAX,         WORD, WORD, WORD, VOID)                                                                  \
    X(UMIN,         WORD, WORD, WORD, VOID)                                                                  \
    X(UMAX,         WORD, WORD, WORD, VOID)                                                                  \
    X(IEQ,          MASK, WORD, WORD, VOID)                                                                  \
    X(ILT,          MASK, WORD, WORD, VOID)                                                                  \
    X(AND,          WORD, WORD, WORD, VOID)                                                                  \
    X(AND_NOT,      WORD, WORD, WORD, VOID) /* a & ~b */                                                     \
    X(OR,           WORD, WORD, WORD, VOID)                                                                  \
    X(XOR,          WORD, WORD, WORD, VOID)                                                                  \
    X(SHL,          WORD, WORD, WORD, VOID) /* shifts by 32 or more leave no bit of a but its sign */        \
    X(SHR,          WORD, WORD, WORD, VOID)                                                                  \
    X(SAR,          WORD, WORD, WORD, VOID)                                                                  \
    X(ADD16,        WORD, WORD, WORD, VOID) /* on each half, wrapping */                                     \
    X(SUB16,        WORD, WORD, WORD, VOID)                                                                  \
    X(MUL16,        WORD, WORD, WORD, VOID) /* the low half of each product */                               \
    X(MULHI16,      WORD, WORD, WORD, VOID) /* the high half of each unsigned product */                     \
    X(BYTES,        WORD, WORD, VOID, VOID) /* byte i is byte (n >> 8i & 3) of a, or 0 for 0x80 */           \
    X(QUAD_SHUFFLE, WORD, WORD, VOID, VOID) /* lane i of each four takes lane (n >> 2i & 3) */               \
    X(SELECT,       WORD, MASK, WORD, WORD) /* a ? b : c */                                                  \
    X(MASK_AND,     MASK, MASK, MASK, VOID)                                                                  \
    X(MASK_AND_NOT, MASK, MASK, MASK, VOID) /* a and not b */                                                \
    X(MASK_OR,      MASK, MASK, MASK, VOID)                                                                  \
    X(MASK_XOR,     MASK, MASK, MASK, VOID)
// clang-format on

typedef enum IrOp {
#define X(name, result, a, b, c) IR_##name,
    IR_ARITHMETIC(X)
#undef X
} IrOp;
