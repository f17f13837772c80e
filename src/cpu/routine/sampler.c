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

// Where to read along one axis.
typedef struct Place {
    IrValue index;  // Of a texel, counting the border.
    IrValue weight; // Of the next one.
} Place;

static IrValue whole_part(IrBuilder *b, IrValue fixed) {
    return ir_immediate(b, IR_BYTES, fixed, BYTE_ORDER_OF(1, 2, NO_BYTE, NO_BYTE));
}

static IrValue has_share(IrBuilder *b, IrValue fixed) {
    return ir_ilt(b, ir_word(b, 0), ir_and(b, fixed, ir_word(b, 0xff)));
}

// A position from 0 to 1 and the texels to add to it, of which the border is one.
typedef struct Wrapped {
    IrValue position, shift;
} Wrapped;

static Wrapped wrap_axis(const Texels *t, const Lookup *lookup, const Level *level, int axis) {
    IrBuilder *b = t->b;
    Wrap mode = t->key->wrap[axis];
    Wrapped wrapped = {lookup->position[axis], ir_float(b, 1)};
    if (t->key->has_offset) {
        IrValue offset = ir_unary(b, IR_INT_TO_FLOAT, texel_offset(t, axis));
        if (mode == WRAP_CLAMP)
            wrapped.shift = ir_fadd(b, offset, wrapped.shift);
        else
            wrapped.position = ir_fma(b, offset, level->inverse_size[axis], wrapped.position);
    }
    wrapped.position = wrap(b, mode, wrapped.position);
    return wrapped;
}

// In the next two, the limits also turn NaN into a number.

// A float, which still has a fraction.
static IrValue nearest_texel(IrBuilder *b, Wrapped wrapped, IrValue size) {
    return ir_fclamp(b, ir_fma(b, wrapped.position, size, wrapped.shift), ir_float(b, 1), size);
}

// In SAMPLER_FIXED_POINT.
static IrValue first_of_two_texels(const Texels *t, Wrapped wrapped, const Level *level, int axis) {
    IrBuilder *b = t->b;
    bool is_cube = t->key->kind == GLSL_TEXTURE_CUBE;
    bool uses_border = is_cube || t->key->wrap[axis] == WRAP_REPEAT;
    IrValue position = uses_border ? ir_fmax(b, wrapped.position, ir_float(b, 0)) : wrapped.position;
    if (is_cube)
        position = ir_fmin(b, position, ir_float(b, 1));
    IrValue shift = ir_fadd(b, wrapped.shift, ir_float(b, SAMPLER_FIXED_POINT - 0.5F));
    IrValue x = ir_fma(b, position, level->size[axis], shift);
    return uses_border ? x : ir_fclamp(b, x, ir_float(b, SAMPLER_FIXED_POINT + 1), level->fixed_size[axis]);
}

static bool is_ever_linear(const Texels *t) {
    return t->min_filter == FILTER_LINEAR || t->mag_filter == FILTER_LINEAR;
}

static Place locate(const Texels *t, const Lookup *lookup, const Level *level, int axis) {
    IrBuilder *b = t->b;
    Wrapped wrapped = wrap_axis(t, lookup, level, axis);
    IrValue nearest = nearest_texel(b, wrapped, level->size[axis]);
    if (!is_ever_linear(t))
        return (Place){ir_unary(b, IR_TRUNC_TO_INT, nearest), ir_word(b, 0)};

    IrValue x = first_of_two_texels(t, wrapped, level, axis);
    if (t->min_filter != t->mag_filter) {
        nearest = ir_fadd(b, ir_floor(b, nearest), ir_float(b, SAMPLER_FIXED_POINT));
        x = t->min_filter == FILTER_LINEAR ? ir_select(b, lookup->minified, x, nearest)
                                           : ir_select(b, lookup->minified, nearest, x);
    }
    return (Place){whole_part(b, x), x};
}

static Color filter_layer(const Texels *t, IrValue start, Place x, Place y) {
    IrValue offsets = texels_offset(t, start, x.index, y.index);
    if (!is_ever_linear(t))
        return texels_load(t, offsets);
    return texels_load_and_mix(t, offsets, (IrValue[]){x.weight, y.weight}, FOOTPRINT_SQUARE);
}

static IrValue layer_start(IrBuilder *b, const Level *level, IrValue layer) {
    return ir_iadd(b, ir_imul(b, layer, SAMPLER_SOURCE(b, layer_size)), level->offset);
}

static Color filter_level(const Texels *t, const Lookup *lookup, Level level) {
    IrBuilder *b = t->b;
    Place x = locate(t, lookup, &level, 0);
    Place y = locate(t, lookup, &level, 1);
    if (t->key->kind != GLSL_TEXTURE_3D)
        return filter_layer(t, ir_iadd(b, level.offset, lookup->layer_offset), x, y);

    // Slices have no border, so the ones past either end are wrapped here.
    Place z = locate(t, lookup, &level, 2);
    IrValue near = ir_umin(b, ir_isub(b, z.index, ir_word(b, 1)), level.last[2]);
    Color color = filter_layer(t, layer_start(b, &level, near), x, y);
    if (!is_ever_linear(t))
        return color;
    IrValue far = ir_select(b, ir_ilt(b, level.last[2], z.index), ir_word(b, 0), z.index);
    return texels_mix(t, color, filter_layer(t, layer_start(b, &level, far), x, y), z.weight);
}

// The level at lod + rounding, rounded down.
static Level level_at(const Texels *t, IrValue lod, uint32_t rounding) {
    return texels_level(t, whole_part(t->b, ir_iadd(t->b, lod, ir_word(t->b, rounding))));
}

static Color filter_two_levels(const Texels *t, const Lookup *lookup) {
    IrBuilder *b = t->b;
    Color color = filter_level(t, lookup, level_at(t, lookup->lod, 0));
    IrVariable result[4];
    for (int i = 0; i < t->parts; i++)
        result[i] = ir_new_variable(b, color.parts[i]);

    ir_begin_narrow_if(b, has_share(b, lookup->lod));
    Texels minified = *t; // No other lane has a share of a second level.
    minified.mag_filter = t->min_filter;
    Color second = filter_level(&minified, lookup, level_at(t, lookup->lod, 0xff));
    Color mixed = texels_mix(t, color, second, lookup->lod);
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
    ir_narrow_loop(b, wanted);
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
        color.parts[i] = ir_fmul(b, ir_get(b, sums[i]), share);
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
    IrValue lod = lookup_given_lod(b, t->key);
    if (t->key->has_lod)
        lod = limit(b, lod, SAMPLER_SOURCE(b, further_levels), &inside);
    Level level = t->key->mip_filter == FILTER_NONE
                      ? texels_base_level(t)
                      : texels_level(t, ir_iadd(b, lod, SAMPLER_SOURCE(b, base_level)));
    IrValue at[3] = {[2] = ir_word(b, 0)};
    int axes = t->key->kind == GLSL_TEXTURE_2D ? 2 : 3;
    load_lanes(b, IN_WAVE(b, sample.coordinates), at, (size_t)axes);
    for (int axis = 0; axis < axes; axis++) {
        if (t->key->has_offset && (axis < 2 || t->key->kind == GLSL_TEXTURE_3D))
            at[axis] = ir_iadd(b, at[axis], texel_offset(t, axis));
        at[axis] = limit(b, at[axis], level.last[axis], &inside);
    }
    IrValue offsets =
        texels_offset(t, layer_start(b, &level, at[2]), ir_iadd(b, at[0], one), ir_iadd(b, at[1], one));
    Color color = texels_unpack(t, texels_load(t, offsets));
    for (int i = 0; i < 4; i++)
        color.parts[i] = ir_select(b, inside, color.parts[i], ir_word(b, 0));
    return color;
}

static void give_color(IrBuilder *b, const SamplerKey *key, Color color) {
    IrValue given[4];
    for (int i = 0; i < 4; i++) {
        Swizzle swizzle = key->swizzles[i];
        if (swizzle >= SWIZZLE_ZERO)
            given[i] = pixel_default(b, key->storage, swizzle == SWIZZLE_ONE ? 3 : 0);
        else if (swizzle != SWIZZLE_NONE)
            given[i] = color.parts[swizzle - SWIZZLE_RED];
        else
            given[i] = key->channels >> i & 1 ? color.parts[i] : 0;
    }
    store_lanes(b, IN_WAVE(b, sample.color), given, 4);
}

// A pass over a whole picture mostly reads it texel for pixel, or moves along its rows. So the wave takes the
// smallest footprint that serves all of its lanes.
static void give_with_least_footprint(IrBuilder *b, const SamplerKey *key) {
    Texels t = texels_for(b, key);
    Lookup lookup = lookup_build(b, key);
    Level level = texels_base_level(&t);
    Place x = locate(&t, &lookup, &level, 0);
    Place y = locate(&t, &lookup, &level, 1);
    IrValue offsets = texels_offset(&t, level.offset, x.index, y.index);
    const IrValue weights[2] = {x.weight, y.weight};
    const struct {
        Footprint footprint;
        IrValue needed;
    } choices[] = {
        {FOOTPRINT_SQUARE, has_share(b, y.weight)},
        {FOOTPRINT_PAIR, has_share(b, x.weight)},
        {FOOTPRINT_TEXEL, ir_bool(b, true)},
    };

    IrVariable is_open = ir_new_variable(b, ir_bool(b, true));
    ir_promise_uniform(b, is_open);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        ir_begin_if(b, ir_get(b, is_open));
        ir_begin_if(b, choices[i].needed);
        give_color(b, key,
                   texels_unpack(&t, texels_load_and_mix(&t, offsets, weights, choices[i].footprint)));
        ir_set(b, is_open, ir_bool(b, false));
        ir_end_if(b);
        ir_end_if(b);
    }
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

static void build(IrBuilder *b, const void *untyped_key) {
    const SamplerKey *key = untyped_key;
    if (key->may_be_centered)
        give_with_least_footprint(b, key);
    else
        give_color(b, key, sample(b, key));
}

const RoutineKind SAMPLER_ROUTINE = {"sampler", sizeof(SamplerKey), build};
