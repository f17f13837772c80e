// Seeded blocks of any compressed format, biased so that its rare modes and extreme values occur.
#pragma once

#include "format/compressed.h"

void random_blocks(uint8_t *blocks, size_t count, const FormatCompression *compression, uint64_t seed);
