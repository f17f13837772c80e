// Wrapping, filtering and comparing, in doubles (OpenGL ES 3.0, section 3.8).
#include "cpu/texture_model.h"

#include <math.h>

int32_t texture_extent(const Texture *texture, int axis, uint32_t level) {
    const ImageShape *shape = &texture->state.image->shape;
    if (axis == 2 && shape->kind != GLSL_TEXTURE_3D)
        return (int32_t)shape->layers;
    const uint32_t sides[] = {shape->width, shape->height, shape->layers};
    return (int32_t)MAX(sides[axis] >> level, 1);
}

// Gives the word to upload, and sets what should come of it.
static uint32_t random_channel(Dice *dice, Format format, int c, float *value) {
    const FormatInfo *info = format_info(format);
    int32_t byte = dice_int(dice, 0, 255) - (info->kind == FORMAT_INT ? 128 : 0);
    float given = format_is_integer(format) ? (float)byte : (float)byte / 255;
    *value = info->channels[c].bits ? given : (float)(c == 3);
    if (format == FORMAT_SRGBA8 && c < 3)
        *value = given <= 0.04045F ? given / 12.92F : powf((given + 0.055F) / 1.055F, 2.4F);
    return format_is_integer(format) ? (uint32_t)byte : float_to_bits(given);
}

static void fill_surface(Canvas *canvas, Dice *dice, Texture *texture, DeviceSurface surface) {
    Format format = surface.image->shape.format;
    uint32_t words[LARGEST * LARGEST][4];
    uint32_t depths[LARGEST * LARGEST];
    for (int k = 0; k < LARGEST * LARGEST; k++) {
        for (int c = 0; c < 4; c++)
            words[k][c] =
                random_channel(dice, format, c, &texture->texels[surface.layer][surface.level][k][c]);
        depths[k] = words[k][0];
    }
    Pixels from = {words, sizeof(uint32_t[LARGEST][4]), FORMAT_RGBA32F};
    if (format_info(format)->depth_bits)
        from = (Pixels){depths, sizeof(uint32_t[LARGEST]), FORMAT_DEPTH32F};
    else if (format_is_integer(format))
        from.format = format_info(format)->kind == FORMAT_INT ? FORMAT_RGBA32I : FORMAT_RGBA32UI;
    Rect area = {0, 0, texture_extent(texture, 0, surface.level), texture_extent(texture, 1, surface.level)};
    canvas->call->write_image(canvas->device, surface, area, from, ALPHA_KEEP);
}

void texture_fill(Canvas *canvas, Dice *dice, Texture *texture, ImageShape shape) {
    texture->state = (DeviceTexture){canvas_image(canvas, shape), .last_level = (uint8_t)(shape.levels - 1),
                                     .max_lod = 1000};
    for (uint32_t level = 0; level < shape.levels; level++)
        for (uint32_t layer = 0; layer < (uint32_t)texture_extent(texture, 2, level); layer++)
            fill_surface(canvas, dice, texture, (DeviceSurface){texture->state.image, level, layer});
}

static int32_t wrap(Wrap mode, int32_t i, int32_t size) {
    if (mode == WRAP_MIRROR_ONCE && i < 0)
        i = -1 - i;
    if (mode == WRAP_CLAMP || mode == WRAP_MIRROR_ONCE)
        return CLAMP(i, 0, size - 1);
    int32_t period = mode == WRAP_MIRROR ? 2 * size : size;
    i = (i % period + period) % period;
    return i < size ? i : period - 1 - i;
}

static double texel_value(const Texture *texture, uint32_t level, const int32_t texel[3],
                          const Probe *probe) {
    const float *value = texture->texels[texel[2]][level][texel[1] * LARGEST + texel[0]];
    if (!format_info(texture->state.image->shape.format)->depth_bits)
        return value[probe->channel];
    double reference = probe->reference;
    if (texture->state.image->shape.format != FORMAT_DEPTH32F)
        reference = CLAMP(reference, 0, 1);
    Compare outcome = reference == value[0] ? COMPARE_EQUAL : COMPARE_GREATER;
    return (texture->state.compare & (reference < value[0] ? COMPARE_LESS : outcome)) != 0;
}

static double sample_level(const Texture *texture, uint32_t level, Filter filter, const Probe *probe) {
    GlslTextureKind kind = texture->state.image->shape.kind;
    int axes = kind == GLSL_TEXTURE_3D ? 3 : 2;
    double sum = 0;
    for (int corner = 0; corner < 1 << axes; corner++) {
        int32_t texel[3] = {[2] = probe->layer};
        double weight = 1;
        for (int axis = 0; axis < axes; axis++) {
            double x = probe->at[axis] * texture_extent(texture, axis, level) + probe->offset[axis];
            x = filter == FILTER_LINEAR ? x - 0.5 : floor(x);
            bool upper = corner >> axis & 1;
            weight *= upper ? x - floor(x) : 1 - (x - floor(x));
            texel[axis] = wrap(texture->state.wrap[axis], (int32_t)floor(x) + upper,
                               texture_extent(texture, axis, level));
            if (kind == GLSL_TEXTURE_CUBE && weight > 0 && texel[axis] != floor(x) + upper)
                return NAN; // Seams have a test of their own.
        }
        sum += weight * texel_value(texture, level, texel, probe);
    }
    return sum;
}

double texture_sample(const Texture *texture, double lod, const Probe *probe) {
    const DeviceTexture *state = &texture->state;
    lod = CLAMP(lod, state->min_lod, state->max_lod);
    if (lod <= 0 || state->mip_filter == FILTER_NONE)
        return sample_level(texture, state->base_level, lod <= 0 ? state->mag_filter : state->min_filter,
                            probe);
    lod = fmin(state->base_level + lod, state->last_level);
    if (state->mip_filter == FILTER_NEAREST)
        lod = ceil(lod + 0.5) - 1;
    double share = lod - floor(lod);
    return (1 - share) * sample_level(texture, (uint32_t)floor(lod), state->min_filter, probe) +
           share * sample_level(texture, (uint32_t)ceil(lod), state->min_filter, probe);
}
