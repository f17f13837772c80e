// Normalised bytes and shorts are mixed as 16-bit integers, two channels to a word; all else as floats.
#include "cpu/routine/texels.h"

#include "cpu/image.h"
#include "cpu/routine/pixel.h"

// Even bytes and odd ones are the cheapest to part, but any two that are read alone can share a word.
static void pair_channels(Texels *t) {
    uint32_t wanted = t->key->channels;
    for (uint32_t i = 0; i < 4; i++)
        if (!format_info(t->key->storage)->channels[i].bits)
            wanted &= ~(1U << i);
    if (__builtin_popcount(wanted) != 2)
        wanted = 0x5;
    uint8_t *next[2] = {&t->order[2], &t->order[0]};
    for (uint8_t i = 0; i < 4; i++)
        *next[wanted >> i & 1]++ = i;
}

Texels texels_for(IrBuilder *b, const SamplerKey *key) {
    const FormatInfo *info = format_info(key->storage);
    Texels t = {b, key, pixel_words(key->storage), COLOR_UNPACKED, 4};
    t.min_filter = key->min_filter;
    t.mag_filter = key->mag_filter;
    bool mixes =
        t.min_filter == FILTER_LINEAR || t.mag_filter == FILTER_LINEAR || key->mip_filter == FILTER_LINEAR;
    if (key->is_shadow) {
        t.form = COLOR_COMPARED;
        t.parts = 1;
    } else if (mixes && info->kind == FORMAT_UNORM && info->channels[0].bits % 8 == 0) {
        t.form = t.words == 1 ? COLOR_BYTES : COLOR_SHORTS;
        t.parts = 2;
        pair_channels(&t);
    }
    return t;
}

Level texels_base_level(const Texels *t) {
    Level level = {ir_word(t->b, 0)};
    for (int axis = 0; axis < 3; axis++) {
        level.last[axis] = SAMPLER_SOURCE_AT(t->b, base_last, axis);
        level.size[axis] = SAMPLER_SOURCE_AT(t->b, base_size, axis);
        level.inverse_size[axis] = SAMPLER_SOURCE_AT(t->b, base_inverse_size, axis);
        level.fixed_size[axis] = SAMPLER_SOURCE_AT(t->b, fixed_base_size, axis);
    }
    return level;
}

// This is surface_texels, for each lane.
Level texels_level(const Texels *t, IrValue index) {
    IrBuilder *b = t->b;
    IrValue zero = ir_word(b, 0);
    IrValue one = ir_word(b, 1);
    Level level = texels_base_level(t);
    for (int axis = 0; axis < (t->key->kind == GLSL_TEXTURE_3D ? 3 : 2); axis++) {
        IrValue size = ir_imax(b, ir_binary(b, IR_SHR, SAMPLER_SOURCE_AT(b, size, axis), index), one);
        level.last[axis] = ir_isub(b, size, one);
        level.size[axis] = ir_unary(b, IR_INT_TO_FLOAT, size);
        level.inverse_size[axis] = ir_reciprocal(b, level.size[axis]);
        level.fixed_size[axis] = ir_fadd(b, level.size[axis], ir_float(b, SAMPLER_FIXED_POINT));
    }
    IrValue gaps = ir_binary(b, IR_MUL16, index, ir_word(b, LEVEL_GAP));
    IrValue offset = ir_isub(b, ir_iadd(b, gaps, SAMPLER_SOURCE(b, mip_origin)),
                             ir_binary(b, IR_SHR, SAMPLER_SOURCE(b, twice_width), index));
    level.offset = ir_select(b, ir_ilt(b, zero, index), offset, zero);
    return level;
}

IrValue texels_offset(const Texels *t, IrValue start, IrValue x, IrValue y) {
    IrBuilder *b = t->b;
    IrValue texels = ir_iadd(b, ir_imul(b, y, SAMPLER_SOURCE(b, pitch)), ir_iadd(b, x, start));
    return ir_imul(b, texels, ir_word(b, t->words));
}

static void load_words(const Texels *t, size_t row, IrValue offsets, uint32_t count, IrValue *words) {
    IrAddress rows = FIELD(ir_constants(t->b), SamplerSource, rows);
    IrValue texels = ir_load_pointer(t->b, address_plus(rows, row * sizeof(void *)));
    for (uint32_t i = 0; i < count; i++)
        words[i] = ir_gather_word(t->b, (IrAddress){texels, (int32_t)(4 * i)}, offsets);
}

// OpenGL ES 3.0, section 3.8.15.
static IrValue compare_depth(IrBuilder *b, const SamplerKey *key, IrValue depth) {
    IrValue reference = ir_load_lanes(b, IN_WAVE(b, sample.reference));
    if (key->clamps_reference)
        reference = ir_saturate(b, reference);
    const IrValue passes[] = {
        [COMPARE_NEVER] = ir_bool(b, false),
        [COMPARE_LESS] = ir_flt(b, reference, depth),
        [COMPARE_EQUAL] = ir_feq(b, reference, depth),
        [COMPARE_LESS_EQUAL] = ir_fle(b, reference, depth),
        [COMPARE_GREATER] = ir_flt(b, depth, reference),
        [COMPARE_NOT_EQUAL] = ir_fne(b, reference, depth),
        [COMPARE_GREATER_EQUAL] = ir_fle(b, depth, reference),
        [COMPARE_ALWAYS] = ir_bool(b, true),
    };
    return passes[key->compare];
}

static Color decode(const Texels *t, const IrValue *words) {
    IrBuilder *b = t->b;
    Color color = {{words[0], words[1]}};
    if (t->form == COLOR_BYTES)
        for (size_t i = 0; i < 2; i++)
            color.parts[i] = ir_immediate(
                b, IR_BYTES, words[0], BYTE_ORDER_OF(NO_BYTE, t->order[2 * i], NO_BYTE, t->order[2 * i + 1]));
    else if (t->form == COLOR_UNPACKED)
        pixel_unpack(b, t->key->storage, words, color.parts);
    else if (t->form == COLOR_COMPARED)
        color.parts[0] = ir_select(b, compare_depth(b, t->key, words[0]), ir_float(b, 1), ir_float(b, 0));
    return color;
}

Color texels_load(const Texels *t, IrValue offsets) {
    IrValue words[PIXEL_MAX_WORDS] = {0};
    load_words(t, 0, offsets, t->words, words);
    return decode(t, words);
}

// From 0 to 255/256.
static IrValue share_of(IrBuilder *b, IrValue weight) {
    IrValue byte = ir_and(b, weight, ir_word(b, 0xff));
    return ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, byte), ir_float(b, 1.0F / 256));
}

Color texels_mix(const Texels *t, Color first, Color second, IrValue weight) {
    IrBuilder *b = t->b;
    IrValue halves = ir_immediate(b, IR_BYTES, weight, BYTE_ORDER_OF(NO_BYTE, 0, NO_BYTE, 0));
    IrValue share = share_of(b, weight);
    for (int i = 0; i < t->parts; i++) {
        IrValue from = first.parts[i];
        IrValue to = second.parts[i];
        if (t->form == COLOR_BYTES || t->form == COLOR_SHORTS) {
            IrValue kept = ir_binary(b, IR_SUB16, from, ir_binary(b, IR_MULHI16, from, halves));
            first.parts[i] = ir_binary(b, IR_ADD16, kept, ir_binary(b, IR_MULHI16, to, halves));
        } else if (from != to) {
            IrValue mixed = ir_fma(b, ir_fsub(b, to, from), share, from);
            bool is_finite = t->form == COLOR_COMPARED;
            first.parts[i] = is_finite ? mixed : ir_select(b, ir_ilt(b, ir_word(b, 0), share), mixed, from);
        }
    }
    return first;
}

// A texel and the next in its row, as integers.
static Color mix_pair(const Texels *t, const IrValue *words, IrValue weight) {
    IrBuilder *b = t->b;
    if (t->form == COLOR_SHORTS)
        return texels_mix(t, decode(t, words), decode(t, words + t->words), weight);
    IrValue right = ir_immediate(b, IR_BYTES, weight, BYTE_ORDER_OF(0, NO_BYTE, 0, NO_BYTE));
    IrValue left = ir_binary(b, IR_SUB16, ir_word(b, 0x01000100), right);
    Color color = {0};
    for (size_t i = 0; i < 2; i++) {
        uint32_t order = BYTE_ORDER_OF(t->order[2 * i], NO_BYTE, t->order[2 * i + 1], NO_BYTE);
        IrValue first = ir_binary(b, IR_MUL16, ir_immediate(b, IR_BYTES, words[0], order), left);
        IrValue second = ir_binary(b, IR_MUL16, ir_immediate(b, IR_BYTES, words[1], order), right);
        color.parts[i] = ir_binary(b, IR_ADD16, first, second);
    }
    return color;
}

static Color mix_as_integers(const Texels *t, IrValue offsets, const IrValue weights[2],
                             Footprint footprint) {
    if (footprint == FOOTPRINT_TEXEL)
        return texels_load(t, offsets);
    IrValue words[2][2 * PIXEL_MAX_WORDS] = {{0}};
    for (size_t row = 0; row < 2; row++)
        load_words(t, row, offsets, 2 * t->words, words[row]);
    Color lower = mix_pair(t, words[0], weights[0]);
    if (footprint == FOOTPRINT_PAIR)
        return lower;
    return texels_mix(t, lower, mix_pair(t, words[1], weights[0]), weights[1]);
}

static void accumulate(const Texels *t, Color *sum, IrValue *words, IrValue share, bool is_first) {
    IrBuilder *b = t->b;
    IrValue zero = ir_word(b, 0);
    if (t->form == COLOR_COMPARED) {
        IrValue passed = ir_select(b, compare_depth(b, t->key, words[0]), share, zero);
        sum->parts[0] = is_first ? passed : ir_fadd(b, sum->parts[0], passed);
        return;
    }
    // Zero times infinity would be NaN. The first texel always has a share.
    const FormatInfo *info = format_info(t->key->storage);
    for (uint32_t i = 0; !is_first && info->kind == FORMAT_FLOAT && i < t->words; i++)
        words[i] = ir_select(b, ir_ilt(b, zero, share), words[i], zero);
    Color texel = decode(t, words);
    for (int i = 0; i < 4; i++) {
        bool exists = info->channels[i].bits;
        sum->parts[i] = exists ? ir_fma(b, texel.parts[i], share, sum->parts[i]) : texel.parts[i];
    }
}

static Color mix_as_floats(const Texels *t, IrValue offsets, const IrValue weights[2], Footprint footprint) {
    IrBuilder *b = t->b;
    // Small texels are fetched together, and large ones only as there are registers for them.
    IrValue words[2][2 * PIXEL_MAX_WORDS] = {{0}};
    for (size_t row = 0; row < 2 && t->words == 1; row++)
        load_words(t, row, offsets, 2, words[row]);

    // The shares are exact, and add up to 1.
    IrValue zero = ir_float(b, 0);
    IrValue right = footprint >= FOOTPRINT_PAIR ? share_of(b, weights[0]) : zero;
    IrValue upper = footprint == FOOTPRINT_SQUARE ? share_of(b, weights[1]) : zero;
    IrValue shares[2][2];
    shares[1][1] = upper == zero ? zero : ir_fmul(b, right, upper);
    shares[1][0] = ir_fsub(b, upper, shares[1][1]);
    shares[0][1] = ir_fsub(b, right, shares[1][1]);
    shares[0][0] = ir_fsub(b, ir_fsub(b, ir_float(b, 1), right), shares[1][0]);

    Color sum = {{zero, zero, zero, zero}}; // So that -0 comes out as 0 with every footprint.
    for (size_t i = 0; i < footprint; i++) {
        size_t row = i / 2;
        size_t column = i % 2;
        load_words(t, row, offsets, 2 * t->words, words[row]);
        accumulate(t, &sum, &words[row][column * t->words], shares[row][column], i == 0);
    }
    return sum;
}

Color texels_load_and_mix(const Texels *t, IrValue offsets, const IrValue weights[2], Footprint footprint) {
    bool has_integers = t->form == COLOR_BYTES || t->form == COLOR_SHORTS;
    return (has_integers ? mix_as_integers : mix_as_floats)(t, offsets, weights, footprint);
}

Color texels_unpack(const Texels *t, Color color) {
    IrBuilder *b = t->b;
    Color unpacked = color;
    if (t->form == COLOR_SHORTS)
        pixel_unpack(b, t->key->storage, color.parts, unpacked.parts);
    for (uint32_t i = 0; t->form == COLOR_BYTES && i < 4; i++) {
        IrValue fixed = ir_unary(b, IR_INT_TO_FLOAT, bit_field(b, color.parts[i / 2], i % 2 * 16, 16, false));
        int channel = t->order[i];
        bool exists = format_info(t->key->storage)->channels[channel].bits;
        unpacked.parts[channel] = exists ? ir_fmul(b, fixed, ir_float(b, 1.0F / (255 * 256)))
                                         : pixel_default(b, t->key->storage, channel);
    }
    if (t->form == COLOR_COMPARED || t->key->is_luminance)
        return (Color){{color.parts[0], color.parts[0], color.parts[0], ir_float(b, 1)}};
    return unpacked;
}
