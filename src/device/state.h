// Everything that a draw depends on, as plain data. The state tracker has validated all of it.
//
// Window coordinates are GL's: y grows upwards, and row 0 of an image is its bottom row.
#pragma once

#include "format/format.h"
#include "glsl/glsl.h"

enum {
    DEVICE_MAX_SIZE = 16384,  // Of an image and of the viewport.
    DEVICE_MAX_LAYERS = 2048, // Of an array, and each side of a 3D texture.
    DEVICE_MAX_LEVELS = 15,
    DEVICE_MAX_ANISOTROPY = 16,
    DEVICE_MAX_POINT_SIZE = 1024, // Lines are one pixel wide.
    DEVICE_SUBPIXEL_BITS = 8,
    DEVICE_SAMPLES = GLSL_MAX_SAMPLES, // Of every multisampled image.
};

typedef struct DeviceBuffer DeviceBuffer;
typedef struct DeviceImage DeviceImage;
typedef struct DeviceProgram DeviceProgram;
typedef struct DeviceQuery DeviceQuery;

// The size is not negative. The position may be anything: a device clips without overflow.
typedef struct Rect {
    int32_t x, y, width, height;
} Rect;

// One two-dimensional picture of an image. A cube's faces, in GL's order, and a 3D texture's slices are
// layers.
typedef struct DeviceSurface {
    DeviceImage *image; // NULL for none.
    uint32_t level, layer;
} DeviceSurface;

// All are at least `width` by `height`, which is not empty.
typedef struct DeviceTargets {
    DeviceSurface colors[GLSL_MAX_DRAW_BUFFERS]; // By draw buffer.
    DeviceSurface depth, stencil;                // Without one, its test passes.
    uint32_t width, height;
    bool is_multisampled;
} DeviceTargets;

static inline Rect device_whole_area(const DeviceTargets *targets) {
    return (Rect){0, 0, (int32_t)targets->width, (int32_t)targets->height};
}

typedef enum AttributeType {
    ATTRIBUTE_INT8,
    ATTRIBUTE_UINT8,
    ATTRIBUTE_INT16,
    ATTRIBUTE_UINT16,
    ATTRIBUTE_INT32,
    ATTRIBUTE_UINT32,
    ATTRIBUTE_INT_2_10_10_10,
    ATTRIBUTE_UINT_2_10_10_10,
    ATTRIBUTE_HALF,
    ATTRIBUTE_FLOAT,
} AttributeType;

typedef struct DeviceAttribute {
    DeviceBuffer *buffer; // NULL for `constant`.
    uint32_t offset, stride;
    uint32_t divisor;
    uint8_t type; // AttributeType
    uint8_t size; // 1 to 4 components.
    bool normalized;
    bool is_integer;   // Not converted to float.
    float constant[4]; // Or the bits of integers.
} DeviceAttribute;

typedef enum Filter {
    FILTER_NONE, // Between levels only.
    FILTER_NEAREST,
    FILTER_LINEAR,
} Filter;

typedef enum Wrap {
    WRAP_REPEAT,
    WRAP_CLAMP,
    WRAP_MIRROR,
    WRAP_MIRROR_ONCE, // And then clamp.
} Wrap;

// What a shader gets in one channel of a lookup.
typedef enum Swizzle {
    SWIZZLE_NONE, // That channel.
    SWIZZLE_RED,
    SWIZZLE_GREEN,
    SWIZZLE_BLUE,
    SWIZZLE_ALPHA,
    SWIZZLE_ZERO,
    SWIZZLE_ONE,
} Swizzle;

typedef struct DeviceTexture {
    DeviceImage *image; // NULL for an incomplete texture, which reads as (0, 0, 0, 1).
    uint8_t base_level, last_level;
    uint8_t mag_filter, min_filter, mip_filter; // Filter
    uint8_t wrap[3];                            // Wrap. A cube is seamless whatever it says.
    uint8_t compare;                            // The Compare of a shadow sampler.
    bool reads_stencil;                         // In place of depth, as unsigned integers.
    bool depth_is_luminance;                    // Otherwise it is red.
    uint8_t swizzles[4];                        // Swizzle
    float min_lod, max_lod;
    float anisotropy; // Off up to 1.
} DeviceTexture;

// The bytes that a uniform block reads or transform feedback writes. They all lie within the buffer.
typedef struct DeviceRange {
    DeviceBuffer *buffer;
    uint32_t offset;
} DeviceRange;

typedef enum Face {
    FACE_FRONT,
    FACE_BACK,
} Face;

typedef struct DeviceRaster {
    Rect viewport;
    float depth_near, depth_far;
    Rect scissor;         // Covers the targets when the test is off.
    uint8_t culled_faces; // A bit for each Face.
    bool front_is_clockwise;
    bool flips_y;                      // The picture, but not which face is the front.
    bool depth_from_zero;              // The near plane is z = 0, and not z = -w.
    bool clamps_depth;                 // To its range, instead of clipping to the near and far planes.
    bool draws_outlines;               // Of triangles.
    uint8_t clip_distances;            // A bit for each that is enabled.
    float offset_limit;                // Of polygon offset, in the direction of its sign. 0 for none.
    float offset_factor, offset_units; // Zero when polygon offset is off.
    bool discard;                      // Nothing is drawn, but transform feedback goes on.
    bool alpha_to_coverage;
    uint8_t sample_mask; // The samples that sampleCoverage leaves.
} DeviceRaster;

// GL's order: one bit each for less, equal and greater.
typedef enum Compare {
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_EQUAL,
    COMPARE_ALWAYS,
} Compare;

typedef enum StencilOp {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT,
    STENCIL_DECREMENT,
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
} StencilOp;

typedef struct DeviceStencil {
    uint8_t compare; // Compare
    uint8_t reference, read_mask, write_mask;
    uint8_t on_fail, on_depth_fail, on_pass; // StencilOp
} DeviceStencil;

typedef struct DeviceTests {
    bool depth_test, depth_write, stencil_test;
    uint8_t depth_compare;    // Compare
    DeviceStencil stencil[2]; // By Face.
    DeviceQuery *query;       // Told of any sample that passes. May be NULL.
} DeviceTests;

typedef enum BlendEquation {
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_REVERSE_SUBTRACT,
    BLEND_MIN,
    BLEND_MAX,
} BlendEquation;

// Each odd factor is one minus the factor before it.
typedef enum BlendFactor {
    BLEND_ZERO,
    BLEND_ONE,
    BLEND_SOURCE_COLOR,
    BLEND_ONE_MINUS_SOURCE_COLOR,
    BLEND_SOURCE_ALPHA,
    BLEND_ONE_MINUS_SOURCE_ALPHA,
    BLEND_TARGET_COLOR,
    BLEND_ONE_MINUS_TARGET_COLOR,
    BLEND_TARGET_ALPHA,
    BLEND_ONE_MINUS_TARGET_ALPHA,
    BLEND_CONSTANT_COLOR,
    BLEND_ONE_MINUS_CONSTANT_COLOR,
    BLEND_CONSTANT_ALPHA,
    BLEND_ONE_MINUS_CONSTANT_ALPHA,
    BLEND_SECOND_COLOR, // These four only with a single draw buffer.
    BLEND_ONE_MINUS_SECOND_COLOR,
    BLEND_SECOND_ALPHA,
    BLEND_ONE_MINUS_SECOND_ALPHA,
    BLEND_SOURCE_ALPHA_SATURATE,
} BlendFactor;

typedef struct BlendFunction {
    uint8_t equation;       // BlendEquation
    uint8_t source, target; // BlendFactor
} BlendFunction;

typedef struct DeviceBlend {
    bool enabled;
    BlendFunction color, alpha;
    uint8_t write_mask; // Bit 0 is red.
} DeviceBlend;

typedef struct DeviceState {
    DeviceProgram *program;
    const uint32_t *uniforms; // The program's uniform words.
    DeviceTargets targets;
    DeviceAttribute attributes[GLSL_MAX_ATTRIBUTES]; // Only the program's locations are read.
    DeviceTexture textures[GLSL_MAX_SAMPLERS];       // By the program's samplers.
    DeviceRange blocks[GLSL_MAX_BLOCKS];             // By the program's blocks.
    DeviceRaster raster;
    DeviceTests tests;
    DeviceBlend blends[GLSL_MAX_DRAW_BUFFERS]; // Only those with a target are read.
    float blend_color[4];
} DeviceState;

// The parts of DeviceState that may differ from the previous draw's. A new program changes all of them.
typedef enum DeviceChange {
    CHANGED_PROGRAM = 1 << 0,
    CHANGED_UNIFORMS = 1 << 1,
    CHANGED_TARGETS = 1 << 2,
    CHANGED_ATTRIBUTES = 1 << 3,
    CHANGED_TEXTURES = 1 << 4,
    CHANGED_RASTER = 1 << 5,
    CHANGED_TESTS = 1 << 6,
    CHANGED_BLEND = 1 << 7,
    CHANGED_BLOCKS = 1 << 8,
    CHANGED_EVERYTHING = (1 << 9) - 1,
} DeviceChange;

// GL's order.
typedef enum DrawMode {
    DRAW_POINTS,
    DRAW_LINES,
    DRAW_LINE_LOOP,
    DRAW_LINE_STRIP,
    DRAW_TRIANGLES,
    DRAW_TRIANGLE_STRIP,
    DRAW_TRIANGLE_FAN,
} DrawMode;

// The indices lie within their buffer. A device clamps each vertex to its attributes' buffers.
typedef struct DeviceDraw {
    DrawMode mode;
    DeviceBuffer *indices; // NULL to count from `first`.
    uint32_t index_size;   // 1, 2 or 4 bytes.
    uint32_t first;        // The first vertex, or the first index's offset in bytes.
    uint32_t count;
    uint32_t instances;
    bool restarts; // Some of the indices may be all ones, and those start a new primitive.
    // NULL, or where transform feedback goes on writing, for each buffer of the program's. The draw then has
    // no indices, and is of points, lines or triangles.
    const DeviceRange *captures;
} DeviceDraw;

typedef enum Aspect {
    ASPECT_COLOR,
    ASPECT_DEPTH,
    ASPECT_STENCIL,
} Aspect;

// Copies a rectangle, scaled and flipped to fit another. Both are given by opposite corners, which may be
// anywhere: a pixel is written only if it is in `area`, and if its centre maps into the source.
typedef struct DeviceBlit {
    DeviceSurface from, to; // `to` has one sample, and is not `from`.
    int32_t from_corners[2][2], to_corners[2][2];
    Rect area;
    Aspect aspect;
    Filter filter; // Linear only for colour that is not of integers.
} DeviceBlit;

// Clears what the masks select, within the rectangle.
typedef struct DeviceClear {
    Rect area;
    uint8_t color_masks[GLSL_MAX_DRAW_BUFFERS]; // Bit 0 is red.
    bool depth_mask;
    uint8_t stencil_mask;
    float color[4]; // Or, for an integer format, the bits of integers of its kind.
    float depth;
    uint8_t stencil;
} DeviceClear;
