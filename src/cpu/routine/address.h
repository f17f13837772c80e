// What the builders in this folder share: addresses of C structures' fields, and of bits and lanes.
#pragma once

#include "cpu/wave.h"
#include "ir/maths.h"

#define FIELD(pointer, Type, field) ((IrAddress){pointer, (int32_t)offsetof(Type, field)})
#define IN_WAVE(b, field) FIELD(ir_wave(b), Wave, field)
// One of the wave's QuadTables.
#define QUADS(b, table) FIELD(ir_load_pointer(b, IN_WAVE(b, quads)), QuadTables, table)

static inline IrAddress address_plus(IrAddress address, size_t bytes) {
    return (IrAddress){address.pointer, address.offset + (int32_t)bytes};
}

// Arrays of IrLanes. A value of 0 is not stored.

static inline void load_lanes(IrBuilder *b, IrAddress first, IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = ir_load_lanes(b, address_plus(first, i * sizeof(IrLanes)));
}

static inline void store_lanes(IrBuilder *b, IrAddress first, const IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i])
            ir_store_lanes(b, address_plus(first, i * sizeof(IrLanes)), values[i]);
}

// Every lane of a quad takes the value of one of them.
static inline IrValue quad_lane(IrBuilder *b, IrValue value, uint32_t lane) {
    return ir_immediate(b, IR_QUAD_SHUFFLE, value, lane * 0x55);
}

// The constant for IR_BYTES.
enum {
    NO_BYTE = 0x80
};
#define BYTE_ORDER_OF(a, b, c, d)                                                                            \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

static inline IrValue bit_field(IrBuilder *b, IrValue word, uint32_t shift, uint32_t bits, bool is_signed) {
    if (is_signed)
        return ir_sar(b, ir_shl(b, word, 32 - bits - shift), 32 - bits);
    if (shift + bits == 32)
        return ir_shr(b, word, shift);
    if (bits == 8 && shift % 8 == 0 && shift)
        return ir_immediate(b, IR_BYTES, word, BYTE_ORDER_OF(shift / 8, NO_BYTE, NO_BYTE, NO_BYTE));
    return ir_and(b, ir_shr(b, word, shift), ir_word(b, (1U << bits) - 1));
}
