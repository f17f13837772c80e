// The box filter that makes a mipmap level from the one before.
#pragma once

#include "format/format.h"

// Averages two rows of `width` texels into one of half as many, rounded down but at least one.
void downsample_row(Format storage, void *to, const void *const rows[2], uint32_t width);

// The rounded mean of each byte of four words. It serves vectors of words too.
#define MEAN_OF_BYTES(a, b, c, d)                                                                            \
    (MEAN_OF_EVEN_BYTES(a, b, c, d) | MEAN_OF_EVEN_BYTES((a) >> 8, (b) >> 8, (c) >> 8, (d) >> 8) << 8)
#define MEAN_OF_EVEN_BYTES(a, b, c, d)                                                                       \
    ((((a)&0xff00ff) + ((b)&0xff00ff) + ((c)&0xff00ff) + ((d)&0xff00ff) + 0x20002) >> 2 & 0xff00ff)
