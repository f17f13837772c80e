// Writes A64 instructions, from Armv8.0 alone. Each is one word, and an opcode here is that word with its
// operands left as zeros. The functions that take a number or a distance accept any, and write several
// instructions where one cannot hold it.
#pragma once

#include "jit/code.h"

// x0 to x30, or v0 to v31, as the instruction has it.
typedef uint8_t Arm64Register;

enum {
    // The encoder may change these two, for an address or a number that does not fit an instruction.
    ARM64_NEAR = 16,
    ARM64_FAR = 17,
    ARM64_FRAME = 29,
    ARM64_LINK = 30,
    ARM64_STACK = 31, // In an address or with an immediate.
    ARM64_ZERO = 31,  // Elsewhere.
};

// X(name, bits, its assembly with the registers d = 1, n = 2 and m = 3)
// clang-format off
#define ARM64_THREE_REGISTERS(X)                                                                             \
    X(ADD_X,      0x8b000000, "add x1, x2, x3")                                                              \
    X(ADD_X_4,    0x8b000800, "add x1, x2, x3, lsl #2")                                                      \
    X(ADD_X_4TH,  0x8b400800, "add x1, x2, x3, lsr #2")                                                      \
    X(ADD_X_16,   0x8b001000, "add x1, x2, x3, lsl #4")                                                      \
    X(ORR_X_HIGH, 0xaa408000, "orr x1, x2, x3, lsr #32")                                                     \
    X(BIC_W,      0x0a200000, "bic w1, w2, w3")                                                              \
    X(ANDS_W,     0x6a000000, "ands w1, w2, w3")                                                             \
    X(LSL_X,      0x9ac02000, "lsl x1, x2, x3")                                                              \
    X(SUBS_W,     0x6b000000, "subs w1, w2, w3")                                                             \
    X(FADD,       0x4e20d400, "fadd v1.4s, v2.4s, v3.4s")                                                    \
    X(FSUB,       0x4ea0d400, "fsub v1.4s, v2.4s, v3.4s")                                                    \
    X(FMUL,       0x6e20dc00, "fmul v1.4s, v2.4s, v3.4s")                                                    \
    X(FDIV,       0x6e20fc00, "fdiv v1.4s, v2.4s, v3.4s")                                                    \
    X(FDIV_2D,    0x6e60fc00, "fdiv v1.2d, v2.2d, v3.2d")                                                    \
    X(FMLA,       0x4e20cc00, "fmla v1.4s, v2.4s, v3.4s")                                                    \
    X(FMLS,       0x4ea0cc00, "fmls v1.4s, v2.4s, v3.4s")                                                    \
    X(FMIN,       0x4ea0f400, "fmin v1.4s, v2.4s, v3.4s")                                                    \
    X(FMAX,       0x4e20f400, "fmax v1.4s, v2.4s, v3.4s")                                                    \
    X(FMINNM,     0x4ea0c400, "fminnm v1.4s, v2.4s, v3.4s")                                                  \
    X(FMAXNM,     0x4e20c400, "fmaxnm v1.4s, v2.4s, v3.4s")                                                  \
    X(FCMEQ,      0x4e20e400, "fcmeq v1.4s, v2.4s, v3.4s")                                                   \
    X(FCMGE,      0x6e20e400, "fcmge v1.4s, v2.4s, v3.4s")                                                   \
    X(FCMGT,      0x6ea0e400, "fcmgt v1.4s, v2.4s, v3.4s")                                                   \
    X(FACGT,      0x6ea0ec00, "facgt v1.4s, v2.4s, v3.4s")                                                   \
    X(ADD,        0x4ea08400, "add v1.4s, v2.4s, v3.4s")                                                     \
    X(SUB,        0x6ea08400, "sub v1.4s, v2.4s, v3.4s")                                                     \
    X(MUL,        0x4ea09c00, "mul v1.4s, v2.4s, v3.4s")                                                     \
    X(SMIN,       0x4ea06c00, "smin v1.4s, v2.4s, v3.4s")                                                    \
    X(SMAX,       0x4ea06400, "smax v1.4s, v2.4s, v3.4s")                                                    \
    X(UMIN,       0x6ea06c00, "umin v1.4s, v2.4s, v3.4s")                                                    \
    X(UMAX,       0x6ea06400, "umax v1.4s, v2.4s, v3.4s")                                                    \
    X(CMEQ,       0x6ea08c00, "cmeq v1.4s, v2.4s, v3.4s")                                                    \
    X(CMGT,       0x4ea03400, "cmgt v1.4s, v2.4s, v3.4s")                                                    \
    X(USHL,       0x6ea04400, "ushl v1.4s, v2.4s, v3.4s")                                                    \
    X(SSHL,       0x4ea04400, "sshl v1.4s, v2.4s, v3.4s")                                                    \
    X(ADD_8H,     0x4e608400, "add v1.8h, v2.8h, v3.8h")                                                     \
    X(SUB_8H,     0x6e608400, "sub v1.8h, v2.8h, v3.8h")                                                     \
    X(MUL_8H,     0x4e609c00, "mul v1.8h, v2.8h, v3.8h")                                                     \
    X(UMULL,      0x2e60c000, "umull v1.4s, v2.4h, v3.4h")                                                   \
    X(UMULL_2D,   0x2ea0c000, "umull v1.2d, v2.2s, v3.2s")                                                   \
    X(UMULL2_2D,  0x6ea0c000, "umull2 v1.2d, v2.4s, v3.4s")                                                  \
    X(UMULL2,     0x6e60c000, "umull2 v1.4s, v2.8h, v3.8h")                                                  \
    X(AND,        0x4e201c00, "and v1.16b, v2.16b, v3.16b")                                                  \
    X(BIC,        0x4e601c00, "bic v1.16b, v2.16b, v3.16b")                                                  \
    X(ORR,        0x4ea01c00, "orr v1.16b, v2.16b, v3.16b")                                                  \
    X(EOR,        0x6e201c00, "eor v1.16b, v2.16b, v3.16b")                                                  \
    X(BSL,        0x6e601c00, "bsl v1.16b, v2.16b, v3.16b")                                                  \
    X(BIT,        0x6ea01c00, "bit v1.16b, v2.16b, v3.16b")                                                  \
    X(BIF,        0x6ee01c00, "bif v1.16b, v2.16b, v3.16b")                                                  \
    X(TBL,        0x4e000000, "tbl v1.16b, {v2.16b}, v3.16b")                                                \
    X(UZP1,       0x4e801800, "uzp1 v1.4s, v2.4s, v3.4s")                                                    \
    X(UZP2,       0x4e805800, "uzp2 v1.4s, v2.4s, v3.4s")                                                    \
    X(UZP2_8H,    0x4e405800, "uzp2 v1.8h, v2.8h, v3.8h")                                                    \
    X(TRN1,       0x4e802800, "trn1 v1.4s, v2.4s, v3.4s")                                                    \
    X(TRN2,       0x4e806800, "trn2 v1.4s, v2.4s, v3.4s")                                                    \
    X(ZIP1_2D,    0x4ec03800, "zip1 v1.2d, v2.2d, v3.2d")                                                    \
    X(ZIP2_2D,    0x4ec07800, "zip2 v1.2d, v2.2d, v3.2d")                                                    \
    X(EXT_8,      0x6e004000, "ext v1.16b, v2.16b, v3.16b, #8")

#define ARM64_TWO_REGISTERS(X)                                                                               \
    X(RBIT_W,     0x5ac00000, "rbit w1, w2")                                                                 \
    X(CLZ_W,      0x5ac01000, "clz w1, w2")                                                                  \
    X(DUP_W,      0x4e040c00, "dup v1.4s, w2")                                                               \
    X(FMOV_W,     0x1e260000, "fmov w1, s2")                                                                 \
    X(FMOV_X,     0x9e660000, "fmov x1, d2")                                                                 \
    X(FNEG,       0x6ea0f800, "fneg v1.4s, v2.4s")                                                           \
    X(FSQRT,      0x6ea1f800, "fsqrt v1.4s, v2.4s")                                                          \
    X(FRINTM,     0x4e219800, "frintm v1.4s, v2.4s")                                                         \
    X(FRINTP,     0x4ea18800, "frintp v1.4s, v2.4s")                                                         \
    X(FRINTZ,     0x4ea19800, "frintz v1.4s, v2.4s")                                                         \
    X(FRINTN,     0x4e218800, "frintn v1.4s, v2.4s")                                                         \
    X(SCVTF,      0x4e21d800, "scvtf v1.4s, v2.4s")                                                          \
    X(SCVTF_2D,   0x4e61d800, "scvtf v1.2d, v2.2d")                                                          \
    X(FCVTZS,     0x4ea1b800, "fcvtzs v1.4s, v2.4s")                                                         \
    X(FCVTZS_2D,  0x4ee1b800, "fcvtzs v1.2d, v2.2d")                                                         \
    X(FCVTNS,     0x4e21a800, "fcvtns v1.4s, v2.4s")                                                         \
    X(FCVTL,      0x0e217800, "fcvtl v1.4s, v2.4h")                                                          \
    X(FCVTN,      0x0e216800, "fcvtn v1.4h, v2.4s")                                                          \
    X(XTN,        0x0e612800, "xtn v1.4h, v2.4s")                                                            \
    X(UXTL,       0x2f10a400, "uxtl v1.4s, v2.4h")                                                           \
    X(SXTL_2D,    0x0f20a400, "sxtl v1.2d, v2.2s")                                                           \
    X(SXTL2_2D,   0x4f20a400, "sxtl2 v1.2d, v2.4s")                                                          \
    X(NEG,        0x6ea0b800, "neg v1.4s, v2.4s")                                                            \
    X(NOT,        0x6e205800, "mvn v1.16b, v2.16b")                                                          \
    X(CMEQ_0,     0x4ea09800, "cmeq v1.4s, v2.4s, #0")                                                       \
    X(SHL_8H_8,   0x4f185400, "shl v1.8h, v2.8h, #8")                                                        \
    X(USHR_8H_8,  0x6f180400, "ushr v1.8h, v2.8h, #8")                                                       \
    X(REV64,      0x4ea00800, "rev64 v1.4s, v2.4s")                                                          \
    X(LD1R,       0x4d40c800, "ld1r {v1.4s}, [x2]")

// For arm64_shift, by 3.
#define ARM64_SHIFTS(X)                                                                                      \
    X(SHL,        0x4f005400, "shl v1.4s, v2.4s, #3")                                                        \
    X(USHR,       0x6f000400, "ushr v1.4s, v2.4s, #3")                                                       \
    X(SSHR,       0x4f000400, "sshr v1.4s, v2.4s, #3")

// For arm64_access_lane, at byte 8.
#define ARM64_LANE_ACCESSES(X)                                                                               \
    X(LD1_S,      0x0d408000, "ld1 {v1.s}[2], [x2]")                                                         \
    X(LD1_D,      0x0d408400, "ld1 {v1.d}[1], [x2]")                                                         \
    X(ST1_S,      0x0d008000, "st1 {v1.s}[2], [x2]")

// For arm64_access, 32 bytes on.
#define ARM64_ACCESSES(X)                                                                                    \
    X(LDR_W,      0xb8400000, "ldr w1, [x2, #32]")                                                           \
    X(STR_W,      0xb8000000, "str w1, [x2, #32]")                                                           \
    X(LDR_X,      0xf8400000, "ldr x1, [x2, #32]")                                                           \
    X(STR_X,      0xf8000000, "str x1, [x2, #32]")                                                           \
    X(LDR_S,      0xbc400000, "ldr s1, [x2, #32]")                                                           \
    X(STR_S,      0xbc000000, "str s1, [x2, #32]")                                                           \
    X(LDR_D,      0xfc400000, "ldr d1, [x2, #32]")                                                           \
    X(LDR_Q,      0x3cc00000, "ldr q1, [x2, #32]")                                                           \
    X(STR_Q,      0x3c800000, "str q1, [x2, #32]")

// For arm64_access_pair, 32 bytes up the stack.
#define ARM64_PAIR_ACCESSES(X)                                                                               \
    X(LDP_X,      0xa9400000, "ldp x1, x2, [sp, #32]")                                                       \
    X(STP_X,      0xa9000000, "stp x1, x2, [sp, #32]")                                                       \
    X(LDP_D,      0x6d400000, "ldp d1, d2, [sp, #32]")                                                       \
    X(STP_D,      0x6d000000, "stp d1, d2, [sp, #32]")

typedef enum Arm64Opcode {
#define X(name, bits, text) ARM64_##name = (bits),
    ARM64_THREE_REGISTERS(X) ARM64_TWO_REGISTERS(X) ARM64_SHIFTS(X)
    ARM64_LANE_ACCESSES(X) ARM64_ACCESSES(X) ARM64_PAIR_ACCESSES(X)
#undef X
} Arm64Opcode;
// clang-format on

// Each differs from its opposite in the lowest bit.
typedef enum Arm64Condition {
    ARM64_IF_EQUAL,
    ARM64_IF_NOT_EQUAL,
    ARM64_IF_NOT_BELOW,
    ARM64_IF_BELOW,
    ARM64_ALWAYS = 14,
} Arm64Condition;

typedef struct Arm64Address {
    Arm64Register base;
    int32_t offset;
} Arm64Address;

static inline void arm64_emit(JitCode *code, uint32_t instruction) {
    memcpy(jit_code_end(code), &instruction, sizeof instruction);
    code->size += sizeof instruction;
}

static inline void arm64_three(JitCode *code, Arm64Opcode opcode, Arm64Register d, Arm64Register n,
                               Arm64Register m) {
    arm64_emit(code, opcode | (uint32_t)m << 16 | (uint32_t)n << 5 | d);
}

static inline void arm64_two(JitCode *code, Arm64Opcode opcode, Arm64Register d, Arm64Register n) {
    arm64_three(code, opcode, d, n, 0);
}

// General registers

void arm64_set_word(JitCode *code, Arm64Register d, uint32_t word);
// d = n + amount, in 64 bits. Even with no amount it writes an instruction, which is a move.
void arm64_add(JitCode *code, Arm64Register d, Arm64Register n, int32_t amount);
// Sets the flags by comparing all 64 bits with a number below 4096.
void arm64_compare(JitCode *code, Arm64Register n, uint32_t number);
// The address of what is at this offset in the pool.
void arm64_point_at_constant(JitCode *code, Arm64Register d, int32_t constant);

// Vectors

// Left by 0 to 31, or right by 1 to 32.
void arm64_shift(JitCode *code, Arm64Opcode opcode, Arm64Register d, Arm64Register n, uint32_t count);
void arm64_repeat_lane(JitCode *code, Arm64Register d, Arm64Register n, uint32_t lane);
// Writes ARM64_FMUL, ARM64_FMLA or ARM64_FMLS in place of the last instruction, if that repeated a lane into
// m: it takes the lane from where it is, and m is left unset. Otherwise returns false.
bool arm64_multiply_by_lane(JitCode *code, Arm64Opcode opcode, Arm64Register d, Arm64Register n,
                            Arm64Register m);
void arm64_repeat_word(JitCode *code, Arm64Register d, uint32_t word);
void arm64_set_words(JitCode *code, Arm64Register d, const uint32_t words[4]);

// Memory

void arm64_access(JitCode *code, Arm64Opcode opcode, Arm64Register t, Arm64Address address);
// At the sum of two registers.
void arm64_access_sum(JitCode *code, Arm64Opcode opcode, Arm64Register t, Arm64Register n, Arm64Register m);
// The lane of t that starts at `byte`.
void arm64_access_lane(JitCode *code, Arm64Opcode opcode, Arm64Register t, uint32_t byte, Arm64Register n);
// Registers t and t + 1, at a multiple of 8 bytes, below 512, up the stack.
void arm64_access_pair(JitCode *code, Arm64Opcode opcode, Arm64Register t, uint32_t offset);

// Jumps. One that is too long, past 128 MB, abandons the arena.

void arm64_jump_back(JitCode *code, Arm64Condition condition, uint32_t target);
// Adds the jump to a list, which starts as 0.
void arm64_jump_forward(JitCode *code, Arm64Condition condition, uint32_t *list);
// Points a list's jumps at the next instruction.
void arm64_land(JitCode *code, uint32_t list);
void arm64_call(JitCode *code, Arm64Register n);
void arm64_return(JitCode *code);
