// The one table of IR operations.
//
// A value holds one item for each lane of a wave. A word is 32 bits, which the operation reads as a float,
// an integer or two 16-bit halves. Every operation is defined for every input, to the bit, so that all
// instruction sets agree. Floats round to nearest even, and denormals count as zero.
//
// Two things are left to the processor, since hiding them would take extra instructions at every operation:
// - The sign and payload of a NaN that a rounding operation, a minimum or a maximum gives. Whoever reads
//   such a result's bits must first rule NaN out, or use ir_settle_nan.
// - Whether a product within 2^-151 below the least normal float rounds up to that (x86) or is 0 (Arm).
#pragma once

#include <stdbool.h>

typedef enum IrType {
    IR_VOID,
    IR_WORD,
    IR_MASK,    // True or false in each lane.
    IR_POINTER, // The same for the whole run.
    IR_PLACE,   // A variable or an address.
    IR_QUADS,   // An address for each quad.
    IR_ARRAY,
    IR_BLOCK, // An `if` or a loop.
    IR_ANY,   // In the table only: a word or a mask.
} IrType;

typedef enum IrTrait {
    IR_COMMUTES = 1 << 0, // In a and b.
    IR_ROUNDS = 1 << 1,   // Gives a float that is neither denormal nor a signalling NaN.
    IR_VARIES = 1 << 2,   // Differs between lanes, whatever its operands.
    IR_LEAF = 1 << 3,     // One word in memory, which is cheaper to read again than to keep.
    IR_UNSCOPED = 1 << 4, // Only names memory. It runs no code, and is usable to the function's end.
    IR_ORDERED = 1 << 5,  // Depends on more than its operands, or has an effect.
    IR_CONTROL = 1 << 6,  // Acts on the wave as a whole, after all lanes have done what comes before.
} IrTrait;

// X(name, result, a, b, c, traits). These compute a value from values alone. `n` is a constant given to
// ir_immediate.
// clang-format off
#define IR_ARITHMETIC(X)                                                                                     \
    X(FADD,         WORD, WORD, WORD, VOID, IR_ROUNDS | IR_COMMUTES)                                         \
    X(FSUB,         WORD, WORD, WORD, VOID, IR_ROUNDS)                                                       \
    X(FMUL,         WORD, WORD, WORD, VOID, IR_ROUNDS | IR_COMMUTES)                                         \
    X(FDIV,         WORD, WORD, WORD, VOID, IR_ROUNDS)                                                       \
    X(FMA,          WORD, WORD, WORD, WORD, IR_ROUNDS | IR_COMMUTES) /* a * b + c, rounded once */           \
    X(FMS,          WORD, WORD, WORD, WORD, IR_ROUNDS | IR_COMMUTES) /* a * b - c */                         \
    X(FNMA,         WORD, WORD, WORD, WORD, IR_ROUNDS | IR_COMMUTES) /* c - a * b */                         \
    X(FMIN,         WORD, WORD, WORD, VOID, 0) /* a < b ? a : b, so b if either is NaN */                    \
    X(FMAX,         WORD, WORD, WORD, VOID, 0) /* a > b ? a : b */                                           \
    X(FSQRT,        WORD, WORD, VOID, VOID, IR_ROUNDS)                                                       \
    X(FFLOOR,       WORD, WORD, VOID, VOID, IR_ROUNDS)                                                       \
    X(FCEIL,        WORD, WORD, VOID, VOID, IR_ROUNDS)                                                       \
    X(FTRUNC,       WORD, WORD, VOID, VOID, IR_ROUNDS)                                                       \
    X(FROUND,       WORD, WORD, VOID, VOID, IR_ROUNDS) /* to nearest even */                                 \
    X(FEQ,          MASK, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(FNE,          MASK, WORD, WORD, VOID, IR_COMMUTES) /* the only one that NaN satisfies */               \
    X(FLT,          MASK, WORD, WORD, VOID, 0)                                                               \
    X(FLE,          MASK, WORD, WORD, VOID, 0)                                                               \
    X(INT_TO_FLOAT, WORD, WORD, VOID, VOID, IR_ROUNDS)                                                       \
    X(TRUNC_TO_INT, WORD, WORD, VOID, VOID, 0) /* NaN and out of range: INT32_MIN */                         \
    X(ROUND_TO_INT, WORD, WORD, VOID, VOID, 0) /* likewise, to nearest even */                               \
    X(FROM_HALF,    WORD, WORD, VOID, VOID, IR_ROUNDS) /* the half float in the low 16 bits */               \
    X(TO_HALF,      WORD, WORD, VOID, VOID, 0) /* into the low 16 bits; the rest are 0 */                    \
    X(IADD,         WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(ISUB,         WORD, WORD, WORD, VOID, 0)                                                               \
    X(IMUL,         WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(UMULHI,       WORD, WORD, WORD, VOID, IR_COMMUTES) /* the high word of the product, unsigned */        \
    X(IDIV,         WORD, WORD, WORD, VOID, 0) /* signed; x / 0 and overflow: INT32_MIN */                   \
    X(IMIN,         WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(IMAX,         WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(UMIN,         WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(UMAX,         WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(IEQ,          MASK, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(ILT,          MASK, WORD, WORD, VOID, 0)                                                               \
    X(AND,          WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(AND_NOT,      WORD, WORD, WORD, VOID, 0) /* a & ~b */                                                  \
    X(OR,           WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(XOR,          WORD, WORD, WORD, VOID, IR_COMMUTES)                                                     \
    X(SHL,          WORD, WORD, WORD, VOID, 0) /* by 32 or more gives 0 */                                   \
    X(SHR,          WORD, WORD, WORD, VOID, 0) /* likewise */                                                \
    X(SAR,          WORD, WORD, WORD, VOID, 0) /* by 32 or more gives the sign */                            \
    X(ADD16,        WORD, WORD, WORD, VOID, IR_COMMUTES) /* on each half, wrapping */                        \
    X(SUB16,        WORD, WORD, WORD, VOID, 0)                                                               \
    X(MUL16,        WORD, WORD, WORD, VOID, IR_COMMUTES) /* the low half of each product */                  \
    X(MULHI16,      WORD, WORD, WORD, VOID, IR_COMMUTES) /* the high half of each, unsigned */               \
    X(BYTES,        WORD, WORD, VOID, VOID, 0) /* byte i is byte (n >> 8i & 3); 0x80: 0 */                   \
    X(QUAD_SHUFFLE, WORD, WORD, VOID, VOID, 0) /* a quad's lane i takes (n >> 2i & 3) */                     \
    X(SELECT,       WORD, MASK, WORD, WORD, 0) /* a ? b : c */                                               \
    X(MASK_AND,     MASK, MASK, MASK, VOID, IR_COMMUTES)                                                     \
    X(MASK_AND_NOT, MASK, MASK, MASK, VOID, 0) /* a and not b */                                             \
    X(MASK_OR,      MASK, MASK, MASK, VOID, IR_COMMUTES)                                                     \
    X(MASK_XOR,     MASK, MASK, MASK, VOID, IR_COMMUTES)

// These have functions of their own in builder.h. With a pointer, `n` is an offset in bytes.
#define IR_MEMORY_AND_CONTROL(X)                                                                             \
    X(NOTHING,           VOID,    VOID,    VOID,    VOID, IR_UNSCOPED)                                       \
    X(WAVE_POINTER,      POINTER, VOID,    VOID,    VOID, IR_UNSCOPED)                                       \
    X(CONSTANTS_POINTER, POINTER, VOID,    VOID,    VOID, IR_UNSCOPED)                                       \
    X(SCRATCH_POINTER,   POINTER, VOID,    VOID,    VOID, IR_UNSCOPED)                                       \
    X(LOAD_POINTER,      POINTER, POINTER, VOID,    VOID, IR_UNSCOPED)                                       \
    X(ADDRESS,           PLACE,   POINTER, VOID,    VOID, IR_UNSCOPED)                                       \
    X(QUAD_ADDRESS,      QUADS,   POINTER, PLACE,   VOID, IR_UNSCOPED | IR_VARIES) /* b is the table */      \
    X(LITERAL,           ANY,     VOID,    VOID,    VOID, IR_LEAF) /* n */                                   \
    X(LOAD_WORD,         ANY,     POINTER, VOID,    VOID, IR_LEAF) /* a mask is 0 or all ones */             \
    X(LANE_INDEX,        WORD,    VOID,    VOID,    VOID, IR_VARIES)                                         \
    X(LOAD_QUAD_WORD,    WORD,    PLACE,   VOID,    VOID, IR_VARIES)                                         \
    X(GATHER,            WORD,    POINTER, WORD,    VOID, 0)                                                 \
    X(GATHER_WORDS,      WORD,    POINTER, WORD,    VOID, 0)                                                 \
    X(GATHER_QUADS,      WORD,    QUADS,   VOID,    VOID, 0)                                                 \
    X(NEW_VARIABLE,      PLACE,   VOID,    VOID,    VOID, IR_ORDERED)                                        \
    X(NEW_ARRAY,         ARRAY,   VOID,    VOID,    VOID, IR_ORDERED) /* of n IrLanes */                     \
    X(LOAD,              ANY,     PLACE,   VOID,    VOID, IR_ORDERED)                                        \
    X(LOAD_ELEMENT,      WORD,    ARRAY,   WORD,    VOID, IR_ORDERED) /* b is the row's offset */            \
    X(LOAD_QUADS,        WORD,    QUADS,   VOID,    VOID, IR_ORDERED)                                        \
    X(STORE,             VOID,    PLACE,   ANY,     VOID, IR_ORDERED)                                        \
    X(STORE_ELEMENT,     VOID,    ARRAY,   WORD,    WORD, IR_ORDERED) /* c is the value */                   \
    X(STORE_QUADS,       VOID,    QUADS,   WORD,    MASK, IR_ORDERED)                                        \
    X(STORE_WORD,        VOID,    POINTER, ANY,     VOID, IR_ORDERED) /* b is uniform */                     \
    X(CALL,              VOID,    POINTER, POINTER, VOID, IR_ORDERED | IR_CONTROL)                           \
    X(BEGIN_IF,          BLOCK,   MASK,    VOID,    VOID, IR_ORDERED | IR_CONTROL) /* n: it narrows */       \
    X(END_IF,            VOID,    BLOCK,   VOID,    VOID, IR_ORDERED | IR_CONTROL)                           \
    X(BEGIN_LOOP,        BLOCK,   VOID,    VOID,    VOID, IR_ORDERED | IR_CONTROL) /* n is the tag */        \
    X(BREAK_IF_NONE,     VOID,    MASK,    BLOCK,   VOID, IR_ORDERED | IR_CONTROL) /* n: it narrows */       \
    X(END_LOOP,          VOID,    BLOCK,   VOID,    VOID, IR_ORDERED | IR_CONTROL) /* n is a turn's cost */
// clang-format on

typedef enum IrOp {
#define X(name, ...) IR_##name,
    IR_ARITHMETIC(X) IR_MEMORY_AND_CONTROL(X)
#undef X
} IrOp;

enum {
    IR_ARITHMETIC_COUNT = IR_NOTHING,
    IR_OP_COUNT = IR_END_LOOP + 1,
    IR_MAX_OPERANDS = 3,
};

typedef struct IrOperation {
    const char *name;
    unsigned char result, operands[IR_MAX_OPERANDS]; // IrTypes.
    unsigned char traits;
} IrOperation;

extern const IrOperation ir_operations[IR_OP_COUNT];

static inline bool ir_leaves_nan_open(unsigned op) {
    return ir_operations[op].traits & IR_ROUNDS || op == IR_FMIN || op == IR_FMAX;
}

static inline bool ir_is_gather(unsigned op) {
    return op == IR_GATHER || op == IR_GATHER_WORDS;
}
