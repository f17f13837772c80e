// Pixels outside the device: in an array, in a pixel buffer or in an image source. This finds the rows that a
// call means, by the pixel storage parameters, and checks that they are all there.
#pragma once

#include "gl/formats.h"

typedef enum GlPixelHome {
    GL_IN_VIEW,
    GL_IN_BUFFER,
    GL_IN_SOURCE,
} GlPixelHome;

typedef struct GlPixelData {
    GlPixelHome home;
    GlView view;
    uint64_t start; // Elements into the view.
    int64_t offset; // Bytes into the buffer.
    const GlImageSource *source;
} GlPixelData;

// A part of a texture's level or of a framebuffer.
typedef struct GlBox {
    int32_t x, y, z, width, height, depth;
} GlBox;

typedef struct GlSlices {
    Pixels first;     // Without data there is nothing to move.
    ptrdiff_t stride; // From one slice to the next.
    AlphaChange alpha;
} GlSlices;

static inline bool gl_box_is_empty(GlBox box) {
    return !box.width || !box.height || !box.depth;
}

static inline bool gl_pixels_are_null(const GlPixelData *data) {
    return data->home == GL_IN_VIEW && data->view.kind == GL_VIEW_NULL;
}

// The same `height` rows, last first.
static inline Pixels gl_flip_pixels(Pixels pixels, int32_t height) {
    return (Pixels){(char *)pixels.data + (height - 1) * pixels.stride, -pixels.stride, pixels.format};
}

// A buffer must be bound to `target`, PIXEL_PACK_BUFFER or PIXEL_UNPACK_BUFFER, just when the data are in
// one. In OpenGL ES that is what tells an offset from a pointer, and this changes the data to match.
bool gl_check_pixel_home(GlContext *gl, GLenum target, GlPixelData *data);
// These two take data that have passed that check and are not null, and a size that is not negative. The rows
// last until a buffer is next written.
bool gl_check_unpacking(GlContext *gl, const GlPixelData *data, const GlFormat *layout, GlBox box, bool is_3d,
                        GlSlices *slices);
bool gl_check_packing(GlContext *gl, const GlPixelData *data, const GlFormat *layout, GlBox box,
                      Pixels *pixels);

// Finds `length` elements from `start` of a list of `count`, where a length of 0 is all the rest.
bool gl_check_list_range(GlContext *gl, size_t count, uint64_t start, size_t *length);
// The same for a view, which it narrows.
bool gl_check_view_range(GlContext *gl, GlView *view, uint64_t start, uint32_t length);
