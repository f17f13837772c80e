// Runs one stage of a shader pair on a wave, with no renderer around it.
#pragma once

#include "base/array.h"
#include "base/isa.h"
#include "cpu/shader/shader.h"

enum {
    RIG_INPUTS = 4 * GLSL_MAX_VARYING_VECTORS,
};

typedef struct RigInputs {
    IrLanes running;           // 0 or 1.
    IrLanes words[RIG_INPUTS]; // Four for each attribute location, or else the varying words.
    IrLanes vertex_id, instance_id;
    IrLanes frag_coord[4], front_facing, point_coord[2], helpers;
    IrLanes sample_id, sample_position[2], sample_mask_in, sample_count;
} RigInputs;

// What a shader does not have keeps its contents.
typedef struct RigOutputs {
    IrLanes position[4], point_size, varyings[RIG_INPUTS];
    IrLanes colors[GLSL_MAX_DRAW_BUFFERS][4], depth, discarded;
} RigOutputs;

typedef struct RigWave {
    IrWave head;
    RigInputs in;
    RigOutputs out;
} RigWave;

// A lookup gives its first two coordinates; then its third plus its level or bias plus its gradients,
// weighted 1, 2, 4 ... in order, plus 64 times its reference; then 10 times its sampler plus its method.
// Interpolating gives the varying plus the operands.
typedef struct Rig {
    ShaderPorts ports; // First, so that a lookup can find the rig.
    IrBuilder *builder;
    Arena arena;
    GlslStage stage;
    const GlslProgram *program;
    GlslProgram *own_program;
    const char *log;
    IrFunction *setup; // What is done once for a draw; NULL if nothing is.
    IrFunction *function;
    uint32_t *constants; // They begin with the uniform words.
    uint32_t constants_size;
    uint8_t *blocks[GLSL_MAX_BLOCKS]; // Each block's bytes, which start as zeros.
    ARRAY(uint32_t) tables;
    uint32_t *table_words; // The copy that runs read.
    uint32_t loop_budget;  // Of each run.
    size_t lookups;        // How many were lowered.
    Isa isa;               // Of the latest run.
    IrRoutine *setups[ISA_COUNT], *routines[ISA_COUNT];
} Rig;

// The shaders may use every extension or GLSL ES 3.00, and are free of WebGL's restrictions. False if they do
// not compile or link (`log` says why), or if lowering gives up (`log` is empty). Close the rig either way.
bool rig_open(Rig *rig, GlslStage stage, const char *vertex, const char *fragment);
// The same for a linked program, which stays the caller's. Lowering gives up at `memory` bytes, unless that
// is 0.
bool rig_open_program(Rig *rig, GlslStage stage, const GlslProgram *program, size_t memory);
void rig_close(Rig *rig);

// The first word of an active uniform that is no sampler.
void *rig_uniform(const Rig *rig, const char *name);
// How often the operation occurs in `function`.
size_t rig_count(const Rig *rig, IrOp op);

// A wave in which all lanes run and the other inputs are zero.
RigWave *rig_new_wave(void);
void rig_free_wave(RigWave *wave);
// All that the shader can reach lies between guard pages.
void rig_run(Rig *rig, Isa isa, RigWave *wave);
