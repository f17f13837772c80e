// What the front end's tests share: tables of sources with the verdicts that they should get.
#pragma once

#include "glsl/print.h"

#include <cmocka.h>

typedef struct Case {
    const char *source;
    const char *error; // A part of the log; ACCEPTED if the source should compile.
} Case;

#define ACCEPTED NULL
#define MAIN " void main() {}"

// How a case's source becomes a shader. Nothing that is added to it has a newline, but a #version line.
typedef struct Setting {
    GlslStage stage;
    GlslOptions options;
    const char *before, *after;
} Setting;

extern const Setting vertex_shader;
extern const Setting fragment_shader;
extern const Setting fragment_globals; // After a default precision, and before an empty main.
// The body of main, with uniforms of most types in scope: b, i, f, v2, v3, v4, iv2, bv2, m2, m3, a[4],
// t (sampler2D), ts[2], cube, and s, of struct S { float x; vec2 y; }.
extern const Setting vertex_body;
extern const Setting fragment_body;

// The same for GLSL ES 3.00 in WebGL 2. They start with the #version line, so a source starts on line 2.
extern const Setting vertex_300;   // Only that line.
extern const Setting fragment_300; // And a default precision.
extern const Setting vertex_globals_300;
extern const Setting fragment_globals_300;
// These also have u (uint), uv2, m23 (mat2x3), m32, volume (sampler3D), layers (isampler2DArray) and shadow.
extern const Setting vertex_body_300;
extern const Setting fragment_body_300;

Setting in_webgl2(Setting setting);
Setting with_extensions(Setting setting, uint32_t extensions);
Setting without_webgl(Setting setting);

void check_cases(Setting setting, const Case *cases, size_t count);
#define CHECK_CASES(setting, ...)                                                                            \
    check_cases(setting, (const Case[]){__VA_ARGS__}, COUNT_OF(((const Case[]){__VA_ARGS__})))

// What these give lasts until the test's teardown, `release_all`. The log is kept in `last_log`.
GlslShader *try_compile(Setting setting, const char *source);
GlslShader *compile(Setting setting, const char *source); // Fails the test on an error.
GlslProgram *try_link(GlslShader *vertex, GlslShader *fragment, const GlslBinding *bindings, size_t count);
GlslProgram *try_link_with(GlslShader *vertex, GlslShader *fragment, GlslLinkOptions options);
const char *print_shader(const GlslShader *shader);
const char *print_program(const GlslProgram *program);
Text new_text(void);
// `before`, then `count` of `open`, `middle`, `count` of `close`, and `after`. In `open`, each @ becomes the
// repetition's number from 1, and each ` the number before it.
const char *repeat(const char *before, const char *open, size_t count, const char *middle, const char *close,
                   const char *after);
const char *last_log(void);
int release_all(void **state);

void assert_contains(const char *text, const char *part);
const GlslVariable *find_variable(const GlslShader *shader, const char *name);

#define TEST(function) cmocka_unit_test_teardown(function, release_all)
