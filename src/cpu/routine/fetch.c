// Vertex attributes to floats or integers (OpenGL ES 3.0, sections 2.1.6 and 2.8).
#include "cpu/routine/fetch.h"

#include "cpu/routine/address.h"

#define SOURCE(b, field) FIELD(ir_constants(b), FetchSource, field)

static const struct {
    uint8_t bits; // Of each component, but for a packed type's last.
    bool is_signed;
} TYPES[] = {
    [ATTRIBUTE_INT8] = {8, true},
    [ATTRIBUTE_UINT8] = {8, false},
    [ATTRIBUTE_INT16] = {16, true},
    [ATTRIBUTE_UINT16] = {16, false},
    [ATTRIBUTE_INT32] = {32, true},
    [ATTRIBUTE_UINT32] = {32, false},
    [ATTRIBUTE_INT_2_10_10_10] = {10, true},
    [ATTRIBUTE_UINT_2_10_10_10] = {10, false},
    [ATTRIBUTE_HALF] = {16, false},
    [ATTRIBUTE_FLOAT] = {32, false},
};

uint32_t fetch_element_size(FetchKey key) {
    return TYPES[key.type].bits == 10 ? 4 : key.size * TYPES[key.type].bits / 8U;
}

static IrValue convert(IrBuilder *b, const FetchKey *key, const IrValue words[4], uint32_t component) {
    uint32_t first = component * TYPES[key->type].bits;
    uint32_t bits = MIN(TYPES[key->type].bits, 32 - first % 32);
    bool is_signed = TYPES[key->type].is_signed;
    IrValue field = bit_field(b, words[first / 32], first % 32, bits, is_signed);
    if (key->type == ATTRIBUTE_FLOAT || key->is_integer)
        return field;
    if (key->type == ATTRIBUTE_HALF)
        return ir_unary(b, IR_FROM_HALF, field);
    IrValue value =
        key->type == ATTRIBUTE_UINT32 ? ir_uint_to_float(b, field) : ir_unary(b, IR_INT_TO_FLOAT, field);
    if (!key->normalized)
        return value;
    value = ir_fdiv(b, value, ir_float(b, (float)(UINT32_MAX >> (32 - bits + is_signed))));
    return is_signed ? ir_fmax(b, value, ir_float(b, -1)) : value;
}

static void build(IrBuilder *b, const void *untyped_key) {
    const FetchKey *key = untyped_key;
    IrValue element = ir_load_lanes(b, key->instanced ? IN_WAVE(b, instance_id) : IN_WAVE(b, vertex_id));
    if (key->instanced)
        element = ir_binary(b, IR_IDIV, element, ir_load_word(b, SOURCE(b, divisor)));
    element = ir_binary(b, IR_UMIN, element, ir_load_word(b, SOURCE(b, last)));
    IrValue offsets = ir_imul(b, element, ir_load_word(b, SOURCE(b, stride)));

    IrValue data = ir_load_pointer(b, SOURCE(b, data));
    IrValue words[4] = {0};
    for (uint32_t at = 0; at < fetch_element_size(*key); at += 8)
        ir_gather_pair(b, (IrAddress){data, (int32_t)at}, offsets, &words[at / 4]);

    IrValue components[4];
    for (uint32_t i = 0; i < 4; i++)
        components[i] = key->is_integer ? ir_word(b, i == 3) : ir_float(b, i == 3);
    for (uint32_t i = 0; i < key->size; i++)
        components[i] = convert(b, key, words, i);
    store_lanes(b, (IrAddress){ir_load_pointer(b, IN_WAVE(b, operand)), 0}, components, 4);
}

const RoutineKind FETCH_ROUTINE = {"fetch", sizeof(FetchKey), build};
