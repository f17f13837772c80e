// BC6H: RGB half floats. Endpoints are interpolated as integers, and the result is scaled to the bits of a
// half.
#include "format/rows/bptc.h"

enum {
    ONE_SUBSET_INDICES = 65, // Positions in the block.
    TWO_SUBSET_INDICES = 82,
};

// Stretches an endpoint to 16 bits, or to 15 and a sign.
static ALWAYS_INLINE int32_t unquantize(uint32_t stored, uint32_t bits, const bool is_signed) {
    int32_t value = is_signed ? format_sign_extend(stored, bits) : (int32_t)stored;
    uint32_t magnitude = (uint32_t)MAX(value, -value);
    uint32_t wide = choose(magnitude >= (1U << (bits - is_signed)) - 1, 0xffff >> is_signed,
                           ((magnitude << 15) + 0x4000) >> (bits - 1));
    wide = choose((bits == 16) | (magnitude == 0), magnitude, wide);
    return (int32_t)choose(value < 0, -wide, wide);
}

static ALWAYS_INLINE uint32_t interpolate(int32_t first, int32_t second, int32_t weight,
                                          const bool is_signed) {
    int32_t value = (64 * first + (second - first) * weight + 32) >> 6;
    if (!is_signed)
        return value * 31 >> 6;
    return (MAX(value, -value) * 31 >> 5) | (value >> 31 & 0x8000);
}

static ALWAYS_INLINE void paint(uint32_t *restrict texels, const Bc6hHeads *restrict heads,
                                const Indices *restrict indices, const bool is_signed, size_t count) {
    FOR_EACH_BLOCK(block, count) {
        int32_t ends[BC6H_VALUES];
        UNROLLED for (unsigned i = 0; i < BC6H_VALUES; i++) ends[i] =
            unquantize(heads->values[i][block], heads->bits[block], is_signed);
        FOR_EACH_TEXEL(i) {
            bool is_second = heads->subsets[block] & 1U << 2 * i;
            int32_t weight = (int32_t)weight_of(indices, block, i);
            uint32_t color[3];
            UNROLLED for (unsigned c = 0; c < 3; c++) color[c] = interpolate(
                is_second ? ends[6 + c] : ends[c], is_second ? ends[9 + c] : ends[3 + c], weight, is_signed);
            uint32_t *texel = texel_of(texels, 2 * block, i) + i % 4;
            texel[0] = color[0] | color[1] << 16;
            texel[1] = color[2];
        }
    }
}

void rows_decode_bc6h(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                      size_t count) {
    Halves halves[2];
    Bc6hHeads heads;
    Indices indices;
    split(halves, blocks, 4, count);
    format_bc6h_read_heads(&heads, blocks, count);
    FOR_EACH_BLOCK(block, count) {
        bool is_split = heads.subsets[block];
        read_indices(&indices, halves, block, choose(is_split, TWO_SUBSET_INDICES, ONE_SUBSET_INDICES),
                     4 - is_split, heads.anchors[block]);
    }
    if (coding == FORMAT_BC6H_SIGNED)
        paint(texels, &heads, &indices, true, count);
    else
        paint(texels, &heads, &indices, false, count);
}
