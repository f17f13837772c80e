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
    face.sign =
        ir_and(b, by_axis(b, &face, direction[0], direction[1], direction[2]), ir_word(b, IR_SIGN_BIT));
    return face;
}

// A vector along the face's own axes: s, t and outwards (table 3.21).
static void turn_to_face(IrBuilder *b, const CubeFace *face, const IrValue vector[3], IrValue turned[3]) {
    IrValue x = ir_xor(b, vector[0], face->sign);
    IrValue y = ir_xor(b, vector[1], face->sign);
    IrValue z = ir_xor(b, vector[2], face->sign);
    IrValue down = ir_fneg(b, vector[1]);
    turned[0] = by_axis(b, face, ir_fneg(b, z), vector[0], x);
    turned[1] = by_axis(b, face, down, z, down);
    turned[2] = by_axis(b, face, x, y, z);
}

// Replaces the direction and its gradients with coordinates on a face. Returns the face's number.
static IrValue project_on_cube(IrBuilder *b, IrValue coordinates[3], IrValue gradients[2][3]) {
    CubeFace face = choose_face(b, coordinates);
    IrValue point[3];
    turn_to_face(b, &face, coordinates, point);
    IrValue half = ir_float(b, 0.5F);
    IrValue inverse = ir_reciprocal(b, point[2]);
    IrValue projected[2] = {ir_fmul(b, point[0], inverse), ir_fmul(b, point[1], inverse)};
    for (int i = 0; i < 2; i++) {
        coordinates[i] = ir_fma(b, projected[i], half, half);
        IrValue step[3];
        turn_to_face(b, &face, gradients[i], step);
        for (int axis = 0; axis < 2; axis++) // The quotient rule.
            gradients[i][axis] =
                ir_fmul(b, ir_fnma(b, projected[axis], step[2], step[axis]), ir_fmul(b, inverse, half));
    }
    return ir_iadd(b, by_axis(b, &face, ir_word(b, 0), ir_word(b, 2), ir_word(b, 4)),
                   ir_shr(b, face.sign, 31));
}

// The float's bits are nearly its logarithm, and a parabola takes the rest to within 0.008. Exact for
// powers of two.
static IrValue rough_log2(IrBuilder *b, IrValue x) {
    IrValue linear = ir_fma(b, ir_unary(b, IR_INT_TO_FLOAT, x), ir_float(b, 0x1p-23F), ir_float(b, -127));
    IrValue fraction = ir_fract(b, linear);
    return ir_fma(b, ir_fnma(b, fraction, fraction, fraction), ir_float(b, 0.3466F), linear);
}

// Spreads taps along the longer gradient, and returns the square of the length left for each
// (EXT_texture_filter_anisotropic).
static IrValue spread_taps(IrBuilder *b, IrValue gradients[2][3], const IrValue squares[2], Lookup *lookup) {
    IrValue longer = ir_fmax(b, squares[0], squares[1]);
    IrValue shorter =
        ir_fmax(b, ir_fmin(b, squares[0], squares[1]), ir_float(b, 1)); // No use in taps within a texel.
    // A surface that is only nearly square on does not get a second tap.
    IrValue ratio = ir_fsub(b, ir_sqrt(b, ir_fdiv(b, longer, shorter)), ir_float(b, 0.125F));
    lookup->taps = ir_fclamp(b, ir_unary(b, IR_FCEIL, ratio), ir_float(b, 1), SAMPLER_SOURCE(b, anisotropy));
    for (int axis = 0; axis < 2; axis++)
        lookup->span[axis] =
            ir_select(b, ir_flt(b, squares[0], squares[1]), gradients[1][axis], gradients[0][axis]);
    return ir_fmax(b, ir_fdiv(b, longer, ir_fmul(b, lookup->taps, lookup->taps)),
                   ir_fmin(b, squares[0], squares[1]));
}

// In 256ths of a level.
static IrValue level_of_detail(IrBuilder *b, const SamplerKey *key, IrValue gradients[2][3], Lookup *lookup) {
    IrValue given = ir_fmul(b, ir_load_lanes(b, IN_WAVE(b, sample.lod)), ir_float(b, 256));
    if (key->method == SAMPLE_LOD)
        return given;
    IrValue squares[2];
    for (int i = 0; i < 2; i++) {
        for (int axis = 0; axis < (key->kind == GLSL_TEXTURE_3D ? 3 : 2); axis++) {
            IrValue texels = ir_fmul(b, gradients[i][axis], SAMPLER_SOURCE_AT(b, base_size, axis));
            squares[i] = axis ? ir_fma(b, texels, texels, squares[i]) : ir_fmul(b, texels, texels);
        }
    }
    IrValue square =
        key->is_anisotropic ? spread_taps(b, gradients, squares, lookup) : ir_fmax(b, squares[0], squares[1]);
    IrValue lod = ir_fmul(b, rough_log2(b, square), ir_float(b, 128));
    return key->method == SAMPLE_BIAS ? ir_fadd(b, lod, given) : lod;
}

static IrValue nearest_layer(IrBuilder *b, IrValue coordinate) {
    IrValue layer = ir_fclamp(b, coordinate, ir_float(b, 0), SAMPLER_SOURCE(b, last_layer));
    return ir_unary(b, IR_TRUNC_TO_INT, ir_fadd(b, layer, ir_float(b, 0.5F)));
}

Lookup lookup_build(IrBuilder *b, const SamplerKey *key) {
    IrValue coordinates[3];
    IrValue gradients[2][3];
    load_lanes(b, IN_WAVE(b, sample.coordinates), coordinates, 3);
    if (key->method == SAMPLE_GRADIENT) {
        load_lanes(b, IN_WAVE(b, sample.gradients[0]), gradients[0], 3);
        load_lanes(b, IN_WAVE(b, sample.gradients[1]), gradients[1], 3);
    } else {
        for (uint32_t i = 0; i < 2; i++)
            for (int axis = 0; axis < 3; axis++)
                gradients[i][axis] =
                    ir_fsub(b, quad_lane(b, coordinates[axis], 1 + i), quad_lane(b, coordinates[axis], 0));
    }

    IrValue layer = ir_word(b, 0);
    if (key->kind == GLSL_TEXTURE_CUBE)
        layer = project_on_cube(b, coordinates, gradients);
    else if (key->kind == GLSL_TEXTURE_2D_ARRAY)
        layer = nearest_layer(b, coordinates[2]);
    Lookup lookup = {{coordinates[0], coordinates[1], coordinates[2]},
                     ir_imul(b, layer, SAMPLER_SOURCE(b, layer_size))};

    IrValue lod = ir_fclamp(b, level_of_detail(b, key, gradients, &lookup), SAMPLER_SOURCE(b, min_lod),
                            SAMPLER_SOURCE(b, max_lod));
    // Drawing at one texel to a pixel must not flip between the filters with the gradients' rounding.
    lookup.minified = ir_flt(b, ir_float(b, 0.5F), lod);
    lookup.lod = ir_unary(b, IR_ROUND_TO_INT, ir_fmin(b, lod, SAMPLER_SOURCE(b, last_lod)));
    return lookup;
}
