// The steps to, from and within four channels of 32 bits: floats, or the integers of a format of integers.
#include "base/half.h"
#include "format/rows/set.h"

static inline uint32_t ones(uint32_t bits) {
    return (uint32_t)((1ULL << bits) - 1);
}

// Adding 1.5 * 2^23 leaves the nearest integer below the float's exponent, as in a shader. NaN becomes 0.
static inline uint32_t quantise(float value, const float least, float largest) {
    const float shifter = 0x1.8p23F;
    value = least < 0 && isnan(value) ? 0 : value;
    value = value > least ? value : least;
    return float_to_bits(fmaf(value < 1 ? value : 1, largest, shifter)) - float_to_bits(shifter);
}

// ---- Whole channels. Here `count` is of channels. ----

static void widen_halves(Float *restrict to, const Short *restrict from, size_t count) {
    size_t i = 0;
#if defined(__AVX2__)
    for (; i + 8 <= count; i += 8)
        _mm256_storeu_ps((void *)(to + i), _mm256_cvtph_ps(_mm_loadu_si128((const void *)(from + i))));
#elif defined(__aarch64__)
    for (; i < count; i += 4)
        vst1q_u8((void *)(to + i), (uint8x16_t)vcvt_f32_f16((float16x4_t)vld1_u8((const void *)(from + i))));
#endif
    for (; i < count; i++)
        to[i] = half_to_float(from[i]);
}

static void narrow_halves(Short *restrict to, const Float *restrict from, size_t count) {
    size_t i = 0;
#if defined(__AVX2__)
    for (; i + 8 <= count; i += 8)
        _mm_storeu_si128((void *)(to + i), _mm256_cvtps_ph(_mm256_loadu_ps((const void *)(from + i)),
                                                           _MM_FROUND_TO_NEAREST_INT));
#elif defined(__aarch64__)
    for (; i < count; i += 4)
        vst1_u8((void *)(to + i), (uint8x8_t)vcvt_f16_f32((float32x4_t)vld1q_u8((const void *)(from + i))));
#endif
    for (; i < count; i++)
        to[i] = half_from_float(from[i]);
}

static ALWAYS_INLINE uint32_t load_field(const void *from, size_t i, const uint32_t bits) {
    return bits == 8    ? ((const uint8_t *)from)[i]
           : bits == 16 ? ((const Short *)from)[i]
                        : ((const Word *)from)[i];
}

static ALWAYS_INLINE int32_t load_signed(const void *from, size_t i, const uint32_t bits) {
    return bits == 8 ? ((const int8_t *)from)[i] : (int16_t)((const Short *)from)[i];
}

static ALWAYS_INLINE void store_field(void *to, size_t i, const uint32_t bits, uint32_t field) {
    if (bits == 8)
        ((uint8_t *)to)[i] = (uint8_t)field;
    else if (bits == 16)
        ((Short *)to)[i] = (uint16_t)field;
    else
        ((Word *)to)[i] = field;
}

static ALWAYS_INLINE void widen(Word *restrict to, const void *restrict from, FormatKind kind,
                                const uint32_t bits, size_t count) {
    if (kind == FORMAT_UNORM)
        for (size_t i = 0; i < count; i++)
            to[i] = float_to_bits((float)(int32_t)load_field(from, i, bits) / (float)ones(bits));
    else if (kind == FORMAT_SNORM)
        for (size_t i = 0; i < count; i++)
            to[i] = float_to_bits(MAX((float)load_signed(from, i, bits) / (float)ones(bits - 1), -1));
    else if (kind == FORMAT_INT)
        for (size_t i = 0; i < count; i++)
            to[i] = (uint32_t)load_signed(from, i, bits);
    else
        for (size_t i = 0; i < count; i++)
            to[i] = load_field(from, i, bits);
}

// Integers keep their low bits.
static ALWAYS_INLINE void narrow(void *restrict to, const Word *restrict from, FormatKind kind,
                                 const uint32_t bits, size_t count) {
    if (kind == FORMAT_UNORM)
        for (size_t i = 0; i < count; i++)
            store_field(to, i, bits, quantise(float_from_bits(from[i]), 0, (float)ones(bits)));
    else if (kind == FORMAT_SNORM)
        for (size_t i = 0; i < count; i++)
            store_field(to, i, bits, quantise(float_from_bits(from[i]), -1, (float)ones(bits - 1)));
    else
        for (size_t i = 0; i < count; i++)
            store_field(to, i, bits, from[i]);
}

void rows_widen(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    if (step->info->kind == FORMAT_FLOAT)
        widen_halves(to, from, 4 * count);
    else if (format_channel_bits(step->info) == 8)
        widen(to, from, step->info->kind, 8, 4 * count);
    else
        widen(to, from, step->info->kind, 16, 4 * count);
}

void rows_narrow(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    if (step->info->kind == FORMAT_FLOAT)
        narrow_halves(to, from, 4 * count);
    else if (format_channel_bits(step->info) == 8)
        narrow(to, from, step->info->kind, 8, 4 * count);
    else
        narrow(to, from, step->info->kind, 16, 4 * count);
}

// ---- Packed pixels ----

// Calls a loop with the pixel's bits, and whether it holds integers, as constants.
#define SPECIALISE(loop, to, from, info, count)                                                              \
    ((info)->size == 2             ? loop(to, from, *(info), 16, false, count)                               \
     : (info)->kind == FORMAT_UINT ? loop(to, from, *(info), 32, true, count)                                \
                                   : loop(to, from, *(info), 32, false, count))

static ALWAYS_INLINE void unpack(Word *restrict to, const void *restrict from, FormatInfo info,
                                 const uint32_t bits, const bool is_integer, size_t count) {
    uint32_t masks[4], missing[4];
    float largest[4];
    for (int c = 0; c < 4; c++) {
        masks[c] = ones(info.channels[c].bits);
        missing[c] = c == 3 && !masks[c];
        largest[c] = (float)MAX(masks[c], 1);
    }
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < 4; c++) {
            uint32_t field = (load_field(from, i, bits) >> info.channels[c].shift & masks[c]) | missing[c];
            to[4 * i + c] = is_integer ? field : float_to_bits((float)(int32_t)field / largest[c]);
        }
    }
}

static ALWAYS_INLINE void pack(void *restrict to, const Word *restrict from, FormatInfo info,
                               const uint32_t bits, const bool is_integer, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t packed = 0;
        for (int c = 0; c < 4; c++) {
            uint32_t mask = ones(info.channels[c].bits), word = from[4 * i + c];
            packed |= (is_integer ? word & mask : quantise(float_from_bits(word), 0, (float)mask))
                      << info.channels[c].shift;
        }
        store_field(to, i, bits, packed);
    }
}

// 24 bits are too many for `quantise`.
static void pack_depth(Word *restrict to, const Float *restrict from, FormatChannel channel, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double depth = from[4 * i] > 0 ? MIN(from[4 * i], 1) : 0;
        to[i] = (uint32_t)lrint(depth * ones(channel.bits)) << channel.shift;
    }
}

void rows_unpack_words(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    SPECIALISE(unpack, to, from, step->info, count);
}

void rows_pack_words(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    if (step->info->depth_bits)
        pack_depth(to, from, step->info->channels[0], count);
    else
        SPECIALISE(pack, to, from, step->info, count);
}

void rows_unpack_small_floats(void *restrict to, const void *restrict from, size_t count,
                              const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = ((const Word *)from)[i];
        ((Word *)to)[2 * i] = (word & 0x7ff) << 4 | (word >> 11 & 0x7ff) << 20;
        ((Word *)to)[2 * i + 1] = word >> 22 << 5 | (uint32_t)HALF_ONE << 16;
    }
}

// What is negative or NaN becomes 0, and what is too large the largest number.
static inline uint32_t shorten_half(uint32_t half, uint32_t bits) {
    uint32_t dropped = 15 - bits;
    uint32_t rounded = ((half > 0x7c00 ? 0 : half) + (1U << (dropped - 1))) >> dropped;
    return MIN(rounded, (0x7c00U >> dropped) - 1);
}

void rows_pack_small_floats(void *restrict to, const void *restrict from, size_t count,
                            const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        uint32_t low = ((const Word *)from)[2 * i], high = ((const Word *)from)[2 * i + 1];
        ((Word *)to)[i] = shorten_half(low & 0xffff, 11) | shorten_half(low >> 16, 11) << 11 |
                          shorten_half(high & 0xffff, 10) << 22;
    }
}

// RGB9_E5 (OpenGL ES 3.0, section 3.8.3.2): a channel is its field times 2^(exponent - 24).
static inline float power_of_two(int32_t exponent) {
    return float_from_bits((uint32_t)(exponent + 127) << 23);
}

void rows_unpack_exponent(void *restrict to, const void *restrict from, size_t count,
                          const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = ((const Word *)from)[i];
        float unit = power_of_two((int32_t)(word >> 27) - 24);
        for (int c = 0; c < 4; c++)
            ((Float *)to)[4 * i + c] = c < 3 ? (float)(int32_t)(word >> 9 * c & 511) * unit : 1;
    }
}

void rows_pack_exponent(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        float color[3];
        for (int c = 0; c < 3; c++) {
            float value = ((const Float *)from)[4 * i + c];
            color[c] = value > 0 ? MIN(value, 511 * power_of_two(31 - 24)) : 0;
        }
        float largest = MAX(color[0], MAX(color[1], color[2]));
        int32_t exponent = MAX((int32_t)(float_to_bits(largest) >> 23) - 127 + 16, 0);
        exponent += largest * power_of_two(24 - exponent) + 0.5F >= 512;
        uint32_t word = (uint32_t)exponent << 27;
        for (int c = 0; c < 3; c++)
            word |= (uint32_t)(int32_t)(color[c] * power_of_two(24 - exponent) + 0.5F) << 9 * c;
        ((Word *)to)[i] = word;
    }
}

// ---- Alpha ----

static ALWAYS_INLINE void change_alpha(Float *restrict to, const Float *restrict from, const bool divides,
                                       size_t count) {
    for (size_t i = 0; i < 4 * count; i += 4) {
        float alpha = from[i + 3];
        for (int c = 0; c < 3; c++)
            to[i + c] = rows_settle_nan(!divides     ? from[i + c] * alpha
                                        : alpha == 0 ? 0
                                                     : from[i + c] / alpha);
        to[i + 3] = alpha;
    }
}

void rows_premultiply_floats(void *restrict to, const void *restrict from, size_t count,
                             const FormatStep *step) {
    (void)step;
    change_alpha(to, from, false, count);
}

void rows_unpremultiply_floats(void *restrict to, const void *restrict from, size_t count,
                               const FormatStep *step) {
    (void)step;
    change_alpha(to, from, true, count);
}
