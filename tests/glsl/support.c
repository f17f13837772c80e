// Compiles the tests' sources, and keeps what comes of them until each test ends.
#include "glsl/support.h"

#include "base/array.h"

#define PRECISION "precision mediump float; "
#define UNIFORMS                                                                                             \
    PRECISION                                                                                                \
    "struct S { float x; vec2 y; }; uniform S s; uniform bool b; uniform int i; uniform float f, a[4];"      \
    "uniform vec2 v2; uniform vec3 v3; uniform vec4 v4; uniform ivec2 iv2; uniform bvec2 bv2;"               \
    "uniform mat2 m2; uniform mat3 m3; uniform sampler2D t, ts[2]; uniform samplerCube cube;"

const Setting vertex_shader = {GLSL_VERTEX, {.webgl = true}, "", ""};
const Setting fragment_shader = {GLSL_FRAGMENT, {.webgl = true}, "", ""};
const Setting fragment_globals = {GLSL_FRAGMENT, {.webgl = true}, PRECISION, MAIN};
const Setting vertex_body = {GLSL_VERTEX, {.webgl = true}, UNIFORMS "void main() { ", " }"};
const Setting fragment_body = {GLSL_FRAGMENT, {.webgl = true}, UNIFORMS "void main() { ", " }"};

#define VERSION_300 "#version 300 es\n"
#define WEBGL_2                                                                                              \
    { .es3 = true, .webgl = true }
#define BODY_300                                                                                             \
    VERSION_300 UNIFORMS                                                                                     \
        "uniform uint u; uniform uvec2 uv2; uniform mat2x3 m23; uniform mat3x2 m32; uniform lowp sampler3D " \
        "volume;"                                                                                            \
        "uniform lowp isampler2DArray layers; uniform lowp sampler2DShadow shadow; void main() { "

const Setting vertex_300 = {GLSL_VERTEX, WEBGL_2, VERSION_300, ""};
const Setting fragment_300 = {GLSL_FRAGMENT, WEBGL_2, VERSION_300 PRECISION, ""};
const Setting vertex_globals_300 = {GLSL_VERTEX, WEBGL_2, VERSION_300, MAIN};
const Setting fragment_globals_300 = {GLSL_FRAGMENT, WEBGL_2, VERSION_300 PRECISION, MAIN};
const Setting vertex_body_300 = {GLSL_VERTEX, WEBGL_2, BODY_300, " }"};
const Setting fragment_body_300 = {GLSL_FRAGMENT, WEBGL_2, BODY_300, " }"};

static jmp_buf never_taken; // Lets texts and arrays grow outside arena_try; the tests have memory enough.
static struct Kept {
    Arena arena;
    ARRAY(GlslShader *) shaders;
    ARRAY(GlslProgram *) programs;
    const char *log;
} kept = {.arena.escape = &never_taken};

Setting with_extensions(Setting setting, uint32_t extensions) {
    setting.options.extensions = extensions;
    return setting;
}

Setting in_webgl2(Setting setting) {
    setting.options.es3 = true;
    return setting;
}

Setting without_webgl(Setting setting) {
    setting.options.webgl = false;
    return setting;
}

Text new_text(void) {
    return (Text){.arena = &kept.arena};
}

static void keep_log(Arena *scratch, const char *log) {
    kept.log = arena_string(&kept.arena, log, strlen(log));
    arena_free(scratch); // So that a sanitizer catches a result that points into it.
}

GlslShader *try_compile(Setting setting, const char *source) {
    Text text = new_text();
    text_print(&text, "%s%s%s", setting.before, source, setting.after);
    Arena scratch = {0};
    const char *log;
    GlslShader *shader =
        glsl_compile(&scratch, setting.stage, (Bytes){text.characters, text.length}, &setting.options, &log);
    keep_log(&scratch, log);
    ARRAY_PUSH(&kept.arena, &kept.shaders, shader);
    return shader;
}

GlslShader *compile(Setting setting, const char *source) {
    GlslShader *shader = try_compile(setting, source);
    if (!shader)
        fail_msg("%.300s\nwas refused: %s", source, kept.log);
    return shader;
}

GlslProgram *try_link(GlslShader *vertex, GlslShader *fragment, const GlslBinding *bindings, size_t count) {
    return try_link_with(vertex, fragment, (GlslLinkOptions){.bindings = bindings, .binding_count = count});
}

GlslProgram *try_link_with(GlslShader *vertex, GlslShader *fragment, GlslLinkOptions options) {
    Arena scratch = {0};
    const char *log;
    GlslProgram *program = glsl_link(&scratch, vertex, fragment, &options, &log);
    keep_log(&scratch, log);
    ARRAY_PUSH(&kept.arena, &kept.programs, program);
    return program;
}

void check_cases(Setting setting, const Case *cases, size_t count) {
    unsigned failures = 0;
    for (const Case *item = cases; item < cases + count; item++) {
        bool compiled = try_compile(setting, item->source);
        if (item->error ? !compiled && strstr(kept.log, item->error) : compiled)
            continue;
        print_error("%.300s\n  wanted: %s\n  got: %s\n", item->source, item->error ? item->error : "success",
                    compiled ? "success" : kept.log);
        failures++;
    }
    assert_int_equal(failures, 0);
}

const char *print_shader(const GlslShader *shader) {
    Text text = new_text();
    glsl_print_shader(&text, shader);
    return text_string(&text);
}

const char *print_program(const GlslProgram *program) {
    if (!program)
        fail_msg("the link failed: %s", kept.log);
    Text text = new_text();
    glsl_print_program(&text, program);
    return text_string(&text);
}

const char *repeat(const char *before, const char *open, size_t count, const char *middle, const char *close,
                   const char *after) {
    Text text = new_text();
    text_print(&text, "%s", before);
    for (size_t i = 1; i <= count; i++) {
        for (const char *at = open; *at; at++) {
            if (*at == '@' || *at == '`')
                text_print(&text, "%zu", i - (*at == '`'));
            else
                text_append(&text, at, 1);
        }
    }
    text_print(&text, "%s", middle);
    for (size_t i = 0; i < count; i++)
        text_append(&text, close, strlen(close));
    text_print(&text, "%s", after);
    return text_string(&text);
}

const char *last_log(void) {
    return kept.log;
}

int release_all(void **state) {
    (void)state;
    for (size_t i = 0; i < kept.shaders.count; i++)
        glsl_shader_release(kept.shaders.items[i]);
    for (size_t i = 0; i < kept.programs.count; i++)
        glsl_program_release(kept.programs.items[i]);
    arena_free(&kept.arena);
    kept = (struct Kept){.arena.escape = &never_taken};
    return 0;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%.2000s", part, text);
}

const GlslVariable *find_variable(const GlslShader *shader, const char *name) {
    for (uint32_t id = 0; id < shader->variable_count; id++)
        if (strcmp(shader->variables[id]->name, name) == 0)
            return shader->variables[id];
    fail_msg("the shader has no variable %s", name);
    return NULL;
}
