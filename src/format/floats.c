// Rows of any format as floats, or as the integers that it holds, driven by the table of formats. Each
// channel is first moved out as plain fields, which are then given their meaning.
#include "format/half.h"
#include "format/rows.h"
#include "format/srgb.h"

enum {
    PIXEL_SIZE = 4 * sizeof(float)
};

static inline float load(const uint8_t *pixels, size_t index, int channel) {
    float value;
    memcpy(&value, pixels + index * PIXEL_SIZE + channel * sizeof value, sizeof value);
    return value;
}

static inline void store(uint8_t *pixels, size_t index, int channel, float value) {
    memcpy(pixels + index * PIXEL_SIZE + channel * sizeof value, &value, sizeof value);
}

// The whole bytes of a pixel that hold a channel.
typedef struct Container {
    size_t offset, size;
    uint32_t shift;
} Container;

static Container container_of(const FormatInfo *info, FormatChannel channel) {
    if (channel.shift % 8 == 0 && channel.bits % 8 == 0 && channel.bits != 24)
        return (Container){channel.shift / 8U, channel.bits / 8U, 0};
    return (Container){0, info->size, channel.shift};
}

static uint32_t ones(uint32_t bits) {
    return UINT32_MAX >> (32 - bits);
}

static ALWAYS_INLINE void read_containers(uint32_t *fields, const uint8_t *from, size_t stride,
                                          const size_t size, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, from + i * stride, size);
        fields[i] = word;
    }
}

static void read_fields(uint32_t *fields, const uint8_t *from, const FormatInfo *info, FormatChannel channel,
                        size_t count) {
    Container container = container_of(info, channel);
    from += container.offset;
    if (container.size == 1)
        read_containers(fields, from, info->size, 1, count);
    else if (container.size == 2)
        read_containers(fields, from, info->size, 2, count);
    else
        read_containers(fields, from, info->size, 4, count);
    for (size_t i = 0; i < count; i++)
        fields[i] = fields[i] >> container.shift & ones(channel.bits);
}

static ALWAYS_INLINE void add_to_containers(uint8_t *to, size_t stride, const size_t size,
                                            const uint32_t *fields, uint32_t shift, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, to + i * stride, size);
        word |= fields[i] << shift;
        memcpy(to + i * stride, &word, size);
    }
}

// The channel's bits are zeros so far.
static void write_fields(uint8_t *to, const FormatInfo *info, FormatChannel channel, const uint32_t *fields,
                         size_t count) {
    Container container = container_of(info, channel);
    to += container.offset;
    if (container.size == 1)
        add_to_containers(to, info->size, 1, fields, container.shift, count);
    else if (container.size == 2)
        add_to_containers(to, info->size, 2, fields, container.shift, count);
    else
        add_to_containers(to, info->size, 4, fields, container.shift, count);
}

static inline int32_t sign_extend(uint32_t field, uint32_t bits) {
    return (int32_t)(field << (32 - bits)) >> (32 - bits);
}

// Turns fields into the bits of their floats or 32-bit integers.
static void widen(uint32_t *fields, FormatKind kind, uint32_t bits, size_t count) {
    if (kind == FORMAT_UNORM)
        for (size_t i = 0; i < count; i++)
            fields[i] = float_to_bits((float)(int32_t)fields[i] / (float)ones(bits));
    else if (kind == FORMAT_SNORM)
        for (size_t i = 0; i < count; i++)
            fields[i] = float_to_bits(MAX((float)sign_extend(fields[i], bits) / (float)ones(bits - 1), -1));
    else if (kind == FORMAT_INT)
        for (size_t i = 0; i < count; i++)
            fields[i] = (uint32_t)sign_extend(fields[i], bits);
    else if (kind == FORMAT_FLOAT && bits < 32)
        for (size_t i = 0; i < count; i++)
            fields[i] =
                float_to_bits(format_half_to_float((uint16_t)(fields[i] << (bits < 16 ? 15 - bits : 0))));
}

// NaN becomes 0.
static inline uint32_t quantise(float value, float least, uint32_t largest) {
    double clamped = value >= least ? MIN(value, 1) : value < least ? least : 0;
    return (uint32_t)(int32_t)(clamped * largest + (clamped < 0 ? -0.5 : 0.5));
}

// What is negative or NaN becomes 0, and what is too large the largest number.
static inline uint32_t to_small_float(float value, uint32_t bits) {
    uint32_t dropped = 15 - bits;
    uint32_t rounded = (format_float_to_half(value > 0 ? value : 0) + (1U << (dropped - 1))) >> dropped;
    return MIN(rounded, (0x7c00U >> dropped) - 1);
}

// The reverse of widen. Integers keep their low bits.
static void narrow(uint32_t *fields, FormatKind kind, uint32_t bits, size_t count) {
    if (kind == FORMAT_UNORM)
        for (size_t i = 0; i < count; i++)
            fields[i] = quantise(float_from_bits(fields[i]), 0, ones(bits));
    else if (kind == FORMAT_SNORM)
        for (size_t i = 0; i < count; i++)
            fields[i] = quantise(float_from_bits(fields[i]), -1, ones(bits - 1)) & ones(bits);
    else if (kind != FORMAT_FLOAT)
        for (size_t i = 0; i < count; i++)
            fields[i] &= ones(bits);
    else if (bits == 16)
        for (size_t i = 0; i < count; i++)
            fields[i] = format_float_to_half(float_from_bits(fields[i]));
    else if (bits < 16)
        for (size_t i = 0; i < count; i++)
            fields[i] = to_small_float(float_from_bits(fields[i]), bits);
}

// RGB9_E5 (OpenGL ES 3.0, section 3.8.3.2): a channel is its field times 2^(exponent - 24).
static float shared_unit(int32_t exponent) {
    return float_from_bits((uint32_t)(exponent - 24 + 127) << 23);
}

static void decode_shared_exponent(uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, from + 4 * i, sizeof word);
        for (int c = 0; c < 3; c++)
            store(to, i, c, (float)(word >> 9 * c & 511) * shared_unit((int32_t)(word >> 27)));
        store(to, i, 3, 1);
    }
}

static void encode_shared_exponent(uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float color[3];
        for (int c = 0; c < 3; c++)
            color[c] = load(from, i, c) > 0 ? MIN(load(from, i, c), 511 * shared_unit(31)) : 0;
        float largest = MAX(color[0], MAX(color[1], color[2]));
        int32_t exponent = MAX((int32_t)(float_to_bits(largest) >> 23) - 127 + 16, 0);
        exponent += largest / shared_unit(exponent) + 0.5F >= 512;
        uint32_t word = (uint32_t)exponent << 27;
        for (int c = 0; c < 3; c++)
            word |= (uint32_t)(color[c] / shared_unit(exponent) + 0.5F) << 9 * c;
        memcpy(to + 4 * i, &word, sizeof word);
    }
}

static bool has_curve(Format format, int c) {
    return c < 3 && (format == FORMAT_SRGBX16 || format == FORMAT_SRGBA16);
}

static void decode(uint8_t *to, const uint8_t *from, Format format, size_t count) {
    if (format == FORMAT_RGB9_E5) {
        decode_shared_exponent(to, from, count);
        return;
    }
    const FormatInfo *info = format_info(format);
    for (int c = 0; c < 4; c++) {
        FormatChannel channel = info->channels[c];
        uint32_t fields[FORMAT_SPAN];
        if (channel.bits) {
            read_fields(fields, from, info, channel, count);
            for (size_t i = 0; has_curve(format, c) && i < count; i++)
                fields[i] = format_srgb_from_linear(fields[i]);
            widen(fields, info->kind, has_curve(format, c) ? 8 : channel.bits, count);
        }
        uint32_t missing = c < 3 ? 0 : format_is_integer(format) ? 1 : float_to_bits(1);
        for (size_t i = 0; i < count; i++)
            store(to, i, c, float_from_bits(channel.bits ? fields[i] : missing));
    }
}

static void encode(uint8_t *to, Format format, const uint8_t *from, size_t count) {
    if (format == FORMAT_RGB9_E5) {
        encode_shared_exponent(to, from, count);
        return;
    }
    const FormatInfo *info = format_info(format);
    memset(to, 0, count * info->size);
    for (int c = 0; c < 4; c++) {
        FormatChannel channel = info->channels[c];
        if (!format_stores_channel(info, c))
            continue;
        uint32_t fields[FORMAT_SPAN];
        for (size_t i = 0; i < count; i++)
            fields[i] = float_to_bits(load(from, i, c));
        narrow(fields, info->kind, has_curve(format, c) ? 8 : channel.bits, count);
        for (size_t i = 0; has_curve(format, c) && i < count; i++)
            fields[i] = format_srgb_to_linear[fields[i]];
        write_fields(to, info, channel, fields, count);
    }
}

static void premultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float alpha = load(from, i, 3);
        for (int c = 0; c < 3; c++)
            store(to, i, c, load(from, i, c) * alpha);
        store(to, i, 3, alpha);
    }
}

static void unpremultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float alpha = load(from, i, 3);
        for (int c = 0; c < 3; c++)
            store(to, i, c, alpha == 0 ? 0 : load(from, i, c) / alpha);
        store(to, i, 3, alpha);
    }
}

const FormatRows format_float_rows = {FORMAT_RGBA32F, FORMAT_RGBX32F, decode,
                                      encode,         premultiply,    unpremultiply};
