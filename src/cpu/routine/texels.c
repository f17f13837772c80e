// Normalised bytes and shorts are mixed as 16-bit integers, two channels to a word; all else as floats.
#include "cpu/routine/texels.h"

#include "cpu/image.h"
#include "cpu/routine/pixel.h"

Texels texels_for(IrBuilder *b, const SamplerKey *key) {
    const FormatInfo *info = format_info(key->storage);
    uint32_t words = pixel_words(key->storage);
    if (key->is_shadow)
        return (Texels){b, key, words, COLOR_COMPARED, 1};
    if (info->kind == FORMAT_UNORM && info->channels[0].bits % 8 == 0)
        return (Texels){b, key, words, words == 1 ? COLOR_BYTES : COLOR_SHORTS, 2};
    return (Texels){b, key, words, COLOR_UNPACKED, 4};
}

Level texels_base_level(const Texels *t) {
    Level level = {SAMPLER_SOURCE(t->b, base_offset)};
    for (int axis = 0; axis < 3; axis++)
        level.size[axis] = SAMPLER_SOURCE_AT(t->b, base_size, axis);
    return level;
}

// This is surface_texels, for each lane.
Level texels_level(const Texels *t, IrValue index) {
    IrBuilder *b = t->b;
    index = ir_iadd(b, index, SAMPLER_SOURCE(b, base_level));
    Level level = texels_base_level(t);
    for (int axis = 0; axis < (t->key->kind == GLSL_TEXTURE_3D ? 3 : 2); axis++) {
        IrValue size =
            ir_imax(b, ir_binary(b, IR_SHR, SAMPLER_SOURCE_AT(b, size, axis), index), ir_word(b, 1));
        level.size[axis] = ir_unary(b, IR_INT_TO_FLOAT, size);
    }
    IrValue width = SAMPLER_SOURCE(b, size[0]);
    IrValue before = ir_isub(b, index, ir_word(b, 1));
    IrValue column = ir_iadd(b, ir_isub(b, width, ir_binary(b, IR_SHR, width, before)),
                             ir_binary(b, IR_MUL16, before, ir_word(b, LEVEL_GAP)));
    IrValue offset = ir_iadd(b, ir_imul(b, column, ir_word(b, t->words)), SAMPLER_SOURCE(b, second_row));
    level.offset = ir_select(b, ir_ieq(b, index, ir_word(b, 0)), ir_word(b, 0), offset);
    return level;
}

IrValue texels_offset(const Texels *t, IrValue start, IrValue x, IrValue y) {
    IrBuilder *b = t->b;
    IrValue row = ir_iadd(b, start, ir_imul(b, y, SAMPLER_SOURCE(b, pitch)));
    return ir_iadd(b, row, ir_imul(b, x, ir_word(b, t->words)));
}

static void load_words(const Texels *t, IrValue offsets, uint32_t count, IrValue *words) {
    IrValue texels = ir_load_pointer(t->b, FIELD(ir_constants(t->b), SamplerSource, texels));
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
    return ir_select(b, passes[key->compare], ir_float(b, 1), ir_float(b, 0));
}

static Color decode(const Texels *t, const IrValue *words) {
    Color color = {{words[0], words[1]}};
    if (t->form == COLOR_BYTES)
        for (uint32_t i = 0; i < 2; i++)
            color.parts[i] =
                ir_immediate(t->b, IR_BYTES, words[0], BYTE_ORDER_OF(NO_BYTE, i, NO_BYTE, i + 2));
    else if (t->form == COLOR_UNPACKED)
        pixel_unpack(t->b, t->key->storage, words, color.parts);
    else if (t->form == COLOR_COMPARED)
        color.parts[0] = compare_depth(t->b, t->key, words[0]);
    return color;
}

Color texels_load(const Texels *t, IrValue offsets) {
    IrValue words[PIXEL_MAX_WORDS] = {0};
    load_words(t, offsets, t->words, words);
    return decode(t, words);
}

Color texels_mix(const Texels *t, Color first, Color second, IrValue weight) {
    IrBuilder *b = t->b;
    IrValue halves = ir_immediate(b, IR_BYTES, weight, BYTE_ORDER_OF(NO_BYTE, 0, NO_BYTE, 0));
    IrValue byte = ir_and(b, weight, ir_word(b, 0xff));
    IrValue share = ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, byte), ir_float(b, 1.0F / 256));
    for (int i = 0; i < t->parts; i++) {
        IrValue from = first.parts[i];
        IrValue to = second.parts[i];
        if (t->form == COLOR_BYTES || t->form == COLOR_SHORTS) {
            IrValue kept = ir_binary(b, IR_SUB16, from, ir_binary(b, IR_MULHI16, from, halves));
            first.parts[i] = ir_binary(b, IR_ADD16, kept, ir_binary(b, IR_MULHI16, to, halves));
        } else if (from != to) {
            IrValue mixed = ir_fma(b, ir_fsub(b, to, from), share, from);
            first.parts[i] =
                t->form == COLOR_COMPARED ? mixed : ir_select(b, ir_ieq(b, byte, ir_word(b, 0)), from, mixed);
        }
    }
    return first;
}

static Color mix_bytes(IrBuilder *b, const IrValue texels[2], IrValue weight) {
    IrValue right = ir_immediate(b, IR_BYTES, weight, BYTE_ORDER_OF(0, NO_BYTE, 0, NO_BYTE));
    IrValue left = ir_binary(b, IR_SUB16, ir_word(b, 0x01000100), right);
    Color color = {0};
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t order = BYTE_ORDER_OF(i, NO_BYTE, i + 2, NO_BYTE);
        color.parts[i] =
            ir_binary(b, IR_ADD16, ir_binary(b, IR_MUL16, ir_immediate(b, IR_BYTES, texels[0], order), left),
                      ir_binary(b, IR_MUL16, ir_immediate(b, IR_BYTES, texels[1], order), right));
    }
    return color;
}

Color texels_load_and_mix(const Texels *t, IrValue offsets, IrValue weight) {
    IrValue words[2 * PIXEL_MAX_WORDS] = {0};
    load_words(t, offsets, 2 * t->words, words);
    if (t->form == COLOR_BYTES)
        return mix_bytes(t->b, words, weight);
    Color left = decode(t, words);
    return texels_mix(t, left, decode(t, words + t->words), weight);
}

Color texels_unpack(const Texels *t, Color color) {
    IrBuilder *b = t->b;
    Color unpacked = color;
    if (t->form == COLOR_SHORTS)
        pixel_unpack(b, t->key->storage, color.parts, unpacked.parts);
    for (int i = 0; t->form == COLOR_BYTES && i < 4; i++) {
        IrValue fixed =
            ir_unary(b, IR_INT_TO_FLOAT, bit_field(b, color.parts[i & 1], i < 2 ? 0 : 16, 16, false));
        bool exists = format_info(t->key->storage)->channels[i].bits;
        unpacked.parts[i] = exists ? ir_fmul(b, fixed, ir_float(b, 1.0F / (255 * 256)))
                                   : pixel_default(b, t->key->storage, i);
    }
    if (t->form == COLOR_COMPARED || t->key->is_luminance)
        return (Color){{color.parts[0], color.parts[0], color.parts[0], ir_float(b, 1)}};
    return unpacked;
}
