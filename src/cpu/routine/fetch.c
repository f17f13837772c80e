// Vertex attributes to floats (OpenGL ES 3.0, sections 2.1.6 and 2.8).
#include "cpu/routine/fetch.h"

#include "cpu/routine/address.h"

#define SOURCE(b, field) FIELD(ir_constants(b), FetchSource, field)

static const struct {
    uint8_t bits;
    bool is_signed;
} TYPES[] = {
    [ATTRIBUTE_INT8] = {8, true},     [ATTRIBUTE_UINT8] = {8, false}, [ATTRIBUTE_INT16] = {16, true},
    [ATTRIBUTE_UINT16] = {16, false}, [ATTRIBUTE_FLOAT] = {32, true},
};

uint32_t fetch_element_size(FetchKey key) {
    return key.size * TYPES[key.type].bits / 8U;
}

static IrValue convert(IrBuilder *b, const FetchKey *key, const IrValue words[4], uint32_t component) {
    if (key->type == ATTRIBUTE_FLOAT)
        return words[component];
    uint32_t bits = TYPES[key->type].bits;
    bool is_signed = TYPES[key->type].is_signed;
    uint32_t first_bit = component * bits;
    IrValue at_top = ir_shl(b, words[first_bit / 32], 32 - bits - first_bit % 32);
    IrValue integer = ir_binary(b, is_signed ? IR_SAR : IR_SHR, at_top, ir_word(b, 32 - bits));
    IrValue value = ir_unary(b, IR_INT_TO_FLOAT, integer);
    if (!key->normalized)
        return value;
    value = ir_fdiv(b, value, ir_float(b, (float)((1U << (bits - is_signed)) - 1)));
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
        components[i] = i < key->size ? convert(b, key, words, i) : ir_float(b, i == 3);
    store_lanes(b, (IrAddress){ir_load_pointer(b, IN_WAVE(b, operand)), 0}, components, 4);
}

const RoutineKind FETCH_ROUTINE = {"fetch", sizeof(FetchKey), build};
