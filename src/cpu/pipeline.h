// A draw's fixed-function state, in the form that the kernels use.
#pragma once

#include "cpu/program.h"
#include "cpu/query.h"
#include "cpu/routine/blend.h"
#include "cpu/tiling.h"

// Vertices within this range of window coordinates need no clipping. It is small enough for any edge's
// function to fit in 32 bits across a tile.
enum {
    GUARD_BAND_LOW = -8000,
    GUARD_BAND_HIGH = DEVICE_MAX_SIZE + 8000,
};

// The attachments of a pass: a bit or an index for each draw buffer, and then these.
enum {
    ATTACHMENT_DEPTH = GLSL_MAX_DRAW_BUFFERS,
    ATTACHMENT_STENCIL,
    ATTACHMENT_COUNT,
    ATTACHMENT_QUERY = ATTACHMENT_COUNT, // Written like one, but never cleared.
};

// What the rasteriser does before any shading.
typedef enum EarlyTests {
    EARLY_NONE,
    EARLY_DEPTH, // Without writing. Also before late tests, when what fails now would fail then.
    EARLY_DEPTH_WRITE,
    EARLY_BOTH,
} EarlyTests;

// The planes that a vertex can be outside of.
typedef enum ClipPlane {
    CLIP_NEAR,
    CLIP_FAR,
    CLIP_LEFT, // These four are the guard band's.
    CLIP_RIGHT,
    CLIP_BOTTOM,
    CLIP_TOP,
    CLIP_W,        // Keeps w positive, which the others do not quite.
    CLIP_DISTANCE, // The first of the shader's clip distances, which its cull distances follow.
    CLIP_PLANE_COUNT = CLIP_DISTANCE + GLSL_MAX_COMBINED_DISTANCES,
    CLIP_NOT_FINITE = CLIP_PLANE_COUNT,
} ClipPlane;

typedef struct DepthTest {
    float range[2]; // What depth is clamped to.
    // It passes when (stored - incoming - least), as unsigned, is at most `span`.
    uint32_t least, span;
} DepthTest;

// A byte four times over, which a plain load can spread across a vector.
typedef uint32_t FourBytes;

static inline FourBytes four_bytes(uint8_t byte) {
    return byte * 0x01010101U;
}

// Any StencilOp. The bits in `mask` become those of ((stored & keep) ^ flip) + add, unless it `saturates` and
// what is stored is `limit`.
typedef struct StencilWrite {
    FourBytes mask, keep, flip, add, saturates, limit;
} StencilWrite;

typedef enum StencilOutcome {
    STENCIL_FAILED,
    STENCIL_DEPTH_FAILED,
    STENCIL_PASSED,
    STENCIL_OUTCOME_COUNT,
} StencilOutcome;

typedef struct StencilFace {
    uint32_t compare;
    FourBytes reference, read_mask; // The first is masked already.
    StencilWrite writes[STENCIL_OUTCOME_COUNT];
} StencilFace;

typedef struct Output {
    uint8_t draw_buffer;
    const IrRoutine *blend[BLEND_LAYOUT_COUNT];
} Output;

typedef struct Pipeline {
    const Program *program;

    // From normalised device coordinates to subpixels and depth.
    float scale[3], center[3];
    float guard_band[2][2]; // The lowest and highest x / w and y / w.
    float near;             // The lowest z / w.
    uint32_t planes;        // A bit for each ClipPlane in force.
    Box area;               // The viewport, the scissor and the targets, intersected.
    bool cull_clockwise, cull_counterclockwise;
    bool front_is_clockwise;
    bool has_offset;
    float offset_factor, offset_units, offset_range[2];
    bool draws_outlines;

    uint8_t samples, sample_mask;
    bool alpha_to_coverage, masks_samples, runs_per_sample; // Only when multisampling.
    DeviceTests tests;                                      // Those without an attachment are off.
    DepthTest depth;
    uint8_t stencil_outcomes; // A bit for each StencilOutcome that either face writes on.
    // The tests wait for the shader, because it decides what they see.
    bool tests_late;
    EarlyTests early_tests;

    bool shades; // False if the fragment shader could change nothing.
    bool blends;
    bool hides;       // Every fragment that passes the tests replaces all the colour under it.
    uint32_t written; // Attachments.
    uint32_t output_count;
    Output outputs[GLSL_MAX_DRAW_BUFFERS];
    float blend_color[4];
    StencilFace stencil[2]; // By Face.
} Pipeline;

// False if there is no memory.
bool pipeline_init(Pipeline *pipeline, RoutineCache *cache, const DeviceState *state);

static inline DeviceSurface targets_attachment(const DeviceTargets *targets, uint32_t attachment) {
    if (attachment < GLSL_MAX_DRAW_BUFFERS)
        return targets->colors[attachment];
    return attachment == ATTACHMENT_DEPTH ? targets->depth : targets->stencil;
}

// A bit for each attachment that has an image.
uint32_t targets_attached(const DeviceTargets *targets);

bool targets_equal(const DeviceTargets *a, const DeviceTargets *b);

static inline Box targets_box(const DeviceTargets *targets) {
    return (Box){0, 0, (int32_t)targets->width, (int32_t)targets->height};
}
