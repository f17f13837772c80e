// Each number takes one roll, whose low bits decide its sort and whose high bits its value.
#include "fuzz/arguments.h"

#include "base/map.h"
#include "gl/formats.h"

#include <math.h>

#define AT(list, word) ((list)[((word) >> 8) % COUNT_OF(list)])

// ---- Constants ----

GLenum any_constant(Arguments *a, const ConstantSet *set) {
    static const struct {
        GLenum value;
        const char *name;
    } all[] = {
#include "gl/generated/enum_names.inc"
    };
    uint32_t word = dice_word(a->dice);
    if (word % 64 == 0)
        return AT(all, word).value;
    if (word & 64)
        a->last_choices[set->number] = (uint16_t)((word >> 8) % set->count);
    return set->items[a->last_choices[set->number]];
}

GLenum either(Arguments *a, const ConstantSet *first, const ConstantSet *second) {
    return any_constant(a, any_bool(a) ? first : second);
}

GLenum mostly(Arguments *a, GLenum usual, const ConstantSet *others) {
    return dice_one_in(a->dice, 12) ? any_constant(a, others) : usual;
}

GLenum use_format(Arguments *a, GLenum internal_format) {
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE,  GL_UNSIGNED_BYTE,
                                   GL_FLOAT,         GL_HALF_FLOAT_OES, GL_UNSIGNED_SHORT_5_5_5_1};
    const GlFormat *sized = gl_find_renderbuffer_format(internal_format);
    uint32_t word = dice_word(a->dice);
    a->format = sized ? sized->base : internal_format;
    if (sized)
        a->type = AT(sized->types, word) ? AT(sized->types, word) : sized->types[0];
    else
        a->type = internal_format == GL_DEPTH_COMPONENT ? GL_UNSIGNED_INT : AT(types, word);
    return internal_format;
}

// ---- Numbers ----

static const int32_t edges[] = {
    -1, -5, 7, 14, 15, 16, 31, 32, 255, 2048, 16384, 16385, 1 << 30, INT32_MAX - 1, INT32_MAX, INT32_MIN};
static const int64_t long_edges[] = {
    -1,        1,         3,         1 << 20,        INT32_MAX, UINT32_MAX - 3,
    1LL << 32, 1LL << 53, 1LL << 62, INT64_MAX - 15, INT64_MAX, INT64_MIN};

bool any_bool(Arguments *a) {
    return dice_word(a->dice) & 1;
}

float any_float(Dice *dice) {
    static const float odd[] = {0,   -0.0F, 1,    -1,     0.5F,     1e-40F, 1e-20F,
                                300, -1e5F, 1e9F, -3e38F, INFINITY, NAN};
    uint32_t word = dice_word(dice);
    return word % 5 ? (float)(word >> 8) * 0x3p-24F - 1.5F : AT(odd, word);
}

int32_t any_small(Arguments *a) {
    return dice_int(a->dice, -1, LONGEST_LIST);
}

int32_t any_number(Arguments *a) {
    static const int32_t usual[] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3, 4};
    uint32_t word = dice_word(a->dice);
    return word % 16 ? AT(usual, word) : AT(edges, word);
}

int32_t any_side(Arguments *a) {
    static const int32_t usual[] = {0, 1, 1, 2, 2, 3, 4, 4, 4, 4, 5, 6, 8, 8, 12, 16};
    uint32_t word = dice_word(a->dice);
    return word % 16 ? AT(usual, word) : AT(edges, word);
}

int32_t any_rarely(Arguments *a) {
    return dice_one_in(a->dice, 8) ? any_side(a) : 0;
}

int64_t any_offset(Arguments *a) {
    static const int64_t usual[] = {0, 0, 0, 0, 0, 0, 0, 2, 4, 16, 256};
    uint32_t word = dice_word(a->dice);
    return word % 16 ? AT(usual, word) : AT(long_edges, word);
}

int64_t any_size(Arguments *a) {
    static const int64_t usual[] = {0, 4, 6, 16, 16, 64, 256, 256, 1024, 4096};
    uint32_t word = dice_word(a->dice);
    return word % 16 ? AT(usual, word) : AT(long_edges, word);
}

int32_t compressed_size(Arguments *a, GLenum format, int32_t width, int32_t height, int32_t depth) {
    const FormatCompression *compression = format_compression(format);
    if (!compression || dice_one_in(a->dice, 16))
        return any_side(a);
    return (int32_t)(format_compressed_size(compression, (uint32_t)width, (uint32_t)height) *
                     (uint32_t)depth);
}

// ---- Memory ----

static uint32_t *start_list(int64_t count) {
    static uint32_t words[16 * LONGEST_LIST];
    assert_true(count <= (int64_t)COUNT_OF(words));
    return words + COUNT_OF(words) - MAX(count, 0);
}

const void *any_constants(Arguments *a, const ConstantSet *set, int64_t count) {
    uint32_t *list = start_list(count);
    for (int64_t i = 0; i < count; i++)
        list[i] = any_constant(a, set);
    return list;
}

const void *any_numbers(Arguments *a, int64_t count) {
    uint32_t *list = start_list(count);
    Arguments items = {&(Dice){dice_word(a->dice)}};
    for (int64_t i = 0; i < count; i++)
        list[i] = (uint32_t)any_number(&items);
    return list;
}

const void *any_floats(Arguments *a, int64_t count) {
    uint32_t *list = start_list(count);
    Dice dice = {dice_word(a->dice)};
    for (int64_t i = 0; i < count; i++)
        memcpy(&list[i], &(float){any_float(&dice)}, sizeof *list);
    return list;
}

Bytes input(int64_t size) {
    static uint64_t noise[MEMORY_SIZE / sizeof(uint64_t)];
    Dice dice = {1};
    // Every other word suits a short list of indices.
    for (size_t i = 0; !noise[COUNT_OF(noise) - 1]; i++) {
        noise[i] = (uint64_t)dice_word(&dice) << 32;
        noise[i] |= dice_word(&dice) & 0x00010203;
    }
    return size < 0 || size > MEMORY_SIZE ? (Bytes){0} : (Bytes){(char *)noise + MEMORY_SIZE - size, size};
}

Bytes output(Arguments *a, int64_t size) {
    static _Alignas(uint64_t) char room[MEMORY_SIZE];
    if (size < 0 || size > MEMORY_SIZE)
        return (Bytes){0};
    return a->written = (Bytes){memset(room + MEMORY_SIZE - size, 0, size), size};
}

// ---- Objects and text ----

void remember(Arguments *a, ObjectKind kind, uint32_t name) {
    memmove(&a->objects[kind][1], &a->objects[kind][0], (KEPT_OBJECTS - 1) * sizeof name);
    a->objects[kind][0] = name;
}

uint32_t any_object(Arguments *a, ObjectKind kind) {
    uint32_t word = dice_word(a->dice);
    if (word % 16 == 0)
        return word & 16 ? 0 : word & 32 ? GL_FOREIGN_NAME : AT(a->objects, word)[0];
    return word & 16 ? a->objects[kind][0] : AT(a->objects[kind], word);
}

#define UNIFORMS_1                                                                                           \
    "uniform float f1[2]; uniform vec2 f2; uniform vec3 f3[3]; uniform vec4 f4; uniform ivec2 i2[2];"        \
    "uniform bvec3 i3; uniform ivec4 i4; uniform mat2 m2[2]; uniform mat3 m3; uniform mat4 m4;"              \
    "uniform struct { vec2 x; bool y[2]; } pair[2];"
#define SUM_1                                                                                                \
    "f1[1] + f2.y + f3[i4.x].z + f4.w + float(i2[1].y) + float(i3.z) + m2[1][1].x + m3[2].z + m4[3].w +"     \
    "pair[1].x.y + float(pair[0].y[1])"

const char *const rich_sources[2][2] = {
    {"attribute vec4 position; attribute mat2 tint; varying vec4 v;" UNIFORMS_1
     "void main() { v = position * tint[1].x; gl_Position = position; gl_PointSize = " SUM_1 "; }",
     "#extension GL_EXT_draw_buffers : enable\n"
     "varying lowp vec4 v; uniform sampler2D i1[2]; uniform samplerCube s;"
     "void main() { gl_FragData[0] = v + texture2D(i1[1], v.xy) + textureCube(s, v.xyz); }"},
    {"#version 300 es\n"
     "in vec4 position; in mat2 tint; out vec4 v; flat out uvec2 w[2];" UNIFORMS_1
     "uniform uint ui1; uniform uvec2 ui2[2]; uniform uvec3 ui3; uniform uvec4 ui4; uniform mat2x3 m2x3;"
     "uniform mat2x4 m2x4; uniform mat3x2 m3x2[2]; uniform mat3x4 m3x4; uniform mat4x2 m4x2;"
     "uniform mat4x3 m4x3; layout(row_major) uniform Block { mat2x3 member; float last; };"
     "void main() { v = position * tint[1].x + last; w = uvec2[](ui2[1] + ui1, ui3.xz + ui4.yw);"
     "gl_Position = position + (m2x3 * m3x2[1])[2].x + (m2x4 * m4x2)[3] + (m3x4 * m4x3)[0];"
     "gl_PointSize = " SUM_1 "; }",
     "#version 300 es\n"
     "in lowp vec4 v; uniform sampler2D i1[2]; out lowp vec4 c[2];"
     "void main() { c[0] = v + texture(i1[1], v.xy); c[1] = v; }"},
};

const char *any_source(Arguments *a) {
    static const char *const others[] = {"", "void main() {}", "void main() { \xff }",
                                         "#version 300 es\nin ivec4 position; void main() { position; }"};
    uint32_t word = dice_word(a->dice);
    return word % 4 ? rich_sources[word >> 8 & 1][word >> 9 & 1] : AT(others, word);
}

const char *any_name(Arguments *a) {
    static const char *const names[] = {"position",
                                        "tint",
                                        "v",
                                        "v",
                                        "w",
                                        "w[1]",
                                        "gl_Position",
                                        "c",
                                        "c[1]",
                                        "Block",
                                        "member",
                                        "s",
                                        "f1[1]",
                                        "f3[0]",
                                        "f4",
                                        "i1",
                                        "i1[1]",
                                        "i3",
                                        "ui2",
                                        "m3",
                                        "m3x2[1]",
                                        "pair[1].x",
                                        "pair[0].y[1]",
                                        "",
                                        "f1[",
                                        "f1[2]",
                                        "f3[4294967296]",
                                        "webgl_x",
                                        "postion",
                                        "\xc3\xa9"};
    uint32_t word = dice_word(a->dice);
    return AT(names, word);
}

// ---- Results ----

void note_number(Arguments *a, uint64_t number) {
    a->hash = 31 * a->hash + number;
}

void note_bytes(Arguments *a, Bytes bytes) {
    note_number(a, bytes.size ? hash_bytes(bytes) : 0);
}

void note_text(Arguments *a, const char *text) {
    note_bytes(a, (Bytes){text, text ? strlen(text) : 0});
}

void note_value(Arguments *a, GlValue value) {
    if (value.kind == GL_VALUE_STRING)
        note_bytes(a, value.string);
    else if (value.kind == GL_VALUE_BOOL)
        note_number(a, value.boolean);
    else if (value.kind == GL_VALUE_INT)
        note_number(a, (uint64_t)value.integer);
    else if (value.kind != GL_VALUE_NULL)
        note_bytes(a, value.kind < GL_VALUE_BOOLS
                          ? (Bytes){value.uints, sizeof *value.uints}
                          : (Bytes){gl_value_items(&value), value.count * sizeof *value.uints});
}
