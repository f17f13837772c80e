// Between the words of a stored pixel and four floats or integers, as the format table says.
#pragma once

#include "cpu/routine/address.h"

void pixel_unpack(IrBuilder *b, Format storage, const IrValue words[PIXEL_MAX_WORDS], IrValue color[4]);
// Normalised channels must be from 0 to 1 already.
void pixel_pack(IrBuilder *b, Format storage, const IrValue color[4], IrValue words[PIXEL_MAX_WORDS]);

static inline uint32_t pixel_words(Format storage) {
    return format_info(storage)->size / 4U;
}

// What a channel that the format lacks reads as.
static inline IrValue pixel_default(IrBuilder *b, Format storage, int channel) {
    return format_is_integer(storage) ? ir_word(b, channel == 3) : ir_float(b, channel == 3);
}
