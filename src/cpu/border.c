// Copies the texels that lie just past each edge of a level.
#include "cpu/border.h"

static void wrap_around(DeviceSurface surface) {
    const Image *image = image_of(surface);
    Box box = surface_box(surface);
    size_t width = (size_t)box.x1 * image->words;
    size_t height = (size_t)box.y1;
    uint8_t *bottom = surface_texels(surface, -1, -1).data;
    for (size_t y = 1; y <= height; y++) {
        uint32_t *row = (uint32_t *)(bottom + y * image->pitch);
        for (size_t word = 0; word < image->words; word++) {
            row[word] = row[width + word];
            row[width + image->words + word] = row[image->words + word];
        }
    }
    size_t row_size = 4 * (width + 2 * (size_t)image->words);
    memcpy(bottom, bottom + height * image->pitch, row_size);
    memcpy(bottom + (height + 1) * image->pitch, bottom + image->pitch, row_size);
}

// Where s, t and outwards point for each face (OpenGL ES 3.0, table 3.21).
static const int8_t FACE_AXES[6][3][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

static int32_t dot(const int8_t axis[3], const int32_t point[3]) {
    return axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2];
}

// The texel that one of the border meets when it is folded down over the cube's edge, onto the next face. The
// cube is measured in half texels from its centre. A corner, which has no texel, takes the one beside it.
static const uint8_t *fold_over_edge(DeviceSurface surface, int32_t side, int32_t x, int32_t y) {
    bool past_x = x < 0 || x == side;
    int32_t s = CLAMP(2 * x + 1 - side, -side, side);
    int32_t t = CLAMP(2 * y + 1 - side, past_x - side, side - past_x);
    const int8_t(*own)[3] = FACE_AXES[surface.layer];
    int32_t point[3];
    for (int i = 0; i < 3; i++)
        point[i] = s * own[0][i] + t * own[1][i] + (side - 1) * own[2][i];

    DeviceSurface next = {surface.image, surface.level, 0};
    while (dot(FACE_AXES[next.layer][2], point) != side)
        next.layer++;
    return surface_texels(next, (dot(FACE_AXES[next.layer][0], point) + side - 1) / 2,
                          (dot(FACE_AXES[next.layer][1], point) + side - 1) / 2)
        .data;
}

// Fills `count` texels of the border, from `start` on.
static void join_run(DeviceSurface surface, int32_t side, Point start, Point step, int32_t count) {
    const Image *image = image_of(surface);
    ptrdiff_t size = (ptrdiff_t)sizeof(uint32_t) * image->words;
    const uint8_t *from = fold_over_edge(surface, side, start.x, start.y);
    ptrdiff_t from_step =
        count > 1 ? fold_over_edge(surface, side, start.x + step.x, start.y + step.y) - from : 0;
    uint8_t *to = surface_texels(surface, start.x, start.y).data;
    ptrdiff_t to_step = step.x * size + step.y * (ptrdiff_t)image->pitch;
    for (int32_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, (size_t)size);
}

static void join_faces(DeviceSurface surface) {
    int32_t side = surface_box(surface).x1;
    for (int32_t outside = -1; outside <= side; outside += side + 1) {
        join_run(surface, side, (Point){0, outside}, (Point){1, 0}, side);
        join_run(surface, side, (Point){outside, 0}, (Point){0, 1}, side);
        join_run(surface, side, (Point){outside, -1}, (Point){0, 0}, 1);
        join_run(surface, side, (Point){outside, side}, (Point){0, 0}, 1);
    }
}

void border_refresh(Image *image) {
    const ImageShape *shape = &image->base.shape;
    for (; image->stale_borders; image->stale_borders &= image->stale_borders - 1) {
        uint32_t level = (uint32_t)__builtin_ctz(image->stale_borders);
        for (uint32_t layer = 0; layer < level_layers(shape, level); layer++)
            (shape->kind == GLSL_TEXTURE_CUBE ? join_faces
                                              : wrap_around)((DeviceSurface){&image->base, level, layer});
    }
}
