// BC7: RGBA8 in eight modes, which hold the same fields in the same order and differ only in their widths.
#include "format/rows/bptc.h"

// A mode has a hexadecimal digit for each of these, from the left. All but the first count bits.
typedef enum Trait {
    SUBSETS,
    PARTITION,
    SWAPS, // Two bits rotate the channels, and a third exchanges the two sets of indices.
    COLOR,
    ALPHA,
    P_BITS, // Each is one more low bit for all channels of an endpoint, or of both endpoints of a subset.
    INDEX,
    SECOND_INDEX,
} Trait;

// The last stands in for the reserved one, which is transparent black.
static const uint32_t modes[9] = {0x34040630, 0x26060230, 0x36050020, 0x26070420, 0x10356023,
                                  0x10278022, 0x10077240, 0x26055420, 0x10077240};

static ALWAYS_INLINE uint32_t trait(uint32_t mode, Trait which) {
    return field(mode, 28 - 4 * which, 4);
}

typedef struct Strip {
    Halves halves[2];
    uint32_t modes[FORMAT_STRIP_BLOCKS];
    uint32_t starts[FORMAT_STRIP_BLOCKS]; // The position after the mode and the partition.
    uint32_t subsets[FORMAT_STRIP_BLOCKS], anchors[FORMAT_STRIP_BLOCKS];

    uint32_t endpoints[6][FORMAT_STRIP_BLOCKS];
    uint32_t alpha_shifts[FORMAT_STRIP_BLOCKS]; // Of the channel that alpha changes places with.
    Indices color, alpha;
} Strip;

static void look_up_modes(Strip *strip, size_t count) {
    FOR_EACH_BLOCK(block, count) {
        uint32_t head = strip->halves[0].words[0][block];
        uint32_t number = (uint32_t)__builtin_ctz(head | 1U << 8), mode = modes[number];
        BptcPartition partition =
            format_bptc_partitions[trait(mode, SUBSETS) - 1][field(head, number + 1, trait(mode, PARTITION))];
        strip->modes[block] = mode;
        strip->starts[block] = number + 1 + trait(mode, PARTITION);
        strip->subsets[block] = partition.subsets;
        strip->anchors[block] = partition.anchors;
    }
}

// Returns the position after them.
static ALWAYS_INLINE uint32_t read_endpoints(Strip *strip, size_t block, uint32_t mode, uint32_t position) {
    uint32_t count = 2 * trait(mode, SUBSETS);
    uint32_t channels[4];
    UNROLLED for (unsigned c = 0; c < 4; c++) {
        channels[c] = bits_at(strip->halves, block, position);
        position += count * trait(mode, c < 3 ? COLOR : ALPHA);
    }
    uint32_t p_field = bits_at(strip->halves, block, position);
    uint32_t p_bits = MIN(trait(mode, P_BITS), 1);
    uint32_t opaque = choose(trait(mode, ALPHA), 0, OPAQUE);
    uint32_t kept = choose(strip->halves[0].words[0][block] & 0xff, UINT32_MAX, 0);
    UNROLLED for (unsigned i = 0; i < 6; i++) {
        uint32_t p = p_field >> choose(trait(mode, P_BITS) < count, i / 2, i) & p_bits, endpoint = opaque;
        UNROLLED for (unsigned c = 0; c < 4; c++) {
            uint32_t bits = trait(mode, c < 3 ? COLOR : ALPHA);
            uint32_t top = (field(channels[c], 0, bits) << p_bits | p) << (8 - bits - p_bits);
            endpoint |= (top | top >> (bits + p_bits)) << 8 * c;
            channels[c] >>= bits;
        }
        strip->endpoints[i][block] = endpoint & kept;
    }
    return position + trait(mode, P_BITS);
}

static void read_fields(Strip *strip, size_t count) {
    FOR_EACH_BLOCK(block, count) {
        uint32_t mode = strip->modes[block], start = strip->starts[block];
        uint32_t swaps = field(strip->halves[0].words[0][block], start, trait(mode, SWAPS));
        strip->alpha_shifts[block] = 8 * ((swaps + 3) % 4);

        uint32_t first = read_endpoints(strip, block, mode, start + trait(mode, SWAPS));
        uint32_t first_bits = trait(mode, INDEX), second_bits = MAX(trait(mode, SECOND_INDEX), first_bits);
        uint32_t second = first + choose(trait(mode, SECOND_INDEX), 16 * first_bits - 1, 0);
        bool exchanges = swaps & 4;
        read_indices(&strip->color, strip->halves, block, choose(exchanges, second, first),
                     choose(exchanges, second_bits, first_bits), strip->anchors[block]);
        read_indices(&strip->alpha, strip->halves, block, choose(exchanges, first, second),
                     choose(exchanges, first_bits, second_bits), strip->anchors[block]);
    }
}

// Mixes the bytes in `mask`, which lie 16 bits apart. Their difference may borrow from one to the next, but
// the sum is in range and so repays it.
static ALWAYS_INLINE uint32_t mix(uint32_t first, uint32_t second, uint32_t mask, uint32_t weight) {
    return (64 * (first & mask) + ((second & mask) - (first & mask)) * weight + mask / 255 * 32) >> 6 & mask;
}

static void paint(uint32_t *restrict texels, const Strip *restrict strip, size_t count) {
    FOR_EACH_BLOCK(block, count) {
        uint32_t subsets = strip->subsets[block], shift = strip->alpha_shifts[block];
        FOR_EACH_TEXEL(i) {
            uint32_t ends[2];
            UNROLLED for (unsigned k = 0; k < 2; k++) ends[k] = choose(
                subsets & 2U << 2 * i, strip->endpoints[4 + k][block],
                choose(subsets & 1U << 2 * i, strip->endpoints[2 + k][block], strip->endpoints[k][block]));
            uint32_t weight = weight_of(&strip->color, block, i);
            uint32_t alpha = mix(ends[0] >> 24, ends[1] >> 24, 0xff, weight_of(&strip->alpha, block, i));
            uint32_t texel =
                mix(ends[0], ends[1], 0xff00ff, weight) | mix(ends[0], ends[1], 0xff00, weight) | alpha << 24;
            uint32_t change = field(texel, shift, 8) ^ alpha;
            *texel_of(texels, block, i) = texel ^ change << shift ^ change << 24;
        }
    }
}

void rows_decode_bc7(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                     size_t count) {
    (void)coding;
    Strip strip;
    split(strip.halves, blocks, 4, count);
    look_up_modes(&strip, count);
    read_fields(&strip, count);
    paint(texels, &strip, count);
}
