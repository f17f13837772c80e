// Compressed textures. Their levels hold decoded pixels, and only their formats tell them from the others.
#pragma once

#include "gl/texture.h"

// Makes the formats that an extension brings, if it brings any.
void gl_add_compressed_formats(GlContext *gl, GlExtension extension);
const GlFormat *gl_compressed_format_or_error(GlContext *gl, GLenum name);
// COMPRESSED_TEXTURE_FORMATS
GlValue gl_list_compressed_formats(GlContext *gl);

// What a compressed format adds to gl_check_definition.
bool gl_check_compressed_shape(GlContext *gl, GlTextureImage image, const GlFormat *format, GlBox box);
// The compressed format of this name if OpenGL ES lets pixels of this layout fill it, and else NULL.
const GlFormat *gl_compressed_format_for_pixels(GlContext *gl, GLenum name, const GlFormat *layout);
bool gl_check_whole_blocks(GlContext *gl, GlTextureImage image, const FormatCompression *compression,
                           GlBox box);
// For the calls that write plain pixels to a level of this format.
bool gl_check_uncompressed(GlContext *gl, const GlFormat *format);
// Finishes the levels that texStorage has just defined, as the last act of the call.
void gl_blank_compressed_storage(GlContext *gl, GlTexture *texture, const GlFormat *format);
