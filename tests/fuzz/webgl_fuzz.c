// WebGL calls on the CPU device. Those of entry_points.h and tests/gl try the validation; those here set up
// draws that reach pixels. Each input runs on the interpreter, whose accesses the sanitizer sees, and then as
// machine code, perhaps with frames skipped. The two must give the same pixels and results.
#include "cpu/cpu.h"
#include "fuzz/arguments.h"
#include "fuzz/entry_points.h"
#include "fuzz/fuzz.h"
#include "fuzz/small_device.h"
#include "gl/random_calls.h"
#include "skip/skip.h"

#include <stdio.h>

enum {
    LONGEST_SIDE = 80, // More than a tile.
    VERTICES = 8,
};

static int32_t any_extent(Run *run) {
    return (int32_t)(below(run, 2) ? 1U << below(run, 7) : 1 + below(run, LONGEST_SIDE));
}

static int32_t any_place(Run *run) {
    return below(run, 8) ? dice_int(&run->dice, -8, 40) : (int32_t)ANY(INT32_MIN, -20000, 20000, INT32_MAX);
}

// C leaves the order of arguments open, and an input must mean the same to every compiler.
typedef struct Choices {
    float x, y;
    int32_t left, bottom, width, height;
    uint32_t bits;
} Choices;

static Choices choose(Run *run) {
    Choices c;
    c.x = any_float(&run->dice);
    c.y = any_float(&run->dice);
    c.left = any_place(run);
    c.bottom = any_place(run);
    c.width = any_extent(run);
    c.height = any_extent(run);
    c.bits = dice_word(&run->dice);
    return c;
}

// A choice by the byte at `shift` of the bits.
#define PICK(c, shift, ...)                                                                                  \
    ((const uint32_t[]){                                                                                     \
        __VA_ARGS__})[((c).bits >> (shift)&0xff) % COUNT_OF(((const uint32_t[]){__VA_ARGS__}))]
#define FACTORS                                                                                              \
    GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR,                       \
        GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR, GL_SRC_ALPHA_SATURATE
#define OPERATIONS GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP

// With depth and stencil, as the canvas may have, so that the two can be copied to each other.
static void add_framebuffer(Run *run, Choices c) {
    GlContext *gl = run->gl;
    gl_bind_framebuffer(gl, GL_FRAMEBUFFER, run->names[FRAMEBUFFER][0] = gl_create_framebuffer(gl));
    attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0, run->is_es3 ? GL_RGBA8 : GL_RGBA4, c.width);
    attach_renderbuffer(gl, GL_DEPTH_STENCIL_ATTACHMENT, run->is_es3 ? GL_DEPTH24_STENCIL8 : GL_DEPTH_STENCIL,
                        c.width);
}

static void change_state(Run *run, Choices c) {
    GlContext *gl = run->gl;
    switch (below(run, 13)) {
    case 0:
        gl_blend_func(gl, PICK(c, 0, FACTORS), PICK(c, 8, FACTORS));
        gl_blend_equation(
            gl, PICK(c, 16, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX));
        gl_blend_color(gl, c.x, c.y, c.y, c.x);
        gl_enable(gl, GL_BLEND);
        break;
    case 1:
        gl_stencil_func(gl, GL_NEVER + c.bits % 8, c.left, (uint32_t)c.bottom);
        gl_stencil_op(gl, PICK(c, 8, OPERATIONS), PICK(c, 16, OPERATIONS), PICK(c, 24, OPERATIONS));
        gl_enable(gl, GL_STENCIL_TEST);
        break;
    case 2:
        gl_depth_func(gl, GL_NEVER + c.bits % 8);
        gl_depth_mask(gl, c.bits & 24);
        gl_polygon_offset_clamp(gl, c.x, c.y, (float)c.left);
        gl_enable(gl, GL_DEPTH_TEST);
        break;
    case 3:
        (c.bits & 1 ? gl_viewport : gl_scissor)(gl, c.left, c.bottom, c.bits & 14 ? c.width : c.left,
                                                c.height);
        break;
    case 4:
        gl_color_mask(gl, c.bits & 1, c.bits & 2, c.bits & 4, c.bits & 8);
        gl_sample_coverage(gl, c.x, c.bits & 16);
        break;
    case 5:
        gl_clip_control(gl, PICK(c, 0, GL_LOWER_LEFT_EXT, GL_UPPER_LEFT_EXT),
                        PICK(c, 8, GL_NEGATIVE_ONE_TO_ONE_EXT, GL_ZERO_TO_ONE_EXT));
        gl_polygon_mode(gl, GL_FRONT_AND_BACK, PICK(c, 16, GL_FILL_WEBGL, GL_LINE_WEBGL));
        gl_line_width(gl, c.x * 8);
        break;
    case 6:
        gl_clear_color(gl, c.x, c.y, 0.5F, c.x);
        gl_clear_depth(gl, c.y);
        gl_clear(gl, c.bits & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT));
        break;
    case 7:
        gl_resize(gl, (uint32_t)c.width, (uint32_t)c.height);
        gl_bind_framebuffer(gl, GL_FRAMEBUFFER, 0);
        break;
    case 8:
        if (run->is_es3) {
            gl_bind_framebuffer(gl, c.bits & 1 ? GL_READ_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER, 0);
            gl_blit_framebuffer(gl, c.left, 0, c.width, c.height, 0, c.bottom, c.bits & 2 ? c.width : c.left,
                                c.height,
                                PICK(c, 16, GL_COLOR_BUFFER_BIT, GL_COLOR_BUFFER_BIT, GL_STENCIL_BUFFER_BIT,
                                     GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT),
                                PICK(c, 8, GL_NEAREST, GL_NEAREST, GL_LINEAR));
        }
        break;
    case 9:
        add_framebuffer(run, c);
        break;
    default:
        (c.bits & 1 ? gl_enable
                    : gl_disable)(gl, PICK(c, 8, GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST,
                                           GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                           GL_SAMPLE_COVERAGE, GL_DEPTH_CLAMP_EXT));
    }
}

static void define_level(Run *run, GLenum target, const GLenum format[3], Choices c) {
    Bytes noise = input(MEMORY_SIZE);
    GlView data = {(void *)noise.data, noise.size, GL_VIEW_UNTYPED};
    int32_t internal = (int32_t)format[run->is_es3 ? 0 : 1];
    if (target == GL_TEXTURE_2D)
        gl_tex_image_2d(run->gl, target, 0, internal, c.width, c.height, 0, format[1], format[2], data);
    else if (target != GL_TEXTURE_CUBE_MAP)
        gl_tex_image_3d(run->gl, target, 0, internal, c.width, 1 + c.height / 8, 3, 0, format[1], format[2],
                        data);
    for (GLenum face = 0; target == GL_TEXTURE_CUBE_MAP && face < 6; face++)
        gl_tex_image_2d(run->gl, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, internal, c.width, c.width, 0,
                        format[1], format[2], data);
}

// One to sample, or to draw to.
static void add_texture(Run *run, Choices c) {
    static const GLenum formats[][3] = {
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
        {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
        {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        {GL_RG8_SNORM, GL_RG, GL_BYTE},
        {GL_R32F, GL_RED, GL_FLOAT},
        {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
        {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
        {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
        {GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    };
    GlContext *gl = run->gl;
    GLenum target = ANY(GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D,
                        GL_TEXTURE_2D_ARRAY);
    if (!run->is_es3 && target != GL_TEXTURE_CUBE_MAP)
        target = GL_TEXTURE_2D;
    GlName texture = run->names[TEXTURE][below(run, OF_EACH)] = make_texture(gl, target);
    const GLenum *format = formats[below(run, run->is_es3 ? COUNT_OF(formats) : 5)];
    define_level(run, target, format, c);
    gl_generate_mipmap(gl, target);
    gl_tex_parameteri(gl, target, GL_TEXTURE_MIN_FILTER,
                      (int32_t)PICK(c, 0, GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
                                    GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR));
    gl_tex_parameteri(gl, target, GL_TEXTURE_MAG_FILTER, (int32_t)PICK(c, 8, GL_NEAREST, GL_LINEAR));
    for (int axis = 0; axis < 2; axis++)
        gl_tex_parameteri(gl, target, GL_TEXTURE_WRAP_S + axis,
                          (int32_t)PICK(c, 16 + 8 * axis, GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT));
    GLenum odd = ANY(GL_TEXTURE_MAX_ANISOTROPY_EXT, GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD,
                     GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_COMPARE_MODE, GL_NONE, GL_NONE);
    gl_tex_parameterf(gl, target, odd, odd == GL_TEXTURE_COMPARE_MODE ? GL_COMPARE_REF_TO_TEXTURE : c.x * 4);
    if (target == GL_TEXTURE_2D && !below(run, 3)) {
        run->names[FRAMEBUFFER][below(run, OF_EACH)] = render_to(gl, texture);
        gl_bind_texture(gl, target, 0);
    }
}

static GlName use_program(Run *run) {
    static const char *const colors[][2] = {
        {"", "v"},
        {"uniform sampler2D s;", "texture(s, v.xy)"},
        {"uniform sampler2D s;", "texture(s, gl_FragCoord.xy / vec2(textureSize(s, 0)))"},
        {"uniform sampler2D s;", "textureProjLodOffset(s, v, v.z, ivec2(-8, 7))"},
        {"uniform sampler2D s;", "textureGrad(s, v.xy, v.zw, v.yx)"},
        {"uniform sampler2D s;", "texelFetch(s, ivec2(v * 50.), int(v.z))"},
        {"uniform samplerCube s;", "texture(s, v.xyz, v.w)"},
        {"uniform lowp sampler3D s;", "texture(s, v.xyz)"},
        {"uniform lowp sampler2DArray s;", "texture(s, v.xyz * 3.)"},
        {"uniform lowp usampler2D s;", "texture(s, v.xy) % 2u"},
        {"uniform lowp sampler2DShadow s;", "texture(s, v.xyz)"},
        {"vec4 f() { if (v.x > 0.) discard; return v; }", "f()"},
        {"vec4 f() { gl_FragDepth = v.y; return fwidth(v); }", "f()"},
        {"", "gl_PointCoord, gl_FrontFacing, gl_FragCoord.z"},
    };
    GlName *program = &run->names[PROGRAM][below(run, OF_EACH)];
    if (!run->is_es3) {
        *program =
            use_fragment_shader(run->gl, "uniform sampler2D s; void main() { gl_FragColor = texture2D(s, "
                                         "gl_FragCoord.xy * gl_FragCoord.w / 20.) + gl_FragCoord.z; }");
        return *program;
    }
    const char *const *color = colors[below(run, COUNT_OF(colors))];
    char fragment[256];
    snprintf(fragment, sizeof fragment, "in vec4 v; out vec4 c; %s void main() { c = vec4(%s); }", color[0],
             color[1]);
    *program = use_es3_program(run->gl,
                               "in vec4 position; out vec4 v; void main() { gl_Position = position; v = "
                               "position.yxwz; gl_PointSize = position.z * 20.; }",
                               fragment);
    return *program;
}

static void draw(Run *run, Choices c) {
    GlContext *gl = run->gl;
    float vertices[VERTICES][4];
    uint8_t indices[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        for (int k = 0; k < 4; k++)
            vertices[i][k] = any_float(&run->dice);
        indices[i] = below(run, 16) ? (uint8_t)below(run, VERTICES) : UINT8_MAX;
    }
    run->names[BUFFER][0] = make_buffer(gl, GL_ARRAY_BUFFER, vertices, sizeof vertices);
    GLenum type = PICK(c, 0, GL_FLOAT, GL_FLOAT, GL_FLOAT, GL_FLOAT, GL_BYTE, GL_UNSIGNED_SHORT,
                       GL_HALF_FLOAT, GL_INT_2_10_10_10_REV);
    gl_vertex_attrib_pointer(gl, 0, (int32_t)PICK(c, 8, 2, 3, 4), type, true, sizeof vertices[0], 0);
    gl_enable_vertex_attrib_array(gl, 0);
    GLenum mode = below(run, GL_TRIANGLE_FAN + 1);
    int32_t count = 1 + (int32_t)below(run, VERTICES);
    if (below(run, 2)) {
        gl_draw_arrays(gl, mode, 0, count);
    } else {
        run->names[BUFFER][1] = make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
        gl_draw_elements_instanced(gl, mode, count, GL_UNSIGNED_BYTE, 0, (int32_t)PICK(c, 16, 1, 1, 2));
    }
}

// What a binding keeps of a context.
typedef struct Owner {
    Run run;
    Arguments arguments;
    Isa isa;
    bool skips;
    Device *device; // Until the context is lost.
} Owner;

static void on_finding(void *user, const GlFinding *finding) {
    (void)user;
    assert_true(strlen(finding->message) > 0 && strlen(finding->kind) > 0);
}

// The JSON has a time in it, so it is read but not compared.
static void on_command(void *user, Bytes json, const Bytes *blobs, size_t blob_count) {
    Arguments *a = &((Owner *)user)->arguments;
    assert_null(memchr(json.data, '\0', json.size));
    for (size_t i = 0; i < blob_count; i++)
        note_bytes(a, blobs[i]);
}

static Device *create_device(Owner *owner) {
    return owner->device =
               shrink_device(cpu_create_device(&(CpuOptions){owner->isa, 1, CPU_DEFAULT_DRAW_TIMEOUT}));
}

static void furnish(Owner *owner) {
    populate(&owner->run, 2);
    furnish_webgl(&owner->arguments, owner->run.is_es3);
}

static void on_restore_request(void *user) {
    Owner *owner = user;
    assert_true(gl_restore(owner->run.gl, create_device(owner)));
}

static void note_canvas(Arguments *a, bool presented, bool premultiplied) {
    int64_t pixels = (int64_t)gl_drawing_buffer_width(a->gl) * gl_drawing_buffer_height(a->gl);
    gl_snapshot(a->gl, presented, premultiplied, (void *)output(a, 4 * pixels).data);
    note_bytes(a, a->written);
}

static void end_frame(Owner *owner, bool is_seen) {
    GlContext *gl = owner->run.gl;
    gl_present(gl);
    gl_end_task(gl);
    if (owner->skips && !gl_is_context_lost(gl) && (is_seen || !skip_frame(owner->device)))
        skip_stop(owner->device);
}

// Most losses are mended at once, since a lost context does little.
static void lose(Owner *owner, uint32_t bits) {
    GlContext *gl = owner->run.gl;
    (bits % 16 ? gl_lose_context : gl_destroy_context)(gl);
    if (bits & 0x70)
        gl_allow_restore(gl);
    gl_restore_context(gl);
    if (bits & 0x180)
        furnish(owner);
}

// A draw inside a query, and perhaps captured. The next such step reads the query's result.
static void measure_draw(Owner *owner, uint32_t bits) {
    static const GLenum targets[] = {GL_TIME_ELAPSED_EXT, GL_ANY_SAMPLES_PASSED,
                                     GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN};
    Arguments *a = &owner->arguments;
    bool is_es3 = owner->run.is_es3;
    GLenum target = targets[is_es3 ? bits % COUNT_OF(targets) : 0];
    note_value(a, (is_es3 ? gl_get_query_parameter : gl_get_query_object)(a->gl, a->objects[OBJECT_QUERY][0],
                                                                          GL_QUERY_RESULT));
    remember(a, OBJECT_QUERY, gl_create_query(a->gl));
    gl_begin_query(a->gl, target, a->objects[OBJECT_QUERY][0]);
    if (is_es3 && bits & 0x100) {
        GLenum mode = bits & 0x200 ? GL_TRIANGLES : GL_POINTS;
        gl_begin_transform_feedback(a->gl, mode);
        gl_draw_arrays(a->gl, mode, 0, VERTICES);
        gl_end_transform_feedback(a->gl);
    }
    draw(&owner->run, choose(&owner->run));
    gl_end_query(a->gl, target);
}

static void act_as_owner(Owner *owner) {
    Arguments *a = &owner->arguments;
    uint32_t choice = below(&owner->run, 18), bits = dice_word(a->dice);
    GlName *name = &a->objects[bits % OBJECT_KINDS][(bits >> 8) % KEPT_OBJECTS];
    switch (choice) {
    case 0:
        lose(owner, bits);
        break;
    case 1:
        gl_forget_object(a->gl, *name);
        *name = 0;
        gl_memory_size(a->gl);
        break;
    case 2:
    case 3:
        gl_record(a->gl, bits & 7
                             ? &(GlRecordOptions){bits >> 3 & 7, bits & 64, bits >> 8 & 31, bits >> 16 & 15}
                             : NULL);
        break;
    case 4:
    case 5:
    case 6:
        note_canvas(a, bits & 1, bits & 2);
        break;
    case 7:
    case 8:
        use_rich_program(a, owner->run.is_es3 && bits & 3);
        break;
    case 9:
    case 10:
        remember(a, OBJECT_PROGRAM, use_program(&owner->run));
        break;
    case 11:
    case 12:
        measure_draw(owner, bits);
        break;
    default:
        end_frame(owner, bits % 8 == 0);
    }
}

static void take_step(Owner *owner) {
    Run *run = &owner->run;
    uint32_t kind = below(run, 64);
    if (kind < 36)
        call_any_of_webgl(&owner->arguments, run->is_es3);
    else if (kind < 44)
        call_anything(run);
    else if (kind < 58)
        (kind < 49 ? change_state : kind < 52 ? add_texture : draw)(run, choose(run));
    else
        act_as_owner(owner);
}

static uint64_t play(Isa isa, Dice dice) {
    uint64_t flags = dice.state;
    Owner owner = {.run = {.is_es3 = flags & 3, .dice = dice}, .isa = isa};
    GlOptions options = {.width = 24,
                         .height = 16,
                         .attributes = {.alpha = flags & 4,
                                        .depth = flags & 24,
                                        .stencil = flags & 32,
                                        .antialias = flags & 64,
                                        .preserve_drawing_buffer = flags & 128,
                                        .premultiplied_alpha = flags & 0x400},
                         .version = owner.run.is_es3 ? 2 : 1,
                         .webgl = true,
                         .stackgl = !(flags & 0x3800),
                         .virtual_time = true,
                         .inspect = !(flags & 0x300),
                         .callbacks = {&owner, on_finding, .on_restore_request = on_restore_request,
                                       .on_command = on_command}};
    owner.skips = isa != ISA_INTERPRETER && !options.inspect && flags & 0x4000;
    GlContext *gl = owner.run.gl = gl_create(create_device(&owner), &options);
    assert_non_null(gl);
    owner.arguments = (Arguments){&owner.run.dice, gl, .format = GL_RGBA, .type = GL_UNSIGNED_BYTE};
    furnish(&owner);
    remember(&owner.arguments, OBJECT_PROGRAM, use_program(&owner.run));
    for (GlCall call = 1; owner.run.dice.script.size >= 2; call++) {
        gl_number_call(gl, call);
        take_step(&owner);
    }
    note_canvas(&owner.arguments, false, true);
    gl_conclude(gl);
    gl_destroy(gl);
    return owner.arguments.hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Dice dice = dice_from_input(data, size);
    Isa isa = (Isa)dice_int(&dice, ISA_INTERPRETER + 1, ISA_COUNT - 1);
    dice.state = dice_word(&dice);
    assert_int_equal(play(ISA_INTERPRETER, dice), play(isa_is_present(isa) ? isa : isa_best(), dice));
    return 0;
}
