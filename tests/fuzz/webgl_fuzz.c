// WebGL calls on the CPU device. The random calls of tests/gl try the validation; those here set up draws
// that reach pixels. Each input runs on the interpreter, whose accesses the sanitizer sees, and as machine
// code, and must give the same pixels.
#include "base/map.h"
#include "cpu/cpu.h"
#include "fuzz/fuzz.h"
#include "gl/random_calls.h"

#include <math.h>
#include <stdio.h>

// Larger objects and draws fail, as if for lack of memory, since they would take the time of thousands.
enum {
    MOST_TEXELS = 1 << 16,
    MOST_BUFFER_BYTES = 1 << 20,
    MOST_VERTICES = 1 << 10,
    LONGEST_SIDE = 80, // More than a tile.
    VERTICES = 8,
};

static DeviceFunctions own;

static DeviceImage *create_small_image(Device *device, const ImageShape *shape) {
    return (uint64_t)shape->width * shape->height * shape->layers <= MOST_TEXELS
               ? own.create_image(device, shape)
               : NULL;
}

static DeviceBuffer *create_small_buffer(Device *device, uint32_t size) {
    return size <= MOST_BUFFER_BYTES ? own.create_buffer(device, size) : NULL;
}

static bool draw_little(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *draw) {
    return (uint64_t)draw->count * draw->instances <= MOST_VERTICES && own.draw(device, state, changes, draw);
}

static Device *create_small_device(Isa isa) {
    static DeviceFunctions functions;
    Device *device = cpu_create_device(&(CpuOptions){isa, 1, CPU_DEFAULT_DRAW_TIMEOUT});
    assert_non_null(device);
    functions = own = *device->functions;
    functions.create_image = create_small_image;
    functions.create_buffer = create_small_buffer;
    functions.draw = draw_little;
    device->functions = &functions;
    return device;
}

static float any_float(Run *run) {
    static const float edges[] = {0,   -0.0F, 1,    -1,     0.5F,     1e-40F, 1e-20F,
                                  300, -1e5F, 1e9F, -3e38F, INFINITY, NAN};
    return below(run, 5) ? dice_float(&run->dice, -1.5F, 1.5F) : edges[below(run, COUNT_OF(edges))];
}

static int32_t any_side(Run *run) {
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
    c.x = any_float(run);
    c.y = any_float(run);
    c.left = any_place(run);
    c.bottom = any_place(run);
    c.width = any_side(run);
    c.height = any_side(run);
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

static void change_state(Run *run, Choices c) {
    GlContext *gl = run->gl;
    switch (below(run, 12)) {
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
                                c.height, GL_COLOR_BUFFER_BIT, PICK(c, 8, GL_NEAREST, GL_LINEAR));
        }
        break;
    default:
        (c.bits & 1 ? gl_enable
                    : gl_disable)(gl, PICK(c, 8, GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST,
                                           GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                           GL_SAMPLE_COVERAGE, GL_DEPTH_CLAMP_EXT));
    }
}

static void define_level(Run *run, GLenum target, const GLenum format[3], Choices c) {
    static uint32_t texels[LONGEST_SIDE * LONGEST_SIDE * 4];
    Dice noise = {1};
    for (size_t i = 0; !texels[COUNT_OF(texels) - 1]; i++)
        texels[i] = dice_word(&noise);
    GlView data = VIEW(GL_VIEW_UNTYPED, texels);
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

static void use_program(Run *run) {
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
        return;
    }
    const char *const *color = colors[below(run, COUNT_OF(colors))];
    char fragment[256];
    snprintf(fragment, sizeof fragment, "in vec4 v; out vec4 c; %s void main() { c = vec4(%s); }", color[0],
             color[1]);
    *program = use_es3_program(run->gl,
                               "in vec4 position; out vec4 v; void main() { gl_Position = position; v = "
                               "position.yxwz; gl_PointSize = position.z * 20.; }",
                               fragment);
}

static void draw(Run *run, Choices c) {
    GlContext *gl = run->gl;
    float vertices[VERTICES][4];
    uint8_t indices[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        for (int k = 0; k < 4; k++)
            vertices[i][k] = any_float(run);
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

static uint64_t hash_canvas(GlContext *gl) {
    static uint32_t pixels[LONGEST_SIDE * LONGEST_SIDE];
    size_t size = (size_t)gl_drawing_buffer_width(gl) * (size_t)gl_drawing_buffer_height(gl) * sizeof *pixels;
    memset(pixels, 0, size);
    gl_snapshot(gl, false, true, pixels);
    return hash_bytes((Bytes){pixels, size});
}

static uint64_t play(Isa isa, Dice dice) {
    uint64_t flags = dice.state, hash = 0;
    Run *run = &(Run){.is_es3 = flags & 3, .dice = dice};
    GlOptions options = {.width = 24,
                         .height = 16,
                         .attributes = {.alpha = flags & 4,
                                        .depth = flags & 24,
                                        .stencil = flags & 32,
                                        .antialias = flags & 64,
                                        .preserve_drawing_buffer = flags & 128},
                         .version = run->is_es3 ? 2 : 1,
                         .webgl = true,
                         .virtual_time = true,
                         .inspect = !(flags & 0x700)};
    run->gl = gl_create(create_small_device(isa), &options);
    assert_non_null(run->gl);
    populate(run, KINDS);
    use_program(run);
    while (run->dice.script.size >= 2) {
        uint32_t kind = below(run, 32);
        if (kind < 16)
            call_anything(run);
        else if (kind < 30)
            (kind < 21 ? change_state : kind < 24 ? add_texture : draw)(run, choose(run));
        else if (kind == 30)
            use_program(run);
        else
            hash = 31 * hash + hash_canvas(run->gl);
    }
    hash = 31 * hash + hash_canvas(run->gl);
    gl_conclude(run->gl);
    gl_destroy(run->gl);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Dice dice = dice_from_input(data, size);
    Isa isa = (Isa)dice_int(&dice, ISA_INTERPRETER + 1, ISA_COUNT - 1);
    dice.state = dice_word(&dice);
    assert_int_equal(play(ISA_INTERPRETER, dice), play(isa_is_present(isa) ? isa : isa_best(), dice));
    return 0;
}
