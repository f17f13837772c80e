// The weights of a primitive's vertices are made perspective-correct once, and serve every varying.
#include "cpu/routine/interpolate.h"

#include "cpu/routine/address.h"

// The float at an offset in each quad's own Record.
static IrValue record_float(IrBuilder *b, size_t offset) {
    IrAddress four = {ir_load_pointer(b, IN_WAVE(b, records)), (int32_t)(offset & ~(size_t)15)};
    return quad_lane(b, ir_gather_quads(b, four, QUADS(b, record)), offset / 4 % 4);
}

// start + slopes[0] * steps[0] + slopes[1] * steps[1], for slopes that are `stride` apart in the Record.
static IrValue plane(IrBuilder *b, IrValue start, size_t slopes, size_t stride, const IrValue steps[2]) {
    IrValue slope = record_float(b, slopes);
    IrValue partial = start ? ir_fma(b, slope, steps[0], start) : ir_fmul(b, slope, steps[0]);
    return ir_fma(b, record_float(b, slopes + stride), steps[1], partial);
}

typedef struct Weights {
    IrValue q, of_vertices[2];
} Weights;

static Weights weights_at(IrBuilder *b, const IrValue distance[2]) {
    Weights weights = {plane(b, ir_float(b, 1), offsetof(Record, q), 4, distance)};
    IrValue inverse = ir_reciprocal(b, weights.q);
    for (size_t i = 0; i < 2; i++)
        weights.of_vertices[i] =
            ir_fmul(b, plane(b, 0, offsetof(Record, weight) + i * sizeof(float[2]), 4, distance), inverse);
    return weights;
}

// Each lane's own bits of its quad's coverage: all of them, and those that are set.
static IrValue all_samples(IrBuilder *b) {
    IrValue bit = ir_load_lanes(b, IN_WAVE(b, lane_bit));
    return ir_imul(b, bit, ir_load_word(b, IN_WAVE(b, all_samples)));
}

static IrValue covered_samples(IrBuilder *b) {
    IrValue coverage = ir_load_quad_word(b, QUADS(b, coverage));
    return ir_and(b, coverage, all_samples(b));
}

// A pixel that is partly covered is taken at one of the samples that are.
static Weights weights_at_centroid(IrBuilder *b, const IrValue distance[2]) {
    IrValue bit = ir_load_lanes(b, IN_WAVE(b, lane_bit));
    IrValue covered = covered_samples(b);
    IrValue is_whole = ir_ieq(b, covered, all_samples(b));
    covered = ir_select(b, is_whole, ir_word(b, 0), covered);
    IrValue moved[2] = {distance[0], distance[1]};
    for (uint32_t sample = 0; sample < DEVICE_SAMPLES; sample++) {
        IrValue misses = ir_ieq(b, ir_and(b, covered, ir_shl(b, bit, 4 * sample)), ir_word(b, 0));
        Point at = sample_position(DEVICE_SAMPLES, sample);
        for (int axis = 0; axis < 2; axis++) {
            float from_center = (float)(axis ? at.y : at.x) / SUBPIXELS - 0.5F;
            moved[axis] =
                ir_select(b, misses, moved[axis], ir_fadd(b, distance[axis], ir_float(b, from_center)));
        }
    }
    return weights_at(b, moved);
}

void interpolate_inputs(IrBuilder *b, const GlslProgram *program, ShaderPorts *ports) {
    IrValue position = ir_load_quad_word(b, QUADS(b, position));
    IrValue corner[2] = {ir_and(b, position, ir_word(b, 0xffff)), ir_shr(b, position, 16)};
    IrValue center[2];
    IrValue distance[2];
    load_lanes(b, IN_WAVE(b, lane_center), center, 2);
    for (size_t axis = 0; axis < 2; axis++) {
        IrValue in_tile = ir_fadd(b, ir_unary(b, IR_INT_TO_FLOAT, corner[axis]), center[axis]);
        distance[axis] = ir_fsub(b, in_tile, record_float(b, offsetof(Record, origin) + 4 * axis));
        ports->frag_coord[axis] =
            ir_fadd(b, in_tile, ir_load_word(b, address_plus(IN_WAVE(b, tile_corner), 4 * axis)));
    }

    Weights weights[] = {[GLSL_SMOOTH] = weights_at(b, distance), [GLSL_CENTROID] = {0}};
    for (size_t i = 0; i < program->varying_words; i++) {
        GlslInterpolation how = program->interpolations[i];
        size_t first = offsetof(Record, varyings) + i / 4 * sizeof(float[3][4]) + i % 4 * 4;
        ports->varyings[i] = record_float(b, first);
        if (how == GLSL_FLAT)
            continue;
        if (!weights[how].q)
            weights[how] = weights_at_centroid(b, distance);
        ports->varyings[i] = plane(b, ports->varyings[i], first + sizeof(float[4]), sizeof(float[4]),
                                   weights[how].of_vertices);
    }

    IrValue z = plane(b, record_float(b, offsetof(Record, z)), offsetof(Record, z_slope), 4, distance);
    IrValue inverse_w = record_float(b, offsetof(Record, inverse_w));
    ports->frag_coord[2] = ir_saturate(b, z);
    ports->frag_coord[3] = ir_fmul(b, weights[GLSL_SMOOTH].q, ir_fabs(b, inverse_w));
    ports->front_facing = ir_ilt(b, ir_word(b, UINT32_MAX), inverse_w);
    IrValue covered = covered_samples(b);
    ports->helpers = ir_ieq(b, covered, ir_word(b, 0));
    // A point's record is made so.
    memcpy(ports->point_coord, weights[GLSL_SMOOTH].of_vertices, sizeof ports->point_coord);
}
