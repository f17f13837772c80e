// Finds pixels in a caller's memory (OpenGL ES 3.0, 3.7.2; WebGL 2.0, "Pixel store parameter constraints").
#include "gl/context.h"

#include <inttypes.h>

// Wide enough for the product of any three sizes and a pixel's.
__extension__ typedef unsigned __int128 Wide;

static const struct {
    const char *name;
    uint8_t element_size;
} views[] = {
    [GL_VIEW_NULL] = {"null", 1},
    [GL_VIEW_UNTYPED] = {"an ArrayBuffer", 1},
    [GL_VIEW_INT8] = {"an Int8Array", 1},
    [GL_VIEW_UINT8] = {"a Uint8Array", 1},
    [GL_VIEW_UINT8_CLAMPED] = {"a Uint8ClampedArray", 1},
    [GL_VIEW_INT16] = {"an Int16Array", 2},
    [GL_VIEW_UINT16] = {"a Uint16Array", 2},
    [GL_VIEW_INT32] = {"an Int32Array", 4},
    [GL_VIEW_UINT32] = {"a Uint32Array", 4},
    [GL_VIEW_FLOAT32] = {"a Float32Array", 4},
    [GL_VIEW_OTHER] = {"another kind of view", 1},
    [GL_VIEW_OTHER16] = {"a Float16Array", 2},
    [GL_VIEW_OTHER64] = {"an array of 64-bit numbers", 8},
};

bool gl_check_list_range(GlContext *gl, size_t count, uint64_t start, size_t *length) {
    if (start > count || *length > count - start)
        return gl_error(gl, GL_INVALID_VALUE,
                        "the offset %" PRIu64
                        " and length %zu reach past the end of an array of %zu elements",
                        start, *length, count);
    if (!*length)
        *length = count - start;
    return true;
}

bool gl_check_view_range(GlContext *gl, GlView *view, uint64_t start, uint32_t length) {
    size_t size = views[view->kind].element_size, count = length;
    if (!gl_check_list_range(gl, view->size / size, start, &count))
        return false;
    if (start)
        view->data = (char *)view->data + start * size;
    view->size = count * size;
    return true;
}

static GlBuffer *pixel_buffer(const GlContext *gl, GLenum target) {
    return gl->bound.buffers[target == GL_PIXEL_PACK_BUFFER ? GL_POINT_PACK : GL_POINT_UNPACK];
}

bool gl_check_pixel_home(GlContext *gl, GLenum target, GlPixelData *data) {
    if (!gl->options.webgl && pixel_buffer(gl, target))
        *data = (GlPixelData){GL_IN_BUFFER, .offset = (intptr_t)data->view.data};
    if (data->home != GL_IN_BUFFER)
        return !pixel_buffer(gl, target) ||
               gl_error(gl, GL_INVALID_OPERATION,
                        "a buffer is bound to %s, so the pixels must be an offset into it",
                        GL_NAME_OF(target));
    if (data->offset < 0)
        return gl_error(gl, GL_INVALID_VALUE, "the offset %" PRId64 " is negative", data->offset);
    return gl_usable_buffer_or_error(gl, target) != NULL;
}

// ---- Arrays and buffers ----

// Where a box of pixels lies, in bytes from the start of the data.
typedef struct Extent {
    uint64_t first, end; // Both are 0 for an empty box.
    uint64_t row_stride, slice_stride;
} Extent;

static bool check_rows_apart(GlContext *gl, const GlPixelStore *store, GlBox box) {
    int32_t row_length = store->row_length ? store->row_length : box.width;
    return (int64_t)store->skip_pixels + box.width <= row_length ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "%d pixels after skipping %d do not fit a row of %d; set the ROW_LENGTH parameter",
                    box.width, store->skip_pixels, row_length);
}

static int32_t image_height(const GlPixelStore *store, GlBox box) {
    return store->image_height ? store->image_height : box.height;
}

static bool check_slices_apart(GlContext *gl, const GlPixelStore *store, GlBox box) {
    return (int64_t)store->skip_rows + box.height <= image_height(store, box) ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "%d rows after skipping %d do not fit an image of %d; set UNPACK_IMAGE_HEIGHT",
                    box.height, store->skip_rows, image_height(store, box));
}

static bool check_extent(GlContext *gl, const GlPixelStore *store, const GlFormat *layout, GlBox box,
                         bool is_3d, Extent *extent) {
    *extent = (Extent){0};
    if (gl->options.webgl &&
        (!check_rows_apart(gl, store, box) || (is_3d && !check_slices_apart(gl, store, box))))
        return false;
    if (gl_box_is_empty(box))
        return true;
    Wide size = format_info(layout->pixel)->size;
    Wide row =
        align_up((size_t)(size * (store->row_length ? store->row_length : box.width)), store->alignment);
    Wide slice = is_3d ? row * image_height(store, box) : 0;
    Wide first = slice * store->skip_images + row * store->skip_rows + size * store->skip_pixels;
    // The last row needs no padding.
    Wide end = first + slice * (box.depth - 1) + row * (box.height - 1) + size * box.width;
    if (end > UINT64_MAX)
        return gl_error(gl, GL_INVALID_VALUE, "%d by %d pixels are too many to address", box.width,
                        box.height);
    *extent = (Extent){(uint64_t)first, (uint64_t)end, (uint64_t)row, box.depth > 1 ? (uint64_t)slice : 0};
    return true;
}

static bool check_type(GlContext *gl, const GlPixelData *data, GLenum type) {
    GlViewKind wanted = gl_view_kind_of(type);
    if (data->home == GL_IN_BUFFER) {
        int size = wanted == GL_VIEW_NULL ? (int)sizeof(float) : views[wanted].element_size;
        return data->offset % size == 0 ||
               gl_error(gl, GL_INVALID_OPERATION,
                        "the offset %" PRId64 " counts bytes, and is not a multiple of %d, the size of %s",
                        data->offset, size, GL_NAME_OF(type));
    }
    GlViewKind given = data->view.kind == GL_VIEW_UINT8_CLAMPED ? GL_VIEW_UINT8 : data->view.kind;
    return given == wanted || given == GL_VIEW_UNTYPED ||
           gl_error(gl, GL_INVALID_OPERATION, "the type %s needs %s, not %s", GL_NAME_OF(type),
                    views[wanted].name, views[data->view.kind].name);
}

// For arrays and buffers alike.
static bool check_memory(GlContext *gl, GLenum target, const GlPixelData *data, const GlFormat *layout,
                         GlBox box, bool is_3d, GlSlices *slices) {
    bool packs = target == GL_PIXEL_PACK_BUFFER;
    const GlPixelStore *store = packs ? &gl->state.pack : &gl->state.unpack;
    Extent extent;
    if (!check_type(gl, data, layout->types[0]) || !check_extent(gl, store, layout, box, is_3d, &extent))
        return false;
    GlBuffer *buffer = data->home == GL_IN_BUFFER ? pixel_buffer(gl, target) : NULL;
    size_t size = buffer ? buffer->size : data->view.size;
    Wide start = buffer ? (Wide)data->offset : (Wide)data->start * views[data->view.kind].element_size;
    if (start + extent.end > size)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "%d by %" PRId64 " pixels of %s and %s, in rows aligned to %u, take %" PRIu64
                        " bytes, but the %s has %zu%s",
                        box.width, (int64_t)box.height * box.depth, GL_NAME_OF(layout->base),
                        GL_NAME_OF(layout->types[0]), store->alignment, extent.end,
                        buffer ? "buffer" : "array", start < size ? size - (size_t)start : 0,
                        start ? " after the offset" : "");
    *slices = (GlSlices){0};
    if (!extent.end)
        return true;
    char *bytes = data->view.data;
    if (buffer)
        bytes = packs ? gl_edit_buffer(gl, buffer) : (void *)gl_buffer_contents(gl, buffer).data;
    slices->first =
        (Pixels){bytes + (size_t)start + extent.first, (ptrdiff_t)extent.row_stride, layout->pixel};
    slices->stride = (ptrdiff_t)extent.slice_stride;
    return true;
}

bool gl_check_packing(GlContext *gl, const GlPixelData *data, const GlFormat *layout, GlBox box,
                      Pixels *pixels) {
    GlSlices slices = {0};
    GlView rest = data->view;
    if (!gl_check_view_range(gl, &rest, data->start, 0) ||
        !check_memory(gl, GL_PIXEL_PACK_BUFFER, data, layout, box, false, &slices))
        return false;
    *pixels = slices.first;
    return true;
}

// ---- Image sources ----

// A source is flipped as a whole, and the box is then taken from that.
static bool check_source(GlContext *gl, const GlImageSource *source, GlBox box, bool is_3d,
                         GlSlices *slices) {
    const GlPixelStore *store = &gl->state.unpack;
    if (!gl_check_size(gl, source->width, source->height))
        return false;
    Format format = source->is_deep ? FORMAT_RGBA16 : FORMAT_RGBA8;
    ptrdiff_t pixel_size = format_info(format)->size, stride = source->width * pixel_size;
    if (source->pixels.size < (Wide)stride * (Wide)source->height)
        return gl_error(gl, GL_INVALID_VALUE, "the source has %zu bytes, too few for %d by %d pixels of RGBA",
                        source->pixels.size, source->width, source->height);
    int64_t slice_rows = is_3d ? image_height(store, box) : 0;
    int64_t top = store->skip_rows + slice_rows * store->skip_images;
    int64_t rows = slice_rows * MAX(box.depth - 1, 0) + box.height;
    if (!range_fits(store->skip_pixels, (uint64_t)box.width, (uint64_t)source->width) ||
        !range_fits(top, (uint64_t)rows, (uint64_t)source->height))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "%d by %" PRId64 " pixels at (%d, %" PRId64 ") do not fit a source of %d by %d",
                        box.width, rows, store->skip_pixels, top, source->width, source->height);
    *slices = (GlSlices){0};
    if (gl_box_is_empty(box))
        return true;

    Pixels pixels = {(void *)source->pixels.data, stride, format};
    if (store->flip && !source->is_bitmap)
        pixels = gl_flip_pixels(pixels, source->height);
    pixels.data = (char *)pixels.data + top * pixels.stride + store->skip_pixels * pixel_size;
    *slices = (GlSlices){pixels, box.depth > 1 ? slice_rows * pixels.stride : 0, ALPHA_KEEP};
    if (store->premultiply != source->premultiplied && !source->is_bitmap)
        slices->alpha = store->premultiply ? ALPHA_PREMULTIPLY : ALPHA_UNPREMULTIPLY;
    return true;
}

bool gl_check_unpacking(GlContext *gl, const GlPixelData *data, const GlFormat *layout, GlBox box, bool is_3d,
                        GlSlices *slices) {
    const GlPixelStore *store = &gl->state.unpack;
    if (data->home == GL_IN_SOURCE)
        return check_source(gl, data->source, box, is_3d, slices);
    if ((store->flip || store->premultiply) && (is_3d || data->home == GL_IN_BUFFER))
        return gl_error(gl, GL_INVALID_OPERATION, "%s must be false to upload %s",
                        store->flip ? "UNPACK_FLIP_Y_WEBGL" : "UNPACK_PREMULTIPLY_ALPHA_WEBGL",
                        data->home == GL_IN_BUFFER ? "from a buffer" : "an array in three dimensions");
    if (!check_memory(gl, GL_PIXEL_UNPACK_BUFFER, data, layout, box, is_3d, slices))
        return false;
    if (store->flip && slices->first.data)
        slices->first = gl_flip_pixels(slices->first, box.height);
    slices->alpha = store->premultiply ? ALPHA_PREMULTIPLY : ALPHA_KEEP;
    return true;
}
