// Writes x86-64 instructions (Intel's manual, volume 2, chapter 2). It knows nothing of the IR.
#pragma once

#include "jit/code.h"

// clang-format off
typedef enum X86General {
    X86_RAX, X86_RCX, X86_RDX, X86_RBX, X86_RSP, X86_RBP, X86_RSI, X86_RDI,
    X86_R8, X86_R9, X86_R10, X86_R11, X86_R12, X86_R13, X86_R14, X86_R15,
} X86General;

// X(name, mnemonic, prefix, map, byte, X86Access). These have a VEX form, whose mnemonic is given.
#define X86_VECTOR_OPCODES(X)                                                                                \
    X(VADDPS,         vaddps,          NO, 0F,   0x58, WORDS)                                                \
    X(VSUBPS,         vsubps,          NO, 0F,   0x5c, WORDS)                                                \
    X(VMULPS,         vmulps,          NO, 0F,   0x59, WORDS)                                                \
    X(VDIVPS,         vdivps,          NO, 0F,   0x5e, WORDS)                                                \
    X(VMINPS,         vminps,          NO, 0F,   0x5d, WORDS)                                                \
    X(VMAXPS,         vmaxps,          NO, 0F,   0x5f, WORDS)                                                \
    X(VSQRTPS,        vsqrtps,         NO, 0F,   0x51, WORDS)                                                \
    X(VROUNDPS,       vroundps,        66, 0F3A, 0x08, WORDS)                                                \
    X(VCMPPS,         vcmpps,          NO, 0F,   0xc2, WORDS)                                                \
    X(VDIVPD,         vdivpd,          66, 0F,   0x5e, DOUBLES)                                              \
    X(VFMADD132PS,    vfmadd132ps,     66, 0F38, 0x98, WORDS)                                                \
    X(VFMADD213PS,    vfmadd213ps,     66, 0F38, 0xa8, WORDS)                                                \
    X(VFMADD231PS,    vfmadd231ps,     66, 0F38, 0xb8, WORDS)                                                \
    X(VFMSUB132PS,    vfmsub132ps,     66, 0F38, 0x9a, WORDS)                                                \
    X(VFMSUB213PS,    vfmsub213ps,     66, 0F38, 0xaa, WORDS)                                                \
    X(VFMSUB231PS,    vfmsub231ps,     66, 0F38, 0xba, WORDS)                                                \
    X(VFNMADD132PS,   vfnmadd132ps,    66, 0F38, 0x9c, WORDS)                                                \
    X(VFNMADD213PS,   vfnmadd213ps,    66, 0F38, 0xac, WORDS)                                                \
    X(VFNMADD231PS,   vfnmadd231ps,    66, 0F38, 0xbc, WORDS)                                                \
    X(VCVTDQ2PS,      vcvtdq2ps,       NO, 0F,   0x5b, WORDS)                                                \
    X(VCVTPS2DQ,      vcvtps2dq,       66, 0F,   0x5b, WORDS)                                                \
    X(VCVTTPS2DQ,     vcvttps2dq,      F3, 0F,   0x5b, WORDS)                                                \
    X(VCVTDQ2PD,      vcvtdq2pd,       F3, 0F,   0xe6, HALF)                                                 \
    X(VCVTTPD2DQ,     vcvttpd2dq,      66, 0F,   0xe6, DOUBLES)                                              \
    X(VCVTPH2PS,      vcvtph2ps,       66, 0F38, 0x13, HALF)                                                 \
    X(VCVTPS2PH,      vcvtps2ph,       66, 0F3A, 0x1d, HALF)                                                 \
    X(VPADDD,         vpaddd,          66, 0F,   0xfe, WORDS)                                                \
    X(VPSUBD,         vpsubd,          66, 0F,   0xfa, WORDS)                                                \
    X(VPMULLD,        vpmulld,         66, 0F38, 0x40, WORDS)                                                \
    X(VPMULUDQ,       vpmuludq,        66, 0F,   0xf4, DOUBLES)                                              \
    X(VPMINSD,        vpminsd,         66, 0F38, 0x39, WORDS)                                                \
    X(VPMAXSD,        vpmaxsd,         66, 0F38, 0x3d, WORDS)                                                \
    X(VPMINUD,        vpminud,         66, 0F38, 0x3b, WORDS)                                                \
    X(VPMAXUD,        vpmaxud,         66, 0F38, 0x3f, WORDS)                                                \
    X(VPCMPEQD,       vpcmpeqd,        66, 0F,   0x76, WORDS)                                                \
    X(VPCMPGTD,       vpcmpgtd,        66, 0F,   0x66, WORDS)                                                \
    X(VPAND,          vpand,           66, 0F,   0xdb, WORDS)                                                \
    X(VPANDN,         vpandn,          66, 0F,   0xdf, WORDS)                                                \
    X(VPOR,           vpor,            66, 0F,   0xeb, WORDS)                                                \
    X(VPXOR,          vpxor,           66, 0F,   0xef, WORDS)                                                \
    X(VPSLLVD,        vpsllvd,         66, 0F38, 0x47, WORDS)                                                \
    X(VPSRLVD,        vpsrlvd,         66, 0F38, 0x45, WORDS)                                                \
    X(VPSRAVD,        vpsravd,         66, 0F38, 0x46, WORDS)                                                \
    X(VPSHIFTD,       vpslld,          66, 0F,   0x72, WORDS)                                                \
    X(VPADDW,         vpaddw,          66, 0F,   0xfd, WHOLE)                                                \
    X(VPSUBW,         vpsubw,          66, 0F,   0xf9, WHOLE)                                                \
    X(VPMULLW,        vpmullw,         66, 0F,   0xd5, WHOLE)                                                \
    X(VPMULHUW,       vpmulhuw,        66, 0F,   0xe4, WHOLE)                                                \
    X(VPSHUFB,        vpshufb,         66, 0F38, 0x00, WHOLE)                                                \
    X(VPSHUFD,        vpshufd,         66, 0F,   0x70, WORDS)                                                \
    X(VPERMILPS,      vpermilps,       66, 0F38, 0x0c, WORDS)                                                \
    X(VSHUFPS,        vshufps,         NO, 0F,   0xc6, WORDS)                                                \
    X(VPACKUSDW,      vpackusdw,       66, 0F38, 0x2b, WHOLE)                                                \
    X(VPMOVZXWD,      vpmovzxwd,       66, 0F38, 0x33, HALF)                                                 \
    X(VBLENDVPS,      vblendvps,       66, 0F3A, 0x4a, NEVER)                                                \
    X(VINSERTF128,    vinsertf128,     66, 0F3A, 0x18, QUAD)                                                 \
    X(VEXTRACTF128,   vextractf128,    66, 0F3A, 0x19, QUAD)                                                 \
    X(VEXTRACTPS,     vextractps,      66, 0F3A, 0x17, WORD)                                                 \
    X(VBROADCASTSS,   vbroadcastss,    66, 0F38, 0x18, WORD)                                                 \
    X(VBROADCASTSD,   vbroadcastsd,    66, 0F38, 0x19, DOUBLE)                                               \
    X(VLOAD,          vmovups,         NO, 0F,   0x10, WHOLE)                                                \
    X(VSTORE,         vmovups,         NO, 0F,   0x11, WHOLE)                                                \
    X(VSTORE_WORD,    vmovd,           66, 0F,   0x7e, WORD)                                                 \
    X(VMOVMSKPS,      vmovmskps,       NO, 0F,   0x50, NEVER)                                                \
    X(VMOVQ,          vmovq,           F3, 0F,   0x7e, DOUBLE)                                               \
    X(VMOVHPS,        vmovhps,         NO, 0F,   0x16, PAIR)                                                 \
    X(VPSHIFTW,       vpsllw,          66, 0F,   0x71, WHOLE)                                                \
    X(VLOAD_WORD,     vmovd,           66, 0F,   0x6e, WORD)                                                 \
    X(VPINSRD,        vpinsrd,         66, 0F3A, 0x22, WORD)

// Likewise, with an EVEX form only.
#define X86_EVEX_OPCODES(X)                                                                                  \
    X(VINSERTF256,    vinsertf32x8,    66, 0F3A, 0x1a, HALF)                                                 \
    X(VEXTRACTF256,   vextractf32x8,   66, 0F3A, 0x1b, HALF)                                                 \
    X(VBROADCASTF128, vbroadcastf32x4, 66, 0F38, 0x1a, QUAD)                                                 \
    X(VPBLENDMD,      vpblendmd,       66, 0F38, 0x64, WORDS)                                                \
    X(VPERMPS,        vpermps,         66, 0F38, 0x16, WORDS)                                                \
    X(VPTESTMD,       vptestmd,        66, 0F38, 0x27, WORDS)                                                \
    X(VPMOVDW,        vpmovdw,         F3, 0F38, 0x33, HALF)                                                 \
    X(VPMOVM2D,       vpmovm2d,        F3, 0F38, 0x38, WHOLE)

// Likewise, on mask registers. Those with no `second` operand need X86_XMM.
#define X86_MASK_OPCODES(X)                                                                                  \
    X(KAND,           kandw,           NO, 0F,   0x41, NEVER)                                                \
    X(KANDN,          kandnw,          NO, 0F,   0x42, NEVER)                                                \
    X(KOR,            korw,            NO, 0F,   0x45, NEVER)                                                \
    X(KXOR,           kxorw,           NO, 0F,   0x47, NEVER)                                                \
    X(KXNOR,          kxnorw,          NO, 0F,   0x46, NEVER)                                                \
    X(KNOT,           knotw,           NO, 0F,   0x44, NEVER)                                                \
    X(KORTEST,        kortestw,        NO, 0F,   0x98, NEVER)                                                \
    X(KLOAD,          kmovw,           NO, 0F,   0x90, NEVER)                                                \
    X(KSTORE,         kmovw,           NO, 0F,   0x91, NEVER)                                                \
    X(KTO_GENERAL,    kmovw,           NO, 0F,   0x93, NEVER)                                                \
    X(KSHIFTR,        kshiftrd,        66, 0F3A, 0x31, NEVER)

// Likewise, on general registers. They need X86_XMM.
#define X86_BIT_OPCODES(X)                                                                                   \
    X(LOWEST_BIT,     blsr,            NO, 0F38, 0xf3, NEVER)                                                \
    X(BZHI,           bzhi,            NO, 0F38, 0xf5, NEVER)

// X(name, mnemonic, byte): on general registers, as `reg, rm` but for STORE.
#define X86_GENERAL_OPCODES(X)                                                                               \
    X(ADD, add, 0x03)  X(OR, or, 0x0b)      X(SUB, sub, 0x2b)   X(XOR, xor, 0x33)  X(CMP, cmp, 0x3b)         \
    X(TEST, test, 0x85)  X(STORE, mov, 0x89)  X(LOAD, mov, 0x8b)  X(LEA, lea, 0x8d)                            \
    X(CMOVNZ, cmovnz, X86_MAP_0F | 0x45)  X(TZCNT, tzcnt, X86_PREFIX_F3 | X86_MAP_0F | 0xbc)
// clang-format on

// What an instruction's EVEX form reaches in memory. Short displacements count in units of that.
typedef enum X86Access {
    X86_ACCESS_NEVER,   // It has no such form.
    X86_ACCESS_WORDS,   // A vector, or one word that is broadcast.
    X86_ACCESS_WHOLE,   // A vector.
    X86_ACCESS_HALF,    // Half of one.
    X86_ACCESS_WORD,    // 4 bytes.
    X86_ACCESS_PAIR,    // 8 bytes.
    X86_ACCESS_QUAD,    // 16 bytes.
    X86_ACCESS_DOUBLE,  // 8 bytes, with EVEX.W set.
    X86_ACCESS_DOUBLES, // A vector, with EVEX.W set.
} X86Access;

enum {
    X86_PREFIX_NO = 0 << 8,
    X86_PREFIX_66 = 1 << 8,
    X86_PREFIX_F3 = 2 << 8,
    X86_MAP_0F = 1 << 10,
    X86_MAP_0F38 = 2 << 10,
    X86_MAP_0F3A = 3 << 10,
    // Added to an opcode. Without them, vectors have 256 bits and general registers 32.
    X86_XMM = 1 << 12,
    X86_ZMM = 1 << 13,
    X86_64_BITS = 1 << 14,
    X86_ZEROING = 1 << 15, // With x86_masked: the other lanes become 0.

    X86_ACCESS_SHIFT = 16,
    X86_MASK_SHIFT = 20,
    X86_K0 = 32, // Mask registers are numbered after the vectors.
};

typedef uint32_t X86Opcode;
enum {
#define X(name, mnemonic, prefix, map, byte, access)                                                         \
    X86_##name = X86_ACCESS_##access << X86_ACCESS_SHIFT | X86_PREFIX_##prefix | X86_MAP_##map | (byte),
    X86_VECTOR_OPCODES(X)
    X86_EVEX_OPCODES(X) X86_MASK_OPCODES(X) X86_BIT_OPCODES(X)
#undef X
#define X(name, mnemonic, byte) X86_##name = (byte),
        X86_GENERAL_OPCODES(X)
#undef X
};

static inline X86Access x86_access(X86Opcode opcode) {
    return opcode >> X86_ACCESS_SHIFT & 15;
}

// The instruction writes only the lanes in `mask`, which is not X86_K0.
static inline X86Opcode x86_masked(X86Opcode opcode, uint8_t mask) {
    return opcode | (X86Opcode)(mask - X86_K0) << X86_MASK_SHIFT;
}

// X86_VPSHIFTD and X86_VPSHIFTW take one of these as `reg`, and their result as `second`.
enum {
    X86_SHIFT_RIGHT = 2,
    X86_SHIFT_RIGHT_SIGNED = 4,
    X86_SHIFT_LEFT = 6,
};

// X86_LOWEST_BIT does likewise.
enum {
    X86_CLEAR_BIT = 1,
    X86_ISOLATE_BIT = 3,
};

typedef enum X86GeneralShift {
    X86_GENERAL_SHIFT_LEFT = 4,
    X86_GENERAL_SHIFT_RIGHT = 5,
} X86GeneralShift;

typedef enum X86Condition {
    X86_IF_BELOW = 2,
    X86_IF_NOT_BELOW = 3,
    X86_IF_ZERO = 4,
    X86_IF_NOT_ZERO = 5,
    X86_ALWAYS = 16,
} X86Condition;

typedef enum X86OperandKind {
    X86_REGISTER,
    X86_MEMORY,
    X86_POOL,          // The displacement is from the first instruction.
    X86_BROADCAST = 4, // Added to either of those two.
} X86OperandKind;

// The operand that may be in memory.
typedef struct X86Operand {
    uint8_t kind;
    uint8_t base;  // Or the register itself.
    uint8_t index; // X86_RSP for none.
    uint8_t shift; // Of the index: 0 to 3.
    int32_t displacement;
} X86Operand;

static inline X86Operand x86_register(uint8_t number) {
    return (X86Operand){X86_REGISTER, number, X86_RSP, 0, 0};
}

static inline X86Operand x86_indexed(X86General base, X86General index, uint8_t shift, int32_t displacement) {
    return (X86Operand){X86_MEMORY, base, index, shift, displacement};
}

static inline X86Operand x86_memory(X86General base, int32_t displacement) {
    return x86_indexed(base, X86_RSP, 0, displacement);
}

static inline X86Operand x86_in_pool(int32_t offset) {
    return (X86Operand){X86_POOL, X86_RBP, X86_RSP, 0, offset};
}

static inline X86Operand x86_constant(JitCode *code, Bytes bytes) {
    return x86_in_pool(jit_code_constant(code, bytes));
}

static inline X86Operand x86_displaced(X86Operand memory, int32_t bytes) {
    memory.displacement += bytes;
    return memory;
}

// One word, for every lane of an instruction that has X86_ACCESS_WORDS.
static inline X86Operand x86_broadcast(X86Operand memory) {
    memory.kind |= X86_BROADCAST;
    return memory;
}

// `second` is the vvvv operand, and 0 where there is none. The encoding is VEX unless the width, a register,
// a mask or a broadcast needs EVEX.
void x86_vector(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm);
void x86_vector_immediate(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm,
                          uint8_t immediate);
void x86_zero_upper(JitCode *code);

void x86_general(JitCode *code, X86Opcode opcode, X86General reg, X86Operand rm);
// For X86_ADD, X86_SUB, X86_CMP and X86_STORE.
void x86_general_immediate(JitCode *code, X86Opcode opcode, X86Operand rm, int32_t immediate);
void x86_shift(JitCode *code, X86GeneralShift direction, X86General reg, uint8_t count);
void x86_push(JitCode *code, X86General reg);
void x86_pop(JitCode *code, X86General reg);
void x86_call(JitCode *code, X86Operand target);
void x86_prefetch(JitCode *code, X86Operand memory);
void x86_return(JitCode *code);

void x86_jump_back(JitCode *code, X86Condition condition, uint32_t position);
// Jumps that wait for the same place form a list. `last` is its head: 0 at first.
void x86_jump_forward(JitCode *code, X86Condition condition, uint32_t *last);
// Points the list's jumps at the next instruction.
void x86_land(JitCode *code, uint32_t last);
