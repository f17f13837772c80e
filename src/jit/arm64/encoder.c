// The instructions that hold numbers and distances. The fields are those of the Arm Architecture Reference
// Manual's chapter C4, "A64 Instruction Set Encoding".
#include "jit/arm64/encoder.h"

enum {
    INSTRUCTION = sizeof(uint32_t),
    JUMP_BITS = 26, // Of a distance, counted in instructions.
    NEAR_BITS = 19, // Likewise, for conditional jumps and the pool.
};

static bool fits_signed(int64_t number, int bits) {
    int64_t limit = (int64_t)1 << (bits - 1);
    return number >= -limit && number < limit;
}

static uint32_t low_bits(int64_t number, int bits) {
    return (uint32_t)number & ((1U << bits) - 1);
}

// From the next instruction, in instructions.
static int64_t distance_to(const JitCode *code, int64_t target) {
    return (target - (int64_t)code->size) / INSTRUCTION;
}

// General registers

#define MOVZ_W 0x52800000U
#define MOVN_X 0x92800000U
#define MOVK_W_HIGH 0x72a00000U
#define MOVK_X_HIGH 0xf2a00000U
#define ADD_IMMEDIATE 0x91000000U
#define SUB_IMMEDIATE 0xd1000000U
#define SUBS_IMMEDIATE 0xf1000000U
#define TIMES_4096 (1U << 22)
#define ADR 0x10000000U

void arm64_set_word(JitCode *code, Arm64Register d, uint32_t word) {
    arm64_emit(code, MOVZ_W | (word & 0xffff) << 5 | d);
    if (word >> 16)
        arm64_emit(code, MOVK_W_HIGH | word >> 16 << 5 | d);
}

static void set_far(JitCode *code, int32_t number) {
    uint32_t word = (uint32_t)number;
    if (number >= 0) {
        arm64_set_word(code, ARM64_FAR, word);
    } else {
        arm64_emit(code, MOVN_X | (~word & 0xffff) << 5 | ARM64_FAR);
        arm64_emit(code, MOVK_X_HIGH | word >> 16 << 5 | ARM64_FAR);
    }
}

void arm64_add(JitCode *code, Arm64Register d, Arm64Register n, int32_t amount) {
    uint32_t opcode = amount < 0 ? SUB_IMMEDIATE : ADD_IMMEDIATE;
    uint32_t size = amount < 0 ? 0 - (uint32_t)amount : (uint32_t)amount;
    if (size >> 24) {
        set_far(code, amount);
        arm64_three(code, ARM64_ADD_X, d, n, ARM64_FAR);
        return;
    }
    if (size >> 12) {
        arm64_two(code, opcode | TIMES_4096 | size >> 12 << 10, d, n);
        n = d;
    }
    if (low_bits(size, 12) || !size)
        arm64_two(code, opcode | low_bits(size, 12) << 10, d, n);
}

void arm64_compare(JitCode *code, Arm64Register n, uint32_t number) {
    arm64_two(code, SUBS_IMMEDIATE | number << 10, ARM64_ZERO, n);
}

void arm64_point_at_constant(JitCode *code, Arm64Register d, int32_t constant) {
    int64_t distance = distance_to(code, constant);
    bool is_near = fits_signed(distance, NEAR_BITS);
    arm64_emit(code, ADR | low_bits(is_near ? distance : 0, NEAR_BITS) << 5 | d);
    if (!is_near)
        arm64_add(code, d, d, (int32_t)(distance * INSTRUCTION));
}

// Vectors

#define DUP_LANE 0x4e040400U
#define FMUL_LANE 0x4f809000U
#define FMLA_LANE 0x4f801000U
#define FMLS_LANE 0x4f805000U
#define LDR_Q_NEAR 0x9c000000U
#define MOVI 0x4f000400U
#define MOVI_OTHER (1U << 29) // The inverse of a shifted byte, or else a mask of bytes.

// What MOVI makes of its byte.
enum {
    SHIFTED_IN_WORD = 0, // And 2 for each byte of the shift.
    SHIFTED_IN_HALF = 8,
    WHOLE_BYTES = 14,
    SMALL_FLOAT = 15,
};

void arm64_shift(JitCode *code, Arm64Opcode opcode, Arm64Register d, Arm64Register n, uint32_t count) {
    arm64_two(code, opcode | (opcode == ARM64_SHL ? 32 + count : 64 - count) << 16, d, n);
}

void arm64_repeat_lane(JitCode *code, Arm64Register d, Arm64Register n, uint32_t lane) {
    arm64_two(code, DUP_LANE | lane << 19, d, n);
}

bool arm64_multiply_by_lane(JitCode *code, Arm64Opcode opcode, Arm64Register d, Arm64Register n,
                            Arm64Register m) {
    uint32_t last;
    memcpy(&last, code->bytes + code->size - INSTRUCTION, INSTRUCTION);
    uint32_t lane = last >> 19 & 3;
    Arm64Register source = last >> 5 & 31;
    if (last != (DUP_LANE | lane << 19 | (uint32_t)source << 5 | m))
        return false;
    code->size -= INSTRUCTION;
    uint32_t by_lane = opcode == ARM64_FMUL ? FMUL_LANE : opcode == ARM64_FMLA ? FMLA_LANE : FMLS_LANE;
    arm64_three(code, by_lane | lane / 2 << 11 | lane % 2 << 21, d, n, source);
    return true;
}

static uint32_t movi(uint32_t mode, uint32_t byte) {
    return MOVI | byte >> 5 << 16 | mode << 12 | (byte & 31) << 5;
}

// The one instruction that repeats the word, or 0.
static uint32_t find_movi(uint32_t word) {
    uint32_t byte_mask = 0;
    for (uint32_t i = 0; i < 4; i++)
        byte_mask |= (word >> 8 * i & 1) << i;
    if (word == (word & 0x01010101) * 0xff)
        return movi(WHOLE_BYTES, byte_mask * 0x11) | MOVI_OTHER;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t byte = word >> 8 * i & 0xff;
        if (word == byte << 8 * i)
            return movi(SHIFTED_IN_WORD + 2 * i, byte);
        if (~word == (byte ^ 0xff) << 8 * i)
            return movi(SHIFTED_IN_WORD + 2 * i, byte ^ 0xff) | MOVI_OTHER;
        if (i < 2 && word == (byte << 8 * i) * 0x10001)
            return movi(SHIFTED_IN_HALF + 2 * i, byte);
    }
    // A float from 1/8 to 31, with four bits of fraction.
    uint32_t scale = word >> 25 & 0x3f;
    if (!low_bits(word, 19) && (scale == 0x1f || scale == 0x20))
        return movi(SMALL_FLOAT, word >> 31 << 7 | (word >> 19 & 0x7f));
    return 0;
}

void arm64_repeat_word(JitCode *code, Arm64Register d, uint32_t word) {
    uint32_t instruction = find_movi(word);
    if (instruction)
        arm64_emit(code, instruction | d);
    else
        arm64_set_words(code, d, (const uint32_t[]){word, word, word, word});
}

void arm64_set_words(JitCode *code, Arm64Register d, const uint32_t words[4]) {
    int32_t constant = jit_code_constant(code, (Bytes){words, 4 * sizeof *words});
    int64_t distance = distance_to(code, constant);
    if (fits_signed(distance, NEAR_BITS)) {
        arm64_emit(code, LDR_Q_NEAR | low_bits(distance, NEAR_BITS) << 5 | d);
    } else {
        arm64_emit(code, ADR | ARM64_NEAR);
        arm64_access(code, ARM64_LDR_Q, d, (Arm64Address){ARM64_NEAR, (int32_t)(distance * INSTRUCTION)});
    }
}

// Memory

#define SCALED_OFFSET (1U << 24)
#define REGISTER_OFFSET 0x00206800U

void arm64_access(JitCode *code, Arm64Opcode opcode, Arm64Register t, Arm64Address address) {
    int32_t size = opcode == ARM64_LDR_Q || opcode == ARM64_STR_Q ? 16 : 1 << (opcode >> 30);
    int32_t offset = address.offset;
    if (offset >= 0 && offset % size == 0 && offset / size < 4096) {
        arm64_two(code, opcode | SCALED_OFFSET | (uint32_t)(offset / size) << 10, t, address.base);
    } else if (fits_signed(offset, 9)) {
        arm64_two(code, opcode | low_bits(offset, 9) << 12, t, address.base);
    } else {
        set_far(code, offset);
        arm64_access_sum(code, opcode, t, address.base, ARM64_FAR);
    }
}

void arm64_access_sum(JitCode *code, Arm64Opcode opcode, Arm64Register t, Arm64Register n, Arm64Register m) {
    arm64_three(code, opcode | REGISTER_OFFSET, t, n, m);
}

void arm64_access_lane(JitCode *code, Arm64Opcode opcode, Arm64Register t, uint32_t byte, Arm64Register n) {
    arm64_two(code, opcode | byte / 8 << 30 | byte % 8 << 10, t, n);
}

void arm64_access_pair(JitCode *code, Arm64Opcode opcode, Arm64Register t, uint32_t offset) {
    arm64_two(code, opcode | offset / 8 << 15 | (t + 1U) << 10, t, ARM64_STACK);
}

// Jumps

#define B 0x14000000U
#define B_IF 0x54000000U
#define BLR 0xd63f0000U
#define RET 0xd65f0000U

static uint32_t jump(const JitCode *code, int64_t distance) {
    if (!fits_signed(distance, JUMP_BITS))
        arena_abandon(code->arena);
    return B | low_bits(distance, JUMP_BITS);
}

// A conditional jump reaches only a megabyte, so a longer one is a hop over a plain jump.
static void skip_next_unless(JitCode *code, Arm64Condition condition) {
    if (condition != ARM64_ALWAYS)
        arm64_emit(code, B_IF | 2 << 5 | (condition ^ 1));
}

void arm64_jump_back(JitCode *code, Arm64Condition condition, uint32_t target) {
    if (condition != ARM64_ALWAYS && fits_signed(distance_to(code, target), NEAR_BITS)) {
        arm64_emit(code, B_IF | low_bits(distance_to(code, target), NEAR_BITS) << 5 | condition);
    } else {
        skip_next_unless(code, condition);
        arm64_emit(code, jump(code, distance_to(code, target)));
    }
}

// Until it lands, a jump's word holds the position after the list's previous jump.
void arm64_jump_forward(JitCode *code, Arm64Condition condition, uint32_t *list) {
    skip_next_unless(code, condition);
    arm64_emit(code, *list);
    *list = (uint32_t)code->size;
}

void arm64_land(JitCode *code, uint32_t list) {
    while (list) {
        uint32_t position = list - INSTRUCTION;
        uint32_t instruction = jump(code, -distance_to(code, position));
        memcpy(&list, code->bytes + position, INSTRUCTION);
        memcpy(code->bytes + position, &instruction, INSTRUCTION);
    }
}

void arm64_call(JitCode *code, Arm64Register n) {
    arm64_two(code, BLR, 0, n);
}

void arm64_return(JitCode *code) {
    arm64_two(code, RET, 0, ARM64_LINK);
}
