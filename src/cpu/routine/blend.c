// Blending and the colour mask (OpenGL ES 3.0, sections 4.1.7 and 4.2.2), in floats.
#include "cpu/routine/blend.h"

#include "cpu/image.h"
#include "cpu/routine/pixel.h"

typedef struct Colors {
    IrValue source[4], second[4], target[4], constant[4];
} Colors;

static IrValue factor_value(IrBuilder *b, const Colors *colors, BlendFactor factor, int channel) {
    IrValue one = ir_float(b, 1);
    if (factor == BLEND_SOURCE_ALPHA_SATURATE)
        return channel == 3 ? one : ir_fmin(b, colors->source[3], ir_fsub(b, one, colors->target[3]));
    const IrValue plain[] = {
        [BLEND_ZERO] = ir_float(b, 0),
        [BLEND_SOURCE_COLOR] = colors->source[channel],
        [BLEND_SOURCE_ALPHA] = colors->source[3],
        [BLEND_TARGET_COLOR] = colors->target[channel],
        [BLEND_TARGET_ALPHA] = colors->target[3],
        [BLEND_CONSTANT_COLOR] = colors->constant[channel],
        [BLEND_CONSTANT_ALPHA] = colors->constant[3],
        [BLEND_SECOND_COLOR] = colors->second[channel],
        [BLEND_SECOND_ALPHA] = colors->second[3],
    };
    return factor & 1 ? ir_fsub(b, one, plain[factor - 1]) : plain[factor];
}

static IrValue blend_channel(IrBuilder *b, const Colors *colors, BlendFunction function, int channel) {
    IrValue source = colors->source[channel];
    IrValue target = colors->target[channel];
    if (function.equation == BLEND_MIN)
        return ir_fmin(b, source, target);
    if (function.equation == BLEND_MAX)
        return ir_fmax(b, source, target);

    // A factor of zero drops its term, even an infinite one.
    IrValue zero = ir_float(b, 0);
    source = function.source == BLEND_ZERO ? zero : source;
    target = function.target == BLEND_ZERO ? zero : target;
    static const IrOp operations[] = {
        [BLEND_ADD] = IR_FMA, [BLEND_SUBTRACT] = IR_FNMA, [BLEND_REVERSE_SUBTRACT] = IR_FMS};
    IrValue source_term = ir_fmul(b, source, factor_value(b, colors, function.source, channel));
    return ir_ternary(b, operations[function.equation], target,
                      factor_value(b, colors, function.target, channel), source_term);
}

static void blend(IrBuilder *b, const BlendKey *key, const Colors *colors, IrValue result[4]) {
    bool normalized = format_info(key->storage)->kind == FORMAT_UNORM;
    for (int i = 0; i < 4; i++) {
        BlendFunction function = i < 3 ? key->color : key->alpha;
        result[i] = blend_channel(b, colors, function, i);
        // All terms are from 0 to 1, so a sum can only be too large, and a difference too small.
        if (normalized && function.equation == BLEND_ADD)
            result[i] = ir_fmin(b, result[i], ir_float(b, 1));
        else if (normalized)
            result[i] = ir_fmax(b, result[i], ir_float(b, 0));
    }
}

static void write_sample(IrBuilder *b, const BlendKey *key, Colors *colors, uint32_t sample) {
    uint32_t count = pixel_words(key->storage);
    IrAddress first = {ir_load_pointer(b, IN_WAVE(b, planes)), (int32_t)(sample * count * PLANE_BYTES)};
    IrValue old[PIXEL_MAX_WORDS] = {0};
    for (uint32_t i = 0; i < count; i++)
        old[i] = ir_load_quads(b, address_plus(first, (size_t)i * PLANE_BYTES), QUADS(b, offset));

    IrValue result[4];
    memcpy(result, colors->source, sizeof result);
    if (key->enabled) {
        pixel_unpack(b, key->storage, old, colors->target);
        blend(b, key, colors, result);
    }
    IrValue words[PIXEL_MAX_WORDS];
    pixel_pack(b, key->storage, result, words);

    IrValue bit = ir_shl(b, ir_load_lanes(b, IN_WAVE(b, lane_bit)), 4 * sample);
    IrValue covered = ir_ieq(b, ir_and(b, ir_load_quad_word(b, QUADS(b, coverage)), bit), bit);
    uint32_t written[PIXEL_MAX_WORDS];
    storage_mask_bits(key->storage, key->write_mask, written);
    for (uint32_t i = 0; i < count; i++) {
        IrValue word = words[i];
        if (written[i] != UINT32_MAX)
            word =
                ir_or(b, ir_and(b, word, ir_word(b, written[i])), ir_and(b, old[i], ir_word(b, ~written[i])));
        ir_store_quads(b, address_plus(first, (size_t)i * PLANE_BYTES), QUADS(b, offset), word, covered);
    }
}

static void build(IrBuilder *b, const void *untyped_key) {
    const BlendKey *key = untyped_key;
    Colors colors;
    IrAddress operand = {ir_load_pointer(b, IN_WAVE(b, operand)), 0};
    load_lanes(b, operand, colors.source, 4);
    load_lanes(b, address_plus(operand, sizeof(IrLanes[4])), colors.second, key->has_second ? 4 : 0);
    for (int i = 0; i < 4; i++) {
        if (!key->has_second)
            colors.second[i] = ir_float(b, 0);
        colors.constant[i] = ir_load_word(b, (IrAddress){ir_constants(b), 4 * i});
        if (format_info(key->storage)->kind == FORMAT_UNORM) {
            colors.source[i] = ir_saturate(b, colors.source[i]);
            colors.second[i] = ir_saturate(b, colors.second[i]);
            colors.constant[i] = ir_saturate(b, colors.constant[i]);
        }
    }
    for (uint32_t sample = 0; sample < key->samples; sample++)
        write_sample(b, key, &colors, sample);
}

const RoutineKind BLEND_ROUTINE = {"blend", sizeof(BlendKey), build};
