// Random arguments for the calls that tools/fuzz/generate.js writes. Most are valid, and many repeat the last
// of their kind, so that one call can build on another. Memory ends where the sanitizer watches.
#pragma once

#include "base/check.h"
#include "gl/gl.h"

#define UNUSED __attribute__((unused))

typedef enum ObjectKind {
    OBJECT_BUFFER,
    OBJECT_TEXTURE,
    OBJECT_RENDERBUFFER,
    OBJECT_FRAMEBUFFER,
    OBJECT_VERTEXARRAY,
    OBJECT_SHADER,
    OBJECT_PROGRAM,
    OBJECT_SAMPLER,
    OBJECT_QUERY,
    OBJECT_TRANSFORMFEEDBACK,
    OBJECT_SYNC,
    OBJECT_KINDS,
} ObjectKind;

enum {
    KEPT_OBJECTS = 3,
    MOST_SETS = 96,
    LONGEST_LIST = 9, // The most that any_small gives.
    MEMORY_SIZE = 1 << 20,
};

typedef struct Arguments {
    Dice *dice;
    GlContext *gl;                                // NULL in OpenGL ES.
    uint32_t objects[OBJECT_KINDS][KEPT_OBJECTS]; // The newest is first.
    uint16_t last_choices[MOST_SETS];
    GLenum format, type; // They suit the last internal format.
    GLenum lent_target;  // Where a buffer is bound for one call.
    Bytes written;       // What `output` last gave.
    uint64_t hash;       // Of the results.
} Arguments;

typedef struct ConstantSet {
    const uint32_t *items;
    uint32_t count, number;
} ConstantSet;

#define CONSTANT_SET(name, number, ...)                                                                      \
    _Static_assert((number) < MOST_SETS, "room for its last choice");                                        \
    static const uint32_t name##_items[] = {__VA_ARGS__};                                                    \
    static const ConstantSet name = {name##_items, COUNT_OF(name##_items), number}

// Now and then it is one from outside the set.
GLenum any_constant(Arguments *a, const ConstantSet *set);
GLenum either(Arguments *a, const ConstantSet *first, const ConstantSet *second);
GLenum mostly(Arguments *a, GLenum usual, const ConstantSet *others);
// Chooses `format` and `type` for it, and gives it back.
GLenum use_format(Arguments *a, GLenum internal_format);

bool any_bool(Arguments *a);
float any_float(Dice *dice);
// From -1 to LONGEST_LIST. The others are sometimes at the ends of their ranges.
int32_t any_small(Arguments *a);
int32_t any_number(Arguments *a);
int32_t any_side(Arguments *a);
int32_t any_rarely(Arguments *a); // Mostly 0.
int64_t any_offset(Arguments *a);
int64_t any_size(Arguments *a);
// Mostly the right one.
int32_t compressed_size(Arguments *a, GLenum format, int32_t width, int32_t height, int32_t depth);

// Each list takes the place of the one before. A negative count is 0.
const void *any_constants(Arguments *a, const ConstantSet *set, int64_t count);
const void *any_numbers(Arguments *a, int64_t count);
const void *any_floats(Arguments *a, int64_t count);
// Noise, and zeros to write over. NULL for a size that is negative or above MEMORY_SIZE.
Bytes input(int64_t size);
Bytes output(Arguments *a, int64_t size);

void remember(Arguments *a, ObjectKind kind, uint32_t name);
uint32_t any_object(Arguments *a, ObjectKind kind);

// By GLSL ES 3.00 or not, and by stage. Their uniforms are named for their types: f3, ui1, m2x4.
extern const char *const rich_sources[2][2];
const char *any_source(Arguments *a);
// Of something in those shaders, mostly.
const char *any_name(Arguments *a);

void note_number(Arguments *a, uint64_t number);
void note_bytes(Arguments *a, Bytes bytes);
void note_text(Arguments *a, const char *text);
void note_value(Arguments *a, GlValue value);
