// Prefixes, the ModRM and SIB bytes, and jumps. Each instruction gets its shortest usual form.
#include "jit/x86/encoder.h"

enum {
    REX = 0x40,
    NO_IMMEDIATE = -1,
};

static bool fits_byte(int64_t value) {
    return value >= INT8_MIN && value <= INT8_MAX;
}

static uint8_t *put_word(uint8_t *at, int32_t word) {
    memcpy(at, &word, sizeof word);
    return at + sizeof word;
}

static void finish(JitCode *code, const uint8_t *end) {
    code->size = (size_t)(end - code->bytes);
}

// The R, X and B bits, which reach the upper eight registers.
static uint8_t extensions(uint8_t reg, X86Operand rm) {
    return (uint8_t)((reg & 8) >> 1 | (rm.index & 8) >> 2 | (rm.base & 8) >> 3);
}

// `trailing` bytes of immediate will follow, and an address in the pool is relative to their end. A short
// displacement counts in units of 2^scale bytes.
static ALWAYS_INLINE uint8_t *put_operands(const JitCode *code, uint8_t *at, uint8_t reg, X86Operand rm,
                                           int trailing, int scale) {
    uint8_t middle = (reg & 7) << 3;
    uint8_t base = rm.base & 7;
    if (rm.kind == X86_REGISTER) {
        *at++ = 0xc0 | middle | base;
        return at;
    }
    if (rm.kind & X86_POOL) {
        *at++ = middle | X86_RBP;
        return put_word(at, rm.displacement - (int32_t)(at + sizeof(int32_t) + trailing - code->bytes));
    }

    // The codes of RBP with no displacement and of RSP with no SIB byte mean other things.
    int32_t units = rm.displacement >> scale;
    uint8_t mode = fits_byte(units) && units * (1 << scale) == rm.displacement ? 0x40 : 0x80;
    if (rm.displacement == 0 && base != X86_RBP)
        mode = 0;
    if (rm.index != X86_RSP || base == X86_RSP) {
        *at++ = mode | middle | X86_RSP;
        *at++ = (uint8_t)(rm.shift << 6 | (rm.index & 7) << 3 | base);
    } else {
        *at++ = mode | middle | base;
    }
    if (mode == 0x40)
        *at++ = (uint8_t)units;
    return mode == 0x80 ? put_word(at, rm.displacement) : at;
}

static ALWAYS_INLINE uint8_t *put_vex(uint8_t *at, X86Opcode opcode, uint8_t reg, uint8_t second,
                                      X86Operand rm) {
    uint8_t inverted = (uint8_t)((extensions(reg, rm) ^ 7) << 5);
    uint8_t map = opcode >> 10 & 3;
    uint8_t tail = (uint8_t)((~second & 15) << 3 | (opcode & X86_XMM ? 0 : 4) | (opcode >> 8 & 3));
    if (map == 1 && (inverted & 0x60) == 0x60) {
        *at++ = 0xc5;
        *at++ = (inverted & 0x80) | tail;
    } else {
        *at++ = 0xc4;
        *at++ = inverted | map;
        *at++ = tail;
    }
    return at;
}

// The vector has 16 << length bytes.
static int length_of(X86Opcode opcode) {
    return opcode & X86_ZMM ? 2 : !(opcode & X86_XMM);
}

// Section 2.7.1. A register in `rm` has no index, so the X bit serves as its fifth.
static ALWAYS_INLINE uint8_t *put_evex(uint8_t *at, X86Opcode opcode, uint8_t reg, uint8_t second,
                                       X86Operand rm) {
    assert(x86_access(opcode) != X86_ACCESS_NEVER);
    assert(x86_access(opcode) == X86_ACCESS_WORDS || !(rm.kind & X86_BROADCAST));
    int upper = extensions(reg, rm) << 5 | (rm.base & 16) << 2 | (reg & 16);
    bool has_doubles = x86_access(opcode) >= X86_ACCESS_DOUBLE;
    *at++ = 0x62;
    *at++ = (uint8_t)((upper ^ 0xf0) | (opcode >> 10 & 3));
    *at++ = (uint8_t)(has_doubles << 7 | (~second & 15) << 3 | 4 | (opcode >> 8 & 3));
    *at++ = (uint8_t)((opcode & X86_ZEROING ? 0x80 : 0) | length_of(opcode) << 5 |
                      (rm.kind & X86_BROADCAST ? 0x10 : 0) | (~second & 16) >> 1 | opcode >> X86_MASK_SHIFT);
    return at;
}

// The logarithm of the bytes that an EVEX instruction reaches (section 2.7.5).
static ALWAYS_INLINE int scale_of(X86Opcode opcode, X86Operand rm) {
    static const uint8_t scales[][3] = {
        [X86_ACCESS_WORDS] = {4, 5, 6},  [X86_ACCESS_WHOLE] = {4, 5, 6},   [X86_ACCESS_HALF] = {3, 4, 5},
        [X86_ACCESS_WORD] = {2, 2, 2},   [X86_ACCESS_PAIR] = {3, 3, 3},    [X86_ACCESS_QUAD] = {4, 4, 4},
        [X86_ACCESS_DOUBLE] = {3, 3, 3}, [X86_ACCESS_DOUBLES] = {4, 5, 6},
    };
    return rm.kind & X86_BROADCAST ? 2 : scales[x86_access(opcode)][length_of(opcode)];
}

static ALWAYS_INLINE void put_vector(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second,
                                     X86Operand rm, int immediate) {
    bool is_evex = opcode & X86_ZMM || opcode >> X86_MASK_SHIFT || (reg | second | rm.base) & 16 ||
                   rm.kind & X86_BROADCAST;
    uint8_t *at = jit_code_end(code);
    at = is_evex ? put_evex(at, opcode, reg, second, rm) : put_vex(at, opcode, reg, second, rm);
    *at++ = (uint8_t)opcode;
    at = put_operands(code, at, reg, rm, immediate != NO_IMMEDIATE, is_evex ? scale_of(opcode, rm) : 0);
    if (immediate != NO_IMMEDIATE)
        *at++ = (uint8_t)immediate;
    finish(code, at);
}

void x86_vector(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm) {
    put_vector(code, opcode, reg, second, rm, NO_IMMEDIATE);
}

void x86_vector_immediate(JitCode *code, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm,
                          uint8_t immediate) {
    put_vector(code, opcode, reg, second, rm, immediate);
}

static void put_bytes(JitCode *code, const uint8_t *bytes, size_t count) {
    memcpy(jit_code_end(code), bytes, count);
    code->size += count;
}

void x86_zero_upper(JitCode *code) {
    put_bytes(code, (const uint8_t[]){0xc5, 0xf8, 0x77}, 3);
}

static uint8_t *put_rex(uint8_t *at, X86Opcode opcode, uint8_t reg, X86Operand rm) {
    uint8_t rex = (opcode & X86_64_BITS ? 8 : 0) | extensions(reg, rm);
    if (rex)
        *at++ = REX | rex;
    return at;
}

static uint8_t *put_general(JitCode *code, X86Opcode opcode, uint8_t reg, X86Operand rm, int trailing) {
    uint8_t *at = jit_code_end(code);
    if (opcode & X86_PREFIX_F3)
        *at++ = 0xf3;
    at = put_rex(at, opcode, reg, rm);
    if (opcode & X86_MAP_0F)
        *at++ = 0x0f;
    *at++ = (uint8_t)opcode;
    return put_operands(code, at, reg, rm, trailing, 0);
}

void x86_general(JitCode *code, X86Opcode opcode, X86General reg, X86Operand rm) {
    finish(code, put_general(code, opcode, reg, rm, 0));
}

// Arithmetic on an immediate has one opcode, and names its operation by three bits of the usual one.
void x86_general_immediate(JitCode *code, X86Opcode opcode, X86Operand rm, int32_t immediate) {
    X86Opcode width = opcode & X86_64_BITS;
    uint8_t operation = opcode >> 3 & 7;
    if ((uint8_t)opcode == X86_STORE) {
        finish(code, put_word(put_general(code, width | 0xc7, 0, rm, 4), immediate));
    } else if (fits_byte(immediate)) {
        uint8_t *at = put_general(code, width | 0x83, operation, rm, 1);
        *at++ = (uint8_t)immediate;
        finish(code, at);
    } else {
        finish(code, put_word(put_general(code, width | 0x81, operation, rm, 4), immediate));
    }
}

void x86_shift(JitCode *code, X86GeneralShift direction, X86General reg, uint8_t count) {
    uint8_t *at = put_general(code, 0xc1, direction, x86_register(reg), 1);
    *at++ = count;
    finish(code, at);
}

static void put_with_register(JitCode *code, uint8_t opcode, X86General reg) {
    uint8_t *at = jit_code_end(code);
    if (reg >= X86_R8)
        *at++ = REX | 1;
    *at++ = opcode | (reg & 7);
    finish(code, at);
}

void x86_push(JitCode *code, X86General reg) {
    put_with_register(code, 0x50, reg);
}

void x86_pop(JitCode *code, X86General reg) {
    put_with_register(code, 0x58, reg);
}

void x86_call(JitCode *code, X86Operand target) {
    finish(code, put_general(code, 0xff, 2, target, 0));
}

void x86_prefetch(JitCode *code, X86Operand memory) {
    enum {
        INTO_EVERY_CACHE = 1
    };
    finish(code, put_general(code, X86_MAP_0F | 0x18, INTO_EVERY_CACHE, memory, 0));
}

void x86_return(JitCode *code) {
    put_bytes(code, (const uint8_t[]){0xc3}, 1);
}

// Up to its distance.
static uint8_t *put_long_jump(JitCode *code, X86Condition condition) {
    uint8_t *at = jit_code_end(code);
    if (condition == X86_ALWAYS) {
        *at++ = 0xe9;
    } else {
        *at++ = 0x0f;
        *at++ = 0x80 | condition;
    }
    return at;
}

void x86_jump_back(JitCode *code, X86Condition condition, uint32_t position) {
    int64_t short_distance = (int64_t)position - (int64_t)(code->size + 2);
    if (fits_byte(short_distance)) {
        uint8_t opcode = condition == X86_ALWAYS ? 0xeb : 0x70 | condition;
        put_bytes(code, (const uint8_t[]){opcode, (uint8_t)short_distance}, 2);
    } else {
        uint8_t *at = put_long_jump(code, condition);
        finish(code, put_word(at, (int32_t)(code->bytes + position - (at + sizeof(int32_t)))));
    }
}

// A waiting jump is known by its end, and has the one before it in place of its distance.
void x86_jump_forward(JitCode *code, X86Condition condition, uint32_t *last) {
    finish(code, put_word(put_long_jump(code, condition), (int32_t)*last));
    *last = (uint32_t)code->size;
}

void x86_land(JitCode *code, uint32_t last) {
    while (last) {
        uint8_t *field = code->bytes + last - sizeof(int32_t);
        int32_t distance = (int32_t)(code->size - last);
        memcpy(&last, field, sizeof last);
        put_word(field, distance);
    }
}
