// Writes x86-64 instructions (Intel's manual, volume 2, chapter 2). It knows nothing of the IR.
#pragma once

#include "jit/code.h"

// clang-format off
typedef enum X86General {
    X86_RAX, X86_RCX, X86_RDX, X86_RBX, X86_RSP, X86_RBP, X86_RSI, X86_RDI,
    X86_R8, X86_R9, X86_R10, X86_R11, X86_R12, X86_R13, X86_R14, X86_R15,
} X86General;

// X(name, mnemonic, prefix, map, byte): VEX instructions, with W clear.
#define X86_VECTOR_OPCODES(X)                                                                                \
    X(VADDPS,       vaddps,       NO, 0F,   0x58)  X(VSUBPS,       vsubps,       NO, 0F,   0x5c)             \
    X(VMULPS,       vmulps,       NO, 0F,   0x59)  X(VDIVPS,       vdivps,       NO, 0F,   0x5e)             \
    X(VMINPS,       vminps,       NO, 0F,   0x5d)  X(VMAXPS,       vmaxps,       NO, 0F,   0x5f)             \
    X(VSQRTPS,      vsqrtps,      NO, 0F,   0x51)  X(VROUNDPS,     vroundps,     66, 0F3A, 0x08)             \
    X(VCMPPS,       vcmpps,       NO, 0F,   0xc2)  X(VDIVPD,       vdivpd,       66, 0F,   0x5e)             \
    X(VFMADD132PS,  vfmadd132ps,  66, 0F38, 0x98)  X(VFMADD213PS,  vfmadd213ps,  66, 0F38, 0xa8)             \
    X(VFMADD231PS,  vfmadd231ps,  66, 0F38, 0xb8)  X(VFMSUB132PS,  vfmsub132ps,  66, 0F38, 0x9a)             \
    X(VFMSUB213PS,  vfmsub213ps,  66, 0F38, 0xaa)  X(VFMSUB231PS,  vfmsub231ps,  66, 0F38, 0xba)             \
    X(VFNMADD132PS, vfnmadd132ps, 66, 0F38, 0x9c)  X(VFNMADD213PS, vfnmadd213ps, 66, 0F38, 0xac)             \
    X(VFNMADD231PS, vfnmadd231ps, 66, 0F38, 0xbc)  X(VCVTDQ2PS,    vcvtdq2ps,    NO, 0F,   0x5b)             \
    X(VCVTPS2DQ,    vcvtps2dq,    66, 0F,   0x5b)  X(VCVTTPS2DQ,   vcvttps2dq,   F3, 0F,   0x5b)             \
    X(VCVTDQ2PD,    vcvtdq2pd,    F3, 0F,   0xe6)  X(VCVTTPD2DQ,   vcvttpd2dq,   66, 0F,   0xe6)             \
    X(VCVTPH2PS,    vcvtph2ps,    66, 0F38, 0x13)  X(VCVTPS2PH,    vcvtps2ph,    66, 0F3A, 0x1d)             \
    X(VPADDD,       vpaddd,       66, 0F,   0xfe)  X(VPSUBD,       vpsubd,       66, 0F,   0xfa)             \
    X(VPMULLD,      vpmulld,      66, 0F38, 0x40)  X(VPMINSD,      vpminsd,      66, 0F38, 0x39)             \
    X(VPMAXSD,      vpmaxsd,      66, 0F38, 0x3d)  X(VPMINUD,      vpminud,      66, 0F38, 0x3b)             \
    X(VPMAXUD,      vpmaxud,      66, 0F38, 0x3f)  X(VPCMPEQD,     vpcmpeqd,     66, 0F,   0x76)             \
    X(VPCMPGTD,     vpcmpgtd,     66, 0F,   0x66)  X(VPAND,        vpand,        66, 0F,   0xdb)             \
    X(VPANDN,       vpandn,       66, 0F,   0xdf)  X(VPOR,         vpor,         66, 0F,   0xeb)             \
    X(VPXOR,        vpxor,        66, 0F,   0xef)  X(VPSLLVD,      vpsllvd,      66, 0F38, 0x47)             \
    X(VPSRLVD,      vpsrlvd,      66, 0F38, 0x45)  X(VPSRAVD,      vpsravd,      66, 0F38, 0x46)             \
    X(VPSHIFTD,     vpslld,       66, 0F,   0x72)  X(VPADDW,       vpaddw,       66, 0F,   0xfd)             \
    X(VPSUBW,       vpsubw,       66, 0F,   0xf9)  X(VPMULLW,      vpmullw,      66, 0F,   0xd5)             \
    X(VPMULHUW,     vpmulhuw,     66, 0F,   0xe4)  X(VPSHUFB,      vpshufb,      66, 0F38, 0x00)             \
    X(VPSHUFD,      vpshufd,      66, 0F,   0x70)  X(VPERMILPS,    vpermilps,    66, 0F38, 0x0c)             \
    X(VSHUFPS,      vshufps,      NO, 0F,   0xc6)  X(VPACKUSDW,    vpackusdw,    66, 0F38, 0x2b)             \
    X(VPMOVZXWD,    vpmovzxwd,    66, 0F38, 0x33)  X(VPBLENDD,     vpblendd,     66, 0F3A, 0x02)             \
    X(VBLENDVPS,    vblendvps,    66, 0F3A, 0x4a)  X(VINSERTF128,  vinsertf128,  66, 0F3A, 0x18)             \
    X(VEXTRACTF128, vextractf128, 66, 0F3A, 0x19)  X(VEXTRACTPS,   vextractps,   66, 0F3A, 0x17)             \
    X(VBROADCASTSS, vbroadcastss, 66, 0F38, 0x18)  X(VBROADCASTSD, vbroadcastsd, 66, 0F38, 0x19)             \
    X(VLOAD,        vmovups,      NO, 0F,   0x10)  X(VSTORE,       vmovups,      NO, 0F,   0x11)             \
    X(VSTORE_WORD,  vmovd,        66, 0F,   0x7e)  X(VMOVMSKPS,    vmovmskps,    NO, 0F,   0x50)             \
    X(VMOVQ,        vmovq,        F3, 0F,   0x7e)  X(VMOVHPS,      vmovhps,      NO, 0F,   0x16)             \
    X(VPSHIFTW,     vpsllw,       66, 0F,   0x71)

// X(name, mnemonic, byte): on general registers, as `reg, rm` but for STORE.
#define X86_GENERAL_OPCODES(X)                                                                               \
    X(ADD, add, 0x03)  X(OR, or, 0x0b)      X(SUB, sub, 0x2b)   X(XOR, xor, 0x33)  X(CMP, cmp, 0x3b)         \
    X(TEST, test, 0x85)  X(STORE, mov, 0x89)  X(LOAD, mov, 0x8b)  X(LEA, lea, 0x8d)
// clang-format on

enum {
    X86_PREFIX_NO = 0 << 8,
    X86_PREFIX_66 = 1 << 8,
    X86_PREFIX_F3 = 2 << 8,
    X86_MAP_0F = 1 << 10,
    X86_MAP_0F38 = 2 << 10,
    X86_MAP_0F3A = 3 << 10,
    // Added to an opcode. Without them, vectors have 256 bits and general registers 32.
    X86_XMM = 1 << 12,
    X86_64_BITS = 1 << 13,
};

typedef uint32_t X86Opcode;
enum {
#define X(name, mnemonic, prefix, map, byte) X86_##name = X86_PREFIX_##prefix | X86_MAP_##map | (byte),
    X86_VECTOR_OPCODES(X)
#undef X
#define X(name, mnemonic, byte) X86_##name = (byte),
    X86_GENERAL_OPCODES(X)
#undef X
};

// X86_VPSHIFTD and X86_VPSHIFTW take one of these as `reg`, and their result as `second`.
enum {
    X86_SHIFT_RIGHT = 2,
    X86_SHIFT_RIGHT_SIGNED = 4,
    X86_SHIFT_LEFT = 6,
};

typedef enum X86Condition {
    X86_IF_BELOW = 2,
    X86_IF_NOT_BELOW = 3,
    X86_IF_ZERO = 4,
    X86_ALWAYS = 16,
} X86Condition;

typedef enum X86OperandKind {
    X86_REGISTER,
    X86_MEMORY,
    X86_POOL, // The displacement is from the first instruction.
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

static inline X86Operand x86_constant(JitCode *code, Bytes bytes) {
    return (X86Operand){X86_POOL, X86_RBP, X86_RSP, 0, jit_code_constant(code, bytes)};
}

static inline X86Operand x86_displaced(X86Operand memory, int32_t bytes) {
    memory.displacement += bytes;
    return memory;
}

// `second` is the VEX.vvvv operand, and 0 where there is none.
void x86_vector(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm);
void x86_vector_immediate(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm,
                          uint8_t immediate);
void x86_zero_upper(JitCode *code);

void x86_general(JitCode *code, X86Opcode opcode, X86General reg, X86Operand rm);
// For X86_ADD, X86_SUB, X86_CMP and X86_STORE.
void x86_general_immediate(JitCode *code, X86Opcode opcode, X86Operand rm, int32_t immediate);
void x86_push(JitCode *code, X86General reg);
void x86_pop(JitCode *code, X86General reg);
void x86_call(JitCode *code, X86Operand target);
void x86_return(JitCode *code);

void x86_jump_back(JitCode *code, X86Condition condition, uint32_t position);
// Jumps that wait for the same place form a list. `last` is its head: 0 at first.
void x86_jump_forward(JitCode *code, X86Condition condition, uint32_t *last);
// Points the list's jumps at the next instruction.
void x86_land(JitCode *code, uint32_t last);
