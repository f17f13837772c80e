// Experiments on a draw, which tell what became of it without a device having to count anything: the draw is
// repeated with a step switched off or an input replaced, and writes only to queries and scratch images.
//
// All of src/inspect runs within inspect_try. Results lie in the lab's arena, and last until that returns. An
// experiment leaves the device with another state, so the caller's next draw must say that all has changed.
#pragma once

#include "base/array.h"
#include "device/device.h"

// A draw and all that it depends on. An experiment works on a copy.
typedef struct InspectDraw {
    DeviceState state;
    DeviceDraw draw;
} InspectDraw;

// A program that the lab has made. Zeroed, it is none yet.
typedef struct InspectProgram {
    GlslProgram *glsl;
    DeviceProgram *device;
} InspectProgram;

// The programs whose source is the lab's. Each takes a position at location 0.
typedef enum InspectTool {
    INSPECT_PLAIN,  // Draws it as it is, with a point size from location 1, and never discards.
    INSPECT_VIEWER, // Fills the target with a 2D texture.
    INSPECT_TOOLS,
} InspectTool;

// Zero all but the device to begin.
typedef struct InspectLab {
    Device *device;
    Arena arena;
    ARRAY(DeviceImage *) images; // Released when the work ends, as are the next two.
    ARRAY(DeviceBuffer *) buffers;
    ARRAY(DeviceQuery *) queries;
    GlslShader *tool_shaders[INSPECT_TOOLS][GLSL_STAGE_COUNT];
    InspectProgram tools[INSPECT_TOOLS];
} InspectLab;

// False if the work was abandoned, for want of memory or because the device is lost.
bool inspect_try(InspectLab *lab, void (*work)(void *context), void *context);
void inspect_release_program(InspectLab *lab, InspectProgram *program);
void inspect_release_lab(InspectLab *lab);

// Abandons the work unless the device did what it was asked.
void inspect_require(InspectLab *lab, bool is_done);
DeviceImage *inspect_scratch_image(InspectLab *lab, ImageShape shape);
// One to draw to.
DeviceSurface inspect_scratch_surface(InspectLab *lab, Format format, uint32_t width, uint32_t height);
// Without `contents.data`, it holds zeros.
DeviceBuffer *inspect_scratch_buffer(InspectLab *lab, Bytes contents);
// Fills in a zeroed program, which its owner releases even if this abandons the work.
void inspect_link(InspectLab *lab, InspectProgram *program, GlslShader *vertex, GlslShader *fragment,
                  const GlslLinkOptions *options);
// Gives the state that program, with zeros for its uniforms.
void inspect_use_tool(InspectLab *lab, InspectTool tool, DeviceState *state);

// Makes the draw as it is, but without transform feedback. Gives the samples that passed every test.
uint64_t inspect_run(InspectLab *lab, const InspectDraw *subject);
// The same, writing nothing.
uint64_t inspect_count(InspectLab *lab, const InspectDraw *subject);
// Switches off the scissor, stencil and depth tests.
void inspect_open_tests(InspectDraw *subject);
