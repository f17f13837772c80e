// What a shader exchanges with its caller: attributes, varyings, uniforms, lookups and results.
#include "cpu/shader/fragment.h"

#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

// The fourth channel of the rig's lookups.
#define LOOKUP(sampler, method) (10.0F * (sampler) + (method))

static RigWave *run_pair(Rig *rig, GlslStage stage, const char *vertex, const char *fragment) {
    if (!rig_open(rig, stage, vertex, fragment))
        fail_msg("%s", rig->log);
    RigWave *wave = rig_new_wave();
    for (int i = 0; i < RIG_INPUTS; i++)
        wave->in.words[i].floats[0] = (float)i;
    rig_run(rig, isa_best(), wave);
    return wave;
}

static void a_matrix_attribute_takes_a_location_for_each_column(void **state) {
    (void)state;
    Rig rig;
    RigWave *wave =
        run_pair(&rig, GLSL_VERTEX, "attribute mat3 m; void main() { gl_Position = vec4(m[2], m[1].y); }",
                 "void main() {}");
    assert_lanes_hold(wave->out.position, 0, 8, 9, 10, 5);
    assert_int_equal(rig.ports.point_size, 0);
    rig_free_wave(wave);
    rig_close(&rig);
}

static void varyings_meet_in_the_same_words(void **state) {
    (void)state;
    const char *vertex = "varying float unread, list[10]; varying vec2 unset; attribute vec2 a;"
                         "void main() { unread = 7.; list[int(a.y)] = 5.; list[9] = list[1] + 1.;"
                         "  gl_PointSize = 3.; }";
    const char *fragment = "precision highp float; varying vec2 unset; varying float list[10];"
                           "void main() { gl_FragColor = vec4(list[1], list[int(list[1]) + 4], unset); }";
    Rig first;
    Rig second;
    RigWave *wave = run_pair(&first, GLSL_VERTEX, vertex, fragment);
    assert_true(wave->out.point_size.floats[0] == 3);
    assert_true(rig_open(&second, GLSL_FRAGMENT, vertex, fragment));
    memcpy(wave->in.words, wave->out.varyings, sizeof wave->in.words);
    rig_run(&second, isa_best(), wave);
    assert_lanes_hold(wave->out.colors[0], 0, 5, 6, 0, 0);
    rig_free_wave(wave);
    rig_close(&first);
    rig_close(&second);
}

static void built_in_inputs_come_from_their_ports(void **state) {
    (void)state;
    Fragment f;
    fragment_open(
        &f, "void main() {"
            "  gl_FragColor = vec4(gl_FragCoord.w, gl_FrontFacing, gl_PointCoord.y, gl_DepthRange.far); }");
    f.wave->in.frag_coord[3].floats[2] = 7;
    f.wave->in.front_facing.words[2] = 1;
    f.wave->in.point_coord[1].floats[2] = 0.5F;
    f.rig.constants[1] = float_to_bits(0.75F);
    fragment_run(&f);
    assert_color(&f, 2, 7, 1, 0.5F, 0.75F);
    assert_color(&f, 3, 0, 0, 0, 0.75F);
    assert_true(!f.rig.ports.depth && !f.rig.ports.discarded && !f.rig.ports.colors[1][0]);
    fragment_close(&f);
}

static void depth_stays_the_fragments_own_where_it_is_not_written(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "void main() { if (x == 0.) gl_FragDepthEXT = .25; }");
    f.wave->in.frag_coord[2].floats[1] = 0.5F;
    fragment_run(&f);
    assert_true(f.wave->out.depth.floats[0] == 0.25F && f.wave->out.depth.floats[1] == 0.5F);
    fragment_close(&f);
}

static void colors_reach_their_draw_buffers(void **state) {
    (void)state;
    Rig rig;
    RigWave *wave = run_pair(&rig, GLSL_FRAGMENT, "void main() {}",
                             "#extension GL_EXT_draw_buffers : require\n"
                             "void main() { gl_FragData[0] = vec4(1); gl_FragData[5] = vec4(1, 2, 3, 4); }");
    assert_lanes_hold(wave->out.colors[0], 0, 1, 1, 1, 1);
    assert_lanes_hold(wave->out.colors[5], 0, 1, 2, 3, 4);
    rig_free_wave(wave);
    rig_close(&rig);

    wave = run_pair(
        &rig, GLSL_FRAGMENT, "void main() {}",
        "#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragColor = vec4(1, 2, 3, 4); }");
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        assert_lanes_hold(wave->out.colors[i], 0, 1, 2, 3, 4);
    rig_free_wave(wave);
    rig_close(&rig);
}

static void each_lane_indexes_uniforms_for_itself(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "struct Light { bool on; vec2 at[2]; }; uniform Light lights[3]; uniform int shift;"
                      "vec2 pick(Light all[3], int i) { return all[i].at[1]; }"
                      "void main() { int i = int(x) - shift;"
                      "  gl_FragColor = vec4(lights[i].on, lights[i].at[i], pick(lights, i).y); }");
    *(int32_t *)rig_uniform(&f.rig, "shift") = 1;
    *(uint32_t *)rig_uniform(&f.rig, "lights[1].on") = 1;
    memcpy(rig_uniform(&f.rig, "lights[0].at"), (float[]){1, 2, 3, 4}, 4 * sizeof(float));
    memcpy(rig_uniform(&f.rig, "lights[2].at"), (float[]){5, 6, 7, 8}, 4 * sizeof(float));
    fragment_run(&f);
    assert_color(&f, 0, 0, 1, 2, 4);
    assert_color(&f, 2, 1, 0, 0, 0);
    assert_color(&f, 63, 0, 7, 8, 8);
    fragment_close(&f);
}

static void lookups_name_their_method_and_are_projected(void **state) {
    (void)state;
    static const struct {
        const char *call;
        float expected[4];
    } cases[] = {
        {"texture2D(plain, v.xy)", {2, 4, 0, SAMPLE_IMPLICIT}},
        {"texture2D(plain, v.xy, 3.)", {2, 4, 3, SAMPLE_BIAS}},
        {"texture2DProj(plain, v.zwx)", {3, 4, 0, SAMPLE_IMPLICIT}},
        {"texture2DProj(plain, v, 1.)", {0.25F, 0.5F, 1, SAMPLE_BIAS}},
        {"texture2DLodEXT(plain, v.xy, 5.)", {2, 4, 5, SAMPLE_LOD}},
        {"texture2DProjLodEXT(plain, v, 5.)", {0.25F, 0.5F, 5, SAMPLE_LOD}},
        {"texture2DGradEXT(plain, v.xy, vec2(1, 0), vec2(0, 1))", {2, 4, 17, SAMPLE_GRADIENT}},
        {"texture2DProjGradEXT(plain, v, vec2(0, 1), vec2(1, 0))", {0.25F, 0.5F, 10, SAMPLE_GRADIENT}},
        {"textureCube(cube, v.xyz)", {2, 4, 6, SAMPLE_IMPLICIT}},
        {"textureCubeLodEXT(cube, v.xyz, 1.)", {2, 4, 7, SAMPLE_LOD}},
        {"textureCubeGradEXT(cube, v.xyz, vec3(0, 0, 1), vec3(0, 0, 1))", {2, 4, 42, SAMPLE_GRADIENT}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fragment f;
        fragment_open(&f,
                      "uniform sampler2D plain; uniform samplerCube cube;"
                      "void main() { vec4 v = vec4(1, 2, 3, 4) * x; gl_FragColor = %s; }",
                      cases[i].call);
        fragment_run(&f);
        const float *expected = cases[i].expected;
        assert_color(&f, 2, expected[0], expected[1], expected[2], expected[3]);
        fragment_close(&f);
    }
}

static void a_vertex_shader_reads_level_zero(void **state) {
    (void)state;
    Rig rig;
    RigWave *wave = run_pair(&rig, GLSL_VERTEX,
                             "uniform sampler2D map; attribute vec4 a;"
                             "void main() { gl_Position = texture2D(map, a.zw); }",
                             "void main() {}");
    assert_lanes_hold(wave->out.position, 0, 2, 3, 0, LOOKUP(0, SAMPLE_LOD));
    rig_free_wave(wave);
    rig_close(&rig);
}

static void samplers_pass_through_arrays_structures_and_parameters(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "struct Layer { float weight; sampler2D maps[2]; }; uniform Layer layers[3];"
                      "float which(sampler2D map) { return texture2D(map, vec2(x)).w; }"
                      "float second(Layer layer) { return which(layer.maps[1]) + layer.weight; }"
                      "void main() {"
                      "  gl_FragColor.x = which((x, layers[1].maps[0]));"
                      "  for (int i = 0; i < 3; i++) gl_FragColor.y += second(layers[i]);"
                      "  for (int i = 0; i < 500; i++) {"
                      "    if (float(i) > x) break;"
                      "    gl_FragColor.z = second(layers[i]);"
                      "    gl_FragColor.w += which(layers[i].maps[i]); } }");
    *(float *)rig_uniform(&f.rig, "layers[2].weight") = 0.5F;
    fragment_run(&f);
    assert_color(&f, 0, LOOKUP(2, 0), LOOKUP(1 + 3 + 5, 0.5F), LOOKUP(1, 0), LOOKUP(0, 0));
    assert_color(&f, 3, LOOKUP(2, 0), LOOKUP(1 + 3 + 5, 0.5F), LOOKUP(5, 0.5F), LOOKUP(3 + 5 + 5, 0));
    fragment_close(&f);
}

static void derivatives_are_differences_within_a_quad(void **state) {
    (void)state;
    Fragment f;
    fragment_open(
        &f, "void main() { float y = -x * x; gl_FragColor = vec4(dFdx(y), dFdy(y), fwidth(y), dFdx(3.)); }");
    fragment_run(&f);
    assert_color(&f, 4, -9, -20, 29, 0);
    assert_color(&f, 5, -9, -24, 33, 0);
    assert_color(&f, 6, -13, -20, 33, 0);
    fragment_close(&f);
}

#define VERSION_300 "#version 300 es\nprecision highp float; precision highp int;"

static void structures_arrays_and_integers_pass_between_the_stages(void **state) {
    (void)state;
    const char *vertex =
        VERSION_300 "struct Pair { vec2 at; int id; }; in mat3x2 m;"
                    "flat out Pair pair; flat out uvec2 ids[2]; centroid out mat2x3 turned;"
                    "void main() { pair = Pair(m[2], gl_VertexID); ids[1].y = uint(gl_InstanceID);"
                    "  turned = transpose(m); }";
    const char *fragment =
        VERSION_300 "struct Pair { vec2 at; int id; }; out vec4 color;"
                    "flat in Pair pair; flat in uvec2 ids[2]; centroid in mat2x3 turned;"
                    "void main() { color = vec4(pair.at.y, pair.id, ids[1].y, turned[0].y); }";
    Rig first;
    Rig second;
    RigWave *wave = run_pair(&first, GLSL_VERTEX, vertex, fragment);
    wave->in.vertex_id.words[0] = 70;
    wave->in.instance_id.words[0] = 3;
    rig_run(&first, isa_best(), wave);
    assert_true(rig_open(&second, GLSL_FRAGMENT, vertex, fragment));
    memcpy(wave->in.words, wave->out.varyings, sizeof wave->in.words);
    rig_run(&second, isa_best(), wave);
    assert_lanes_hold(wave->out.colors[0], 0, 9, 70, 3, 4);
    rig_free_wave(wave);
    rig_close(&first);
    rig_close(&second);
}

static void outputs_go_to_their_locations_in_their_own_types(void **state) {
    (void)state;
    Rig rig;
    RigWave *wave =
        run_pair(&rig, GLSL_FRAGMENT, VERSION_300 "void main() {}",
                 VERSION_300 "layout(location = 5) out vec2 pairs[2]; layout(location = 1) out ivec3 ints;"
                             "void main() { pairs[0] = vec2(1, 2); pairs[1] = vec2(3, 4); ints = ivec3(-1, "
                             "2, 3); gl_FragDepth = .5; }");
    assert_lanes_hold(wave->out.colors[5], 0, 1, 2, 0, 1);
    assert_lanes_hold(wave->out.colors[6], 0, 3, 4, 0, 1);
    for (int i = 0; i < 4; i++)
        assert_int_equal((int32_t)wave->out.colors[1][i].words[0], ((int32_t[]){-1, 2, 3, 1})[i]);
    assert_true(wave->out.depth.floats[0] == 0.5F && !rig.ports.colors[0][0]);
    rig_free_wave(wave);
    rig_close(&rig);
}

// Each word of the first block is its own number, and each of the second's is 100 more. In lane 2, i is 1.
static void blocks_are_read_by_the_rules_of_std140(void **state) {
    (void)state;
    static const struct {
        const char *value;
        float expected[4];
    } cases[] = {
        {"b[0].f, b[0].v", {0, 4, 5, 6}},
        {"b[0].list[i], b[1].list[2], b[0].list[i * 99], b[0].list[-i]", {12, 116, 16, 8}},
        {"b[0].columns[i], b[0].columns[0][i]", {24, 25, 26, 21}},
        {"b[0].rows[i], b[0].rows[0][i]", {29, 33, 37, 32}},
        {"b[0].rows[1].zx, b[0].rows[i].zx[i], mat2(b[0].rows)[0].y", {37, 29, 29, 32}},
        {"b[0].parts[i].m[i], b[0].parts[i].w, weigh(b[1].parts[i])", {53, 57, 60, 160 + 156}},
        {"second(b[1].list, i), b[0].on, b[0].list == b[1].list", {112, 1, 1, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fragment f;
        fragment_open_300(
            &f,
            "struct Part { mat2 m; float w; };"
            "layout(std140) uniform Block { float f; vec3 v; float list[3]; mat2x3 columns;"
            "  layout(row_major) mat2x3 rows; layout(row_major) Part parts[2]; bvec2 on; } b[2];"
            "float weigh(Part p) { return p.w + p.m[0].y; } float second(float all[3], int i) { return "
            "all[i]; }"
            "void main() { int i = int(x) - 1; color = vec4(%s); }",
            cases[i].value);
        for (size_t k = 0; k < 2; k++)
            for (size_t word = 0; word < f.rig.program->blocks[k].size / 4; word++)
                memcpy(&f.rig.blocks[k][4 * word], &(float){(float)(100 * k + word)}, 4);
        memcpy(&f.rig.blocks[0][256], &(int32_t){-1}, 4);
        fragment_run(&f);
        const float *expected = cases[i].expected;
        assert_color(&f, 2, expected[0], expected[1], expected[2], expected[3]);
        fragment_close(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_attribute_takes_a_location_for_each_column),
        cmocka_unit_test(varyings_meet_in_the_same_words),
        cmocka_unit_test(built_in_inputs_come_from_their_ports),
        cmocka_unit_test(depth_stays_the_fragments_own_where_it_is_not_written),
        cmocka_unit_test(colors_reach_their_draw_buffers),
        cmocka_unit_test(each_lane_indexes_uniforms_for_itself),
        cmocka_unit_test(lookups_name_their_method_and_are_projected),
        cmocka_unit_test(a_vertex_shader_reads_level_zero),
        cmocka_unit_test(samplers_pass_through_arrays_structures_and_parameters),
        cmocka_unit_test(structures_arrays_and_integers_pass_between_the_stages),
        cmocka_unit_test(outputs_go_to_their_locations_in_their_own_types),
        cmocka_unit_test(blocks_are_read_by_the_rules_of_std140),
        cmocka_unit_test(derivatives_are_differences_within_a_quad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
