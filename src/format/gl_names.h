// What GL calls the formats that it has sized names for (OpenGL ES 3.0, table 3.2), for src/gl, which answers
// to these names, and src/gpu, which says them to a driver. Whoever uses a row defines GL's constants.
#pragma once

// X(arguments), with a row among them spread out.
#define FORMAT_GL_ROW(X, ...) X(__VA_ARGS__)

// The internal format, the pixel format, and the types that fill it. The first lies in memory as it does.
// clang-format off
#define FORMAT_GL_R8                GL_R8,                 GL_RED,             GL_UNSIGNED_BYTE
#define FORMAT_GL_RG8               GL_RG8,                GL_RG,              GL_UNSIGNED_BYTE
#define FORMAT_GL_RGB8              GL_RGB8,               GL_RGB,             GL_UNSIGNED_BYTE
#define FORMAT_GL_RGBA8             GL_RGBA8,              GL_RGBA,            GL_UNSIGNED_BYTE
#define FORMAT_GL_R8_SNORM          GL_R8_SNORM,           GL_RED,             GL_BYTE
#define FORMAT_GL_RG8_SNORM         GL_RG8_SNORM,          GL_RG,              GL_BYTE
#define FORMAT_GL_RGB8_SNORM        GL_RGB8_SNORM,         GL_RGB,             GL_BYTE
#define FORMAT_GL_RGBA8_SNORM       GL_RGBA8_SNORM,        GL_RGBA,            GL_BYTE
#define FORMAT_GL_R16F              GL_R16F,               GL_RED,             GL_HALF_FLOAT, GL_FLOAT
#define FORMAT_GL_RG16F             GL_RG16F,              GL_RG,              GL_HALF_FLOAT, GL_FLOAT
#define FORMAT_GL_RGB16F            GL_RGB16F,             GL_RGB,             GL_HALF_FLOAT, GL_FLOAT
#define FORMAT_GL_RGBA16F           GL_RGBA16F,            GL_RGBA,            GL_HALF_FLOAT, GL_FLOAT
#define FORMAT_GL_R32F              GL_R32F,               GL_RED,             GL_FLOAT
#define FORMAT_GL_RG32F             GL_RG32F,              GL_RG,              GL_FLOAT
#define FORMAT_GL_RGB32F            GL_RGB32F,             GL_RGB,             GL_FLOAT
#define FORMAT_GL_RGBA32F           GL_RGBA32F,            GL_RGBA,            GL_FLOAT
#define FORMAT_GL_RGB565            GL_RGB565,             GL_RGB, \
        GL_UNSIGNED_SHORT_5_6_5, GL_UNSIGNED_BYTE
#define FORMAT_GL_RGBA4             GL_RGBA4,              GL_RGBA, \
        GL_UNSIGNED_SHORT_4_4_4_4, GL_UNSIGNED_BYTE
#define FORMAT_GL_RGB5_A1           GL_RGB5_A1,            GL_RGBA, \
        GL_UNSIGNED_SHORT_5_5_5_1, GL_UNSIGNED_BYTE, GL_UNSIGNED_INT_2_10_10_10_REV
#define FORMAT_GL_RGB10_A2          GL_RGB10_A2,           GL_RGBA,            GL_UNSIGNED_INT_2_10_10_10_REV
#define FORMAT_GL_RGB10_A2UI        GL_RGB10_A2UI,         GL_RGBA_INTEGER,    GL_UNSIGNED_INT_2_10_10_10_REV
#define FORMAT_GL_RG11F_B10F        GL_R11F_G11F_B10F,     GL_RGB, \
        GL_UNSIGNED_INT_10F_11F_11F_REV, GL_HALF_FLOAT, GL_FLOAT
#define FORMAT_GL_RGB9_E5           GL_RGB9_E5,            GL_RGB, \
        GL_UNSIGNED_INT_5_9_9_9_REV, GL_HALF_FLOAT, GL_FLOAT
#define FORMAT_GL_SRGB8             GL_SRGB8,              GL_RGB,             GL_UNSIGNED_BYTE
#define FORMAT_GL_SRGBA8            GL_SRGB8_ALPHA8,       GL_RGBA,            GL_UNSIGNED_BYTE
#define FORMAT_GL_DEPTH16           GL_DEPTH_COMPONENT16,  GL_DEPTH_COMPONENT, \
        GL_UNSIGNED_SHORT, GL_UNSIGNED_INT
#define FORMAT_GL_DEPTH24           GL_DEPTH_COMPONENT24,  GL_DEPTH_COMPONENT, GL_UNSIGNED_INT
#define FORMAT_GL_DEPTH32F          GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT
#define FORMAT_GL_DEPTH24_STENCIL8  GL_DEPTH24_STENCIL8,   GL_DEPTH_STENCIL,   GL_UNSIGNED_INT_24_8
#define FORMAT_GL_DEPTH32F_STENCIL8 GL_DEPTH32F_STENCIL8,  GL_DEPTH_STENCIL, \
        GL_FLOAT_32_UNSIGNED_INT_24_8_REV
#define FORMAT_GL_R8I               GL_R8I,                GL_RED_INTEGER,     GL_BYTE
#define FORMAT_GL_RG8I              GL_RG8I,               GL_RG_INTEGER,      GL_BYTE
#define FORMAT_GL_RGB8I             GL_RGB8I,              GL_RGB_INTEGER,     GL_BYTE
#define FORMAT_GL_RGBA8I            GL_RGBA8I,             GL_RGBA_INTEGER,    GL_BYTE
#define FORMAT_GL_R8UI              GL_R8UI,               GL_RED_INTEGER,     GL_UNSIGNED_BYTE
#define FORMAT_GL_RG8UI             GL_RG8UI,              GL_RG_INTEGER,      GL_UNSIGNED_BYTE
#define FORMAT_GL_RGB8UI            GL_RGB8UI,             GL_RGB_INTEGER,     GL_UNSIGNED_BYTE
#define FORMAT_GL_RGBA8UI           GL_RGBA8UI,            GL_RGBA_INTEGER,    GL_UNSIGNED_BYTE
#define FORMAT_GL_R16I              GL_R16I,               GL_RED_INTEGER,     GL_SHORT
#define FORMAT_GL_RG16I             GL_RG16I,              GL_RG_INTEGER,      GL_SHORT
#define FORMAT_GL_RGB16I            GL_RGB16I,             GL_RGB_INTEGER,     GL_SHORT
#define FORMAT_GL_RGBA16I           GL_RGBA16I,            GL_RGBA_INTEGER,    GL_SHORT
#define FORMAT_GL_R16UI             GL_R16UI,              GL_RED_INTEGER,     GL_UNSIGNED_SHORT
#define FORMAT_GL_RG16UI            GL_RG16UI,             GL_RG_INTEGER,      GL_UNSIGNED_SHORT
#define FORMAT_GL_RGB16UI           GL_RGB16UI,            GL_RGB_INTEGER,     GL_UNSIGNED_SHORT
#define FORMAT_GL_RGBA16UI          GL_RGBA16UI,           GL_RGBA_INTEGER,    GL_UNSIGNED_SHORT
#define FORMAT_GL_R32I              GL_R32I,               GL_RED_INTEGER,     GL_INT
#define FORMAT_GL_RG32I             GL_RG32I,              GL_RG_INTEGER,      GL_INT
#define FORMAT_GL_RGB32I            GL_RGB32I,             GL_RGB_INTEGER,     GL_INT
#define FORMAT_GL_RGBA32I           GL_RGBA32I,            GL_RGBA_INTEGER,    GL_INT
#define FORMAT_GL_R32UI             GL_R32UI,              GL_RED_INTEGER,     GL_UNSIGNED_INT
#define FORMAT_GL_RG32UI            GL_RG32UI,             GL_RG_INTEGER,      GL_UNSIGNED_INT
#define FORMAT_GL_RGB32UI           GL_RGB32UI,            GL_RGB_INTEGER,     GL_UNSIGNED_INT
#define FORMAT_GL_RGBA32UI          GL_RGBA32UI,           GL_RGBA_INTEGER,    GL_UNSIGNED_INT
// clang-format on
