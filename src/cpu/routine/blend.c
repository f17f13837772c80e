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

// What blending works in. A normalised channel stays the integer that it is stored as, in a float, and an
// offset leaves the result's integer in the float's own bits. A float channel has a scale of 1 and no offset.
typedef struct Units {
    IrValue scale, offset;
} Units;

static IrValue blend_channel(IrBuilder *b, const Colors *colors, BlendFunction function, int channel,
                             IrValue target, Units units) {
    IrValue source = colors->source[channel];
    if (function.equation == BLEND_MIN || function.equation == BLEND_MAX) {
        IrOp choice = function.equation == BLEND_MIN ? IR_FMIN : IR_FMAX;
        return ir_fadd(b, ir_binary(b, choice, ir_fmul(b, source, units.scale), target), units.offset);
    }

    // A factor of zero drops its term, even an infinite one.
    IrValue sum = units.offset;
    if (function.source != BLEND_ZERO) {
        IrValue factor = ir_fmul(b, factor_value(b, colors, function.source, channel), units.scale);
        sum = ir_ternary(b, function.equation == BLEND_REVERSE_SUBTRACT ? IR_FNMA : IR_FMA, source, factor,
                         sum);
    }
    if (function.target != BLEND_ZERO) {
        IrValue factor = factor_value(b, colors, function.target, channel);
        sum = ir_ternary(b, function.equation == BLEND_SUBTRACT ? IR_FNMA : IR_FMA, target, factor, sum);
    }
    return sum;
}

// With every term from 0 to 1, whether the result may pass 1.
static bool may_overflow(BlendFunction function, int channel) {
    if (function.equation != BLEND_ADD || function.source == BLEND_ZERO || function.target == BLEND_ZERO)
        return false;
    BlendFactor own = channel == 3 ? BLEND_ONE_MINUS_SOURCE_ALPHA : BLEND_ONE_MINUS_SOURCE_COLOR;
    bool are_opposite = (function.source ^ function.target) == 1;
    return !are_opposite && function.target != own;
}

// Returns the channel's bits of its word.
static IrValue blend_normalized(IrBuilder *b, const BlendKey *key, const Colors *colors, int channel,
                                IrValue word) {
    BlendFunction function = channel < 3 ? key->color : key->alpha;
    FormatChannel field = format_info(key->storage)->channels[channel];
    uint32_t shift = field.shift % 32;
    uint32_t fraction_bits = MIN(8, 23U - field.bits);
    float largest = (float)((1U << field.bits) - 1);
    float offset = (float)(1U << (23 - fraction_bits)) + 0.5F;

    IrValue target = ir_unary(b, IR_INT_TO_FLOAT, bit_field(b, word, shift, field.bits, false));
    IrValue sum = blend_channel(b, colors, function, channel, target,
                                (Units){ir_float(b, largest), ir_float(b, offset)});
    if (may_overflow(function, channel))
        sum = ir_fmin(b, sum, ir_float(b, offset + largest));
    if (function.equation == BLEND_SUBTRACT || function.equation == BLEND_REVERSE_SUBTRACT)
        sum = ir_fmax(b, sum, ir_float(b, offset));

    if (field.bits == 8)
        return ir_immediate(b, IR_BYTES, sum, NO_BYTE * 0x01010101U ^ (NO_BYTE ^ 1U) << shift);
    return ir_shl(b, bit_field(b, sum, fraction_bits, field.bits, false), shift);
}

static void blend(IrBuilder *b, const BlendKey *key, Colors *colors, const IrValue old[PIXEL_MAX_WORDS],
                  IrValue words[PIXEL_MAX_WORDS]) {
    const FormatInfo *info = format_info(key->storage);
    pixel_unpack(b, key->storage, old, colors->target);
    if (info->kind != FORMAT_UNORM) {
        Units units = {ir_float(b, 1), ir_float(b, -0.0F)};
        IrValue result[4];
        for (int i = 0; i < 4; i++)
            result[i] =
                blend_channel(b, colors, i < 3 ? key->color : key->alpha, i, colors->target[i], units);
        pixel_pack(b, key->storage, result, words);
        return;
    }
    for (int i = 0; i < PIXEL_MAX_WORDS; i++)
        words[i] = ir_word(b, 0);
    for (int i = 0; i < 4; i++) {
        uint32_t word = info->channels[i].shift / 32;
        if (info->channels[i].bits)
            words[word] = ir_or(b, words[word], blend_normalized(b, key, colors, i, old[word]));
    }
}

static void write_sample(IrBuilder *b, const BlendKey *key, Colors *colors, uint32_t sample) {
    uint32_t count = pixel_words(key->storage);
    IrAddress first = {ir_load_pointer(b, IN_WAVE(b, planes)), (int32_t)(sample * count * PLANE_BYTES)};
    IrValue old[PIXEL_MAX_WORDS] = {0};
    bool is_solid = key->layout == BLEND_SOLID;
    for (uint32_t i = 0; i < count; i++) {
        IrAddress plane = address_plus(first, (size_t)i * PLANE_BYTES);
        old[i] = is_solid ? ir_load_lanes(b, plane) : ir_load_quads(b, plane, QUADS(b, offset));
    }

    IrValue words[PIXEL_MAX_WORDS];
    if (key->enabled)
        blend(b, key, colors, old, words);
    else
        pixel_pack(b, key->storage, colors->source, words);

    IrValue bit = ir_shl(b, ir_load_lanes(b, IN_WAVE(b, lane_bit)), 4 * sample);
    IrValue covered = ir_ieq(b, ir_and(b, ir_load_quad_word(b, QUADS(b, coverage)), bit), bit);
    uint32_t written[PIXEL_MAX_WORDS];
    storage_mask_bits(key->storage, key->write_mask, written);
    for (uint32_t i = 0; i < count; i++) {
        IrValue word = words[i];
        if (written[i] != UINT32_MAX)
            word =
                ir_or(b, ir_and(b, word, ir_word(b, written[i])), ir_and(b, old[i], ir_word(b, ~written[i])));
        IrAddress plane = address_plus(first, (size_t)i * PLANE_BYTES);
        if (is_solid)
            ir_store_lanes(b, plane, word);
        else
            ir_store_quads(b, plane, QUADS(b, offset), word, covered);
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
    for (uint32_t sample = 0; sample < (key->layout == BLEND_SPLIT_QUADS ? DEVICE_SAMPLES : 1); sample++)
        write_sample(b, key, &colors, sample);
}

const RoutineKind BLEND_ROUTINE = {"blend", sizeof(BlendKey), build};
