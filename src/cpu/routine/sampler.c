// The second half of sampling: wraps the position and filters around it (OpenGL ES 3.0, section 3.8.10).
// Weights have 8 bits.
#include "cpu/routine/sampler.h"

#include "cpu/routine/pixel.h"
#include "cpu/routine/texels.h"

static IrValue wrap(IrBuilder *b, Wrap mode, IrValue x) {
    if (mode == WRAP_REPEAT)
        return ir_fract(b, x);
    if (mode == WRAP_CLAMP)
        return x;
    if (mode == WRAP_MIRROR_ONCE)
        return ir_fabs(b, x);
    // Mirrored, it is the distance to the nearest even integer.
    IrValue nearest = ir_unary(b, IR_FROUND, ir_fmul(b, x, ir_float(b, 0.5F)));
    return ir_fabs(b, ir_fnma(b, nearest, ir_float(b, 2), x));
}

static IrValue texel_offset(const Texels *t, int axis) {
    return ir_load_lanes(t->b, address_plus(IN_WAVE(t->b, sample.offset), axis * sizeof(IrLanes)));
}

// The texel to read, in 256ths and counting the border. Its fraction is the weight of the next one.
// The limits also turn NaN into a number.
static IrValue locate_with(const Texels *t, IrValue position, IrValue size, Wrap mode, Filter filter) {
    IrBuilder *b = t->b;
    IrValue last = ir_fmul(b, size, ir_float(b, 256));
    IrValue x = ir_fma(b, wrap(b, mode, position), last, ir_float(b, filter == FILTER_LINEAR ? 128 : 256));
    if (filter == FILTER_NEAREST)
        return ir_and(b, ir_unary(b, IR_TRUNC_TO_INT, ir_fclamp(b, x, ir_float(b, 256), last)),
                      ir_word(b, ~0xffU));
    if (t->key->kind == GLSL_TEXTURE_CUBE)
        x = ir_fclamp(b, x, ir_float(b, 128), ir_fadd(b, last, ir_float(b, 128)));
    else if (mode == WRAP_REPEAT)
        x = ir_fmax(b, x, ir_float(b, 0));
    else // The border gets no weight.
        x = ir_fclamp(b, x, ir_float(b, 256), last);
    return ir_unary(b, IR_ROUND_TO_INT, x);
}

static IrValue locate(const Texels *t, const Lookup *lookup, const Level *level, int axis) {
    IrBuilder *b = t->b;
    const SamplerKey *key = t->key;
    IrValue position = lookup->position[axis];
    if (key->has_offset)
        position = ir_fadd(
            b, position, ir_fdiv(b, ir_unary(b, IR_INT_TO_FLOAT, texel_offset(t, axis)), level->size[axis]));
    IrValue magnified = locate_with(t, position, level->size[axis], key->wrap[axis], key->mag_filter);
    if (key->min_filter == key->mag_filter)
        return magnified;
    return ir_select(b, lookup->minified,
                     locate_with(t, position, level->size[axis], key->wrap[axis], key->min_filter),
                     magnified);
}

static bool is_ever_linear(const SamplerKey *key) {
    return key->min_filter == FILTER_LINEAR || key->mag_filter == FILTER_LINEAR;
}

static Color filter_layer(const Texels *t, IrValue start, IrValue x, IrValue y) {
    IrBuilder *b = t->b;
    IrValue offsets = texels_offset(t, start, ir_shr(b, x, 8), ir_shr(b, y, 8));
    if (!is_ever_linear(t->key))
        return texels_load(t, offsets);
    Color lower = texels_load_and_mix(t, offsets, x);
    Color upper = texels_load_and_mix(t, ir_iadd(b, offsets, SAMPLER_SOURCE(b, pitch)), x);
    return texels_mix(t, lower, upper, y);
}

static IrValue layer_start(IrBuilder *b, const Level *level, IrValue layer) {
    return ir_iadd(b, level->offset, ir_imul(b, layer, SAMPLER_SOURCE(b, layer_size)));
}

static Color filter_level(const Texels *t, const Lookup *lookup, Level level) {
    IrBuilder *b = t->b;
    IrValue x = locate(t, lookup, &level, 0);
    IrValue y = locate(t, lookup, &level, 1);
    if (t->key->kind != GLSL_TEXTURE_3D)
        return filter_layer(t, ir_iadd(b, level.offset, lookup->layer_offset), x, y);

    // Slices have no border, so the ones past either end are wrapped here.
    IrValue z = locate(t, lookup, &level, 2);
    IrValue depth = ir_unary(b, IR_TRUNC_TO_INT, level.size[2]);
    IrValue far = ir_shr(b, z, 8);
    IrValue near = ir_binary(b, IR_UMIN, ir_isub(b, far, ir_word(b, 1)), ir_isub(b, depth, ir_word(b, 1)));
    Color color = filter_layer(t, layer_start(b, &level, near), x, y);
    if (!is_ever_linear(t->key))
        return color;
    far = ir_select(b, ir_ilt(b, far, depth), far, ir_word(b, 0));
    return texels_mix(t, color, filter_layer(t, layer_start(b, &level, far), x, y), z);
}

// The level at lod + rounding, rounded down.
static Level level_at(const Texels *t, IrValue lod, uint32_t rounding) {
    return texels_level(t, ir_shr(t->b, ir_iadd(t->b, lod, ir_word(t->b, rounding)), 8));
}

static Color filter_two_levels(const Texels *t, const Lookup *lookup) {
    IrBuilder *b = t->b;
    Color color = filter_level(t, lookup, level_at(t, lookup->lod, 0));
    IrVariable result[4];
    for (int i = 0; i < t->parts; i++)
        result[i] = ir_new_variable(b, color.parts[i]);

    ir_begin_if(b, ir_ilt(b, ir_word(b, 0), ir_and(b, lookup->lod, ir_word(b, 0xff))));
    Color mixed = texels_mix(t, color, filter_level(t, lookup, level_at(t, lookup->lod, 0xff)), lookup->lod);
    for (int i = 0; i < t->parts; i++)
        ir_set(b, result[i], mixed.parts[i]);
    ir_end_if(b);

    for (int i = 0; i < t->parts; i++)
        color.parts[i] = ir_get(b, result[i]);
    return color;
}

static Color filter(const Texels *t, const Lookup *lookup) {
    if (t->key->mip_filter == FILTER_NONE)
        return texels_unpack(t, filter_level(t, lookup, texels_base_level(t)));
    if (t->key->mip_filter == FILTER_NEAREST) // Halfway rounds down.
        return texels_unpack(t, filter_level(t, lookup, level_at(t, lookup->lod, 127)));
    return texels_unpack(t, filter_two_levels(t, lookup));
}

static Color filter_taps(const Texels *t, const Lookup *lookup) {
    IrBuilder *b = t->b;
    IrValue zero = ir_float(b, 0);
    IrValue half = ir_float(b, 0.5F);
    IrVariable middle = ir_new_variable(b, half); // Of each tap, counted along the span.
    IrVariable sums[4];
    for (int i = 0; i < 4; i++)
        sums[i] = ir_new_variable(b, zero);
    IrValue share = ir_reciprocal(b, lookup->taps);

    ir_begin_loop(b, 1);
    IrValue at = ir_get(b, middle);
    IrValue wanted = ir_flt(b, at, lookup->taps);
    ir_break_if_none(b, wanted);
    Lookup tap = *lookup;
    for (int axis = 0; axis < 2; axis++)
        tap.position[axis] =
            ir_fma(b, ir_fms(b, at, share, half), lookup->span[axis], lookup->position[axis]);
    Color color = filter(t, &tap);
    for (int i = 0; i < 4; i++)
        ir_set(b, sums[i], ir_fadd(b, ir_get(b, sums[i]), ir_select(b, wanted, color.parts[i], zero)));
    ir_set(b, middle, ir_fadd(b, at, ir_float(b, 1)));
    ir_end_loop(b);

    for (int i = 0; i < 4; i++)
        color.parts[i] = ir_fdiv(b, ir_get(b, sums[i]), lookup->taps);
    return color;
}

// Clamps an integer to 0 .. last, and takes the lanes where that changed it out of `inside`.
static IrValue limit(IrBuilder *b, IrValue value, IrValue last, IrValue *inside) {
    IrValue limited = ir_binary(b, IR_UMIN, value, last);
    *inside = ir_mask_and(b, *inside, ir_ieq(b, limited, value));
    return limited;
}

// texelFetch gives zeros outside the texture (WebGL 2.0, "Texel Fetches").
static Color fetch(const Texels *t) {
    IrBuilder *b = t->b;
    IrValue one = ir_word(b, 1);
    IrValue inside = ir_bool(b, true);
    Level level = texels_level(
        t, limit(b, ir_load_lanes(b, IN_WAVE(b, sample.lod)), SAMPLER_SOURCE(b, further_levels), &inside));
    IrValue at[3] = {[2] = ir_word(b, 0)};
    int axes = t->key->kind == GLSL_TEXTURE_2D ? 2 : 3;
    load_lanes(b, IN_WAVE(b, sample.coordinates), at, (size_t)axes);
    for (int axis = 0; axis < axes; axis++) {
        if (t->key->has_offset && (axis < 2 || t->key->kind == GLSL_TEXTURE_3D))
            at[axis] = ir_iadd(b, at[axis], texel_offset(t, axis));
        IrValue size = ir_unary(b, IR_TRUNC_TO_INT, level.size[axis]);
        at[axis] = limit(b, at[axis], ir_isub(b, size, one), &inside);
    }
    IrValue offsets =
        texels_offset(t, layer_start(b, &level, at[2]), ir_iadd(b, at[0], one), ir_iadd(b, at[1], one));
    Color color = texels_unpack(t, texels_load(t, offsets));
    for (int i = 0; i < 4; i++)
        color.parts[i] = ir_select(b, inside, color.parts[i], ir_word(b, 0));
    return color;
}

static Color sample(IrBuilder *b, const SamplerKey *key) {
    if (!key->is_complete) {
        IrValue zero = ir_word(b, 0);
        return (Color){{zero, zero, zero, pixel_default(b, key->storage, 3)}};
    }
    Texels texels = texels_for(b, key);
    if (key->method == SAMPLE_FETCH)
        return fetch(&texels);
    Lookup lookup = lookup_build(b, key);
    return key->is_anisotropic ? filter_taps(&texels, &lookup) : filter(&texels, &lookup);
}

static void build(IrBuilder *b, const void *key) {
    Color color = sample(b, key);
    store_lanes(b, IN_WAVE(b, sample.color), color.parts, 4);
}

const RoutineKind SAMPLER_ROUTINE = {"sampler", sizeof(SamplerKey), build};
