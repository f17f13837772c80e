// The arithmetic of mipmaps and of scaling. Integer channels are done as two halves of a pixel, the even
// channels and the odd, so that each has room to grow into its neighbour's place.
#include "format/rows/set.h"

// `lowest` has the lowest bit of each even channel.
#define DEFINE_HALVER(name, Pixel, bits, lowest)                                                             \
    static ALWAYS_INLINE void name(Pixel to[restrict], const void *const rows[], const size_t row_count,     \
                                   size_t count) {                                                           \
        const Pixel even = ((lowest) << (bits)) - (lowest), half = (Pixel)row_count * (lowest);              \
        const int shift = row_count == 2 ? 2 : 3;                                                            \
        for (size_t x = 0; x < count; x++) {                                                                 \
            Pixel evens = half, odds = half;                                                                 \
            for (size_t i = 0; i < 2 * row_count; i++) {                                                     \
                Pixel pixel = ((const Pixel *)rows[i / 2])[2 * x + i % 2];                                   \
                evens += pixel & even;                                                                       \
                odds += pixel >> (bits)&even;                                                                \
            }                                                                                                \
            to[x] = (evens >> shift & even) | (odds >> shift & even) << (bits);                              \
        }                                                                                                    \
    }

DEFINE_HALVER(halve_bytes, Word, 8, 0x00010001U)
DEFINE_HALVER(halve_shorts, Long, 16, 0x0000000100000001U)

// Halves are added in pairs, so that nothing overflows and equal pixels give exactly their value.
static ALWAYS_INLINE float mean_across(const Float *row, size_t at) {
    return 0.5F * row[at] + 0.5F * row[at + 4];
}

static ALWAYS_INLINE float mean_of_square(const void *const rows[2], size_t at) {
    return 0.5F * mean_across(rows[0], at) + 0.5F * mean_across(rows[1], at);
}

static ALWAYS_INLINE void halve_floats(Float *restrict to, const void *const rows[], const size_t row_count,
                                       size_t count) {
    for (size_t x = 0; x < count; x++) {
        for (size_t c = 0; c < 4; c++) {
            float mean = mean_of_square(rows, 8 * x + c);
            if (row_count == 4)
                mean = 0.5F * mean + 0.5F * mean_of_square(rows + 2, 8 * x + c);
            to[4 * x + c] = rows_settle_nan(mean);
        }
    }
}

// Calls a loop with the number of rows as a constant, and with a list of them that no store can change.
#define SPECIALISE(loop, to, rows, row_count, count)                                                         \
    ((row_count) == 2 ? loop(to, (const void *[]){(rows)[0], (rows)[1]}, 2, count)                           \
                      : loop(to, (const void *[]){(rows)[0], (rows)[1], (rows)[2], (rows)[3]}, 4, count))

void rows_halve_bytes(void *restrict to, const void *const rows[], size_t row_count, size_t count) {
    SPECIALISE(halve_bytes, to, rows, row_count, count);
}

void rows_halve_shorts(void *restrict to, const void *const rows[], size_t row_count, size_t count) {
    SPECIALISE(halve_shorts, to, rows, row_count, count);
}

void rows_halve_floats(void *restrict to, const void *const rows[], size_t row_count, size_t count) {
    SPECIALISE(halve_floats, to, rows, row_count, count);
}

// In 256ths. The difference may borrow across channels, but the sum is in range and so repays it.
static inline uint32_t mix_even_bytes(uint32_t first, uint32_t second, uint32_t weight) {
    const uint32_t even = 0x00ff00ff;
    return (((first & even) << 8) + ((second & even) - (first & even)) * weight + 0x00800080) & ~even;
}

static ALWAYS_INLINE void mix_bytes(void *restrict to, const void *first, const void *second,
                                    const float *weights, const bool varies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t a = ((const Word *)first)[i], b = ((const Word *)second)[i];
        uint32_t weight = (uint32_t)(int32_t)(256 * weights[varies ? i : 0] + 0.5F);
        ((Word *)to)[i] = mix_even_bytes(a, b, weight) >> 8 | mix_even_bytes(a >> 8, b >> 8, weight);
    }
}

static ALWAYS_INLINE void mix_floats(void *restrict to, const void *first, const void *second,
                                     const float *weights, const bool varies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 4; c++) {
            float a = ((const Float *)first)[4 * i + c], b = ((const Float *)second)[4 * i + c];
            ((Float *)to)[4 * i + c] = rows_settle_nan(a + weights[varies ? i : 0] * (b - a));
        }
    }
}

void rows_mix_bytes(void *restrict to, const void *first, const void *second, const float *weights,
                    bool varies, size_t count) {
    if (varies)
        mix_bytes(to, first, second, weights, true, count);
    else
        mix_bytes(to, first, second, &(float){*weights}, false, count);
}

void rows_mix_floats(void *restrict to, const void *first, const void *second, const float *weights,
                     bool varies, size_t count) {
    if (varies)
        mix_floats(to, first, second, weights, true, count);
    else
        mix_floats(to, first, second, &(float){*weights}, false, count);
}
