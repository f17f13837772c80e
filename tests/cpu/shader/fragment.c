// Wraps a test's few lines in a shader pair.
#include "cpu/shader/fragment.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct Language {
    const char *vertex_shader, *preamble;
} Language;

static const Language version_100 = {
    "attribute float number; varying float x; void main() { x = number; }",
    "#extension GL_OES_standard_derivatives : enable\n"
    "#extension GL_EXT_shader_texture_lod : enable\n"
    "#extension GL_EXT_frag_depth : enable\n"
    "precision highp float; varying float x;\n#line 1\n",
};

static const Language version_300 = {
    "#version 300 es\nin float number; out float x; void main() { x = number; }",
    "#version 300 es\nprecision highp float; precision highp int; in float x; out vec4 color;\n#line 1\n",
};

void fragment_open_as(Fragment *fragment, int version, const char *format, ...) {
    const Language *language = version == 300 ? &version_300 : &version_100;
    char *source;
    size_t length;
    FILE *text = open_memstream(&source, &length);
    fputs(language->preamble, text);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(text, format, arguments);
    va_end(arguments);
    fclose(text);
    if (!rig_open(&fragment->rig, GLSL_FRAGMENT, language->vertex_shader, source))
        fail_msg("%s%.2000s", fragment->rig.log, source);
    free(source);

    fragment->wave = rig_new_wave();
    for (int lane = 0; lane < IR_WAVE_LANES; lane++)
        fragment->wave->in.words[0].floats[lane] = (float)lane;
}

void fragment_run(Fragment *fragment) {
    rig_run(&fragment->rig, isa_best(), fragment->wave);
    assert_int_equal(fragment->wave->head.exhausted_loop, 0);
}

void fragment_close(Fragment *fragment) {
    rig_free_wave(fragment->wave);
    rig_close(&fragment->rig);
}

void assert_lanes_hold(const IrLanes vector[4], int lane, float x, float y, float z, float w) {
    float expected[4] = {x, y, z, w};
    for (int i = 0; i < 4; i++)
        if (vector[i].floats[lane] != expected[i])
            fail_msg("lane %d, component %d: %.9g is not %.9g", lane, i, vector[i].floats[lane], expected[i]);
}
