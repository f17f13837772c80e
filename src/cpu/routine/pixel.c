// A channel of a stored pixel is a field of one of its words.
#include "cpu/routine/pixel.h"

static IrValue unpack_channel(IrBuilder *b, FormatKind kind, FormatChannel channel, IrValue word) {
    if (channel.bits == 32)
        return word;
    if (kind == FORMAT_FLOAT && channel.bits == 16)
        return ir_unary(b, IR_FROM_HALF, ir_shr(b, word, channel.shift % 32));
    if (kind == FORMAT_FLOAT) { // Its bits are a half float's, from the top of the exponent down.
        uint32_t end = channel.shift + channel.bits;
        IrValue moved = end < 15 ? ir_shl(b, word, 15 - end) : ir_shr(b, word, end - 15);
        return ir_unary(b, IR_FROM_HALF, ir_and(b, moved, ir_word(b, 0x8000 - (0x8000U >> channel.bits))));
    }
    bool is_signed = kind == FORMAT_SNORM || kind == FORMAT_INT;
    IrValue field = bit_field(b, word, channel.shift % 32, channel.bits, is_signed);
    if (kind == FORMAT_INT || kind == FORMAT_UINT)
        return field;
    float largest = (float)((1U << (channel.bits - is_signed)) - 1);
    IrValue value = ir_fmul(b, ir_unary(b, IR_INT_TO_FLOAT, field), ir_float(b, 1 / largest));
    return is_signed ? ir_fmax(b, value, ir_float(b, -1)) : value;
}

void pixel_unpack(IrBuilder *b, Format storage, const IrValue words[PIXEL_MAX_WORDS], IrValue color[4]) {
    const FormatInfo *info = format_info(storage);
    for (int i = 0; i < 4; i++) {
        FormatChannel channel = info->channels[i];
        color[i] = channel.bits ? unpack_channel(b, info->kind, channel, words[channel.shift / 32])
                                : pixel_default(b, storage, i);
    }
}

// Rounds a half float to fewer bits. What is too large becomes the largest number.
static IrValue to_small_float(IrBuilder *b, IrValue value, uint32_t bits) {
    uint32_t dropped = 15 - bits;
    IrValue half = ir_unary(b, IR_TO_HALF, ir_fmax(b, value, ir_float(b, 0)));
    IrValue rounded = ir_shr(b, ir_iadd(b, half, ir_word(b, 1U << (dropped - 1))), dropped);
    return ir_imin(b, rounded, ir_word(b, (0x7c00U >> dropped) - 1));
}

static IrValue pack_channel(IrBuilder *b, FormatKind kind, FormatChannel channel, IrValue value) {
    if (channel.bits == 32)
        return value;
    uint32_t shift = channel.shift % 32;
    uint32_t ones = (1U << channel.bits) - 1;
    if (kind == FORMAT_FLOAT)
        return ir_shl(
            b, channel.bits == 16 ? ir_unary(b, IR_TO_HALF, value) : to_small_float(b, value, channel.bits),
            shift);
    if (kind == FORMAT_UNORM) // Adding 2^23 leaves the rounded integer below the float's exponent.
        value = ir_fma(b, value, ir_float(b, (float)ones), ir_float(b, 0x1p23F));
    return ir_shl(b, kind == FORMAT_UNORM && shift ? value : ir_and(b, value, ir_word(b, ones)), shift);
}

void pixel_pack(IrBuilder *b, Format storage, const IrValue color[4], IrValue words[PIXEL_MAX_WORDS]) {
    const FormatInfo *info = format_info(storage);
    assert(info->kind != FORMAT_SNORM);
    for (int i = 0; i < PIXEL_MAX_WORDS; i++)
        words[i] = ir_word(b, 0);
    for (int i = 0; i < 4; i++) {
        FormatChannel channel = info->channels[i];
        IrValue *word = &words[channel.shift / 32];
        if (channel.bits)
            *word = ir_or(b, *word, pack_channel(b, info->kind, channel, color[i]));
    }
}
