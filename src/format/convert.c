// Plans a conversion as a short list of steps, and runs them over spans that stay in the first-level cache.
//
// Each format unpacks to four channels of some type. If all the formats have the same, the work is done in
// that, and otherwise in 32 bits. Neighbouring steps that only move bytes become one, which is dropped if it
// changes nothing. The first step reads the source and the last writes the target, so most conversions are a
// single pass.
#include "format/convert.h"

#include "base/half.h"

// ---- Moves ----

static bool is_luminance(const FormatInfo *info) {
    return info->channels[1].bits && info->channels[1].shift == info->channels[0].shift;
}

static uint32_t opaque_alpha(const FormatInfo *info) {
    uint32_t bits = format_channel_bits(info);
    if (info->kind == FORMAT_FLOAT)
        return bits == 16 ? HALF_ONE : float_to_bits(1);
    return info->kind >= FORMAT_INT ? 1 : (1U << (bits - (info->kind == FORMAT_SNORM))) - 1;
}

// From a format of whole channels to all four. A missing colour is 0, and a missing alpha 1.
static FormatMove spreading(const FormatInfo *info) {
    uint32_t size = format_channel_bits(info) / 8;
    FormatMove move = {(uint8_t)(4 * size), info->size};
    for (uint32_t c = 0; c < 4; c++) {
        FormatChannel channel = info->channels[c];
        uint32_t fill = c == 3 && !channel.bits ? opaque_alpha(info) : 0;
        for (uint32_t i = 0; i < size; i++) {
            move.sources[c * size + i] = (uint8_t)(channel.bits ? channel.shift / 8 + i : FORMAT_BYTE_FILLED);
            move.fills[c * size + i] = (uint8_t)(fill >> 8 * i);
        }
    }
    return move;
}

// The reverse. Red comes last, since luminance is written from it.
static FormatMove gathering(const FormatInfo *info) {
    uint32_t size = format_channel_bits(info) / 8;
    FormatMove move = {info->size, (uint8_t)(4 * size)};
    memset(move.sources, FORMAT_BYTE_PADDING, sizeof move.sources);
    for (uint32_t c = 4; c-- > 0;)
        for (uint32_t i = 0; i < info->channels[c].bits / 8U; i++)
            move.sources[info->channels[c].shift / 8 + i] = (uint8_t)(c * size + i);
    return move;
}

static bool changes_nothing(const FormatMove *move) {
    for (uint32_t i = 0; i < move->to_size; i++)
        if (move->sources[i] != i && move->sources[i] != FORMAT_BYTE_PADDING)
            return false;
    return move->to_size == move->from_size;
}

static void add_move(FormatPlan *plan, FormatMove move) {
    if (plan->count && plan->steps[plan->count - 1].run == plan->rows->move) {
        const FormatMove *before = &plan->steps[--plan->count].move;
        move.from_size = before->from_size;
        for (uint32_t i = 0; i < move.to_size; i++) {
            if (move.sources[i] >= FORMAT_BYTE_FILLED)
                continue;
            move.fills[i] = before->fills[move.sources[i]];
            move.sources[i] = before->sources[move.sources[i]];
        }
    }
    if (!changes_nothing(&move))
        plan->steps[plan->count++] = (FormatStep){plan->rows->move, .move = move};
}

// Extends a pixel's move to as many as its tables have room for.
static void repeat_move(FormatMove *move) {
    move->group = FORMAT_LARGEST_PIXEL / MAX(move->to_size, move->from_size);
    move->reach = (FORMAT_LARGEST_PIXEL - 1) / MIN(move->to_size, move->from_size);
    for (uint32_t i = move->to_size; i < (uint32_t)move->group * move->to_size; i++) {
        uint8_t source = move->sources[i - move->to_size];
        move->sources[i] = source >= FORMAT_BYTE_FILLED ? source : source + move->from_size;
        move->fills[i] = move->fills[i - move->to_size];
    }
}

// ---- Plans ----

// How a format becomes four channels: by a step of its own if it needs one, and then by moving bytes.
typedef struct Unpacking {
    FormatStepFunction *unpack, *pack;
    Format unpacked; // It has whole channels.
} Unpacking;

static Unpacking unpacking_of(const FormatRows *rows, Format format, bool to_words) {
    switch (format) {
    case FORMAT_SRGBX16:
    case FORMAT_SRGBA16:
        return (Unpacking){rows->from_linear, rows->to_linear,
                           format == FORMAT_SRGBX16 ? FORMAT_RGBX8 : FORMAT_RGBA8};
    case FORMAT_RG11F_B10F:
        return (Unpacking){rows->unpack_small_floats, rows->pack_small_floats, FORMAT_RGBA16F};
    case FORMAT_RGB9_E5:
        return (Unpacking){rows->unpack_exponent, rows->pack_exponent, FORMAT_RGBA32F};
    default:
        break;
    }
    uint32_t bits = format_channel_bits(format_info(format));
    if (bits == 8 || bits == 16 || bits == 32)
        return (Unpacking){.unpacked = format};
    if (bits < 8 && !to_words)
        return (Unpacking){rows->unpack_bytes, rows->pack_bytes, FORMAT_RGBA8};
    return (Unpacking){rows->unpack_words, rows->pack_words, FORMAT_RGBA32F};
}

static void add_step(FormatPlan *plan, FormatStepFunction *run, Format format) {
    if (run)
        plan->steps[plan->count++] = (FormatStep){run, .info = format_info(format)};
}

static void add_decoding(FormatPlan *plan, Format format, bool in_words) {
    Unpacking unpacking = unpacking_of(plan->rows, format, in_words);
    const FormatInfo *unpacked = format_info(unpacking.unpacked);
    add_step(plan, unpacking.unpack, format);
    add_move(plan, spreading(unpacked));
    if (in_words && format_channel_bits(unpacked) < 32)
        add_step(plan, plan->rows->widen, unpacking.unpacked);
}

static void add_encoding(FormatPlan *plan, Format format, bool in_words) {
    Unpacking unpacking = unpacking_of(plan->rows, format, in_words);
    const FormatInfo *unpacked = format_info(unpacking.unpacked);
    if (in_words && format_channel_bits(unpacked) < 32)
        add_step(plan, plan->rows->narrow, unpacking.unpacked);
    add_move(plan, gathering(unpacked));
    add_step(plan, unpacking.pack, format);
}

// Whether the work must be done in 32 bits. Alpha can be changed only in those or in bytes.
static bool needs_words(const FormatRows *rows, const Format formats[3], AlphaChange alpha) {
    const FormatInfo *first =
        format_info(alpha == ALPHA_KEEP ? unpacking_of(rows, formats[2], false).unpacked : FORMAT_RGBA8);
    for (int i = 0; i < 3; i++) {
        const FormatInfo *info = format_info(unpacking_of(rows, formats[i], false).unpacked);
        if (info->kind != first->kind || format_channel_bits(info) != format_channel_bits(first))
            return true;
    }
    return format_channel_bits(first) == 32;
}

// Whether `wide` has room for every colour that `narrow` can hold.
static bool holds(Format wide, Format narrow) {
    const FormatInfo *outer = format_info(wide), *inner = format_info(narrow);
    if (wide == narrow)
        return true;
    if (outer->kind != inner->kind || (is_luminance(outer) && !is_luminance(inner)))
        return false;
    for (int c = 0; c < 4; c++)
        if (inner->channels[c].bits && outer->channels[c].bits != inner->channels[c].bits)
            return false;
    return true;
}

// The normalised format with the same bits as one of unsigned bytes.
static Format as_normalized(Format format) {
    assert(format >= FORMAT_R8UI && format <= FORMAT_RGBA8UI);
    return format - FORMAT_R8UI + FORMAT_R8;
}

void format_plan(FormatPlan *plan, Isa isa, Format to, Format through, Format from, AlphaChange alpha) {
    const FormatRows *rows = plan->rows = format_rows(isa);
    plan->count = 0;
    plan->to_size = format_info(to)->size;
    plan->from_size = format_info(from)->size;
    if (format_is_integer(to) && !format_is_integer(from)) {
        to = as_normalized(to);
        through = as_normalized(through);
    }
    if (!format_info(from)->channels[3].bits || format_is_integer(from))
        alpha = ALPHA_KEEP;
    // Passing through a format may do nothing that the ends of the conversion do not do anyway.
    if ((alpha == ALPHA_KEEP && holds(through, from)) || holds(through, to))
        through = to;
    if (to == from && through == to && alpha == ALPHA_KEEP)
        return;

    bool in_words = needs_words(rows, (Format[]){to, through, from}, alpha);
    add_decoding(plan, from, in_words);
    if (alpha == ALPHA_PREMULTIPLY)
        add_step(plan, in_words ? rows->premultiply_floats : rows->premultiply_bytes, from);
    if (alpha == ALPHA_UNPREMULTIPLY)
        add_step(plan, in_words ? rows->unpremultiply_floats : rows->unpremultiply_bytes, from);
    if (through != to) {
        add_encoding(plan, through, in_words);
        add_decoding(plan, through, in_words);
    }
    add_encoding(plan, to, in_words);
    for (uint32_t i = 0; i < plan->count; i++)
        if (plan->steps[i].run == rows->move)
            repeat_move(&plan->steps[i].move);
}

// ---- Running ----

void format_run_row(const FormatPlan *plan, void *to, const void *from, size_t width) {
    if (!plan->count) {
        memcpy(to, from, width * plan->to_size);
        return;
    }
    _Alignas(CACHE_LINE) uint8_t scratch[2][FORMAT_SPAN * FORMAT_LARGEST_PIXEL];
    size_t span = plan->count == 1 ? width : FORMAT_SPAN;
    for (size_t x = 0; x < width; x += span) {
        const uint8_t *input = (const uint8_t *)from + x * plan->from_size;
        for (uint32_t i = 0; i < plan->count; i++) {
            uint8_t *output = i + 1 == plan->count ? (uint8_t *)to + x * plan->to_size : scratch[i % 2];
            plan->steps[i].run(output, input, MIN(width - x, span), &plan->steps[i]);
            input = output;
        }
    }
}

void format_run(const FormatPlan *plan, Pixels to, Pixels from, uint32_t width, uint32_t height) {
    for (uint32_t y = 0; y < height && width; y++)
        format_run_row(plan, (uint8_t *)to.data + y * to.stride, (const uint8_t *)from.data + y * from.stride,
                       width);
}

void format_convert(Pixels to, Format through, Pixels from, AlphaChange alpha, uint32_t width,
                    uint32_t height) {
    FormatPlan plan;
    format_plan(&plan, isa_best(), to.format, through, from.format, alpha);
    format_run(&plan, to, from, width, height);
}
