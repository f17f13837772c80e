// Storage formats have channels of three kinds: normalised bytes, half floats and floats.
#include "cpu/routine/pixel.h"

static IrValue unpack_channel(IrBuilder *b, FormatChannel channel, const IrValue words[PIXEL_MAX_WORDS]) {
    IrValue word = words[channel.shift / 32];
    uint32_t shift = channel.shift % 32;
    if (channel.bits == 32)
        return word;
    if (channel.bits == 16)
        return ir_unary(b, IR_FROM_HALF, ir_shr(b, word, shift));
    IrValue byte = ir_immediate(b, IR_BYTES, word, BYTE_ORDER_OF(shift / 8, NO_BYTE, NO_BYTE, NO_BYTE));
    return ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, byte), ir_float(b, 1.0F / 255));
}

void pixel_unpack(IrBuilder *b, Format storage, const IrValue words[PIXEL_MAX_WORDS], IrValue color[4]) {
    const FormatInfo *info = format_info(storage);
    if (info->depth_bits) {
        IrValue depth = ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, words[0]), ir_float(b, 1.0F / DEPTH_ONE));
        color[0] = color[1] = color[2] = depth;
        color[3] = ir_float(b, 1);
        return;
    }
    for (int i = 0; i < 4; i++)
        color[i] = info->channels[i].bits ? unpack_channel(b, info->channels[i], words) : ir_float(b, i == 3);
}

static IrValue pack_channel(IrBuilder *b, FormatChannel channel, IrValue value) {
    uint32_t shift = channel.shift % 32;
    if (channel.bits == 32)
        return value;
    if (channel.bits == 16)
        return ir_shl(b, ir_unary(b, IR_TO_HALF, value), shift);
    // Adding 2^23 leaves the rounded integer in the float's low byte.
    IrValue rounded = ir_fma(b, value, ir_float(b, 255), ir_float(b, 0x1p23F));
    return shift ? ir_shl(b, rounded, shift) : ir_and(b, rounded, ir_word(b, 0xff));
}

void pixel_pack(IrBuilder *b, Format storage, const IrValue color[4], IrValue words[PIXEL_MAX_WORDS]) {
    for (int i = 0; i < PIXEL_MAX_WORDS; i++)
        words[i] = ir_word(b, 0);
    for (int i = 0; i < 4; i++) {
        FormatChannel channel = format_info(storage)->channels[i];
        IrValue *word = &words[channel.shift / 32];
        if (channel.bits)
            *word = ir_or(b, *word, pack_channel(b, channel, color[i]));
    }
}
