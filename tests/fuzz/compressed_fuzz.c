// The decoders of compressed textures. An input is a format, a width, a height, flags, and then blocks.
#include "format/compressed.h"
#include "fuzz/fuzz.h"

#include <stdlib.h>

enum {
    HEAD_SIZE = 4,
    TO_STORAGE = 1 << 0,
    UPSIDE_DOWN = 1 << 1,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEAD_SIZE)
        return 0;
    const FormatCompression *compression = &format_compressions[data[0] % FORMAT_COMPRESSION_COUNT];
    uint32_t width = 1 + data[1] % 48, height = 1 + data[2] % 16;
    Format format = data[3] & TO_STORAGE ? format_info(compression->decoded)->storage : compression->decoded;
    size_t stride = width * format_info(format)->size,
           needed = format_compressed_size(compression, width, height);
    // The blocks that are needed end where the input does, so that a step past them shows.
    size_t given = MIN(needed, size - HEAD_SIZE);
    Bytes blocks = {data + size - given, given};

    // Pixels that start differently end alike only if every one is written.
    uint8_t *pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = malloc(stride * height);
        assert_non_null(pictures[i]);
        memset(pictures[i], i ? 0xff : 0, stride * height);
        Pixels to = {pictures[i], (ptrdiff_t)stride, format};
        if (data[3] & UPSIDE_DOWN)
            to = (Pixels){pictures[i] + (height - 1) * stride, -(ptrdiff_t)stride, format};
        assert_int_equal(format_decompress(to, compression, blocks, width, height), given == needed);
    }
    assert_true(given < needed || memcmp(pictures[0], pictures[1], stride * height) == 0);
    free(pictures[0]);
    free(pictures[1]);
    return 0;
}
