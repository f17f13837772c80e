// The steps to, from and within RGBA8.
#include "format/rows/set.h"
#include "format/srgb.h"

#define OPAQUE 0xff000000U

// Rounds x / 255 to the nearest, for x up to 255 * 255.
static inline uint32_t divide_by_255(uint32_t x) {
    return (x + 128 + ((x + 128) >> 8)) >> 8;
}

// A field at the top of 16 bits is scaled by the top half of one product, which keeps 6 bits of fraction.
void rows_unpack_bytes(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    uint16_t lifts[4], masks[4], scales[4];
    for (int c = 0; c < 4; c++) {
        FormatChannel channel = step->info->channels[c];
        lifts[c] = (uint16_t)(1U << (16 - channel.bits - channel.shift));
        masks[c] = (uint16_t)(0xffff0000U >> channel.bits);
        scales[c] = channel.bits ? (uint16_t)((255U << 22) / masks[c] + 1) : 0;
    }
    uint16_t missing_alpha = masks[3] ? 0 : 0xff00;
    for (size_t i = 0; i < count; i++) {
        uint16_t bytes[4];
        for (int c = 0; c < 4; c++) {
            uint16_t field = (uint16_t)((uint32_t)((const Short *)from)[i] * lifts[c]) & masks[c];
            bytes[c] = (uint16_t)((uint16_t)((uint32_t)field * scales[c] >> 16) + 32) >> 6;
        }
        ((Short *)to)[2 * i] = (uint16_t)(bytes[0] | bytes[1] << 8);
        ((Short *)to)[2 * i + 1] = (uint16_t)(bytes[2] | bytes[3] << 8 | missing_alpha);
    }
}

void rows_pack_bytes(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    FormatChannel channels[4];
    memcpy(channels, step->info->channels, sizeof channels);
    for (size_t i = 0; i < count; i++) {
        uint32_t word = ((const Word *)from)[i], packed = 0;
        for (int c = 0; c < 4; c++)
            packed |= divide_by_255((word >> 8 * c & 0xff) * ((1U << channels[c].bits) - 1))
                      << channels[c].shift;
        ((Short *)to)[i] = (uint16_t)packed;
    }
}

void rows_from_linear(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        uint32_t low = ((const Word *)from)[2 * i], high = ((const Word *)from)[2 * i + 1];
        ((Word *)to)[i] = format_srgb_from_linear(low & 0xffff) | format_srgb_from_linear(low >> 16) << 8 |
                          format_srgb_from_linear(high & 0xffff) << 16 |
                          ((high >> 16) * 255 + 32895) >> 16 << 24; // The nearest to a 257th.
    }
}

// Returns how many pixels it did. Only AVX-512 can hold the whole curve in registers.
static size_t to_linear_in_registers(Short *restrict to, const uint8_t *restrict from, size_t count) {
    size_t i = 0;
#if defined(__AVX512BW__)
    __m512i curve[8];
    memcpy(curve, format_srgb_to_linear, sizeof curve);
    for (; i + 8 <= count; i += 8) {
        __m512i bytes = _mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)(from + 4 * i)));
        __m512i quarters[4];
        for (size_t k = 0; k < 4; k++)
            quarters[k] = _mm512_permutex2var_epi16(curve[2 * k], bytes, curve[2 * k + 1]);
        __mmask32 is_odd = _mm512_test_epi16_mask(bytes, _mm512_set1_epi16(64));
        __m512i linear = _mm512_mask_blend_epi16(_mm512_test_epi16_mask(bytes, _mm512_set1_epi16(128)),
                                                 _mm512_mask_blend_epi16(is_odd, quarters[0], quarters[1]),
                                                 _mm512_mask_blend_epi16(is_odd, quarters[2], quarters[3]));
        _mm512_storeu_si512(to + 4 * i,
                            _mm512_mask_mullo_epi16(linear, 0x88888888, bytes, _mm512_set1_epi16(257)));
    }
#endif
    (void)to, (void)from, (void)count;
    return i;
}

void rows_to_linear(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    (void)step;
    for (size_t i = to_linear_in_registers(to, from, count); i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)from + 4 * i;
        ((Long *)to)[i] = format_srgb_to_linear[bytes[0]] | (uint64_t)format_srgb_to_linear[bytes[1]] << 16 |
                          (uint64_t)format_srgb_to_linear[bytes[2]] << 32 | bytes[3] * (257ULL << 48);
    }
}

void rows_premultiply_bytes(void *restrict to, const void *restrict from, size_t count,
                            const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = ((const Word *)from)[i], alpha = word >> 24;
        // Red and blue lie 16 bits apart, so one multiplication and one divide_by_255 serve both.
        uint32_t pair = (word & 0xff00ff) * alpha + 0x800080;
        pair = (pair + (pair >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
        ((Word *)to)[i] = pair | divide_by_255((word >> 8 & 0xff) * alpha) << 8 | alpha << 24;
    }
}

void rows_unpremultiply_bytes(void *restrict to, const void *restrict from, size_t count,
                              const FormatStep *step) {
    (void)step;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = ((const Word *)from)[i], result = word & OPAQUE;
        int32_t alpha = (int32_t)(word >> 24);
        float scale = 255 / (float)MAX(alpha, 1);
        for (int c = 0; c < 3; c++) {
            // An exact quotient is a half or at least 1/510 from one, which is far more than the error here.
            int32_t color = MIN((int32_t)(word >> 8 * c & 0xff), alpha);
            result |= (uint32_t)(int32_t)((float)color * scale + 0.501F) << 8 * c;
        }
        ((Word *)to)[i] = result;
    }
}
