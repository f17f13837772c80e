// What one successful link makes: the device's program, the uniforms' values, and tables to find them by
// location and by name.
#pragma once

#include "base/map.h"
#include "gl/gl.h"
#include "gl/inspection.h"

// What a location stands for: one element of a uniform.
typedef struct GlUniformSlot {
    GlslShape shape;
    uint32_t offset;    // Into the uniform words, or for a sampler into the units.
    uint32_t remaining; // Elements from this one to the array's end.
    const GlslUniform *uniform;
} GlUniformSlot;

// Zeroed, it is that of a program that is not linked.
typedef struct GlExecutable {
    GlLocation first_location;
    uint32_t slot_count;
    GlUniformSlot *slots;
    uint32_t *words;
    uint32_t *units; // For each of the program's samplers.
    GlslProgram *glsl;
    DeviceProgram *device;
    GlLinkNotes *notes;                           // The inspector's, or NULL.
    Map uniforms;                                 // The program's GlslUniforms, by name.
    uint32_t *first_slots;                        // By uniform. GLSL_NOWHERE for one that has no location.
    const char **active_names;                    // By uniform, with an array's "[0]".
    uint8_t attribute_bases[GLSL_MAX_ATTRIBUTES]; // A GlslBase for each active location.
    uint8_t block_bindings[GLSL_MAX_BLOCKS];
    Arena arena;
    size_t size; // As the context's memory counts it.
} GlExecutable;

// Takes over `glsl`. False, leaving it zeroed, if there is no memory or room, or the device cannot compile
// it.
bool gl_init_executable(GlContext *gl, GlExecutable *executable, GlslProgram *glsl);
// Leaves it zeroed.
void gl_release_executable(GlContext *gl, GlExecutable *executable);

// NULL if the location is not from this link.
static inline const GlUniformSlot *gl_uniform_slot(const GlExecutable *executable, GlLocation location) {
    uint64_t index = (uint64_t)location - (uint64_t)executable->first_location;
    return index < executable->slot_count ? &executable->slots[index] : NULL;
}

// Takes "name" or "name[index]". GL_NULL_LOCATION if there is no such element.
GlLocation gl_find_uniform(const GlExecutable *executable, Bytes name);
// Takes "name" or "name[0]". GL_INVALID_INDEX if there is no such uniform.
uint32_t gl_find_uniform_index(const GlExecutable *executable, Bytes name);
// Takes a final "[index]" off the name. False if it has none.
bool gl_split_index(Bytes *name, uint32_t *index);

typedef struct GlType {
    GlslShape shape;
    GLenum name;
    const char *glsl_name;
} GlType;

const GlType *gl_type_of(GlslShape shape);
const GlType *gl_sampler_type(const GlslSampler *sampler);

typedef struct GlSetterName {
    char advice[40]; // "set it with uniform3f"
} GlSetterName;

GlSetterName gl_setter_name(GlslShape shape);

// A unit that samplers of two types share, which is an error to draw with.
typedef struct GlUnitClash {
    uint32_t unit;
    const GlType *types[2];
} GlUnitClash;

bool gl_find_unit_clash(const GlExecutable *executable, GlUnitClash *clash);
