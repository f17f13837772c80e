// Cube faces, layers and the level of detail (OpenGL ES 3.0, sections 3.8.9 and 3.8.10).
#include "cpu/routine/lookup.h"

// The face of a cube that each lane's direction points to.
typedef struct CubeFace {
    IrValue on_x, on_y; // Masks for the major axis. On z if neither.
    IrValue sign;       // The sign bit of the major coordinate.
} CubeFace;

static IrValue by_axis(IrBuilder *b, const CubeFace *face, IrValue x, IrValue y, IrValue z) {
    return ir_select(b, face->on_x, x, ir_select(b, face->on_y, y, z));
}

static CubeFace choose_face(IrBuilder *b, const IrValue direction[3]) {
    IrValue x = ir_fabs(b, direction[0]);
    IrValue y = ir_fabs(b, direction[1]);
    IrValue z = ir_fabs(b, direction[2]);
    CubeFace face = {.on_x = ir_flt(b, ir_fmax(b, y, z), x), .on_y = ir_flt(b, z, y)};
    IrValue major = by_axis(b, &face, direction[0], direction[1], direction[2]);
    face.sign = ir_select(b, ir_flt(b, major, ir_float(b, 0)), ir_word(b, IR_SIGN_BIT), ir_word(b, 0));
    return face;
}

// A vector's parts along the face's own s and t (table 3.21).
static void turn_to_face(IrBuilder *b, const CubeFace *face, const IrValue vector[3], IrValue turned[2]) {
    IrValue x = ir_xor(b, vector[0], face->sign);
    IrValue z = ir_xor(b, vector[2], face->sign);
    IrValue down = ir_fneg(b, vector[1]);
    turned[0] = by_axis(b, face, ir_fneg(b, z), vector[0], x);
    turned[1] = by_axis(b, face, down, z, down);
}

// How the position moves from a pixel to the next, along x and along y.
typedef struct Steps {
    IrValue vectors[2][3];
    IrValue squares[2]; // Of their lengths, in texels of the base level.
} Steps;

static IrValue step_from_first_lane(IrBuilder *b, IrValue coordinate) {
    return ir_fsub(b, coordinate, quad_lane(b, coordinate, 0));
}

static void find_vectors(IrBuilder *b, const SamplerKey *key, const IrValue position[3], Steps *steps) {
    if (key->method == SAMPLE_GRADIENT) {
        load_lanes(b, IN_WAVE(b, sample.gradients[0]), steps->vectors[0], 3);
        load_lanes(b, IN_WAVE(b, sample.gradients[1]), steps->vectors[1], 3);
        return;
    }
    for (uint32_t i = 0; i < 2; i++)
        for (int axis = 0; axis < 3; axis++)
            steps->vectors[i][axis] = quad_lane(b, step_from_first_lane(b, position[axis]), 1 + i);
}

static IrValue sum_of_squares(IrBuilder *b, const IrValue *values, int count) {
    IrValue sum = ir_fmul(b, values[0], values[0]);
    for (int i = 1; i < count; i++)
        sum = ir_fma(b, values[i], values[i], sum);
    return sum;
}

// Where the steps come from a quad's neighbours, its lanes 1 and 2 measure one each, at once.
static void measure_steps(IrBuilder *b, const SamplerKey *key, const IrValue position[3], Steps *steps) {
    bool is_given = key->method == SAMPLE_GRADIENT;
    int axes = key->kind == GLSL_TEXTURE_3D ? 3 : 2;
    for (uint32_t i = 0; i < 2; i++) {
        IrValue texels[3];
        for (int axis = 0; axis < axes; axis++) {
            IrValue step = is_given ? steps->vectors[i][axis] : step_from_first_lane(b, position[axis]);
            texels[axis] = ir_fmul(b, step, SAMPLER_SOURCE_AT(b, base_size, axis));
        }
        IrValue square = sum_of_squares(b, texels, axes);
        steps->squares[i] = is_given ? square : quad_lane(b, square, 1 + i);
    }
}

// Replaces the direction and its steps with coordinates on a face. Returns the face's number.
static IrValue project_on_cube(IrBuilder *b, IrValue position[3], Steps *steps) {
    CubeFace face = choose_face(b, position);
    IrValue half = ir_float(b, 0.5F);
    IrValue inverse = ir_reciprocal(b, by_axis(b, &face, position[0], position[1], position[2]));
    IrValue scale = ir_fmul(b, ir_fabs(b, inverse), half);
    IrValue texel_scale = ir_fmul(b, scale, SAMPLER_SOURCE(b, base_size[0]));

    // By the quotient rule, a step counts without what of it goes along the direction. The rest lies in the
    // face, so its length is known without turning it.
    for (int i = 0; i < 2; i++) {
        IrValue *step = steps->vectors[i];
        IrValue outwards = ir_fmul(b, by_axis(b, &face, step[0], step[1], step[2]), inverse);
        IrValue flat[3];
        for (int axis = 0; axis < 3; axis++)
            flat[axis] = ir_fnma(b, position[axis], outwards, step[axis]);
        steps->squares[i] = ir_fmul(b, sum_of_squares(b, flat, 3), ir_fmul(b, texel_scale, texel_scale));
        turn_to_face(b, &face, flat, step);
        for (int axis = 0; axis < 2; axis++)
            step[axis] = ir_fmul(b, step[axis], scale);
    }

    IrValue point[2];
    turn_to_face(b, &face, position, point);
    for (int axis = 0; axis < 2; axis++)
        position[axis] = ir_fma(b, point[axis], scale, half);
    return ir_iadd(b, by_axis(b, &face, ir_word(b, 0), ir_word(b, 2), ir_word(b, 4)),
                   ir_shr(b, face.sign, 31));
}

// The float's bits are nearly its logarithm, and a parabola takes the rest to within 0.008. Exact for
// powers of two. NaN counts as 0.
static IrValue rough_log2(IrBuilder *b, IrValue x) {
    x = ir_fmax(b, x, ir_float(b, 0));
    IrValue linear = ir_fma(b, ir_unary(b, IR_INT_TO_FLOAT, x), ir_float(b, 0x1p-23F), ir_float(b, -127));
    IrValue fraction = ir_fract(b, linear);
    return ir_fma(b, ir_fnma(b, fraction, fraction, fraction), ir_float(b, 0.3466F), linear);
}

// Spreads taps along the longer gradient, and returns the square of the length left for each
// (EXT_texture_filter_anisotropic).
static IrValue spread_taps(IrBuilder *b, const Steps *steps, Lookup *lookup) {
    const IrValue *squares = steps->squares;
    IrValue longer = ir_fmax(b, squares[0], squares[1]);
    IrValue shorter =
        ir_fmax(b, ir_fmin(b, squares[0], squares[1]), ir_float(b, 1)); // No use in taps within a texel.
    // A surface that is only nearly square on does not get a second tap.
    IrValue ratio = ir_fsub(b, ir_sqrt(b, ir_fdiv(b, longer, shorter)), ir_float(b, 0.125F));
    lookup->taps = ir_fclamp(b, ir_unary(b, IR_FCEIL, ratio), ir_float(b, 1), SAMPLER_SOURCE(b, anisotropy));
    for (int axis = 0; axis < 2; axis++)
        lookup->span[axis] =
            ir_select(b, ir_flt(b, squares[0], squares[1]), steps->vectors[1][axis], steps->vectors[0][axis]);
    return ir_fmax(b, ir_fdiv(b, longer, ir_fmul(b, lookup->taps, lookup->taps)),
                   ir_fmin(b, squares[0], squares[1]));
}

static IrValue level_of_detail(IrBuilder *b, const SamplerKey *key, const Steps *steps, Lookup *lookup) {
    IrValue given = lookup_given_lod(b, key);
    if (key->method == SAMPLE_LOD)
        return given;
    IrValue square = key->is_anisotropic ? spread_taps(b, steps, lookup)
                                         : ir_fmax(b, steps->squares[0], steps->squares[1]);
    return ir_fma(b, rough_log2(b, square), ir_float(b, 0.5F), given);
}

static IrValue nearest_layer(IrBuilder *b, IrValue coordinate) {
    IrValue layer = ir_fclamp(b, coordinate, ir_float(b, 0), SAMPLER_SOURCE(b, last_layer));
    return ir_unary(b, IR_TRUNC_TO_INT, ir_fadd(b, layer, ir_float(b, 0.5F)));
}

Lookup lookup_build(IrBuilder *b, const SamplerKey *key) {
    Lookup lookup = {0};
    load_lanes(b, IN_WAVE(b, sample.coordinates), lookup.position, 3);
    Steps steps;
    find_vectors(b, key, lookup.position, &steps);

    IrValue layer = ir_word(b, 0);
    if (key->kind == GLSL_TEXTURE_CUBE)
        layer = project_on_cube(b, lookup.position, &steps);
    else
        measure_steps(b, key, lookup.position, &steps);
    if (key->kind == GLSL_TEXTURE_2D_ARRAY)
        layer = nearest_layer(b, lookup.position[2]);
    lookup.layer_offset = ir_imul(b, layer, SAMPLER_SOURCE(b, layer_size));

    IrValue lod = ir_fclamp(b, level_of_detail(b, key, &steps, &lookup), SAMPLER_SOURCE(b, min_lod),
                            SAMPLER_SOURCE(b, max_lod));
    // Drawing at one texel to a pixel must not flip between the filters with the gradients' rounding.
    lookup.minified = ir_flt(b, ir_float(b, 1.0F / 512), lod);
    lookup.lod = ir_fadd(b, lod, SAMPLER_SOURCE(b, fixed_base_level));
    return lookup;
}
