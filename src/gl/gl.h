// The state tracker's public face: a WebGL context over a Device. Each call of the WebGL IDL is one
// function here, with its name in snake case and its arguments in the IDL's order. An extension's calls
// drop their suffix. All validation is behind this header: a binding only converts arguments.
//
// A context is used by one thread at a time. Pointers passed in are not kept. Strings and lists that come
// back last until the next call on the context. Every function may be called on a lost context.
#pragma once

#include "device/device.h"
#include "gl/generated/enums.h"

typedef struct GlContext GlContext;
typedef uint32_t GLenum;

// ---- Names ----

// An object of any kind, within one context; 0 is null. Names are small, so they can index an array.
// A name stays taken, even once its object is deleted or lost with the context, until gl_forget_object.
typedef uint32_t GlName;

// A uniform's element in one link of one program. It is below 2^53, and needs no freeing.
typedef int64_t GlLocation;

// What a binding passes for an object of another context. Creating an object on a lost context gives this
// name too, since that object will never be valid.
#define GL_FOREIGN_NAME UINT32_MAX
#define GL_NULL_LOCATION ((GlLocation)(-1))
#define GL_FOREIGN_LOCATION ((GlLocation)(-2))

// Queries return only objects that the context has bound, or that are attached to others. An object is bound,
// and a container changes, only while it is bound already or by a call that is given its name. So a binding
// pins a wrapper when it passes it to a call. From time to time it has the pinned containers refer to what is
// attached to them, and unpins what is not bound.
enum {
    GL_MAX_ATTACHED = 32
};
size_t gl_list_attached(const GlContext *gl, GlName container, GlName names[GL_MAX_ATTACHED]);
// Visits every object, and the next function answers as of then.
void gl_count_bindings(GlContext *gl);
bool gl_object_is_bound(const GlContext *gl, GlName name);
// The name will not be used again, and may be given out anew. The object goes once nothing holds it.
void gl_forget_object(GlContext *gl, GlName name);

// ---- Arguments and results ----

typedef enum GlViewKind {
    GL_VIEW_NULL,    // The argument was null.
    GL_VIEW_UNTYPED, // Bare memory, which suits every pixel type.
    GL_VIEW_INT8,
    GL_VIEW_UINT8,
    GL_VIEW_UINT8_CLAMPED,
    GL_VIEW_INT16,
    GL_VIEW_UINT16,
    GL_VIEW_INT32,
    GL_VIEW_UINT32,
    GL_VIEW_FLOAT32,
    // These suit no pixel type. Offsets into them count elements of 8, 16 and 64 bits.
    GL_VIEW_OTHER,   // DataView
    GL_VIEW_OTHER16, // Float16Array
    GL_VIEW_OTHER64, // Float64Array, BigInt64Array, BigUint64Array
} GlViewKind;

typedef struct GlView {
    void *data;
    size_t size; // Bytes.
    GlViewKind kind;
} GlView;

// The pixels of an image, a canvas or another TexImageSource.
typedef struct GlImageSource {
    Bytes pixels; // RGBA, top row first. Too few for the size is an error.
    int32_t width, height;
    bool premultiplied;
    bool is_bitmap; // An ImageBitmap, to which flipping and premultiplying do not apply.
    bool is_deep;   // A channel has 16 bits, not 8.
} GlImageSource;

typedef enum GlValueKind {
    GL_VALUE_NULL,
    GL_VALUE_BOOL,          // boolean
    GL_VALUE_INT,           // integer
    GL_VALUE_FLOAT,         // real
    GL_VALUE_STRING,        // string: UTF-8, not terminated
    GL_VALUE_OBJECT,        // name, never 0
    GL_VALUE_BOOLS,         // ints, as a sequence<boolean>
    GL_VALUE_INTS,          // ints, as an Int32Array
    GL_VALUE_UINTS,         // uints, as a Uint32Array
    GL_VALUE_FLOATS,        // floats, as a Float32Array
    GL_VALUE_OBJECTS,       // uints, as a sequence of objects
    GL_VALUE_INT_SEQUENCE,  // ints, as a sequence<GLint>
    GL_VALUE_UINT_SEQUENCE, // uints, as a sequence<GLuint>
} GlValueKind;

typedef struct GlValue {
    GlValueKind kind;
    uint32_t count; // Of an array. A null has 1 where it means no object, and 0 where it means an error.
    union {
        bool boolean;
        int64_t integer;
        float real;
        Bytes string;
        GlName name;
        int32_t ints[16];
        uint32_t uints[16];
        float floats[16];
        const void *long_array; // In place of those three, when there are more items than they hold.
    };
} GlValue;

// The items of an array of any length, 32 bits each.
static inline const void *gl_value_items(const GlValue *value) {
    return value->count > COUNT_OF(value->uints) ? value->long_array : value->uints;
}

typedef struct GlActiveInfo {
    const char *name; // NULL for a null result.
    int32_t size;
    GLenum type;
} GlActiveInfo;

typedef struct GlPrecisionFormat {
    bool is_valid; // False for a null result.
    int32_t range_min, range_max, precision;
} GlPrecisionFormat;

// ---- The context and its drawing buffer ----

typedef struct GlAttributes {
    bool alpha, depth, stencil, antialias, premultiplied_alpha, preserve_drawing_buffer;
} GlAttributes;

typedef enum GlSeverity {
    GL_FINDING_ERROR,
    GL_FINDING_WARNING,
} GlSeverity;

// A finding costs its receiver microseconds, and a broken page can make millions. So one call failing one
// check is reported only this often, and the last report says so. getError still has every error.
enum {
    GL_MAX_REPEATS = 1000
};

// The number that the owner gave to a call (gl_number_call), by which it can find the call's place. 0 is
// none.
typedef uint32_t GlCall;

enum {
    GL_MAX_RELATED = 3
};

typedef struct GlRelatedCall {
    GlCall call;
    const char *note; // "the draw"
} GlRelatedCall;

typedef struct GlShaderPlace {
    GlslStage stage;
    Bytes source;
    uint32_t line, column; // From 1; 0 if unknown. A column counts code points.
} GlShaderPlace;

typedef struct GlFinding {
    GlSeverity severity;
    GLenum error;        // GL_NO_ERROR if getError will not report it, as for a failed compile.
    const char *call;    // As WebGL spells it: "bufferSubData". NULL for a finding about no one call.
    const char *message; // Whole: "bufferSubData: INVALID_VALUE: 8 bytes at offset 4 do not fit ...".
    const char *kind;    // Stable: "invalid-value".
    const char *fix;     // What to change, or NULL if the message says it all.
    uint32_t id;         // From 1, within the context.
    uint32_t cause;      // The id of the finding at the root of this one, or 0.
    GlCall blamed;
    GlRelatedCall related[GL_MAX_RELATED]; // Those whose call is not 0.
    GlShaderPlace shader;
} GlFinding;

// Each may be NULL. They run as the last act of a call, and may call anything here but gl_destroy.
typedef struct GlCallbacks {
    void *user;
    void (*on_finding)(void *user, const GlFinding *finding);
    // The first change to the drawing buffer since it was last presented.
    void (*on_draw)(void *user);
    // `requested` by loseContext. The reason is a sentence.
    void (*on_lost)(void *user, bool requested, const char *reason);
    // restoreContext was accepted: the owner is to call gl_restore in a later task.
    void (*on_restore_request)(void *user);
    // A query or a fence waits for the event loop: the owner is to call gl_end_task once this task is over.
    // It does not come again before that.
    void (*on_wait)(void *user);
    // The record of a clear or draw (gl_record): JSON, and the blobs that it refers to. Unlike the others
    // this runs in the midst of a call, and must not use the context.
    void (*on_command)(void *user, Bytes json, const Bytes *blobs, size_t blob_count);
} GlCallbacks;

// Room for the largest drawing buffer, multisampled, with depth, and with its last frame beside it.
#define GL_DEFAULT_MEMORY_LIMIT ((size_t)16 << 30)

typedef struct GlOptions {
    uint32_t width, height; // Here and in gl_resize, each is clamped to between 1 and the device's limit.
    GlAttributes attributes;
    uint32_t version; // 2 for WebGL 2, on OpenGL ES 3.0. Anything else is WebGL 1.
    bool webgl;       // The rules that WebGL adds to OpenGL ES. es.h tells what a context without them is.
    // As npm gl does, offers the STACKGL extensions and refuses draws that outrun an array. Its scripts may
    // never yield, so finish, and clientWaitSync with a timeout, do what gl_end_task does.
    bool stackgl;
    // Timer queries leave the real clock alone, so that what adapts to them draws the same on every run.
    // Their time then moves only by being read, a microsecond each time.
    bool virtual_time;
    // Watches every call, at many times its cost, for what is legal but surely unmeant: see gl_conclude.
    bool inspect;
    // The bytes that objects and the drawing buffer may take. 0 is GL_DEFAULT_MEMORY_LIMIT in WebGL, and
    // otherwise no limit.
    size_t memory_limit;
    GlCallbacks callbacks;
} GlOptions;

// The context owns the device from here on, and destroys it on failure too. NULL if there is no memory.
GlContext *gl_create(Device *device, const GlOptions *options);
void gl_destroy(GlContext *gl);

// Gives a blank drawing buffer, and leaves the viewport alone. Without memory for that size it takes a
// smaller one, as a browser does.
void gl_resize(GlContext *gl, uint32_t width, uint32_t height);
// Makes the drawing buffer the presented picture. Unless it is preserved, its next use finds it cleared.
void gl_present(GlContext *gl);
// Writes the presented picture, or the buffer as it is now, to `pixels`: RGBA8, top row first, of the
// drawing buffer's size. A lost context has no pixels.
void gl_snapshot(GlContext *gl, bool presented, bool premultiplied, void *pixels);

// The event loop has turned. Queries and fences of earlier tasks now give their results.
void gl_end_task(GlContext *gl);

// About how many bytes the context's buffers, images and shaders take.
size_t gl_memory_size(const GlContext *gl);

// The page cancelled the webglcontextlost event, so restoreContext may succeed.
void gl_allow_restore(GlContext *gl);
// Starts a lost context afresh, taking the device as gl_create does. False if it stays lost.
bool gl_restore(GlContext *gl, Device *device);

// Both are 0 while the context is lost.
int32_t gl_drawing_buffer_width(const GlContext *gl);
int32_t gl_drawing_buffer_height(const GlContext *gl);
GLenum gl_drawing_buffer_format(const GlContext *gl);
void gl_drawing_buffer_storage(GlContext *gl, GLenum sized_format, uint32_t width, uint32_t height);
// NULL while the context is lost.
const GlAttributes *gl_get_context_attributes(const GlContext *gl);
bool gl_is_context_lost(const GlContext *gl);
GLenum gl_get_error(GlContext *gl);
void gl_finish(GlContext *gl);
void gl_flush(GlContext *gl);

// ---- Inspection. These do nothing on a context that was made without `inspect`. ----

typedef struct GlTotals {
    uint32_t draws, links; // Ever attempted. Draws that were refused count as one.
} GlTotals;

typedef struct GlRecordOptions {
    uint32_t picture_size; // The longest side of a command's picture; 0 for no pictures or other details.
    bool has_pixel;        // Whose history is wanted, from the canvas's top left corner.
    uint32_t x, y;
} GlRecordOptions;

// To be called before each other call, with a number above the last.
void gl_number_call(GlContext *gl, GlCall call);
// Judges all that has been drawn, by the picture as it is now. Each warning is made once, the likeliest
// first.
GlTotals gl_conclude(GlContext *gl);
// Each clear and draw from now on goes to on_command. NULL ends that.
void gl_record(GlContext *gl, const GlRecordOptions *options);

// ---- Extensions ----

// The supported extensions in turn, then NULL. A lost context has none.
const char *gl_supported_extension(const GlContext *gl, uint32_t index);
// Enables an extension, named in any case. Returns its proper name, or NULL.
const char *gl_get_extension(GlContext *gl, Bytes name);

// WEBGL_lose_context
void gl_lose_context(GlContext *gl);
void gl_restore_context(GlContext *gl);
// STACKGL_resize_drawingbuffer
void gl_resize_drawing_buffer(GlContext *gl, int32_t width, int32_t height);
// STACKGL_destroy_context: frees all but the GlContext itself, which stays lost. No callback runs.
void gl_destroy_context(GlContext *gl);
// OES_vertex_array_object
GlName gl_create_vertex_array(GlContext *gl);
void gl_delete_vertex_array(GlContext *gl, GlName array);
bool gl_is_vertex_array(GlContext *gl, GlName array);
void gl_bind_vertex_array(GlContext *gl, GlName array);
// ANGLE_instanced_arrays
void gl_draw_arrays_instanced(GlContext *gl, GLenum mode, int32_t first, int32_t count, int32_t instances);
void gl_draw_elements_instanced(GlContext *gl, GLenum mode, int32_t count, GLenum type, int64_t offset,
                                int32_t instances);
void gl_vertex_attrib_divisor(GlContext *gl, uint32_t index, uint32_t divisor);
// WEBGL_draw_buffers
void gl_draw_buffers(GlContext *gl, const GLenum *buffers, size_t count);
// EXT_clip_control
void gl_clip_control(GlContext *gl, GLenum origin, GLenum depth);
// EXT_polygon_offset_clamp
void gl_polygon_offset_clamp(GlContext *gl, float factor, float units, float limit);
// WEBGL_polygon_mode
void gl_polygon_mode(GlContext *gl, GLenum face, GLenum mode);
// EXT_disjoint_timer_query, which also brings WebGL 2's other calls for queries to WebGL 1.
void gl_query_counter(GlContext *gl, GlName query, GLenum target);
GlValue gl_get_query_object(GlContext *gl, GlName query, GLenum pname);
// OES_draw_buffers_indexed
void gl_enablei(GlContext *gl, GLenum capability, uint32_t buffer);
void gl_disablei(GlContext *gl, GLenum capability, uint32_t buffer);
void gl_blend_equationi(GlContext *gl, uint32_t buffer, GLenum mode);
void gl_blend_equation_separatei(GlContext *gl, uint32_t buffer, GLenum color_mode, GLenum alpha_mode);
void gl_blend_funci(GlContext *gl, uint32_t buffer, GLenum source, GLenum target);
void gl_blend_func_separatei(GlContext *gl, uint32_t buffer, GLenum color_source, GLenum color_target,
                             GLenum alpha_source, GLenum alpha_target);
void gl_color_maski(GlContext *gl, uint32_t buffer, bool red, bool green, bool blue, bool alpha);
// OVR_multiview2
void gl_framebuffer_texture_multiview(GlContext *gl, GLenum target, GLenum attachment, GlName texture,
                                      int32_t level, int32_t first_layer, int32_t view_count);
// WEBGL_compressed_texture_astc: the names, with spaces between them. NULL while the context is lost.
const char *gl_get_supported_profiles(GlContext *gl);
// WEBGL_debug_shaders
GlValue gl_get_translated_shader_source(GlContext *gl, GlName shader);
// WEBGL_multi_draw. Each list comes with its length, and with the index of the first draw's item.
void gl_multi_draw_arrays(GlContext *gl, GLenum mode, const int32_t *firsts, size_t firsts_length,
                          uint64_t firsts_start, const int32_t *counts, size_t counts_length,
                          uint64_t counts_start, int32_t draws);
void gl_multi_draw_arrays_instanced(GlContext *gl, GLenum mode, const int32_t *firsts, size_t firsts_length,
                                    uint64_t firsts_start, const int32_t *counts, size_t counts_length,
                                    uint64_t counts_start, const int32_t *instances, size_t instances_length,
                                    uint64_t instances_start, int32_t draws);
void gl_multi_draw_elements(GlContext *gl, GLenum mode, const int32_t *counts, size_t counts_length,
                            uint64_t counts_start, GLenum type, const int32_t *offsets, size_t offsets_length,
                            uint64_t offsets_start, int32_t draws);
void gl_multi_draw_elements_instanced(GlContext *gl, GLenum mode, const int32_t *counts, size_t counts_length,
                                      uint64_t counts_start, GLenum type, const int32_t *offsets,
                                      size_t offsets_length, uint64_t offsets_start, const int32_t *instances,
                                      size_t instances_length, uint64_t instances_start, int32_t draws);

// ---- State ----

void gl_active_texture(GlContext *gl, GLenum texture);
void gl_blend_color(GlContext *gl, float red, float green, float blue, float alpha);
void gl_blend_equation(GlContext *gl, GLenum mode);
void gl_blend_equation_separate(GlContext *gl, GLenum color_mode, GLenum alpha_mode);
void gl_blend_func(GlContext *gl, GLenum source, GLenum target);
void gl_blend_func_separate(GlContext *gl, GLenum color_source, GLenum color_target, GLenum alpha_source,
                            GLenum alpha_target);
void gl_clear_color(GlContext *gl, float red, float green, float blue, float alpha);
void gl_clear_depth(GlContext *gl, float depth);
void gl_clear_stencil(GlContext *gl, int32_t stencil);
void gl_color_mask(GlContext *gl, bool red, bool green, bool blue, bool alpha);
void gl_cull_face(GlContext *gl, GLenum mode);
void gl_depth_func(GlContext *gl, GLenum func);
void gl_depth_mask(GlContext *gl, bool flag);
void gl_depth_range(GlContext *gl, float near, float far);
void gl_disable(GlContext *gl, GLenum capability);
void gl_enable(GlContext *gl, GLenum capability);
void gl_front_face(GlContext *gl, GLenum mode);
GlValue gl_get_parameter(GlContext *gl, GLenum pname);
void gl_hint(GlContext *gl, GLenum target, GLenum mode);
bool gl_is_enabled(GlContext *gl, GLenum capability);
void gl_line_width(GlContext *gl, float width);
void gl_pixel_storei(GlContext *gl, GLenum pname, int32_t param);
void gl_polygon_offset(GlContext *gl, float factor, float units);
void gl_sample_coverage(GlContext *gl, float value, bool invert);
void gl_scissor(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height);
void gl_stencil_func(GlContext *gl, GLenum func, int32_t reference, uint32_t mask);
void gl_stencil_func_separate(GlContext *gl, GLenum face, GLenum func, int32_t reference, uint32_t mask);
void gl_stencil_mask(GlContext *gl, uint32_t mask);
void gl_stencil_mask_separate(GlContext *gl, GLenum face, uint32_t mask);
void gl_stencil_op(GlContext *gl, GLenum fail, GLenum depth_fail, GLenum pass);
void gl_stencil_op_separate(GlContext *gl, GLenum face, GLenum fail, GLenum depth_fail, GLenum pass);
void gl_viewport(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height);

// ---- Buffers ----

GlName gl_create_buffer(GlContext *gl);
void gl_delete_buffer(GlContext *gl, GlName buffer);
bool gl_is_buffer(GlContext *gl, GlName buffer);
void gl_bind_buffer(GlContext *gl, GLenum target, GlName buffer);
void gl_buffer_data(GlContext *gl, GLenum target, GlView data, GLenum usage);
void gl_buffer_data_size(GlContext *gl, GLenum target, int64_t size, GLenum usage);
void gl_buffer_sub_data(GlContext *gl, GLenum target, int64_t offset, Bytes data);
GlValue gl_get_buffer_parameter(GlContext *gl, GLenum target, GLenum pname);

// ---- Framebuffers and renderbuffers ----

GlName gl_create_framebuffer(GlContext *gl);
void gl_delete_framebuffer(GlContext *gl, GlName framebuffer);
bool gl_is_framebuffer(GlContext *gl, GlName framebuffer);
void gl_bind_framebuffer(GlContext *gl, GLenum target, GlName framebuffer);
GLenum gl_check_framebuffer_status(GlContext *gl, GLenum target);
void gl_framebuffer_renderbuffer(GlContext *gl, GLenum target, GLenum attachment, GLenum renderbuffer_target,
                                 GlName renderbuffer);
void gl_framebuffer_texture_2d(GlContext *gl, GLenum target, GLenum attachment, GLenum texture_target,
                               GlName texture, int32_t level);
GlValue gl_get_framebuffer_attachment_parameter(GlContext *gl, GLenum target, GLenum attachment,
                                                GLenum pname);

GlName gl_create_renderbuffer(GlContext *gl);
void gl_delete_renderbuffer(GlContext *gl, GlName renderbuffer);
bool gl_is_renderbuffer(GlContext *gl, GlName renderbuffer);
void gl_bind_renderbuffer(GlContext *gl, GLenum target, GlName renderbuffer);
void gl_renderbuffer_storage(GlContext *gl, GLenum target, GLenum internal_format, int32_t width,
                             int32_t height);
GlValue gl_get_renderbuffer_parameter(GlContext *gl, GLenum target, GLenum pname);

// ---- Textures ----

GlName gl_create_texture(GlContext *gl);
void gl_delete_texture(GlContext *gl, GlName texture);
bool gl_is_texture(GlContext *gl, GlName texture);
void gl_bind_texture(GlContext *gl, GLenum target, GlName texture);
void gl_compressed_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                int32_t width, int32_t height, int32_t border, GlView data);
void gl_compressed_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                    int32_t width, int32_t height, GLenum format, GlView data);
void gl_copy_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format, int32_t x,
                          int32_t y, int32_t width, int32_t height, int32_t border);
void gl_copy_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t to_x, int32_t to_y,
                              int32_t x, int32_t y, int32_t width, int32_t height);
void gl_generate_mipmap(GlContext *gl, GLenum target);
GlValue gl_get_tex_parameter(GlContext *gl, GLenum target, GLenum pname);
void gl_tex_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t internal_format, int32_t width,
                     int32_t height, int32_t border, GLenum format, GLenum type, GlView pixels);
void gl_tex_image_2d_source(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            GLenum format, GLenum type, GlImageSource source);
void gl_tex_parameterf(GlContext *gl, GLenum target, GLenum pname, float param);
void gl_tex_parameteri(GlContext *gl, GLenum target, GLenum pname, int32_t param);
void gl_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t width,
                         int32_t height, GLenum format, GLenum type, GlView pixels);
void gl_tex_sub_image_2d_source(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                GLenum format, GLenum type, GlImageSource source);

// ---- Shaders and programs. Text is UTF-8. ----

GlName gl_create_shader(GlContext *gl, GLenum type);
void gl_delete_shader(GlContext *gl, GlName shader);
bool gl_is_shader(GlContext *gl, GlName shader);
void gl_shader_source(GlContext *gl, GlName shader, Bytes source);
void gl_compile_shader(GlContext *gl, GlName shader);
GlValue gl_get_shader_info_log(GlContext *gl, GlName shader);
GlValue gl_get_shader_parameter(GlContext *gl, GlName shader, GLenum pname);
GlPrecisionFormat gl_get_shader_precision_format(GlContext *gl, GLenum shader_type, GLenum precision_type);
GlValue gl_get_shader_source(GlContext *gl, GlName shader);

GlName gl_create_program(GlContext *gl);
void gl_delete_program(GlContext *gl, GlName program);
bool gl_is_program(GlContext *gl, GlName program);
void gl_attach_shader(GlContext *gl, GlName program, GlName shader);
void gl_detach_shader(GlContext *gl, GlName program, GlName shader);
void gl_bind_attrib_location(GlContext *gl, GlName program, uint32_t index, Bytes name);
void gl_link_program(GlContext *gl, GlName program);
void gl_use_program(GlContext *gl, GlName program);
void gl_validate_program(GlContext *gl, GlName program);
GlActiveInfo gl_get_active_attrib(GlContext *gl, GlName program, uint32_t index);
GlActiveInfo gl_get_active_uniform(GlContext *gl, GlName program, uint32_t index);
GlValue gl_get_attached_shaders(GlContext *gl, GlName program);
int32_t gl_get_attrib_location(GlContext *gl, GlName program, Bytes name);
GlValue gl_get_program_info_log(GlContext *gl, GlName program);
GlValue gl_get_program_parameter(GlContext *gl, GlName program, GLenum pname);

// ---- Uniforms. A count is the list's length, not a number of vectors. ----

GlLocation gl_get_uniform_location(GlContext *gl, GlName program, Bytes name);
GlValue gl_get_uniform(GlContext *gl, GlName program, GlLocation location);
void gl_uniform_1f(GlContext *gl, GlLocation location, float x);
void gl_uniform_2f(GlContext *gl, GlLocation location, float x, float y);
void gl_uniform_3f(GlContext *gl, GlLocation location, float x, float y, float z);
void gl_uniform_4f(GlContext *gl, GlLocation location, float x, float y, float z, float w);
void gl_uniform_1i(GlContext *gl, GlLocation location, int32_t x);
void gl_uniform_2i(GlContext *gl, GlLocation location, int32_t x, int32_t y);
void gl_uniform_3i(GlContext *gl, GlLocation location, int32_t x, int32_t y, int32_t z);
void gl_uniform_4i(GlContext *gl, GlLocation location, int32_t x, int32_t y, int32_t z, int32_t w);
void gl_uniform_1fv(GlContext *gl, GlLocation location, const float *values, size_t count);
void gl_uniform_2fv(GlContext *gl, GlLocation location, const float *values, size_t count);
void gl_uniform_3fv(GlContext *gl, GlLocation location, const float *values, size_t count);
void gl_uniform_4fv(GlContext *gl, GlLocation location, const float *values, size_t count);
void gl_uniform_1iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count);
void gl_uniform_2iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count);
void gl_uniform_3iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count);
void gl_uniform_4iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count);
void gl_uniform_matrix_2fv(GlContext *gl, GlLocation location, bool transpose, const float *values,
                           size_t count);
void gl_uniform_matrix_3fv(GlContext *gl, GlLocation location, bool transpose, const float *values,
                           size_t count);
void gl_uniform_matrix_4fv(GlContext *gl, GlLocation location, bool transpose, const float *values,
                           size_t count);

// ---- Vertex attributes ----

void gl_disable_vertex_attrib_array(GlContext *gl, uint32_t index);
void gl_enable_vertex_attrib_array(GlContext *gl, uint32_t index);
GlValue gl_get_vertex_attrib(GlContext *gl, uint32_t index, GLenum pname);
int64_t gl_get_vertex_attrib_offset(GlContext *gl, uint32_t index, GLenum pname);
void gl_vertex_attrib_1f(GlContext *gl, uint32_t index, float x);
void gl_vertex_attrib_2f(GlContext *gl, uint32_t index, float x, float y);
void gl_vertex_attrib_3f(GlContext *gl, uint32_t index, float x, float y, float z);
void gl_vertex_attrib_4f(GlContext *gl, uint32_t index, float x, float y, float z, float w);
void gl_vertex_attrib_1fv(GlContext *gl, uint32_t index, const float *values, size_t count);
void gl_vertex_attrib_2fv(GlContext *gl, uint32_t index, const float *values, size_t count);
void gl_vertex_attrib_3fv(GlContext *gl, uint32_t index, const float *values, size_t count);
void gl_vertex_attrib_4fv(GlContext *gl, uint32_t index, const float *values, size_t count);
void gl_vertex_attrib_pointer(GlContext *gl, uint32_t index, int32_t size, GLenum type, bool normalized,
                              int32_t stride, int64_t offset);

// ---- Drawing and reading ----

void gl_clear(GlContext *gl, uint32_t mask);
void gl_draw_arrays(GlContext *gl, GLenum mode, int32_t first, int32_t count);
void gl_draw_elements(GlContext *gl, GLenum mode, int32_t count, GLenum type, int64_t offset);
void gl_read_pixels(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                    GLenum type, GlView pixels);

// ---- WebGL 2. It also has the calls of OES_vertex_array_object, ANGLE_instanced_arrays and
// WEBGL_draw_buffers. A binding offers those below in no other context.
//
// The word that an overload adds tells where its data are: _range in a part of a list or view, counted in
// elements, where a length of 0 is all the rest; _buffer in the bound pixel buffer; _region in a part of an
// image source. ----

void gl_buffer_data_range(GlContext *gl, GLenum target, GlView data, GLenum usage, uint64_t start,
                          uint32_t length);
void gl_buffer_sub_data_range(GlContext *gl, GLenum target, int64_t offset, GlView data, uint64_t start,
                              uint32_t length);
void gl_copy_buffer_sub_data(GlContext *gl, GLenum read_target, GLenum write_target, int64_t read_offset,
                             int64_t write_offset, int64_t size);
void gl_get_buffer_sub_data(GlContext *gl, GLenum target, int64_t offset, GlView data, uint64_t start,
                            uint32_t length);
void gl_bind_buffer_base(GlContext *gl, GLenum target, uint32_t index, GlName buffer);
void gl_bind_buffer_range(GlContext *gl, GLenum target, uint32_t index, GlName buffer, int64_t offset,
                          int64_t size);
GlValue gl_get_indexed_parameter(GlContext *gl, GLenum target, uint32_t index);

void gl_blit_framebuffer(GlContext *gl, int32_t from_x0, int32_t from_y0, int32_t from_x1, int32_t from_y1,
                         int32_t to_x0, int32_t to_y0, int32_t to_x1, int32_t to_y1, uint32_t mask,
                         GLenum filter);
void gl_framebuffer_texture_layer(GlContext *gl, GLenum target, GLenum attachment, GlName texture,
                                  int32_t level, int32_t layer);
void gl_invalidate_framebuffer(GlContext *gl, GLenum target, const GLenum *attachments, size_t count);
void gl_invalidate_sub_framebuffer(GlContext *gl, GLenum target, const GLenum *attachments, size_t count,
                                   int32_t x, int32_t y, int32_t width, int32_t height);
void gl_read_buffer(GlContext *gl, GLenum source);
GlValue gl_get_internalformat_parameter(GlContext *gl, GLenum target, GLenum internal_format, GLenum pname);
void gl_renderbuffer_storage_multisample(GlContext *gl, GLenum target, int32_t samples,
                                         GLenum internal_format, int32_t width, int32_t height);

void gl_tex_storage_2d(GlContext *gl, GLenum target, int32_t levels, GLenum internal_format, int32_t width,
                       int32_t height);
void gl_tex_storage_3d(GlContext *gl, GLenum target, int32_t levels, GLenum internal_format, int32_t width,
                       int32_t height, int32_t depth);
void gl_tex_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                           int32_t width, int32_t height, int32_t border, GLenum format, GLenum type,
                           GlView pixels, uint64_t start);
void gl_tex_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t border, GLenum format, GLenum type,
                            int64_t offset);
void gl_tex_image_2d_region(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t border, GLenum format, GLenum type,
                            GlImageSource source);
void gl_tex_sub_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                               int32_t width, int32_t height, GLenum format, GLenum type, GlView pixels,
                               uint64_t start);
void gl_tex_sub_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                int32_t width, int32_t height, GLenum format, GLenum type, int64_t offset);
void gl_tex_sub_image_2d_region(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                int32_t width, int32_t height, GLenum format, GLenum type,
                                GlImageSource source);
void gl_tex_image_3d(GlContext *gl, GLenum target, int32_t level, int32_t internal_format, int32_t width,
                     int32_t height, int32_t depth, int32_t border, GLenum format, GLenum type,
                     GlView pixels);
void gl_tex_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                           int32_t width, int32_t height, int32_t depth, int32_t border, GLenum format,
                           GLenum type, GlView pixels, uint64_t start);
void gl_tex_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t depth, int32_t border, GLenum format,
                            GLenum type, int64_t offset);
void gl_tex_image_3d_region(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t depth, int32_t border, GLenum format,
                            GLenum type, GlImageSource source);
void gl_tex_sub_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t z,
                               int32_t width, int32_t height, int32_t depth, GLenum format, GLenum type,
                               GlView pixels, uint64_t start);
void gl_tex_sub_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t z,
                                int32_t width, int32_t height, int32_t depth, GLenum format, GLenum type,
                                int64_t offset);
void gl_tex_sub_image_3d_region(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t z,
                                int32_t width, int32_t height, int32_t depth, GLenum format, GLenum type,
                                GlImageSource source);
void gl_copy_tex_sub_image_3d(GlContext *gl, GLenum target, int32_t level, int32_t to_x, int32_t to_y,
                              int32_t to_z, int32_t x, int32_t y, int32_t width, int32_t height);
void gl_compressed_tex_image_2d_range(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                      int32_t width, int32_t height, int32_t border, GlView data,
                                      uint64_t start, uint32_t length);
void gl_compressed_tex_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                       int32_t width, int32_t height, int32_t border, int32_t size,
                                       int64_t offset);
void gl_compressed_tex_sub_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                          int32_t width, int32_t height, GLenum format, GlView data,
                                          uint64_t start, uint32_t length);
void gl_compressed_tex_sub_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                           int32_t width, int32_t height, GLenum format, int32_t size,
                                           int64_t offset);
void gl_compressed_tex_image_3d_range(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                      int32_t width, int32_t height, int32_t depth, int32_t border,
                                      GlView data, uint64_t start, uint32_t length);
void gl_compressed_tex_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                       int32_t width, int32_t height, int32_t depth, int32_t border,
                                       int32_t size, int64_t offset);
void gl_compressed_tex_sub_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                          int32_t z, int32_t width, int32_t height, int32_t depth,
                                          GLenum format, GlView data, uint64_t start, uint32_t length);
void gl_compressed_tex_sub_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                           int32_t z, int32_t width, int32_t height, int32_t depth,
                                           GLenum format, int32_t size, int64_t offset);

GlName gl_create_sampler(GlContext *gl);
void gl_delete_sampler(GlContext *gl, GlName sampler);
bool gl_is_sampler(GlContext *gl, GlName sampler);
void gl_bind_sampler(GlContext *gl, uint32_t unit, GlName sampler);
void gl_sampler_parameterf(GlContext *gl, GlName sampler, GLenum pname, float param);
void gl_sampler_parameteri(GlContext *gl, GlName sampler, GLenum pname, int32_t param);
GlValue gl_get_sampler_parameter(GlContext *gl, GlName sampler, GLenum pname);

int32_t gl_get_frag_data_location(GlContext *gl, GlName program, Bytes name);
GlValue gl_get_uniform_indices(GlContext *gl, GlName program, const Bytes *names, size_t count);
GlValue gl_get_active_uniforms(GlContext *gl, GlName program, const uint32_t *indices, size_t count,
                               GLenum pname);
uint32_t gl_get_uniform_block_index(GlContext *gl, GlName program, Bytes name);
GlValue gl_get_active_uniform_block_name(GlContext *gl, GlName program, uint32_t index);
GlValue gl_get_active_uniform_block_parameter(GlContext *gl, GlName program, uint32_t index, GLenum pname);
void gl_uniform_block_binding(GlContext *gl, GlName program, uint32_t index, uint32_t binding);

void gl_uniform_1ui(GlContext *gl, GlLocation location, uint32_t x);
void gl_uniform_2ui(GlContext *gl, GlLocation location, uint32_t x, uint32_t y);
void gl_uniform_3ui(GlContext *gl, GlLocation location, uint32_t x, uint32_t y, uint32_t z);
void gl_uniform_4ui(GlContext *gl, GlLocation location, uint32_t x, uint32_t y, uint32_t z, uint32_t w);
void gl_uniform_1fv_range(GlContext *gl, GlLocation location, const float *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_2fv_range(GlContext *gl, GlLocation location, const float *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_3fv_range(GlContext *gl, GlLocation location, const float *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_4fv_range(GlContext *gl, GlLocation location, const float *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_1iv_range(GlContext *gl, GlLocation location, const int32_t *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_2iv_range(GlContext *gl, GlLocation location, const int32_t *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_3iv_range(GlContext *gl, GlLocation location, const int32_t *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_4iv_range(GlContext *gl, GlLocation location, const int32_t *values, size_t count,
                          uint64_t start, uint32_t length);
void gl_uniform_1uiv_range(GlContext *gl, GlLocation location, const uint32_t *values, size_t count,
                           uint64_t start, uint32_t length);
void gl_uniform_2uiv_range(GlContext *gl, GlLocation location, const uint32_t *values, size_t count,
                           uint64_t start, uint32_t length);
void gl_uniform_3uiv_range(GlContext *gl, GlLocation location, const uint32_t *values, size_t count,
                           uint64_t start, uint32_t length);
void gl_uniform_4uiv_range(GlContext *gl, GlLocation location, const uint32_t *values, size_t count,
                           uint64_t start, uint32_t length);
void gl_uniform_matrix_2fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                 size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_3fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                 size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_4fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                 size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_2x3fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                   size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_2x4fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                   size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_3x2fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                   size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_3x4fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                   size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_4x2fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                   size_t count, uint64_t start, uint32_t length);
void gl_uniform_matrix_4x3fv_range(GlContext *gl, GlLocation location, bool transpose, const float *values,
                                   size_t count, uint64_t start, uint32_t length);

void gl_vertex_attrib_i_4i(GlContext *gl, uint32_t index, int32_t x, int32_t y, int32_t z, int32_t w);
void gl_vertex_attrib_i_4ui(GlContext *gl, uint32_t index, uint32_t x, uint32_t y, uint32_t z, uint32_t w);
void gl_vertex_attrib_i_4iv(GlContext *gl, uint32_t index, const int32_t *values, size_t count);
void gl_vertex_attrib_i_4uiv(GlContext *gl, uint32_t index, const uint32_t *values, size_t count);
void gl_vertex_attrib_i_pointer(GlContext *gl, uint32_t index, int32_t size, GLenum type, int32_t stride,
                                int64_t offset);

void gl_clear_bufferfv(GlContext *gl, GLenum buffer, int32_t index, const float *values, size_t count,
                       uint64_t start);
void gl_clear_bufferiv(GlContext *gl, GLenum buffer, int32_t index, const int32_t *values, size_t count,
                       uint64_t start);
void gl_clear_bufferuiv(GlContext *gl, GLenum buffer, int32_t index, const uint32_t *values, size_t count,
                        uint64_t start);
void gl_clear_bufferfi(GlContext *gl, GLenum buffer, int32_t index, float depth, int32_t stencil);
void gl_draw_range_elements(GlContext *gl, GLenum mode, uint32_t start, uint32_t end, int32_t count,
                            GLenum type, int64_t offset);
void gl_read_pixels_range(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                          GLenum type, GlView pixels, uint64_t start);
void gl_read_pixels_buffer(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                           GLenum type, int64_t offset);

GlName gl_create_query(GlContext *gl);
void gl_delete_query(GlContext *gl, GlName query);
bool gl_is_query(GlContext *gl, GlName query);
void gl_begin_query(GlContext *gl, GLenum target, GlName query);
void gl_end_query(GlContext *gl, GLenum target);
GlValue gl_get_query(GlContext *gl, GLenum target, GLenum pname);
GlValue gl_get_query_parameter(GlContext *gl, GlName query, GLenum pname);

GlName gl_fence_sync(GlContext *gl, GLenum condition, uint32_t flags);
void gl_delete_sync(GlContext *gl, GlName sync);
bool gl_is_sync(GlContext *gl, GlName sync);
GLenum gl_client_wait_sync(GlContext *gl, GlName sync, uint32_t flags, uint64_t timeout);
void gl_wait_sync(GlContext *gl, GlName sync, uint32_t flags, int64_t timeout);
GlValue gl_get_sync_parameter(GlContext *gl, GlName sync, GLenum pname);

GlName gl_create_transform_feedback(GlContext *gl);
void gl_delete_transform_feedback(GlContext *gl, GlName feedback);
bool gl_is_transform_feedback(GlContext *gl, GlName feedback);
void gl_bind_transform_feedback(GlContext *gl, GLenum target, GlName feedback);
void gl_begin_transform_feedback(GlContext *gl, GLenum mode);
void gl_end_transform_feedback(GlContext *gl);
void gl_pause_transform_feedback(GlContext *gl);
void gl_resume_transform_feedback(GlContext *gl);
void gl_transform_feedback_varyings(GlContext *gl, GlName program, const Bytes *names, size_t count,
                                    GLenum buffer_mode);
GlActiveInfo gl_get_transform_feedback_varying(GlContext *gl, GlName program, uint32_t index);
