// format_decompress over seeded random blocks of every format: its results, its edges and its bounds.
#include "base/check.h"
#include "base/map.h"
#include "format/random_blocks.h"

#include <stdlib.h>

// Each allocation has its exact size, so that AddressSanitizer sees any step outside it.
static Bytes make_blocks(const FormatCompression *compression, uint32_t width, uint32_t height) {
    size_t size = format_compressed_size(compression, width, height);
    uint8_t *blocks = malloc(size);
    assert_non_null(blocks);
    random_blocks(blocks, size / compression->block_size, compression, compression->gl_enum);
    return (Bytes){blocks, size};
}

static Pixels decompress(Format format, const FormatCompression *compression, Bytes blocks, uint32_t width,
                         uint32_t height) {
    size_t stride = width * format_info(format)->size;
    Pixels pixels = {malloc(stride * height), stride, format};
    assert_true(format_decompress(pixels, compression, blocks, width, height));
    return pixels;
}

// In the table's order. Mesa 22.3 gives these same pixels, to within rounding for S3TC, RGTC and EAC, but for
// ETC1's undefined overflows and ASTC's void extents that lack their reserved bits, which it accepts.
static const uint32_t checksums[FORMAT_COMPRESSION_COUNT] = {
    0x2630834e, 0xd5a59587, 0xe4c208aa, 0x315d3bbe, 0x6beb52db, 0x910d5d33, 0x22169d00, 0x524d4030,
    0x02108898, 0xea542453, 0xd65c4a10, 0x44a5a312, 0xc33f9053, 0x697d6e2b, 0x2960f8a4, 0x5e7891c4,
    0x860c3583, 0x93fc8255, 0xa0fd23c3, 0x6b982075, 0xe50df369, 0x6de22f24, 0x39683dde, 0x57e91f83,
    0x4c58224c, 0x03be9bb1, 0xe1de2c0d, 0x89166fd9, 0xce3d00fa, 0xb1370edf, 0x7bb49f5d, 0x38360a40,
    0x0fb12a61, 0xf2836e57, 0x2b4216df, 0x29630e19, 0x53fbd3fa, 0xa0173cb0, 0xcf9c6ea1, 0xa4ff18d5,
    0x84e9bd63, 0x85077711, 0x92e68fa5, 0xfb4a4ac4, 0xc8fb2cc4, 0x636f19fa, 0x53e30c54, 0x6da08bec,
    0x72d2ed27, 0xabe7362b, 0x43968a14, 0xf5af4c5a, 0x09e90ca9, 0x67419725, 0xe3bec3fa,
};

static void random_blocks_decode_to_the_pinned_checksums(void **state) {
    (void)state;
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++) {
        const FormatCompression *compression = &format_compressions[i];
        uint32_t width = 128 * compression->block_width, height = 128 * compression->block_height;
        Bytes blocks = make_blocks(compression, width, height);
        Pixels pixels = decompress(compression->decoded, compression, blocks, width, height);
        uint32_t checksum = (uint32_t)hash_bytes((Bytes){pixels.data, pixels.stride * height});
        if (checksum != checksums[i])
            fail_msg("%s has the checksum 0x%08x", compression->name, checksum);
        free(pixels.data);
        free((void *)blocks.data);
    }
}

// A picture, upside down in its storage format, against its blocks decoded one at a time.
static void check_picture(const FormatCompression *compression, uint32_t width, uint32_t height) {
    Format storage = format_info(compression->decoded)->storage;
    size_t size = format_info(storage)->size, stride = width * size;
    Bytes blocks = make_blocks(compression, width, height);
    uint8_t *picture = malloc(stride * height);
    Pixels flipped = {picture + (height - 1) * stride, -(ptrdiff_t)stride, storage};
    assert_true(format_decompress(flipped, compression, blocks, width, height));

    const uint8_t *block = blocks.data;
    for (uint32_t top = 0; top < height; top += compression->block_height)
        for (uint32_t left = 0; left < width; left += compression->block_width) {
            Pixels whole = decompress(storage, compression, (Bytes){block, compression->block_size},
                                      compression->block_width, compression->block_height);
            for (uint32_t y = 0; y < MIN(compression->block_height, height - top); y++)
                assert_memory_equal(picture + (height - 1 - top - y) * stride + left * size,
                                    (uint8_t *)whole.data + y * whole.stride,
                                    MIN(compression->block_width, width - left) * size);
            free(whole.data);
            block += compression->block_size;
        }
    free(picture);
    free((void *)blocks.data);
}

static void partial_blocks_are_clipped(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{1, 1}, {2, 3}, {13, 1}, {1, 25}, {256, 12}, {257, 13}, {487, 7}};
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++)
        for (size_t j = 0; j < COUNT_OF(sizes); j++)
            check_picture(&format_compressions[i], sizes[j][0], sizes[j][1]);
}

static void blocks_and_pixels_need_no_alignment(void **state) {
    (void)state;
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++) {
        const FormatCompression *compression = &format_compressions[i];
        _Alignas(16) uint8_t blocks[2][32], pixels[2][48];
        for (size_t offset = 0; offset < 2; offset++) {
            random_blocks(blocks[offset] + offset, 1, compression, i);
            assert_true(format_decompress((Pixels){pixels[offset] + offset, 0, compression->decoded},
                                          compression, (Bytes){blocks[offset] + offset, 16}, 4, 1));
        }
        assert_memory_equal(pixels[0], pixels[1] + 1, 4 * format_info(compression->decoded)->size);
    }
}

static void too_few_bytes_are_refused(void **state) {
    (void)state;
    const FormatCompression *dxt5 = format_compression(0x83F3);
    uint8_t blocks[32] = {0};
    uint32_t pixel = 7;
    Pixels to = {&pixel, 0, FORMAT_RGBA8};
    assert_false(format_decompress(to, dxt5, (Bytes){blocks, 31}, 5, 4));
    assert_false(format_decompress(to, dxt5, (Bytes){blocks, 32}, UINT32_MAX, UINT32_MAX));
    assert_true(format_decompress(to, dxt5, (Bytes){0}, 0, 4));
    assert_true(format_decompress((Pixels){NULL, 0, FORMAT_RGBA8}, dxt5, (Bytes){0}, 0, 8));
    assert_int_equal(pixel, 7);
}

static void formats_are_found_by_their_gl_enum(void **state) {
    (void)state;
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++)
        assert_ptr_equal(format_compression(format_compressions[i].gl_enum), &format_compressions[i]);
    assert_null(format_compression(0));
    assert_string_equal(format_compression(0x93DB)->name, "COMPRESSED_SRGB8_ALPHA8_ASTC_10x10_KHR");
    assert_int_equal(format_compressed_size(format_compression(0x93B8), 21, 11), 3 * 3 * 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_blocks_decode_to_the_pinned_checksums),
        cmocka_unit_test(partial_blocks_are_clipped),
        cmocka_unit_test(blocks_and_pixels_need_no_alignment),
        cmocka_unit_test(too_few_bytes_are_refused),
        cmocka_unit_test(formats_are_found_by_their_gl_enum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
