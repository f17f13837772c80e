// The arguments and results that only WebGL has, and the generated calls of gl.h.
#include "fuzz/arguments.h"
#include "fuzz/entry_points.h"
#include "gl/fixture.h"

static size_t any_length(Arguments *a, size_t unit) {
    uint32_t word = dice_word(a->dice);
    return word % 8 ? unit * (1 + (word >> 8) % 3) : (word >> 8) % LONGEST_LIST;
}

// Often one that just fits the pixels of some format.
static int64_t any_image_size(Arguments *a, int32_t width, int32_t height, int32_t depth) {
    uint32_t word = dice_word(a->dice);
    return word & 1 ? 1 << 14
                    : ((uint32_t)width * (uint32_t)height * (uint32_t)depth << (word >> 8) % 5) & 0xffff;
}

static GlView any_view(Arguments *a, Bytes bytes) {
    uint32_t word = dice_word(a->dice);
    GlViewKind kind = word % 4 ? GL_VIEW_UNTYPED : (word >> 8) % (GL_VIEW_OTHER64 + 1);
    if (!bytes.data || kind == GL_VIEW_NULL)
        return NO_PIXELS;
    return (GlView){(void *)bytes.data, bytes.size, bytes.size % 8 ? GL_VIEW_UINT8 : kind};
}

static GlImageSource any_image(Arguments *a) {
    uint32_t word = dice_word(a->dice);
    GlImageSource image = {.premultiplied = word & 1, .is_bitmap = word & 2, .is_deep = word & 4};
    image.width = any_side(a);
    image.height = word & 8 ? image.width : any_side(a);
    image.pixels = input(((uint32_t)image.width * (uint32_t)image.height * (image.is_deep ? 8 : 4)) & 0xffff);
    return image;
}

// The buffer is bound for this call alone, since it would bar the calls that take a view.
static int64_t any_offset_in(Arguments *a, GLenum target) {
    gl_bind_buffer(a->gl, target, any_object(a, OBJECT_BUFFER));
    a->lent_target = target;
    return any_offset(a);
}

static const char *any_extension(Arguments *a) {
    const char *name = gl_supported_extension(a->gl, dice_word(a->dice) % 64);
    return name ? name : "OES_texture_flaot";
}

static const Bytes *any_names(Arguments *a) {
    static Bytes names[LONGEST_LIST];
    Arguments items = {&(Dice){dice_word(a->dice)}};
    for (size_t i = 0; i < LONGEST_LIST; i++)
        names[i] = text(any_name(&items));
    return names;
}

static GlLocation any_location(Arguments *a, const char *name) {
    uint32_t word = dice_word(a->dice);
    if (word % 16 == 0)
        return (GlLocation)(word >> 8) % 64 + GL_FOREIGN_LOCATION;
    const char *chosen = word % 16 == 1 ? any_name(a) : name;
    return gl_get_uniform_location(a->gl, a->objects[OBJECT_PROGRAM][0], text(chosen));
}

static void note_active(Arguments *a, GlActiveInfo info) {
    note_text(a, info.name);
}

#include "fuzz/generated/webgl_calls.inc"

void call_any_of_webgl(Arguments *a, bool is_webgl_2) {
    a->written = (Bytes){0};
    a->lent_target = GL_NONE;
    calls[dice_word(a->dice) % (is_webgl_2 ? COUNT_OF(calls) : WEBGL_1_CALLS)](a);
    if (a->lent_target)
        gl_bind_buffer(a->gl, a->lent_target, 0);
    note_bytes(a, a->written);
}

void furnish_webgl(Arguments *a, bool is_webgl_2) {
    static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY};
    GlContext *gl = a->gl;
    for (size_t i = is_webgl_2 ? COUNT_OF(targets) : 2; i--;)
        remember(a, OBJECT_TEXTURE, make_texture(gl, targets[i]));
    call_gl_create_vertex_array(a);
    gl_bind_vertex_array(gl, a->objects[OBJECT_VERTEXARRAY][0]);
    Bytes noise = input(1024);
    remember(a, OBJECT_BUFFER, make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, noise.data, noise.size));
    remember(a, OBJECT_BUFFER, make_buffer(gl, GL_ARRAY_BUFFER, noise.data, noise.size));
    call_gl_create_renderbuffer(a);
    gl_bind_renderbuffer(gl, GL_RENDERBUFFER, a->objects[OBJECT_RENDERBUFFER][0]);
    call_gl_create_framebuffer(a);
    call_gl_create_query(a);
    if (is_webgl_2) {
        call_gl_create_sampler(a);
        gl_bind_sampler(gl, 1, a->objects[OBJECT_SAMPLER][0]);
        call_gl_create_transform_feedback(a);
        gl_bind_transform_feedback(gl, GL_TRANSFORM_FEEDBACK, a->objects[OBJECT_TRANSFORMFEEDBACK][0]);
        remember(a, OBJECT_SYNC, gl_fence_sync(gl, GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        for (size_t i = 0; i < 2; i++) {
            GLenum target = i ? GL_UNIFORM_BUFFER : GL_TRANSFORM_FEEDBACK_BUFFER;
            gl_bind_buffer_base(gl, target, 0, make_buffer(gl, target, noise.data, noise.size));
            gl_bind_buffer(gl, target, 0);
        }
    }
}

void use_rich_program(Arguments *a, bool is_es3) {
    GlContext *gl = a->gl;
    GlName program = gl_create_program(gl);
    remember(a, OBJECT_PROGRAM, program);
    for (size_t stage = 0; stage < 2; stage++) {
        GlName shader =
            make_shader(gl, stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER, rich_sources[is_es3][stage]);
        remember(a, OBJECT_SHADER, shader);
        gl_attach_shader(gl, program, shader);
    }
    if (is_es3)
        gl_transform_feedback_varyings(gl, program, (Bytes[]){text("v"), text("w")}, 2,
                                       GL_INTERLEAVED_ATTRIBS);
    gl_link_program(gl, program);
    gl_use_program(gl, program);
    gl_uniform_1i(gl, gl_get_uniform_location(gl, program, text("s")), 1);
}
