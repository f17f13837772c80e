// pixelStorei. pixel_data.c applies what it sets.
#include "gl/context.h"

static void set_alignment(GlContext *gl, GlPixelStore *store, int32_t alignment) {
    if (alignment == 1 || alignment == 2 || alignment == 4 || alignment == 8)
        store->alignment = (uint32_t)alignment;
    else
        gl_error(gl, GL_INVALID_VALUE, "the alignment %d is not 1, 2, 4 or 8", alignment);
}

int32_t *gl_pixel_store_count(GlState *state, GLenum pname) {
    switch (pname) {
    case GL_PACK_ROW_LENGTH:
        return &state->pack.row_length;
    case GL_PACK_SKIP_PIXELS:
        return &state->pack.skip_pixels;
    case GL_PACK_SKIP_ROWS:
        return &state->pack.skip_rows;
    case GL_UNPACK_ROW_LENGTH:
        return &state->unpack.row_length;
    case GL_UNPACK_IMAGE_HEIGHT:
        return &state->unpack.image_height;
    case GL_UNPACK_SKIP_PIXELS:
        return &state->unpack.skip_pixels;
    case GL_UNPACK_SKIP_ROWS:
        return &state->unpack.skip_rows;
    case GL_UNPACK_SKIP_IMAGES:
        return &state->unpack.skip_images;
    default:
        return NULL;
    }
}

static void set_count(GlContext *gl, GLenum pname, int32_t param) {
    int32_t *count = gl_is_es3(gl) ? gl_pixel_store_count(&gl->state, pname) : NULL;
    if (!count)
        gl_enum_error(gl, pname,
                      gl_is_es3(gl) ? "a pixel storage parameter" : "a pixel storage parameter of WebGL 1");
    else if (param < 0)
        gl_error(gl, GL_INVALID_VALUE, "%s cannot be negative, and is %d", GL_NAME_OF(pname), param);
    else
        *count = param;
}

void gl_pixel_storei(GlContext *gl, GLenum pname, int32_t param) {
    if (!gl_enter(gl, "pixelStorei"))
        return;
    bool is_alignment = pname == GL_PACK_ALIGNMENT || pname == GL_UNPACK_ALIGNMENT;
    switch (gl->options.webgl || is_alignment ? pname : GL_NONE) {
    case GL_PACK_ALIGNMENT:
        set_alignment(gl, &gl->state.pack, param);
        break;
    case GL_UNPACK_ALIGNMENT:
        set_alignment(gl, &gl->state.unpack, param);
        break;
    case GL_UNPACK_FLIP_Y_WEBGL:
        gl->state.unpack.flip = param != 0;
        break;
    case GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL:
        gl->state.unpack.premultiply = param != 0;
        break;
    case GL_UNPACK_COLORSPACE_CONVERSION_WEBGL:
        if (param == GL_BROWSER_DEFAULT_WEBGL || param == GL_NONE)
            gl->state.colorspace_conversion = (GLenum)param;
        else
            gl_enum_error(gl, (GLenum)param, "BROWSER_DEFAULT_WEBGL or NONE");
        break;
    default:
        set_count(gl, pname, param);
    }
}
