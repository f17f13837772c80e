// Inside the GPU device: what the files of src/gpu share.
//
// Each operation has two halves. The first runs on the caller's thread, takes a Device, and queues the
// second, which takes a GpuDevice and calls the driver. By then the caller may have released its objects and
// programs' sources, so an object is freed by queued work too, and holds all that its second halves need.
#pragma once

#include "base/arena.h"
#include "device/device.h"
#include "gpu/driver.h"
#include "gpu/queue.h"

enum {
    GPU_FRAMEBUFFERS = 32,
    GPU_EDITING_UNIT = GLSL_MAX_SAMPLERS, // The texture unit that no program reads.
    GPU_BAND_SIZE = 512 << 10,            // Bytes of pixels that are converted at a time: two rows at least.
    GPU_TEXTURE_KINDS = GLSL_TEXTURE_2D_ARRAY + 1,
    GPU_TEXEL_KINDS = 4, // Floats, ints, uints and comparisons.
    GPU_ALL_CHANNELS = 0xf,
    GPU_ALPHA_CHANNEL = 0x8,
};

// Which copies of a buffer's contents are up to date.
typedef enum GpuResidence {
    GPU_IN_MEMORY, // Until a draw needs it.
    GPU_IN_DRIVER,
    GPU_IN_BOTH, // Once it has been read, as indices are, since reading it back would wait for the GPU.
} GpuResidence;

typedef struct GpuBuffer {
    DeviceBuffer base;
    uint32_t name; // 0 until it is first sent.
    GpuResidence residence;
    bool was_read;
    char *bytes;
} GpuBuffer;

// How the driver keeps a Format.
typedef struct GpuFormat {
    Format
        layout; // Of the pixels that it is given. Channels that the Format lacks are kept at 0, or alpha 1.
    uint32_t internal_format, format, type;
} GpuFormat;

// The parameters of a texture that are no sampler's.
typedef struct GpuView {
    uint8_t base_level, last_level;
    bool reads_stencil;
    uint8_t swizzles[4]; // Swizzle
} GpuView;

typedef struct GpuImage {
    DeviceImage base;
    const GpuFormat *format;
    uint32_t target, name; // A texture, or a renderbuffer.
    uint8_t channels;      // Those that drawing may write: not an alpha that only the layout has.
    GpuView view;
    // New storage holds anything. A surface is blanked just before its first use, unless that fills it.
    uint32_t raw_count;
    bool is_raw[]; // By level, then layer.
} GpuImage;

// A uniform that is no structure and no sampler, or an array of such.
typedef struct GpuUniform {
    int32_t location;
    GlslShape shape;
    uint32_t length;
    uint32_t first_word, word_count;
} GpuUniform;

// Sampler number n reads texture unit n, and block n has binding n.
typedef struct GpuProgram {
    DeviceProgram base;
    uint32_t name;
    GpuUniform *uniforms; // Those that the driver has kept.
    uint32_t uniform_count;
    uint32_t *words; // The uniform words, as they were last queued.

    uint32_t attribute_locations, color_outputs, capture_buffers; // A bit for each.
    uint32_t sampler_count, block_count, clip_distance_count;
    bool has_second_color;
    uint8_t attribute_bases[GLSL_MAX_ATTRIBUTES]; // GlslBase
    GlslSampler samplers[GLSL_MAX_SAMPLERS];
    uint32_t block_sizes[GLSL_MAX_BLOCKS];
} GpuProgram;

typedef struct GpuQuery {
    DeviceQuery base;
    uint32_t name;
    bool has_result; // In the driver, and not yet in `base`.
} GpuQuery;

// What a framebuffer is made of. It has no padding, and is compared as bytes.
typedef struct GpuAttachments {
    DeviceSurface colors[GLSL_MAX_DRAW_BUFFERS];
    DeviceSurface depth_stencil;
    uint32_t empty_size[2]; // Only of one that has no surface at all.
} GpuAttachments;

typedef struct GpuFramebuffer {
    GpuAttachments attachments;
    uint32_t name; // 0 if the entry is free.
    uint64_t last_use;
} GpuFramebuffer;

// A sampler object's parameters, as the driver takes them.
typedef struct GpuSampling {
    int32_t mag_filter, min_filter, wraps[3], compare_mode, compare;
    float min_lod, max_lod, anisotropy;
} GpuSampling;

typedef struct GpuUnit {
    const GpuImage *image;
    uint32_t sampler;
    GpuSampling sampling;
} GpuUnit;

// These two mirror the driver's state, so that only what differs is sent.
typedef struct GpuBindings {
    const GpuProgram *program;
    uint32_t draw_framebuffer, read_framebuffer;
    const GpuBuffer *indices;
    uint32_t enabled_arrays;
    DeviceAttribute arrays[GLSL_MAX_ATTRIBUTES];
    uint32_t active_unit;
    GpuUnit units[GLSL_MAX_SAMPLERS];
    struct {
        DeviceRange range;
        uint32_t size;
    } blocks[GLSL_MAX_BLOCKS];
    GpuQuery *query; // The active one.
} GpuBindings;

typedef struct GpuFixedState {
    uint32_t capabilities; // A bit for each GpuCapability that is on.
    Rect viewport, scissor;
    float depth_range[2], offset[3], blend_color[4];
    uint8_t culled_faces, front_is_clockwise, clip_control, draws_outlines, sample_mask;
    uint8_t depth_compare, depth_write;
    uint8_t stencil_tests[2][3], stencil_operations[2][3], stencil_masks[2];
    uint8_t is_blended[GLSL_MAX_DRAW_BUFFERS], color_masks[GLSL_MAX_DRAW_BUFFERS];
    BlendFunction blends[GLSL_MAX_DRAW_BUFFERS][2];
} GpuFixedState;

struct GpuDevice {
    Device base;

    // The caller's half.
    const GpuProgram *queued_program;
    bool has_edits; // Since the last draw, a buffer that it used may have moved to memory.
    Arena scratch;  // For one program.
    char refusal[1024];

    // The driver's half.
    GpuDriver driver;
    DeviceState state; // Of the draw at hand.
    uint32_t stale;    // The DeviceChanges of `state` that other work has disturbed in the driver.
    GpuBindings bound;
    GpuFixedState fixed;
    GpuFramebuffer framebuffers[GPU_FRAMEBUFFERS];
    uint64_t framebuffer_uses;
    GpuImage *resolved; // Where multisampled surfaces are read from.
    GpuImage *incomplete[GPU_TEXTURE_KINDS][GPU_TEXEL_KINDS];
    _Alignas(16) char bands[2][GPU_BAND_SIZE]; // For pixels on their way up, and down.

    GpuQueue queue;
};

static inline GpuDevice *gpu_of(Device *device) {
    return (GpuDevice *)device;
}

static inline GpuImage *gpu_image_of(DeviceSurface surface) {
    return (GpuImage *)surface.image;
}

// Stores a value in what mirrors the driver's state, and tells whether it differed.
static inline bool gpu_update(void *mirror, const void *value, size_t size) {
    if (memcmp(mirror, value, size) == 0)
        return false;
    memcpy(mirror, value, size);
    return true;
}

#define GPU_UPDATE(mirror, value) gpu_update(&(mirror), value, sizeof(mirror))

// ---- gpu.c ----

// Loses the device if any work so far has failed. False if it is lost.
bool gpu_check(GpuDevice *gpu);

// ---- buffer.c ----

DeviceBuffer *gpu_create_buffer(Device *device, uint32_t size);
void gpu_write_buffer(Device *device, DeviceBuffer *base, uint32_t offset, Bytes data);
const void *gpu_read_buffer(Device *device, DeviceBuffer *base);
void *gpu_edit_buffer(Device *device, DeviceBuffer *base);
void gpu_release_buffer(Device *device, DeviceBuffer *base);
// Of the caller's half: moves a buffer that is in memory alone to the driver.
void gpu_send_buffer(GpuDevice *gpu, GpuBuffer *buffer);

// ---- formats.c ----

const GpuFormat *gpu_format(Format format);
// The form in which every driver gives a surface of this format to glReadPixels.
const GpuFormat *gpu_read_format(Format format);

// ---- image.c ----

DeviceImage *gpu_create_image(Device *device, const ImageShape *shape);
void gpu_generate_mipmaps(Device *device, DeviceImage *image, uint32_t base_level, uint32_t last_level);
void gpu_release_image(Device *device, DeviceImage *image);
GpuImage *gpu_new_image(GpuDevice *gpu, const ImageShape *shape);
void gpu_free_image(GpuDevice *gpu, GpuImage *image); // NULL does nothing.
Rect gpu_whole_surface(DeviceSurface surface);
// The target that names a surface to calls on two-dimensional textures, or 0 if it is a layer.
uint32_t gpu_flat_target(DeviceSurface surface);
// Makes the image the texture that calls on its target change.
void gpu_edit_texture(GpuDevice *gpu, const GpuImage *image);
void gpu_set_view(GpuDevice *gpu, GpuImage *image, GpuView view);
// Blanks a surface that has never been used, unless all of it is about to be `filled`. May change any state.
void gpu_prepare_surface(GpuDevice *gpu, DeviceSurface surface, Rect filled);
void gpu_prepare_levels(GpuDevice *gpu, GpuImage *image, uint32_t first, uint32_t last);

// ---- transfer.c ----

void gpu_write_image(Device *device, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha);
void gpu_read_image(Device *device, DeviceSurface from, Rect area, Pixels to);
void gpu_copy_image(Device *device, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from, Rect area);
bool gpu_blit(Device *device, const DeviceBlit *blit);
void gpu_upload_zeros(GpuDevice *gpu, DeviceSurface to);

// ---- framebuffer.c ----

bool gpu_clear(Device *device, const DeviceTargets *targets, const DeviceClear *clear);
// These bind a framebuffer to GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER.
void gpu_bind_targets(GpuDevice *gpu, const DeviceTargets *targets);
void gpu_bind_surface(GpuDevice *gpu, uint32_t point, DeviceSurface surface);
void gpu_forget_framebuffers(GpuDevice *gpu, const GpuImage *image);
// Gives these channels of an area the values that they start with. Depth and stencil count as any channel.
void gpu_blank(GpuDevice *gpu, DeviceSurface surface, Rect area, uint8_t channels);

// ---- fixed.c ----

void gpu_start_fixed_state(GpuDevice *gpu);
// Each sends a part of gpu->state.
void gpu_send_raster(GpuDevice *gpu);
void gpu_send_tests(GpuDevice *gpu);
void gpu_send_blends(GpuDevice *gpu);
void gpu_set_restart(GpuDevice *gpu, bool restarts);
// For clears and blits. Each marks as stale what it disturbs.
void gpu_confine_writes(GpuDevice *gpu, Rect area, Rect whole);
void gpu_set_color_mask(GpuDevice *gpu, uint32_t buffer, uint8_t mask);
void gpu_set_depth_stencil_masks(GpuDevice *gpu, bool depth, uint8_t stencil);
// Empty, and at the origin, if they do not meet.
Rect gpu_intersect(Rect a, Rect b);

// ---- sampling.c ----

void gpu_send_textures(GpuDevice *gpu);
void gpu_select_unit(GpuDevice *gpu, uint32_t unit);

// ---- program.c ----

DeviceProgram *gpu_create_program(Device *device, const GlslProgram *source);
void gpu_release_program(Device *device, DeviceProgram *base);
// Of the caller's half: queues the program, and those of its uniforms that have changed.
void gpu_queue_program(GpuDevice *gpu, GpuProgram *program, const uint32_t *words);

// ---- query.c ----

DeviceQuery *gpu_create_query(Device *device);
void gpu_finish_query(Device *device, DeviceQuery *query);
void gpu_release_query(Device *device, DeviceQuery *query);
// NULL for none.
void gpu_activate_query(GpuDevice *gpu, GpuQuery *query);

// ---- draw.c ----

bool gpu_draw(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *draw);
