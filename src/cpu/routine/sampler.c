// The second half of sampling: finds the texels and filters them (OpenGL ES 3.0, section 3.8.10).
//
// Weights have 8 bits. Bytes are filtered as 16-bit integers, two channels to a word; all else as floats.
#include "cpu/routine/sampler.h"

#include "cpu/image.h"
#include "cpu/routine/lookup.h"
#include "cpu/routine/pixel.h"

typedef struct Sampler {
    IrBuilder *b;
    const SamplerKey *key;
    Lookup lookup;
    uint32_t words; // In a texel.
    bool in_bytes;
    int parts;
} Sampler;

// A filtered colour: four floats, or red with blue and green with alpha in 8.8 fixed point.
typedef struct Color {
    IrValue parts[4];
} Color;

typedef struct Level {
    IrValue offset;  // Bytes to its border's corner.
    IrValue size[2]; // Floats.
} Level;

static Level base_level(const Sampler *s) {
    IrBuilder *b = s->b;
    return (Level){ir_iadd(b, s->lookup.layer_offset, SAMPLER_SOURCE(b, base_offset)),
                   {SAMPLER_SOURCE(b, base_size[0]), SAMPLER_SOURCE(b, base_size[1])}};
}

// The level at a level of detail, rounded down. This is surface_texels for each lane.
static Level level_at(const Sampler *s, IrValue lod) {
    IrBuilder *b = s->b;
    IrValue index = ir_iadd(b, ir_shr(b, lod, 8), SAMPLER_SOURCE(b, base_level));
    IrValue sizes[2] = {SAMPLER_SOURCE(b, size[0]), SAMPLER_SOURCE(b, size[1])};
    Level level;
    for (int axis = 0; axis < 2; axis++) {
        IrValue size = ir_binary(b, IR_IMAX, ir_binary(b, IR_SHR, sizes[axis], index), ir_word(b, 1));
        level.size[axis] = ir_unary(b, IR_INT_TO_FLOAT, size);
    }
    IrValue before = ir_isub(b, index, ir_word(b, 1));
    IrValue column = ir_iadd(b, ir_isub(b, sizes[0], ir_binary(b, IR_SHR, sizes[0], before)),
                             ir_binary(b, IR_MUL16, before, ir_word(b, LEVEL_GAP)));
    IrValue offset = ir_iadd(b, ir_imul(b, column, ir_word(b, 4 * s->words)), SAMPLER_SOURCE(b, second_row));
    offset = ir_select(b, ir_binary(b, IR_IEQ, index, ir_word(b, 0)), ir_word(b, 0), offset);
    level.offset = ir_iadd(b, s->lookup.layer_offset, offset);
    return level;
}

// The texel to read, in 256ths and counting the border. Its fraction is the weight of the next one.
// The limits also turn NaN into a number.
static IrValue locate_with(const Sampler *s, const Level *level, int axis, Filter filter) {
    IrBuilder *b = s->b;
    IrValue position = s->lookup.position[axis];
    IrValue last = ir_fmul(b, level->size[axis], ir_float(b, 256));
    IrValue x = ir_fma(b, position, last, ir_float(b, filter == FILTER_LINEAR ? 128 : 256));
    if (filter == FILTER_LINEAR && s->key->wrap[axis] == WRAP_REPEAT)
        return ir_unary(b, IR_ROUND_TO_INT, ir_fmax(b, x, ir_float(b, 0)));
    x = ir_fmin(b, ir_fmax(b, x, ir_float(b, 256)), last);
    if (filter == FILTER_LINEAR)
        return ir_unary(b, IR_ROUND_TO_INT, x);
    return ir_and(b, ir_unary(b, IR_TRUNC_TO_INT, x), ir_word(b, ~0xffU));
}

static IrValue locate(const Sampler *s, const Level *level, int axis) {
    IrValue magnified = locate_with(s, level, axis, s->key->mag_filter);
    if (s->key->min_filter == s->key->mag_filter)
        return magnified;
    return ir_select(s->b, s->lookup.minified, locate_with(s, level, axis, s->key->min_filter), magnified);
}

static IrAddress texels_at(const Sampler *s, uint32_t word) {
    return (IrAddress){ir_load_pointer(s->b, FIELD(ir_constants(s->b), SamplerSource, texels)),
                       (int32_t)(4 * word)};
}

static void load_words(const Sampler *s, IrValue offsets, uint32_t count, IrValue *words) {
    if (count == 1)
        words[0] = ir_gather(s->b, texels_at(s, 0), offsets);
    for (uint32_t i = 0; i + 1 < count; i += 2)
        ir_gather_pair(s->b, texels_at(s, i), offsets, &words[i]);
}

// `weight` has y's share in its low byte. A weight of 0 gives exactly x, whatever y is.
static Color mix(const Sampler *s, Color x, Color y, IrValue weight) {
    IrBuilder *b = s->b;
    IrValue halves = ir_immediate(b, IR_BYTES, weight, BYTE_ORDER_OF(NO_BYTE, 0, NO_BYTE, 0));
    IrValue byte = ir_and(b, weight, ir_word(b, 0xff));
    IrValue share = ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, byte), ir_float(b, 1.0F / 256));
    for (int i = 0; i < s->parts; i++) {
        IrValue from = x.parts[i];
        IrValue to = y.parts[i];
        if (s->in_bytes) {
            IrValue kept = ir_binary(b, IR_SUB16, from, ir_binary(b, IR_MULHI16, from, halves));
            x.parts[i] = ir_binary(b, IR_ADD16, kept, ir_binary(b, IR_MULHI16, to, halves));
        } else {
            IrValue mixed = ir_fma(b, ir_fsub(b, to, from), share, from);
            x.parts[i] = ir_select(b, ir_binary(b, IR_IEQ, byte, ir_word(b, 0)), from, mixed);
        }
    }
    return x;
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

// Two neighbours in a row.
static Color filter_row(const Sampler *s, IrValue offsets, IrValue x) {
    IrValue words[2 * PIXEL_MAX_WORDS] = {0};
    load_words(s, offsets, 2 * s->words, words);
    if (s->in_bytes)
        return mix_bytes(s->b, words, x);
    Color left;
    Color right;
    pixel_unpack(s->b, s->key->storage, words, left.parts);
    pixel_unpack(s->b, s->key->storage, words + s->words, right.parts);
    return mix(s, left, right, x);
}

static Color nearest_texel(const Sampler *s, IrValue offsets) {
    IrValue words[PIXEL_MAX_WORDS] = {0};
    load_words(s, offsets, s->words, words);
    Color color = {0};
    if (!s->in_bytes)
        pixel_unpack(s->b, s->key->storage, words, color.parts);
    for (uint32_t i = 0; s->in_bytes && i < 2; i++)
        color.parts[i] = ir_immediate(s->b, IR_BYTES, words[0], BYTE_ORDER_OF(NO_BYTE, i, NO_BYTE, i + 2));
    return color;
}

static Color filter_level(const Sampler *s, Level level) {
    IrBuilder *b = s->b;
    IrValue x = locate(s, &level, 0);
    IrValue y = locate(s, &level, 1);
    IrValue pitch = SAMPLER_SOURCE(b, pitch);
    IrValue row = ir_iadd(b, level.offset, ir_imul(b, ir_shr(b, y, 8), pitch));
    IrValue offsets = ir_iadd(b, row, ir_imul(b, ir_shr(b, x, 8), ir_word(b, 4 * s->words)));
    if (s->key->min_filter == FILTER_NEAREST && s->key->mag_filter == FILTER_NEAREST)
        return nearest_texel(s, offsets);
    Color lower = filter_row(s, offsets, x);
    Color upper = filter_row(s, ir_iadd(b, offsets, pitch), x);
    return mix(s, lower, upper, y);
}

static Color filter_two_levels(const Sampler *s) {
    IrBuilder *b = s->b;
    IrValue lod = s->lookup.lod;
    Color color = filter_level(s, level_at(s, lod));
    IrVariable result[4];
    for (int i = 0; i < s->parts; i++)
        result[i] = ir_new_variable(b, color.parts[i]);

    ir_begin_if(b, ir_binary(b, IR_ILT, ir_word(b, 0), ir_and(b, lod, ir_word(b, 0xff))));
    Color mixed = mix(s, color, filter_level(s, level_at(s, ir_iadd(b, lod, ir_word(b, 0xff)))), lod);
    for (int i = 0; i < s->parts; i++)
        ir_set(b, result[i], mixed.parts[i]);
    ir_end_if(b);

    for (int i = 0; i < s->parts; i++)
        color.parts[i] = ir_get(b, result[i]);
    return color;
}

static Color filter(const Sampler *s) {
    if (s->key->mip_filter == FILTER_NONE)
        return filter_level(s, base_level(s));
    if (s->key->mip_filter == FILTER_NEAREST) // Halfway rounds down.
        return filter_level(s, level_at(s, ir_iadd(s->b, s->lookup.lod, ir_word(s->b, 127))));
    return filter_two_levels(s);
}

static Color fixed_to_floats(IrBuilder *b, Format storage, Color fixed) {
    Color color;
    for (int i = 0; i < 4; i++) {
        IrValue pair = fixed.parts[i & 1];
        IrValue channel = i < 2 ? ir_and(b, pair, ir_word(b, 0xffff)) : ir_shr(b, pair, 16);
        color.parts[i] = ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, channel), ir_float(b, 1.0F / (255 * 256)));
    }
    if (!format_info(storage)->channels[3].bits)
        color.parts[3] = ir_float(b, 1);
    return color;
}

static void build(IrBuilder *b, const void *untyped_key) {
    const SamplerKey *key = untyped_key;
    IrValue zero = ir_float(b, 0);
    Color color = {{zero, zero, zero, ir_float(b, 1)}};
    if (key->storage != FORMAT_NONE) {
        bool in_bytes = format_info(key->storage)->channels[0].bits == 8;
        Sampler s = {b, key, lookup_build(b, key), pixel_words(key->storage), in_bytes, in_bytes ? 2 : 4};
        color = in_bytes ? fixed_to_floats(b, key->storage, filter(&s)) : filter(&s);
    }
    store_lanes(b, IN_WAVE(b, sample.color), color.parts, 4);
}

const RoutineKind SAMPLER_ROUTINE = {"sampler", sizeof(SamplerKey), build};
