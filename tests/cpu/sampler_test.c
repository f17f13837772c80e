// Random lookups in random textures, against the specification's formulas in doubles.
#include "cpu/texture_model.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 8
};

// Table 3.21 of OpenGL ES 3.0, backwards.
static void direction_to(int face, const double at[2], float direction[3]) {
    float s = (float)(2 * at[0] - 1);
    float t = (float)(2 * at[1] - 1);
    const float faces[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    for (int i = 0; i < 3; i++)
        direction[i] = 4 * faces[face][i];
}

// A call in a vertex shader, of the sampler `t` at `p`. A shadow's reference is p.w. `step` spans `lod`.
typedef struct Form {
    const char *sampler;
    GlslTextureKind kind;
    const char *call;
    int32_t offset[3];
} Form;

static Format choose_format(Dice *dice, const char *sampler) {
    static const Format floats[] = {FORMAT_RGBA8,  FORMAT_RGBA8, FORMAT_RGB8,   FORMAT_RGBA16F,
                                    FORMAT_RGB32F, FORMAT_R8,    FORMAT_SRGBA8, FORMAT_RG16F};
    static const Format ints[] = {FORMAT_RGBA8I, FORMAT_RG16I, FORMAT_RGB32I};
    static const Format uints[] = {FORMAT_R8UI, FORMAT_RGB16UI, FORMAT_RGBA32UI};
    if (strstr(sampler, "Shadow"))
        return dice_one_in(dice, 2) ? FORMAT_DEPTH32F : FORMAT_DEPTH24;
    if (sampler[0] == 's')
        return floats[dice_int(dice, 0, COUNT_OF(floats) - 1)];
    return (sampler[0] == 'i' ? ints : uints)[dice_int(dice, 0, COUNT_OF(ints) - 1)];
}

static void choose_texture(Canvas *canvas, Dice *dice, Texture *texture, const Form *form) {
    bool is_cube = form->kind == GLSL_TEXTURE_CUBE;
    ImageShape shape = {choose_format(dice, form->sampler), .samples = 1, .is_texture = true,
                        .kind = form->kind};
    shape.width = (uint32_t)dice_int(dice, 1, LARGEST);
    shape.height = is_cube ? shape.width : (uint32_t)dice_int(dice, 1, LARGEST);
    shape.layers = is_cube ? 6 : (uint32_t)dice_int(dice, 1, form->kind == GLSL_TEXTURE_2D ? 1 : LARGEST);
    uint32_t sides = shape.width | shape.height | (form->kind == GLSL_TEXTURE_3D ? shape.layers : 0);
    shape.levels = 32 - (uint32_t)__builtin_clz(sides);
    texture_fill(canvas, dice, texture, shape);

    DeviceTexture *state = &texture->state;
    Filter smoothest = format_is_integer(shape.format) ? FILTER_NEAREST : FILTER_LINEAR;
    state->base_level = shape.levels > 1 && dice_one_in(dice, 4);
    state->mag_filter = (uint8_t)dice_int(dice, FILTER_NEAREST, smoothest);
    state->min_filter = (uint8_t)dice_int(dice, FILTER_NEAREST, smoothest);
    state->mip_filter = (uint8_t)dice_int(dice, FILTER_NONE, smoothest);
    state->compare = (uint8_t)dice_int(dice, COMPARE_NEVER, COMPARE_ALWAYS);
    for (int axis = 0; axis < 3; axis++)
        state->wrap[axis] = is_cube ? WRAP_CLAMP : (uint8_t)dice_int(dice, WRAP_REPEAT, WRAP_MIRROR_ONCE);
    if (dice_one_in(dice, 4)) {
        state->min_lod = (float)dice_int(dice, -4, 8) / 4;
        state->max_lod = state->min_lod + (float)dice_int(dice, 0, 8) / 4;
    }
    canvas->state.textures[0] = *state;
}

// Also sets what the shader is given.
static Probe choose_probe(Dice *dice, const Texture *texture, const Form *form, float p[4]) {
    bool is_cube = form->kind == GLSL_TEXTURE_CUBE;
    Probe probe = {.reference = p[3] = (float)dice_int(dice, -20, 275) / 255};
    memcpy(probe.offset, form->offset, sizeof probe.offset);
    for (int axis = 0; axis < 3; axis++) // Never on the edge of a texel.
        probe.at[axis] = p[axis] =
            (float)(2 * (is_cube ? dice_int(dice, 0, 255) : dice_int(dice, -600, 600)) + 1) / 512;
    if (is_cube) {
        probe.layer = dice_int(dice, 0, 5);
        direction_to(probe.layer, probe.at, p);
    } else if (form->kind == GLSL_TEXTURE_2D_ARRAY) {
        int32_t layers = texture_extent(texture, 2, 0);
        p[2] = (float)dice_int(dice, -8, 4 * layers + 8) / 4;
        probe.layer = CLAMP((int32_t)floorf(p[2] + 0.5F), 0, layers - 1);
    }
    return probe;
}

static float choose_lod(Dice *dice, const Form *form) {
    if (strstr(form->call, "step")) // Only then is the logarithm exact.
        return (float)dice_int(dice, -1, 5);
    return strstr(form->call, "lod") ? (float)dice_int(dice, -8, 40) / 8 : 0;
}

// Draws a point for each pixel, with a lookup's result as its colour.
static void use_lookup(Canvas *canvas, const Form *form) {
    char source[640];
    snprintf(source, sizeof source,
             "uniform highp %s t; in vec4 a0; in float a1; out vec4 v;"
             "void main() { vec4 p = a0; float lod = a1; vec3 size = vec3(textureSize(t, 0) %s), step = "
             "exp2(lod) / size;"
             "  gl_Position = vec4((vec2(gl_VertexID %% %d, gl_VertexID / %d) + .5) * 2. / %d. - 1., 0, 1);"
             "  v = vec4(%s); }",
             form->sampler, form->kind < GLSL_TEXTURE_3D ? ", 1" : "", SIDE, SIDE, SIDE, form->call);
    canvas_program_300(canvas, source, "in vec4 v; out vec4 color; void main() { color = v; }");
}

// Whether a driver may round either way: between two levels or layers, or in an equal comparison.
static bool is_tie(const Texture *texture, const Form *form, const float p[4], float lod) {
    const DeviceTexture *state = &texture->state;
    lod = CLAMP(lod, state->min_lod, state->max_lod);
    if (state->mip_filter == FILTER_NEAREST && lod - floorf(lod) == 0.5F)
        return true;
    if (form->kind == GLSL_TEXTURE_2D_ARRAY && p[2] - floorf(p[2]) == 0.5F)
        return true;
    return state->image->shape.format == FORMAT_DEPTH24 && p[3] > 0 && p[3] < 1;
}

static void check_lookups(Canvas *canvas, Dice *dice, const Texture *texture, const Form *form) {
    float points[SIDE * SIDE][4];
    float lods[SIDE * SIDE];
    double expected[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        Probe probe = choose_probe(dice, texture, form, points[i]);
        lods[i] = choose_lod(dice, form);
        bool is_open = canvas->is_driver && is_tie(texture, form, points[i], lods[i]);
        for (probe.channel = 0; probe.channel < 4; probe.channel++)
            expected[i][probe.channel] = is_open ? NAN : texture_sample(texture, lods[i], &probe);
    }
    canvas_attribute(canvas, 0, points, 4, COUNT_OF(points));
    canvas_attribute(canvas, 1, lods, 1, COUNT_OF(lods));
    canvas_draw(canvas, DRAW_POINTS, SIDE * SIDE);
    float(*pixels)[4] = canvas_read_floats(canvas);
    double tolerance = (form->kind == GLSL_TEXTURE_3D ? 1.7 : 1.2) / 255;
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        if (!isnan(expected[i / 4][i % 4]) &&
            !(fabs(pixels[i / 4][i % 4] - expected[i / 4][i % 4]) <= tolerance))
            fail_msg("%s of a %s, format %d: %g is not %g", form->call, form->sampler,
                     texture->state.image->shape.format, pixels[i / 4][i % 4], expected[i / 4][i % 4]);
}

static void every_kind_filter_and_wrap_matches_the_formulas(void **state) {
    (void)state;
    static const Form forms[] = {
        {"sampler2D", GLSL_TEXTURE_2D, "textureLod(t, p.xy, lod)"},
        {"sampler2D",
         GLSL_TEXTURE_2D,
         "textureProjLodOffset(t, vec3(p.xy, 1) * 2., lod, ivec2(-8, 7))",
         {-8, 7}},
        {"samplerCube", GLSL_TEXTURE_CUBE, "textureLod(t, p.xyz, lod)"},
        {"sampler3D", GLSL_TEXTURE_3D, "textureProjLod(t, vec4(p.xyz, 1) * 4., lod)"},
        {"sampler3D",
         GLSL_TEXTURE_3D,
         "textureGradOffset(t, p.xyz, vec3(0), vec3(0, 0, step.z), ivec3(0, 2, -3))",
         {0, 2, -3}},
        {"sampler2DArray", GLSL_TEXTURE_2D_ARRAY, "textureLodOffset(t, p.xyz, lod, ivec2(1, -1))", {1, -1}},
        {"isampler2D",
         GLSL_TEXTURE_2D,
         "textureProjGradOffset(t, vec4(p.xyz, 1) / 2., vec2(step.x, 0), vec2(0), ivec2(3))",
         {3, 3}},
        {"isamplerCube", GLSL_TEXTURE_CUBE, "textureLod(t, p.xyz, lod)"},
        {"usampler3D", GLSL_TEXTURE_3D, "textureLod(t, p.xyz, lod)"},
        {"usampler2DArray", GLSL_TEXTURE_2D_ARRAY, "textureOffset(t, p.xyz, ivec2(0, 5))", {0, 5}},
        {"sampler2DShadow", GLSL_TEXTURE_2D, "textureLod(t, p.xyw, lod)"},
        {"sampler2DShadow",
         GLSL_TEXTURE_2D,
         "textureProjOffset(t, vec4(p.xyw, 1) * 2., ivec2(2, 1))",
         {2, 1}},
        {"samplerCubeShadow", GLSL_TEXTURE_CUBE, "texture(t, p)"},
        {"sampler2DArrayShadow", GLSL_TEXTURE_2D_ARRAY, "textureGrad(t, p, vec2(0), vec2(0, step.y))"},
    };
    static Texture texture;
    Dice dice = {1};
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
        use_lookup(canvas, form);
        for (int round = 0; round < (canvas->is_driver ? 12 : 100); round++) { // It compiles for each state.
            choose_texture(canvas, &dice, &texture, form);
            check_lookups(canvas, &dice, &texture, form);
        }
        canvas_close(canvas);
    }
}

// A shader that reads fewer channels gets a routine that pairs and loads them differently.
static void a_channel_is_the_same_whichever_others_are_read(void **state) {
    (void)state;
    static Texture texture;
    Dice dice = {6};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    for (uint32_t round = 0; round < 16 * 12; round++) {
        uint32_t read = round % 16;
        char source[320];
        snprintf(source, sizeof source,
                 "uniform sampler2D t, u; out vec4 color;"
                 "void main() { vec2 p = gl_FragCoord.xy * vec2(.07, .19); vec4 all = texture(t, p);"
                 "  vec4 mixed = mix(all, texture(u, p), bvec4(%u, %u, %u, %u));"
                 "  color = vec4(equal(mixed, texture(t, p))); }",
                 read & 1, read & 2, read & 4, read & 8);
        canvas_program_300(canvas, "in vec4 a0; void main() { gl_Position = a0; }", source);
        choose_texture(canvas, &dice, &texture, &(Form){"sampler2D", GLSL_TEXTURE_2D});
        canvas->state.textures[1] = texture.state;
        canvas_cover(canvas);
        float(*pixels)[4] = canvas_read_floats(canvas);
        for (int i = 0; i < 4 * SIDE * SIDE; i++)
            assert_true(pixels[i / 4][i % 4] == 1);
    }
    canvas_close(canvas);
}

// A texture as high as the viewport gets the routine that looks for centred lookups, and a higher viewport
// the plain one. With floats, a texel that has no share must not show, even if it is not finite.
static void lookups_at_the_centres_of_texels_give_the_same_bits(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_RGBA8, FORMAT_SRGBA8, FORMAT_RGBA16F, FORMAT_R32F, FORMAT_RGB32F};
    static Texture texture;
    Dice dice = {7};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "uniform sampler2D t; uniform vec2 u;"
                   "void main() { gl_FragColor = texture2D(t, (gl_FragCoord.xy + u) / 8.); }");
    for (size_t round = 0; round < 4 * COUNT_OF(formats); round++) {
        texture_fill(canvas, &dice, &texture, (ImageShape){formats[round / 4], SIDE, SIDE, 1, 1, 1, true});
        float odd[2][4] = {{INFINITY, -0.0F, -INFINITY, 1}, {-0.0F, -0.0F, -0.0F, -0.0F}};
        canvas->call->write_image(canvas->device, (DeviceSurface){texture.state.image}, (Rect){1, 1, 1, 2},
                                  (Pixels){odd, sizeof odd[0], FORMAT_RGBA32F}, ALPHA_KEEP);
        texture.state.mag_filter = texture.state.min_filter = FILTER_LINEAR;
        canvas->state.textures[0] = texture.state;
        canvas_uniform(canvas, "u")[0] = round & 1 ? 0.25F : 0;
        canvas_uniform(canvas, "u")[1] = round & 2 ? 0.75F : 0;

        float pixels[2][SIDE * SIDE][4];
        for (int i = 0; i < 2; i++) {
            canvas->state.raster.viewport.height = SIDE + i;
            canvas_cover(canvas);
            memcpy(pixels[i], canvas_read_floats(canvas), sizeof pixels[i]);
        }
        assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
        if (round % 4 == 0)
            assert_float_equal(pixels[0][0][0], texture.texels[0][0][0][0], 0.15 / 255);
    }
    canvas_close(canvas);
}

// Coordinates and levels are in range or just outside, where a fetch gives zeros.
static void check_fetches(Canvas *canvas, Dice *dice, const Texture *texture, const Form *form) {
    float points[SIDE * SIDE][4] = {{0}};
    float lods[SIDE * SIDE];
    float expected[SIDE * SIDE][4] = {{0}};
    const DeviceTexture *state = &texture->state;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int32_t level = dice_int(dice, state->base_level - 1, state->last_level + 1);
        lods[i] = (float)(level - state->base_level);
        bool is_inside = level >= state->base_level && level <= state->last_level;
        int32_t texel[3] = {0};
        for (int axis = 0; axis < (form->kind == GLSL_TEXTURE_2D ? 2 : 3); axis++) {
            int32_t size = texture_extent(texture, axis, (uint32_t)MAX(level, 0));
            texel[axis] = dice_one_in(dice, 4) ? dice_int(dice, -1, size) : dice_int(dice, 0, size - 1);
            points[i][axis] = (float)(texel[axis] - form->offset[axis]);
            is_inside &= texel[axis] >= 0 && texel[axis] < size;
        }
        if (is_inside)
            memcpy(expected[i], texture->texels[texel[2]][level][texel[1] * LARGEST + texel[0]],
                   sizeof expected[i]);
    }
    canvas_attribute(canvas, 0, points, 4, COUNT_OF(points));
    canvas_attribute(canvas, 1, lods, 1, COUNT_OF(lods));
    canvas_draw(canvas, DRAW_POINTS, SIDE * SIDE);
    float(*pixels)[4] = canvas_read_floats(canvas);
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        assert_float_equal(pixels[i / 4][i % 4], expected[i / 4][i % 4], 0.15 / 255);
}

static void a_fetch_reads_one_texel_whatever_the_filters(void **state) {
    (void)state;
    static const Form forms[] = {
        {"sampler2D", GLSL_TEXTURE_2D, "texelFetch(t, ivec2(p), int(lod))"},
        {"isampler3D",
         GLSL_TEXTURE_3D,
         "texelFetchOffset(t, ivec3(p), int(lod), ivec3(1, -2, 3))",
         {1, -2, 3}},
        {"usampler2DArray",
         GLSL_TEXTURE_2D_ARRAY,
         "texelFetchOffset(t, ivec3(p), int(lod), ivec2(0, 7))",
         {0, 7}},
    };
    static Texture texture;
    Dice dice = {2};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        use_lookup(canvas, form);
        for (int round = 0; round < 40; round++) {
            choose_texture(canvas, &dice, &texture, form);
            check_fetches(canvas, &dice, &texture, form);
        }
    }
    canvas_close(canvas);
}

static void a_size_counts_levels_from_the_base(void **state) {
    (void)state;
    static const Form forms[] = {
        {"sampler2DShadow", GLSL_TEXTURE_2D, "textureSize(t, int(lod)), 1, 0"},
        {"samplerCube", GLSL_TEXTURE_CUBE, "textureSize(t, int(lod)), 6, 0"},
        {"usampler3D", GLSL_TEXTURE_3D, "textureSize(t, int(lod)), 0"},
        {"sampler2DArray", GLSL_TEXTURE_2D_ARRAY, "textureSize(t, int(lod)), 0"},
    };
    static Texture texture;
    Dice dice = {3};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    canvas_attribute(canvas, 1, (float[]){0, 1, 2, 3, 4}, 1, LEVELS);
    for (size_t round = 0; round < 10 * COUNT_OF(forms); round++) {
        use_lookup(canvas, &forms[round / 10]);
        choose_texture(canvas, &dice, &texture, &forms[round / 10]);
        uint32_t count = canvas->is_driver ? 1 : LEVELS; // llvmpipe gives all lanes the first one's level.
        for (uint32_t first = 0; first < LEVELS; first += count)
            canvas_submit(canvas, (DeviceDraw){DRAW_POINTS, .first = first, .count = count, .instances = 1});
        float(*pixels)[4] = canvas_read_floats(canvas);
        for (uint32_t level = texture.state.base_level; level <= texture.state.last_level; level++)
            for (int axis = 0; axis < 3; axis++)
                assert_int_equal(pixels[level - texture.state.base_level][axis],
                                 texture_extent(&texture, axis, level));
    }
    canvas_close(canvas);
}

// The third coordinate moves four texels a pixel, which makes the level 2 where it is no layer.
static void the_level_of_detail_heeds_depth_but_not_layers(void **state) {
    (void)state;
    static const char *const sources[] = {
        "uniform highp sampler3D t; out vec4 color;"
        "void main() { color = textureOffset(t, vec3(0, 0, floor(gl_FragCoord.x) / 4.), ivec3(1, 0, 0), 1.); "
        "}",
        "uniform highp sampler2DArray t; out vec4 color;"
        "void main() { color = texture(t, vec3(gl_FragCoord.y / 16., 0, floor(gl_FragCoord.x) * 4.), 1.); }",
    };
    static Texture texture;
    Dice dice = {4};
    Canvas *canvas = canvas_open((CanvasOptions){2, 2, FORMAT_RGBA32F});
    for (int is_array = 0; is_array < 2; is_array++) {
        texture_fill(canvas, &dice, &texture,
                     (ImageShape){FORMAT_RGBA32F, LARGEST, LARGEST, LARGEST, LEVELS, 1, true,
                                  is_array ? GLSL_TEXTURE_2D_ARRAY : GLSL_TEXTURE_3D});
        texture.state.mag_filter = texture.state.min_filter = texture.state.mip_filter = FILTER_NEAREST;
        canvas->state.textures[0] = texture.state;
        canvas_program_300(canvas, "in vec4 a0; void main() { gl_Position = a0; }", sources[is_array]);
        canvas_cover(canvas);
        assert_memory_equal(canvas_read_floats(canvas)[1],
                            is_array ? texture.texels[4][1][0] : texture.texels[0][3][1], sizeof(float[4]));
    }
    canvas_close(canvas);
}

// Each texel holds its own place on the cube. On an edge, the two faces' texels pull equally inwards.
static void filtering_crosses_the_edges_of_a_cube(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){1, 1, FORMAT_RGBA32F});
    DeviceImage *image =
        canvas_image(canvas, (ImageShape){FORMAT_RGBA32F, 4, 4, 6, 1, 1, true, GLSL_TEXTURE_CUBE});
    for (int face = 0; face < 6; face++) {
        float texels[4][4][4] = {{{0}}};
        for (int y = 0; y < 4; y++)
            for (int x = 0; x < 4; x++)
                direction_to(face, (double[]){(x + 0.5) / 4, (y + 0.5) / 4}, texels[y][x]);
        canvas->call->write_image(canvas->device, (DeviceSurface){image, 0, (uint32_t)face},
                                  (Rect){0, 0, 4, 4}, (Pixels){texels, sizeof texels[0], FORMAT_RGBA32F},
                                  ALPHA_KEEP);
    }
    canvas->state.textures[0] =
        (DeviceTexture){image, .mag_filter = FILTER_LINEAR, .min_filter = FILTER_LINEAR};
    canvas_program(
        canvas, PLAIN_VERTEX_SHADER,
        "uniform samplerCube t; uniform vec3 u; void main() { gl_FragColor = textureCube(t, u); }");
    for (int edge = 0; edge < 12; edge++) {
        float *direction = canvas_uniform(canvas, "u");
        direction[edge % 3] = 2;
        direction[(edge + 1) % 3] = edge / 3 & 1 ? 4 : -4;
        direction[(edge + 2) % 3] = edge / 3 & 2 ? 4 : -4;
        canvas_cover(canvas);
        const float *pixel = canvas_read_floats(canvas)[0];
        for (int i = 0; i < 3; i++)
            assert_float_equal(pixel[i], direction[i] == 2 ? 2 : direction[i] * 3.5F / 4, 1e-5);
    }
    canvas_close(canvas);
}

// Each level holds its own number, so trilinear filtering shows the level of detail.
static void bind_numbered_levels(Canvas *canvas, uint32_t layers) {
    static float texels[64 * 64][4];
    DeviceImage *image =
        canvas_image(canvas, (ImageShape){FORMAT_RGBA32F, 64, 64, layers, 7, 1, true,
                                          layers == 6 ? GLSL_TEXTURE_CUBE : GLSL_TEXTURE_2D});
    for (uint32_t i = 0; i < 7 * layers; i++) {
        for (size_t k = 0; k < COUNT_OF(texels); k++)
            texels[k][0] = (float)(i % 7);
        canvas->call->write_image(canvas->device, (DeviceSurface){image, i % 7, i / 7},
                                  (Rect){0, 0, 64 >> i % 7, 64 >> i % 7},
                                  (Pixels){texels, sizeof texels / 64, FORMAT_RGBA32F}, ALPHA_KEEP);
    }
    canvas->state.textures[0] =
        (DeviceTexture){image, 0, 6, FILTER_LINEAR, FILTER_LINEAR, FILTER_LINEAR, .max_lod = 1000};
}

static void the_level_of_detail_follows_the_larger_gradient(void **state) {
    (void)state;
    static const struct {
        const char *source;
        uint32_t layers;
        double lod;
        float anisotropy;
    } cases[] = {
#define LOOKUP(type, call)                                                                                   \
    "uniform " type " t; void main() { vec2 p = gl_FragCoord.xy / 64.; gl_FragColor = " call "; }"
        {LOOKUP("sampler2D", "texture2D(t, p)"), 1, 0},
        {LOOKUP("sampler2D", "texture2D(t, p * vec2(2, 8))"), 1, 3},
        {LOOKUP("sampler2D", "texture2D(t, p.xx * vec2(3, -4))"), 1, 2.322},
        {LOOKUP("sampler2D", "texture2D(t, p * 4., -.75)"), 1, 1.25},
        {LOOKUP("sampler2D", "texture2D(t, p * 1e9)"), 1, 6},
        {LOOKUP("sampler2D", "texture2DGradEXT(t, p, vec2(0, .25), vec2(.1, 0))"), 1, 4},
        {LOOKUP("sampler2D", "texture2D(t, p * vec2(2, 16))"), 1, 1, 16},
        {LOOKUP("sampler2D", "texture2D(t, p * vec2(2, 16))"), 1, 2, 4},
        {LOOKUP("samplerCube", "textureCube(t, vec3(p.x * 8., -2, p.y))"), 6, 1},
        {LOOKUP("samplerCube", "textureCubeGradEXT(t, vec3(1, 0, 2), vec3(0, 0, 1), vec3(0))"), 6, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
        canvas_program(canvas, PLAIN_VERTEX_SHADER, cases[i].source);
        bind_numbered_levels(canvas, cases[i].layers);
        canvas->state.textures[0].anisotropy = cases[i].anisotropy;
        canvas_cover(canvas);
        float(*pixels)[4] = canvas_read_floats(canvas);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
            assert_float_equal(pixels[pixel][0], cases[i].lod, 0.01);
        canvas_close(canvas);
    }
}

static void any_coordinates_stay_inside_the_texture(void **state) {
    (void)state;
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -1e-30F, -0.0F, 16777216};
    static Texture texture;
    Dice dice = {2};
    Canvas *canvas = canvas_open((CanvasOptions){2, 2, FORMAT_RGBA32F});
    static const Form forms[] = {
        {"sampler2D", GLSL_TEXTURE_2D, "texture(t, p.xy, u.w)"},
        {"samplerCube", GLSL_TEXTURE_CUBE, "texture(t, p, u.w)"},
        {"sampler3D", GLSL_TEXTURE_3D, "textureOffset(t, p, ivec3(-8, 7, -8), u.w)"},
        {"sampler2DArray", GLSL_TEXTURE_2D_ARRAY, "textureGrad(t, p, u.wx, u.yw)"},
        {"sampler3D", GLSL_TEXTURE_3D, "texelFetch(t, floatBitsToInt(p), floatBitsToInt(u.w))"},
    };
    for (size_t round = 0; round < 100 * COUNT_OF(forms); round++) {
        const Form *form = &forms[round / 100];
        char source[256];
        snprintf(source, sizeof source,
                 "uniform highp %s t; uniform vec4 u; out vec4 color;"
                 "void main() { vec3 p = u.xyz * gl_FragCoord.x; color = %s; }",
                 form->sampler, form->call);
        if (round % 100 == 0)
            canvas_program_300(canvas, "in vec4 a0; void main() { gl_Position = a0; }", source);
        choose_texture(canvas, &dice, &texture, form);
        for (int i = 0; i < 4; i++)
            canvas_uniform(canvas, "u")[i] = wild[dice_int(&dice, 0, COUNT_OF(wild) - 1)];
        canvas_cover(canvas);
        float(*pixels)[4] = canvas_read_floats(canvas);
        float sum = pixels[0][0] + pixels[0][1] + pixels[0][2] + pixels[0][3];
        assert_true(strstr(form->call, "Fetch") ? sum == 0 : sum > 0 && sum <= 4);
    }
    canvas_close(canvas);
}

static void mipmaps_are_the_means_of_four_texels(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_RGBA8, FORMAT_RGBA16F};
    static Texture texture;
    Dice dice = {3};
    Canvas *canvas = canvas_open((CanvasOptions){1, 1});
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        texture_fill(canvas, &dice, &texture, (ImageShape){formats[i], 16, 4, 1, LEVELS, 1, true});
        canvas->call->generate_mipmaps(canvas->device, texture.state.image, 0, LEVELS - 1);
        for (uint32_t level = 1; level < LEVELS; level++) {
            int32_t x = texture_extent(&texture, 0, level) - 1;
            int32_t rows = MIN(1 << level, 4);
            double sum = 0;
            for (int32_t k = 0; k < rows << level; k++)
                sum += texture.texels[0][0][k % rows * LARGEST + (x << level) + k / rows][1];
            float texel[4];
            canvas->call->read_image(canvas->device, (DeviceSurface){texture.state.image, level, 0},
                                     (Rect){x, 0, 1, 1}, (Pixels){texel, 0, FORMAT_RGBA32F});
            assert_float_equal(texel[1], sum / (rows << level), 1.5 / 255);
        }
    }
    canvas_close(canvas);
}

// Level 2 of 4 by 4 by 8 texels has two slices in a 3D texture, and all eight layers in an array.
static void mipmaps_halve_slices_but_not_layers_and_average_light(void **state) {
    (void)state;
    static Texture texture;
    Dice dice = {5};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    static const Form forms[] = {
        {"sampler3D", GLSL_TEXTURE_3D, "texelFetch(t, ivec3(0, 0, 1), 2)"},
        {"sampler2DArray", GLSL_TEXTURE_2D_ARRAY, "texelFetch(t, ivec3(0, 0, 1), 2)"},
    };
    for (int i = 0; i < 4; i++) {
        const Form *form = &forms[i % 2];
        texture_fill(canvas, &dice, &texture,
                     (ImageShape){i < 2 ? FORMAT_RGBA8 : FORMAT_SRGBA8, 4, 4, 8, 3, 1, true, form->kind});
        canvas->call->generate_mipmaps(canvas->device, texture.state.image, 0, 2);
        canvas->state.textures[0] = texture.state;
        use_lookup(canvas, form);
        canvas_draw(canvas, DRAW_POINTS, 1);
        int slices = form->kind == GLSL_TEXTURE_3D ? 4 : 1;
        double sum = 0;
        for (int k = 0; k < 16 * slices; k++)
            sum += texture.texels[slices + k / 16][0][k / 4 % 4 * LARGEST + k % 4][1];
        assert_float_equal(canvas_read_floats(canvas)[0][1], sum / (16 * slices), 1.5 / 255);
    }
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_filter_and_wrap_matches_the_formulas),
        cmocka_unit_test(a_channel_is_the_same_whichever_others_are_read),
        cmocka_unit_test(lookups_at_the_centres_of_texels_give_the_same_bits),
        cmocka_unit_test(a_fetch_reads_one_texel_whatever_the_filters),
        cmocka_unit_test(a_size_counts_levels_from_the_base),
        cmocka_unit_test(the_level_of_detail_heeds_depth_but_not_layers),
        cmocka_unit_test(filtering_crosses_the_edges_of_a_cube),
        cmocka_unit_test(the_level_of_detail_follows_the_larger_gradient),
        cmocka_unit_test(any_coordinates_stay_inside_the_texture),
        cmocka_unit_test(mipmaps_are_the_means_of_four_texels),
        cmocka_unit_test(mipmaps_halve_slices_but_not_layers_and_average_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
