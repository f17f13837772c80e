// Connects a lowered shader's ports to the wave, and compiles it.
#include "cpu/program.h"

#include "cpu/routine/address.h"
#include "jit/jit.h"

#include <stdlib.h>

typedef struct Compiler {
    ShaderPorts ports; // First, so that the sampling callback can find the rest.
    RoutineCache *cache;
    Program *program;
    IrBuilder *b;
} Compiler;

static uint32_t find_use(Program *program, const SampleRequest *request) {
    for (uint32_t i = 0; i < program->use_count; i++)
        if (program->uses[i].sampler == request->sampler && program->uses[i].method == request->method)
            return i;
    bool is_cube = program->base.source->samplers[request->sampler].texture == GLSL_TEXTURE_CUBE;
    program->uses[program->use_count] =
        (SamplerUse){(uint8_t)request->sampler, (uint8_t)request->method, is_cube};
    return program->use_count++;
}

static void call_sampler(ShaderPorts *ports, const SampleRequest *request, IrValue color[4]) {
    Compiler *compiler = (Compiler *)ports;
    IrBuilder *b = compiler->b;
    store_lanes(b, IN_WAVE(b, sample.coordinates), request->coordinates, 3);
    store_lanes(b, IN_WAVE(b, sample.lod), &request->lod, 1);
    store_lanes(b, IN_WAVE(b, sample.gradients[0]), request->gradients[0], 3);
    store_lanes(b, IN_WAVE(b, sample.gradients[1]), request->gradients[1], 3);

    IrValue bindings = ir_load_pointer(b, FIELD(ir_constants(b), ShaderConstants, samplers));
    size_t at = find_use(compiler->program, request) * sizeof(SamplerBinding);
    ir_call(b, ir_load_pointer(b, address_plus(FIELD(bindings, SamplerBinding, routine), at)),
            ir_load_pointer(b, address_plus(FIELD(bindings, SamplerBinding, constants), at)));
    load_lanes(b, IN_WAVE(b, sample.color), color, 4);
}

static void build_vertex_stage(Compiler *compiler) {
    IrBuilder *b = compiler->b;
    ShaderPorts *ports = &compiler->ports;
    const GlslProgram *source = compiler->program->base.source;
    for (size_t i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        if (source->attribute_locations >> i & 1)
            load_lanes(b, address_plus(IN_WAVE(b, attributes), i * sizeof(IrLanes[4])), ports->attributes[i],
                       4);

    shader_lower(&compiler->cache->scratch, b, source, GLSL_VERTEX, ports);

    store_lanes(b, IN_WAVE(b, position), ports->position, 4);
    ir_store_lanes(b, IN_WAVE(b, point_size), ports->point_size ? ports->point_size : ir_float(b, 1));
    store_lanes(b, IN_WAVE(b, varyings), ports->varyings, source->varying_words);
}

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

static void interpolate_inputs(IrBuilder *b, ShaderPorts *ports, uint32_t varying_words) {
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

    IrValue q = plane(b, ir_float(b, 1), offsetof(Record, q), 4, distance);
    IrValue inverse_q = ir_fdiv(b, ir_float(b, 1), q);
    IrValue weights[2] = {ir_fmul(b, plane(b, 0, offsetof(Record, weight[0]), 4, distance), inverse_q),
                          ir_fmul(b, plane(b, 0, offsetof(Record, weight[1]), 4, distance), inverse_q)};
    for (size_t i = 0; i < varying_words; i++) {
        size_t first = offsetof(Record, varyings) + i / 4 * sizeof(float[3][4]) + i % 4 * 4;
        ports->varyings[i] =
            plane(b, record_float(b, first), first + sizeof(float[4]), sizeof(float[4]), weights);
    }

    IrValue z = plane(b, record_float(b, offsetof(Record, z)), offsetof(Record, z_slope), 4, distance);
    IrValue inverse_w = record_float(b, offsetof(Record, inverse_w));
    ports->frag_coord[2] = ir_saturate(b, ir_fmul(b, z, ir_float(b, 1.0F / DEPTH_ONE)));
    ports->frag_coord[3] = ir_fmul(b, q, ir_fabs(b, inverse_w));
    ports->front_facing = ir_binary(b, IR_ILT, ir_word(b, UINT32_MAX), inverse_w);
    memcpy(ports->point_coord, weights, sizeof weights); // A point's record is made so.
}

static void build_fragment_stage(Compiler *compiler) {
    IrBuilder *b = compiler->b;
    ShaderPorts *ports = &compiler->ports;
    Program *program = compiler->program;
    interpolate_inputs(b, ports, program->base.source->varying_words);

    shader_lower(&compiler->cache->scratch, b, program->base.source, GLSL_FRAGMENT, ports);

    for (size_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        if (!ports->colors[i][0])
            continue;
        program->color_outputs |= 1U << i;
        if (i > 0 && memcmp(ports->colors[i], ports->colors[0], sizeof ports->colors[0]) == 0)
            continue;
        program->color_slots[i] = (uint8_t)i;
        store_lanes(b, address_plus(IN_WAVE(b, colors), i * sizeof(IrLanes[4])), ports->colors[i], 4);
    }
    program->writes_depth = ports->depth != 0;
    store_lanes(b, IN_WAVE(b, depth), &ports->depth, 1);
    program->discards = ports->discarded != 0;
    if (program->discards)
        ir_store_lanes(b, IN_WAVE(b, alive),
                       ir_select(b, ports->discarded, ir_word(b, 0), ir_word(b, UINT32_MAX)));
}

static void compile_stage(Compiler *compiler, GlslStage which, void (*build)(Compiler *), const char *name) {
    Arena *scratch = &compiler->cache->scratch;
    Program *program = compiler->program;
    IrBuilder *b = compiler->b = ir_begin(scratch);
    compiler->ports = (ShaderPorts){
        .uniforms = FIELD(ir_constants(b), ShaderConstants, uniforms),
        .running = ir_bool(b, true), // Spare lanes repeat real ones.
        .sample = call_sampler,
    };
    build(compiler);

    Stage *stage = &program->stages[which];
    stage->cost = (uint32_t)ir_size(b);
    IrFunction *function = ir_finish(b);
    IrFunction *uniform_work = ir_split_uniform_work(scratch, function, &program->constants_size);
    stage->main = jit_compile(scratch, function, compiler->cache->isa, name);
    program->scratch_size = MAX(program->scratch_size, stage->main->scratch_size);
    if (uniform_work) {
        stage->prepare = jit_compile(scratch, uniform_work, compiler->cache->isa, "uniform work");
        program->scratch_size = MAX(program->scratch_size, stage->prepare->scratch_size);
    }
    program->resource.size += (size_t)stage->cost * 16;
}

static void compile(void *compiler) {
    compile_stage(compiler, GLSL_VERTEX, build_vertex_stage, "vertex shader");
    compile_stage(compiler, GLSL_FRAGMENT, build_fragment_stage, "fragment shader");
}

static void destroy(Resource *resource) {
    Program *program = RESOURCE_OWNER(Program, resource);
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        jit_free(program->stages[i].prepare);
        jit_free(program->stages[i].main);
    }
    free(program);
}

Program *program_create(RoutineCache *cache, const GlslProgram *source) {
    Program *program = malloc(sizeof *program);
    if (!program)
        return NULL;
    *program = (Program){
        .base.source = source,
        .resource = {.size = sizeof *program, .destroy = destroy},
        .constants_size = (uint32_t)sizeof(ShaderConstants) + 4 * source->uniform_words,
        .varying_groups = (uint32_t)divide_up(source->varying_words, 4),
    };
    Compiler compiler = {.cache = cache, .program = program};
    bool compiled = arena_try(&cache->scratch, compile, &compiler);
    arena_reset(&cache->scratch);
    if (!compiled) {
        destroy(&program->resource);
        return NULL;
    }
    return program;
}
