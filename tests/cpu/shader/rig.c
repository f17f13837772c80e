// The rig: ports that read and write a RigWave.
#include "cpu/shader/rig.h"

#include "base/guarded.h"
#include "ir/function.h"
#include "ir/maths.h"
#include "jit/jit.h"

enum {
    LOOP_BUDGET = 1 << 26,
    MOST_RUBBISH = 1 << 20,
};

// They follow the uniform words in the constants.
typedef struct Pointers {
    const void *blocks[GLSL_MAX_BLOCKS], *tables;
} Pointers;

static size_t pointers_offset(const Rig *rig) {
    return align_up(rig->program->uniform_words * sizeof(uint32_t), _Alignof(Pointers));
}

static size_t tables_size(const Rig *rig) {
    return rig->tables.count * sizeof *rig->tables.items;
}

static IrValue load_pointer(const Rig *rig, size_t offset) {
    IrBuilder *b = rig->builder;
    return ir_load_pointer(b, (IrAddress){ir_constants(b), (int32_t)(pointers_offset(rig) + offset)});
}

static IrAddress keep_table(ShaderPorts *ports, const uint32_t *words, uint32_t count) {
    Rig *rig = (Rig *)ports;
    size_t offset = tables_size(rig);
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(&rig->arena, &rig->tables, words[i]);
    return (IrAddress){load_pointer(rig, offsetof(Pointers, tables)), (int32_t)offset};
}

static void describe_lookup(ShaderPorts *ports, const SampleRequest *request, IrValue color[4]) {
    Rig *rig = (Rig *)ports;
    IrBuilder *b = rig->builder;
    rig->lookups++;
    for (int i = 0; i < 3; i++)
        color[i] = request->coordinates[i] ? request->coordinates[i] : ir_float(b, 0);
    if (request->reference)
        color[2] = ir_fma(b, request->reference, ir_float(b, 64), color[2]);
    if (request->lod)
        color[2] = ir_fadd(b, color[2], request->lod);
    for (int i = 0; i < 6; i++)
        if (request->gradients[i / 3][i % 3])
            color[2] = ir_fma(b, request->gradients[i / 3][i % 3], ir_float(b, (float)(1 << i)), color[2]);
    color[3] = ir_float(b, (float)(10 * request->sampler + request->method));
}

static IrValue describe_interpolation(ShaderPorts *ports, uint32_t word, InterpolateAt where,
                                      const IrValue operands[2]) {
    IrBuilder *b = ((Rig *)ports)->builder;
    IrValue sum = ports->varyings[word];
    for (int i = 0; i < 2 && where != INTERPOLATE_AT_CENTROID; i++)
        sum = operands[i] ? ir_fadd(b, sum, operands[i]) : sum;
    return sum;
}

static IrAddress lanes_at(IrBuilder *b, size_t offset, size_t index) {
    return (IrAddress){ir_wave(b), (int32_t)(offset + index * sizeof(IrLanes))};
}

static void load(IrBuilder *b, size_t offset, IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = ir_load_lanes(b, lanes_at(b, offset, i));
}

static IrValue load_mask(IrBuilder *b, size_t offset) {
    IrValue zero = ir_word(b, 0);
    return ir_ilt(b, zero, ir_load_lanes(b, lanes_at(b, offset, 0)));
}

static void store(IrBuilder *b, size_t offset, const IrValue *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i])
            ir_store_lanes(b, lanes_at(b, offset, i), values[i]);
}

static void connect_inputs(Rig *rig) {
    IrBuilder *b = rig->builder;
    ShaderPorts *ports = &rig->ports;
    ports->uniforms = (IrAddress){ir_constants(b), 0};
    ports->running = load_mask(b, offsetof(RigWave, in.running));
    ports->sample = describe_lookup;
    ports->keep_table = keep_table;
    for (size_t i = 0; i < rig->program->block_count; i++)
        ports->blocks[i] = load_pointer(rig, offsetof(Pointers, blocks) + i * sizeof(void *));
    if (rig->stage == GLSL_VERTEX) {
        load(b, offsetof(RigWave, in.vertex_id), &ports->vertex_id, 1);
        load(b, offsetof(RigWave, in.instance_id), &ports->instance_id, 1);
        for (size_t i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
            load(b, offsetof(RigWave, in.words) + 4 * i * sizeof(IrLanes), ports->attributes[i], 4);
        return;
    }
    load(b, offsetof(RigWave, in.words), ports->varyings, rig->program->varying_words);
    load(b, offsetof(RigWave, in.frag_coord), ports->frag_coord, 4);
    load(b, offsetof(RigWave, in.point_coord), ports->point_coord, 2);
    ports->front_facing = load_mask(b, offsetof(RigWave, in.front_facing));
    ports->helpers = load_mask(b, offsetof(RigWave, in.helpers));
    load(b, offsetof(RigWave, in.sample_id), &ports->sample_id, 1);
    load(b, offsetof(RigWave, in.sample_position), ports->sample_position, 2);
    load(b, offsetof(RigWave, in.sample_mask_in), &ports->sample_mask_in, 1);
    load(b, offsetof(RigWave, in.sample_count), &ports->sample_count, 1);
    ports->interpolate = describe_interpolation;
}

static void connect_outputs(Rig *rig) {
    IrBuilder *b = rig->builder;
    const ShaderPorts *ports = &rig->ports;
    if (rig->stage == GLSL_VERTEX) {
        store(b, offsetof(RigWave, out.position), ports->position, 4);
        store(b, offsetof(RigWave, out.point_size), &ports->point_size, 1);
        store(b, offsetof(RigWave, out.varyings), ports->varyings, rig->program->varying_words);
        return;
    }
    for (size_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        store(b, offsetof(RigWave, out.colors) + 4 * i * sizeof(IrLanes), ports->colors[i], 4);
    store(b, offsetof(RigWave, out.depth), &ports->depth, 1);
    if (ports->discarded) {
        IrValue one = ir_word(b, 1);
        IrValue discarded = ir_select(b, ports->discarded, one, ir_word(b, 0));
        store(b, offsetof(RigWave, out.discarded), &discarded, 1);
    }
}

static void build(void *context) {
    Rig *rig = context;
    rig->builder = ir_begin(&rig->arena);
    connect_inputs(rig);
    shader_lower(&rig->arena, rig->builder, rig->program, rig->stage, &rig->ports);
    connect_outputs(rig);
    rig->function = ir_finish(rig->builder);

    rig->constants_size = (uint32_t)(pointers_offset(rig) + sizeof(Pointers));
    rig->setup = ir_split_uniform_work(&rig->arena, rig->function, &rig->constants_size);
    rig->constants_size = (uint32_t)align_up(rig->constants_size, _Alignof(Pointers));
    rig->constants = guarded_new(rig->constants_size);
    if (rig->tables.count)
        rig->table_words = memcpy(guarded_new(tables_size(rig)), rig->tables.items, tables_size(rig));
    Pointers pointers = {.tables = rig->table_words};
    for (size_t i = 0; i < rig->program->block_count; i++)
        pointers.blocks[i] = rig->blocks[i] = guarded_new(rig->program->blocks[i].size);
    memcpy((uint8_t *)rig->constants + pointers_offset(rig), &pointers, sizeof pointers);
}

static GlslShader *compile(Rig *rig, GlslStage stage, const char *source) {
    GlslOptions options = {.es3 = true,
                           .extensions = GLSL_OES_STANDARD_DERIVATIVES | GLSL_EXT_FRAG_DEPTH |
                                         GLSL_EXT_SHADER_TEXTURE_LOD | GLSL_EXT_DRAW_BUFFERS};
    return glsl_compile(&rig->arena, stage, bytes_of_string(source), &options, &rig->log);
}

bool rig_open(Rig *rig, GlslStage stage, const char *vertex, const char *fragment) {
    *rig = (Rig){.stage = stage, .loop_budget = LOOP_BUDGET};
    GlslShader *first = compile(rig, GLSL_VERTEX, vertex);
    GlslShader *second = first ? compile(rig, GLSL_FRAGMENT, fragment) : NULL;
    if (second)
        rig->program = rig->own_program =
            glsl_link(&rig->arena, first, second, &(GlslLinkOptions){0}, &rig->log);
    glsl_shader_release(first);
    glsl_shader_release(second);
    return rig->program && arena_try(&rig->arena, build, rig);
}

bool rig_open_program(Rig *rig, GlslStage stage, const GlslProgram *program, size_t memory) {
    *rig = (Rig){
        .arena.limit = memory, .stage = stage, .program = program, .log = "", .loop_budget = LOOP_BUDGET};
    bool is_lowered = arena_try(&rig->arena, build, rig);
    rig->arena.limit = 0;
    return is_lowered;
}

void rig_close(Rig *rig) {
    for (int isa = 0; isa < ISA_COUNT; isa++) {
        jit_free(rig->setups[isa]);
        jit_free(rig->routines[isa]);
    }
    guarded_free(rig->constants, rig->constants_size);
    guarded_free(rig->table_words, tables_size(rig));
    for (size_t i = 0; i < GLSL_MAX_BLOCKS && rig->blocks[i]; i++)
        guarded_free(rig->blocks[i], rig->program->blocks[i].size);
    glsl_program_release(rig->own_program);
    arena_free(&rig->arena);
}

void *rig_uniform(const Rig *rig, const char *name) {
    for (uint32_t i = 0; i < rig->program->uniform_count; i++)
        if (strcmp(rig->program->uniforms[i].name, name) == 0)
            return &rig->constants[rig->program->uniforms[i].offset];
    return NULL;
}

size_t rig_count(const Rig *rig, IrOp op) {
    size_t count = 0;
    for (uint32_t i = 0; i < rig->function->count; i++)
        count += rig->function->code[i].op == op;
    return count;
}

RigWave *rig_new_wave(void) {
    RigWave *wave = guarded_new(sizeof *wave);
    wave->head.lanes = IR_WAVE_LANES;
    for (int lane = 0; lane < IR_WAVE_LANES; lane++)
        wave->in.running.words[lane] = 1;
    return wave;
}

void rig_free_wave(RigWave *wave) {
    guarded_free(wave, sizeof *wave);
}

static void compile_routines(void *context) {
    Rig *rig = context;
    if (rig->setup)
        rig->setups[rig->isa] = jit_compile(&rig->arena, rig->setup, rig->isa, "setup");
    rig->routines[rig->isa] = jit_compile(&rig->arena, rig->function, rig->isa, "shader");
}

// The scratch memory starts as rubbish, as it may.
static void run_routine(const Rig *rig, const IrRoutine *routine, IrWave *wave) {
    size_t size = align_up(routine->scratch_size, CACHE_LINE);
    void *scratch = memset(guarded_new(size), 0xa5, MIN(size, MOST_RUBBISH));
    wave->loop_budget = rig->loop_budget;
    wave->exhausted_loop = 0;
    FloatState saved = float_state_enter();
    routine->run(routine, wave, rig->constants, scratch);
    float_state_leave(saved);
    guarded_free(scratch, size);
}

void rig_run(Rig *rig, Isa isa, RigWave *wave) {
    rig->isa = isa;
    if (!rig->routines[isa] && !arena_try(&rig->arena, compile_routines, rig))
        fail_msg("the shader could not be compiled for %s", isa_name(isa));
    if (rig->setup)
        run_routine(rig, rig->setups[isa], &(IrWave){.lanes = 1});
    run_routine(rig, rig->routines[isa], &wave->head);
}
