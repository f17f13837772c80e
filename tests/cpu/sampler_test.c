// Random lookups in random textures, against the specification's formulas in doubles.
#include "cpu/canvas.h"

#include <math.h>

enum {
    SIDE = 8,
    LARGEST = 16,
    LEVELS = 5,
};

typedef struct Texture {
    DeviceTexture state;
    float texels[6][LEVELS][LARGEST * LARGEST][4];
} Texture;

static int32_t extent(const Texture *texture, int axis, uint32_t level) {
    const ImageShape *shape = &texture->state.image->shape;
    return (int32_t)MAX((axis ? shape->height : shape->width) >> level, 1);
}

static void fill(Canvas *canvas, Dice *dice, Texture *texture, ImageShape shape) {
    texture->state = (DeviceTexture){canvas_image(canvas, shape), .last_level = (uint8_t)(shape.levels - 1),
                                     .max_lod = 1000};
    for (uint32_t i = 0; i < shape.layers * shape.levels; i++) {
        DeviceSurface surface = {texture->state.image, i % shape.levels, i / shape.levels};
        float(*texels)[4] = texture->texels[surface.layer][surface.level];
        for (int k = 0; k < 4 * LARGEST * LARGEST; k++)
            texels[k / 4][k % 4] = k % 4 < 3 || format_info(shape.format)->channels[3].bits
                                       ? (float)dice_int(dice, 0, 255) / 255
                                       : 1;
        canvas->call->write_image(
            canvas->device, surface,
            (Rect){0, 0, extent(texture, 0, surface.level), extent(texture, 1, surface.level)},
            (Pixels){texels, sizeof(float[LARGEST][4]), FORMAT_RGBA32F}, ALPHA_KEEP);
    }
}

static int32_t wrap(Wrap mode, int32_t i, int32_t size) {
    if (mode == WRAP_CLAMP)
        return CLAMP(i, 0, size - 1);
    int32_t period = mode == WRAP_MIRROR ? 2 * size : size;
    i = (i % period + period) % period;
    return i < size ? i : period - 1 - i;
}

static double sample_level(const Texture *texture, int face, uint32_t level, Filter filter,
                           const double at[2], int c) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int32_t texel[2];
        double weight = 1;
        for (int axis = 0; axis < 2; axis++) {
            double x = at[axis] * extent(texture, axis, level);
            x = filter == FILTER_LINEAR ? x - 0.5 : floor(x);
            bool upper = corner >> axis & 1;
            weight *= upper ? x - floor(x) : 1 - (x - floor(x));
            texel[axis] =
                wrap(texture->state.wrap[axis], (int32_t)floor(x) + upper, extent(texture, axis, level));
            if (texture->state.image->shape.kind == GLSL_TEXTURE_CUBE && weight > 0 &&
                texel[axis] != floor(x) + upper)
                return NAN; // Seams have a test of their own.
        }
        sum += weight * texture->texels[face][level][texel[1] * LARGEST + texel[0]][c];
    }
    return sum;
}

static double sample(const Texture *texture, int face, const double at[2], double lod, int c) {
    const DeviceTexture *state = &texture->state;
    if (lod <= 0 || state->mip_filter == FILTER_NONE)
        return sample_level(texture, face, state->base_level,
                            lod <= 0 ? state->mag_filter : state->min_filter, at, c);
    lod = fmin(state->base_level + lod, state->last_level);
    if (state->mip_filter == FILTER_NEAREST)
        lod = ceil(lod + 0.5) - 1;
    double share = lod - floor(lod);
    return (1 - share) * sample_level(texture, face, (uint32_t)floor(lod), state->min_filter, at, c) +
           share * sample_level(texture, face, (uint32_t)ceil(lod), state->min_filter, at, c);
}

// Table 3.21 of OpenGL ES 3.0, backwards.
static void direction_to(int face, const double at[2], float direction[3]) {
    float s = (float)(2 * at[0] - 1);
    float t = (float)(2 * at[1] - 1);
    const float faces[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    for (int i = 0; i < 3; i++)
        direction[i] = 4 * faces[face][i];
}

static void choose_texture(Canvas *canvas, Dice *dice, Texture *texture, bool is_cube) {
    static const Format formats[] = {FORMAT_RGBA8, FORMAT_RGBA8, FORMAT_RGB8, FORMAT_RGBA16F, FORMAT_RGB32F};
    uint32_t width = (uint32_t)dice_int(dice, 1, LARGEST);
    uint32_t height = is_cube ? width : (uint32_t)dice_int(dice, 1, LARGEST);
    uint32_t levels = 32 - (uint32_t)__builtin_clz(width | height);
    fill(canvas, dice, texture,
         (ImageShape){formats[dice_int(dice, 0, COUNT_OF(formats) - 1)], width, height, is_cube ? 6 : 1,
                      levels, 1, true, is_cube ? GLSL_TEXTURE_CUBE : GLSL_TEXTURE_2D});
    DeviceTexture *state = &texture->state;
    state->base_level = levels > 1 && dice_one_in(dice, 4);
    state->mag_filter = (uint8_t)dice_int(dice, FILTER_NEAREST, FILTER_LINEAR);
    state->min_filter = (uint8_t)dice_int(dice, FILTER_NEAREST, FILTER_LINEAR);
    state->mip_filter = (uint8_t)dice_int(dice, FILTER_NONE, FILTER_LINEAR);
    for (int axis = 0; axis < 2; axis++)
        state->wrap[axis] = is_cube ? WRAP_CLAMP : (uint8_t)dice_int(dice, WRAP_REPEAT, WRAP_MIRROR);
    canvas->state.textures[0] = *state;
}

// Draws a point at each pixel, with the lookup's coordinates and level of detail as its varying.
static void check_lookups(Canvas *canvas, Dice *dice, const Texture *texture, bool is_cube) {
    float positions[SIDE * SIDE][2];
    float lookups[SIDE * SIDE][4] = {{0}};
    double expected[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        double at[2];
        for (int axis = 0; axis < 2; axis++) { // Never on the edge of a texel.
            at[axis] = (2 * (is_cube ? dice_int(dice, 0, 255) : dice_int(dice, -600, 600)) + 1) / 512.0;
            lookups[i][axis] = (float)at[axis];
            positions[i][axis] = ((float)(axis ? i / SIDE : i % SIDE) + 0.5F) * 2 / SIDE - 1;
        }
        int face = is_cube ? dice_int(dice, 0, 5) : 0;
        if (is_cube)
            direction_to(face, at, lookups[i]);
        lookups[i][3] = (float)dice_int(dice, -8, 40) / 8;
        for (int c = 0; c < 4; c++)
            expected[i][c] = sample(texture, face, at, lookups[i][3], c);
    }
    canvas_attribute(canvas, 0, positions, 2, COUNT_OF(positions));
    canvas_attribute(canvas, 1, lookups, 4, COUNT_OF(lookups));
    canvas_draw(canvas, DRAW_POINTS, SIDE * SIDE);
    float(*pixels)[4] = canvas_read_floats(canvas);
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        if (!isnan(expected[i / 4][i % 4]))
            assert_float_equal(pixels[i / 4][i % 4], expected[i / 4][i % 4], 1.2 / 255);
}

static void every_filter_and_wrap_matches_the_formulas(void **state) {
    (void)state;
    static const char *const sources[] = {
        "attribute vec4 a0, a1; uniform sampler2D t; varying vec4 v; void main() { gl_Position = a0; v = "
        "texture2DLod(t, a1.xy, a1.w); }",
        "attribute vec4 a0, a1; uniform samplerCube t; varying vec4 v; void main() { gl_Position = a0; v = "
        "textureCubeLod(t, a1.xyz, a1.w); }",
    };
    static Texture texture;
    Dice dice = {1};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    for (int is_cube = 0; is_cube < 2; is_cube++) {
        canvas_program(canvas, sources[is_cube], "varying vec4 v; void main() { gl_FragColor = v; }");
        for (int round = 0; round < 200; round++) {
            choose_texture(canvas, &dice, &texture, is_cube);
            check_lookups(canvas, &dice, &texture, is_cube);
        }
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
    for (int round = 0; round < 300; round++) {
        bool is_cube = round >= 200;
        if (round % 200 == 0)
            canvas_program(canvas, PLAIN_VERTEX_SHADER,
                           is_cube ? "uniform samplerCube t; uniform vec4 u; void main() { gl_FragColor = "
                                     "textureCube(t, u.xyz * gl_FragCoord.x, u.w); }"
                                   : "uniform sampler2D t; uniform vec4 u; void main() { gl_FragColor = "
                                     "texture2D(t, u.xy * gl_FragCoord.x, u.w); }");
        choose_texture(canvas, &dice, &texture, is_cube);
        for (int i = 0; i < 4; i++)
            canvas_uniform(canvas, "u")[i] = wild[dice_int(&dice, 0, COUNT_OF(wild) - 1)];
        canvas_cover(canvas);
        float(*pixels)[4] = canvas_read_floats(canvas);
        assert_true(pixels[0][0] + pixels[0][1] + pixels[0][2] > 0 && pixels[0][0] <= 1);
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
        fill(canvas, &dice, &texture, (ImageShape){formats[i], 16, 4, 1, LEVELS, 1, true});
        canvas->call->generate_mipmaps(canvas->device, texture.state.image, 0, LEVELS - 1);
        for (uint32_t level = 1; level < LEVELS; level++) {
            int32_t x = extent(&texture, 0, level) - 1;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_and_wrap_matches_the_formulas),
        cmocka_unit_test(filtering_crosses_the_edges_of_a_cube),
        cmocka_unit_test(the_level_of_detail_follows_the_larger_gradient),
        cmocka_unit_test(any_coordinates_stay_inside_the_texture),
        cmocka_unit_test(mipmaps_are_the_means_of_four_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
