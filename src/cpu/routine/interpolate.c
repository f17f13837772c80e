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

// A place in each lane's pixel.
typedef struct Place {
    IrValue distance[2]; // From the Record's origin.
    IrValue q, weights[2];
} Place;

// `offset` is from the pixel's centre, or NULL.
static Place place_at(const Interpolator *in, const IrValue offset[2]) {
    IrBuilder *b = in->b;
    Place place;
    for (int axis = 0; axis < 2; axis++)
        place.distance[axis] = offset ? ir_fadd(b, in->center[axis], offset[axis]) : in->center[axis];
    place.q = plane(b, ir_float(b, 1), offsetof(Record, q), 4, place.distance);
    IrValue inverse = ir_reciprocal(b, place.q);
    for (size_t i = 0; i < 2; i++)
        place.weights[i] = ir_fmul(
            b, plane(b, 0, offsetof(Record, weight) + i * sizeof(float[2]), 4, place.distance), inverse);
    return place;
}

static IrValue inverse_w_at(IrBuilder *b, const Place *place) {
    return ir_fmul(b, place->q, ir_fabs(b, record_float(b, offsetof(Record, inverse_w))));
}

// The vertex shader has multiplied a varying without perspective by w, which is taken out again here.
static IrValue varying_at(const Interpolator *in, size_t word, const Place *place) {
    IrBuilder *b = in->b;
    size_t first = offsetof(Record, varyings) + word / 4 * sizeof(float[3][4]) + word % 4 * 4;
    IrValue value = record_float(b, first);
    if (in->program->interpolations[word] == GLSL_FLAT)
        return value;
    value = plane(b, value, first + sizeof(float[4]), sizeof(float[4]), place->weights);
    return in->program->interpolations[word] & GLSL_NOPERSPECTIVE ? ir_fmul(b, value, inverse_w_at(b, place))
                                                                  : value;
}

static IrValue is_multisampled(IrBuilder *b) {
    return ir_ilt(b, ir_word(b, 1), ir_load_word(b, IN_WAVE(b, samples)));
}

// A bit for each of the pixel's samples that is covered.
static IrValue covered_samples(IrBuilder *b) {
    IrValue lane = ir_and(b, ir_lane_index(b), ir_word(b, 3));
    IrValue spread =
        ir_and(b, ir_binary(b, IR_SHR, ir_load_quad_word(b, QUADS(b, coverage)), lane), ir_word(b, 0x1111));
    return bit_field(b, ir_imul(b, spread, ir_word(b, 0x249)), 9, 4, false); // Moves the four bits together.
}

// From the pixel's centre, which is also what any number but a sample's gives.
static void sample_offset(IrBuilder *b, IrValue sample, IrValue offset[2]) {
    offset[0] = offset[1] = ir_float(b, 0);
    for (uint32_t i = 0; i < DEVICE_SAMPLES; i++) {
        IrValue is_it = ir_mask_and(b, ir_ieq(b, sample, ir_word(b, i)), is_multisampled(b));
        Point at = sample_position(DEVICE_SAMPLES, i);
        offset[0] = ir_select(b, is_it, ir_float(b, (float)at.x / SUBPIXELS - 0.5F), offset[0]);
        offset[1] = ir_select(b, is_it, ir_float(b, (float)at.y / SUBPIXELS - 0.5F), offset[1]);
    }
}

// A pixel that is partly covered is taken at the first sample that is.
static Place centroid(const Interpolator *in) {
    IrBuilder *b = in->b;
    IrValue covered = covered_samples(b);
    IrValue lowest = ir_and(b, covered, ir_isub(b, ir_word(b, 0), covered));
    IrValue sample = ir_isub(b, ir_shr(b, ir_unary(b, IR_INT_TO_FLOAT, lowest), 23), ir_word(b, 127));
    IrValue is_whole = ir_ieq(b, covered, ir_word(b, (1 << DEVICE_SAMPLES) - 1));
    IrValue offset[2];
    sample_offset(b, ir_select(b, is_whole, ir_word(b, DEVICE_SAMPLES), sample), offset);
    return place_at(in, offset);
}

IrValue interpolate_at(const Interpolator *in, uint32_t word, InterpolateAt where,
                       const IrValue operands[2]) {
    IrValue offset[2];
    if (where == INTERPOLATE_AT_SAMPLE)
        sample_offset(in->b, operands[0], offset);
    Place place = where == INTERPOLATE_AT_CENTROID
                      ? centroid(in)
                      : place_at(in, where == INTERPOLATE_AT_SAMPLE ? offset : operands);
    return varying_at(in, word, &place);
}

// A shader that runs for each sample takes everything at its sample.
static Place move_to_sample(const Interpolator *in, IrValue position, ShaderPorts *ports) {
    IrBuilder *b = in->b;
    IrValue offset[2];
    ports->sample_id = bit_field(b, position, POSITION_SAMPLE_SHIFT, 8, false);
    sample_offset(b, ports->sample_id, offset);
    for (int axis = 0; axis < 2; axis++) {
        ports->sample_position[axis] = ir_fadd(b, offset[axis], ir_float(b, 0.5F));
        ports->frag_coord[axis] = ir_fadd(b, ports->frag_coord[axis], offset[axis]);
    }
    return place_at(in, offset);
}

Interpolator interpolate_inputs(IrBuilder *b, const GlslProgram *program, ShaderPorts *ports) {
    Interpolator in = {b, program};
    IrValue position = ir_load_quad_word(b, QUADS(b, position));
    IrValue corner[2] = {bit_field(b, position, 0, 8, false), bit_field(b, position, 16, 16, false)};
    IrValue in_quad[2];
    load_lanes(b, IN_WAVE(b, lane_center), in_quad, 2);
    for (size_t axis = 0; axis < 2; axis++) {
        IrValue in_tile = ir_fadd(b, ir_unary(b, IR_INT_TO_FLOAT, corner[axis]), in_quad[axis]);
        in.center[axis] = ir_fsub(b, in_tile, record_float(b, offsetof(Record, origin) + 4 * axis));
        ports->frag_coord[axis] =
            ir_fadd(b, in_tile, ir_load_word(b, address_plus(IN_WAVE(b, tile_corner), 4 * axis)));
    }

    Place place = program->runs_per_sample ? move_to_sample(&in, position, ports) : place_at(&in, NULL);
    for (uint32_t i = 0; i < program->varying_words; i++) {
        bool at_centroid = (program->interpolations[i] & ~GLSL_NOPERSPECTIVE) == GLSL_CENTROID;
        ports->varyings[i] =
            at_centroid ? interpolate_at(&in, i, INTERPOLATE_AT_CENTROID, NULL) : varying_at(&in, i, &place);
    }

    IrValue z = plane(b, record_float(b, offsetof(Record, z)), offsetof(Record, z_slope), 4, place.distance);
    ports->frag_coord[2] = ir_saturate(b, z);
    ports->frag_coord[3] = inverse_w_at(b, &place);
    ports->front_facing = ir_ilt(b, ir_word(b, UINT32_MAX), record_float(b, offsetof(Record, inverse_w)));
    memcpy(ports->point_coord, place.weights, sizeof ports->point_coord); // A point's record is made so.
    ports->sample_mask_in = covered_samples(b);
    ports->helpers = ir_ieq(b, ports->sample_mask_in, ir_word(b, 0));
    ports->sample_count = ir_load_word(b, IN_WAVE(b, samples));
    return in;
}
