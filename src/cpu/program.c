// Connects a lowered shader's ports to the wave, and compiles it.
#include "cpu/program.h"

#include "cpu/routine/address.h"
#include "cpu/routine/interpolate.h"
#include "ir/function.h"
#include "jit/jit.h"

#include <stdlib.h>

enum {
    // In a longer fragment shader, finding the varyings is too small a part to compile it all twice for.
    LONGEST_COMPILED_TWICE = 600
};

typedef struct Compiler {
    ShaderPorts ports; // First, so that the callbacks can find the rest.
    RoutineCache *cache;
    Program *program;
    IrBuilder *b;
    Interpolator interpolator;
} Compiler;

static uint32_t find_use(Program *program, const SampleRequest *request) {
    SamplerUse use = {
        .sampler = (uint8_t)request->sampler,
        .method = (uint8_t)request->method,
        .has_offset = request->offset[0] != 0,
        .has_lod = request->lod != 0,
        .is_shadow = request->reference != 0,
        .is_integer = request->is_integer,
    };
    for (uint32_t i = 0; i < program->use_count; i++)
        if (memcmp(&program->uses[i], &use, offsetof(SamplerUse, channels)) == 0)
            return i;
    program->uses[program->use_count] = use;
    return program->use_count++;
}

// textureSize needs no call, and is mostly worked out once for a draw.
static void measure(const Compiler *compiler, const SampleRequest *request, IrAddress source,
                    IrValue size[3]) {
    IrBuilder *b = compiler->b;
    IrValue last = ir_load_word(b, address_plus(source, offsetof(SamplerSource, further_levels)));
    IrValue level = ir_umin(b, request->lod, last);
    bool is_array =
        compiler->program->base.source->samplers[request->sampler].texture == GLSL_TEXTURE_2D_ARRAY;
    for (size_t axis = 0; axis < 3; axis++) {
        IrValue base = ir_load_word(b, address_plus(source, offsetof(SamplerSource, base_size) + 4 * axis));
        size[axis] = ir_unary(b, IR_TRUNC_TO_INT, base);
        if (axis < 2 || !is_array)
            size[axis] = ir_binary(b, IR_SHR, size[axis], level);
        size[axis] = ir_imax(b, size[axis], ir_word(b, 1));
    }
}

static void call_sampler(ShaderPorts *ports, const SampleRequest *request, IrValue color[4]) {
    Compiler *compiler = (Compiler *)ports;
    IrBuilder *b = compiler->b;
    IrValue bindings = ir_load_pointer(b, FIELD(ir_constants(b), ShaderConstants, samplers));
    size_t at = find_use(compiler->program, request) * sizeof(SamplerBinding);
    if (request->method == SAMPLE_SIZE) {
        measure(compiler, request, address_plus(FIELD(bindings, SamplerBinding, source), at), color);
        return;
    }

    store_lanes(b, IN_WAVE(b, sample.coordinates), request->coordinates, 3);
    store_lanes(b, IN_WAVE(b, sample.lod), &request->lod, 1);
    store_lanes(b, IN_WAVE(b, sample.reference), &request->reference, 1);
    store_lanes(b, IN_WAVE(b, sample.offset), request->offset, 3);
    store_lanes(b, IN_WAVE(b, sample.gradients[0]), request->gradients[0], 3);
    store_lanes(b, IN_WAVE(b, sample.gradients[1]), request->gradients[1], 3);

    ir_call(b, ir_load_pointer(b, address_plus(FIELD(bindings, SamplerBinding, routine), at)),
            ir_load_pointer(b, address_plus(FIELD(bindings, SamplerBinding, constants), at)));
    load_lanes(b, IN_WAVE(b, sample.color), color, 4);
}

// Once dead code is gone, the loads that are left after each call show what its sampler has to work out.
static void note_read_channels(Program *program, const IrFunction *function) {
    SamplerUse *use = NULL;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        const IrInstruction *instruction = &function->code[value];
        const IrInstruction *source = &function->code[instruction->operands[0]];
        size_t channel = (source->n - offsetof(Wave, sample.color)) / sizeof(IrLanes);
        if (instruction->op == IR_CALL)
            use = &program->uses[source->n / sizeof(SamplerBinding)];
        else if (use && instruction->op == IR_LOAD && source->operands[0] == IR_THE_WAVE && channel < 4)
            use->channels |= 1U << channel;
    }
}

static IrAddress keep_table(ShaderPorts *ports, const uint32_t *words, uint32_t count) {
    Compiler *compiler = (Compiler *)ports;
    Program *program = compiler->program;
    if (!ARRAY_RESERVE(&program->tables, count))
        arena_abandon(&compiler->cache->scratch);
    size_t first = program->tables.count;
    memcpy(&program->tables.items[first], words, count * sizeof *words);
    program->tables.count += count;
    program->resource.size += count * sizeof *words;
    IrValue tables = ir_load_pointer(compiler->b, FIELD(ir_constants(compiler->b), ShaderConstants, tables));
    return (IrAddress){tables, (int32_t)(first * sizeof *words)};
}

static IrValue interpolate(ShaderPorts *ports, uint32_t word, InterpolateAt where,
                           const IrValue operands[2]) {
    return interpolate_at(&((Compiler *)ports)->interpolator, word, where, operands);
}

static void build_vertex_stage(Compiler *compiler) {
    IrBuilder *b = compiler->b;
    ShaderPorts *ports = &compiler->ports;
    const GlslProgram *source = compiler->program->base.source;
    for (size_t i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        if (source->attribute_locations >> i & 1)
            load_lanes(b, address_plus(IN_WAVE(b, attributes), i * sizeof(IrLanes[4])), ports->attributes[i],
                       4);

    ports->vertex_id = ir_load_lanes(b, IN_WAVE(b, vertex_id));
    ports->instance_id = ir_load_lanes(b, IN_WAVE(b, instance_id));

    shader_lower(&compiler->cache->scratch, b, source, GLSL_VERTEX, ports);

    for (uint32_t i = 0; i < source->varying_words; i++)
        if (source->interpolations[i] & GLSL_NOPERSPECTIVE)
            ports->varyings[i] = ir_fmul(b, ports->varyings[i], ports->position[3]);
    store_lanes(b, IN_WAVE(b, position), ports->position, 4);
    ir_store_lanes(b, IN_WAVE(b, point_size), ports->point_size ? ports->point_size : ir_float(b, 1));
    store_lanes(b, IN_WAVE(b, varyings), ports->varyings, source->varying_words);
    store_lanes(b, IN_WAVE(b, captured), ports->captured, GLSL_MAX_CAPTURED_WORDS);
}

static void build_fragment_stage(Compiler *compiler) {
    IrBuilder *b = compiler->b;
    ShaderPorts *ports = &compiler->ports;
    Program *program = compiler->program;
    compiler->interpolator = interpolate_inputs(b, program->base.source, ports);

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
    if (ports->second_color[0]) { // It takes the place of the other draw buffers.
        program->color_outputs &= 1;
        store_lanes(b, IN_WAVE(b, colors[1]), ports->second_color, 4);
    }
    program->has_second_color = ports->second_color[0] != 0;
    program->writes_sample_mask = ports->sample_mask != 0;
    store_lanes(b, IN_WAVE(b, sample_mask), &ports->sample_mask, 1);
    program->writes_depth = ports->depth != 0;
    store_lanes(b, IN_WAVE(b, depth), &ports->depth, 1);
    program->discards = ports->discarded != 0;
    if (program->discards)
        ir_store_lanes(b, IN_WAVE(b, alive),
                       ir_select(b, ports->discarded, ir_word(b, 0), ir_word(b, UINT32_MAX)));
}

static IrRoutine *compile_routine(Compiler *compiler, const IrFunction *function, const char *name) {
    if (!function)
        return NULL;
    IrRoutine *routine = jit_compile(&compiler->cache->scratch, function, compiler->cache->isa, name);
    compiler->program->scratch_size = MAX(compiler->program->scratch_size, routine->scratch_size);
    return routine;
}

static void compile_stage(Compiler *compiler, GlslStage which, void (*build)(Compiler *), const char *name) {
    Arena *scratch = &compiler->cache->scratch;
    Program *program = compiler->program;
    IrBuilder *b = compiler->b = ir_begin(scratch);
    compiler->ports = (ShaderPorts){
        .uniforms = FIELD(ir_constants(b), ShaderConstants, uniforms),
        .running = ir_bool(b, true), // Spare lanes repeat real ones.
        .sample = call_sampler,
        .keep_table = keep_table,
        .interpolate = interpolate,
    };
    IrValue blocks = ir_load_pointer(b, FIELD(ir_constants(b), ShaderConstants, blocks));
    for (uint32_t i = 0; i < program->base.source->block_count; i++)
        compiler->ports.blocks[i] = ir_load_pointer(b, (IrAddress){blocks, (int32_t)(i * sizeof(void *))});
    build(compiler);

    Stage *stage = &program->stages[which];
    stage->cost = (uint32_t)ir_size(b);
    IrFunction *function = ir_finish(b);
    note_read_channels(program, function);
    IrFunction *uniform_work = ir_split_uniform_work(scratch, function, &program->constants_size);
    stage->main = compile_routine(compiler, function, name);
    stage->prepare = compile_routine(compiler, uniform_work, "uniform work");
    if (function->count <= LONGEST_COMPILED_TWICE)
        stage->main_for_one_record =
            compile_routine(compiler, ir_merge_quad_gathers(scratch, function), name);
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
        jit_free(program->stages[i].main_for_one_record);
    }
    free(program->tables.items);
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
        .first_distance_word = source->first_distance_word,
        .clip_distance_count = source->clip_distance_count,
        .cull_distance_count = source->cull_distance_count,
        .runs_per_sample = source->runs_per_sample,
    };
    for (uint32_t i = 0; i < source->varying_words; i++) {
        bool is_flat = source->interpolations[i] == GLSL_FLAT;
        program->flat_masks[i / 4][i % 4] = is_flat ? UINT32_MAX : 0;
        program->has_flats |= is_flat;
    }
    memcpy(program->captured_words, source->captured_words, sizeof program->captured_words);

    Compiler compiler = {.cache = cache, .program = program};
    bool compiled = arena_try(&cache->scratch, compile, &compiler);
    arena_reset(&cache->scratch);
    if (!compiled) {
        destroy(&program->resource);
        return NULL;
    }
    program->base.size = program->resource.size;
    return program;
}
