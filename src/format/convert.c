// Plans a conversion as a short list of steps, leaving out each that would change nothing, and runs them
// over spans that stay in the first-level cache. The first step reads the source and the last writes the
// target, so most conversions are a single pass.
#include "format/rows.h"

enum {
    LARGEST_PIXEL = 16,
};

typedef enum StepKind {
    STEP_DECODE,
    STEP_ENCODE,
    STEP_PREMULTIPLY,
    STEP_UNPREMULTIPLY,
} StepKind;

typedef struct Step {
    StepKind kind;
    Format format;
} Step;

typedef struct Plan {
    const FormatRows *rows;
    Step steps[5];
    size_t count;
} Plan;

// Whether `wide` has room for every colour that `narrow` can hold.
static bool holds(Format wide, Format narrow) {
    const FormatInfo *outer = format_info(wide), *inner = format_info(narrow);
    if (wide == narrow)
        return true;
    if (outer->kind != inner->kind || (format_is_luminance(outer) && !format_is_luminance(inner)))
        return false;
    for (int c = 0; c < 4; c++)
        if (inner->channels[c].bits && outer->channels[c].bits != inner->channels[c].bits)
            return false;
    return true;
}

// Whether passing through a format does nothing that the ends of the conversion do not do anyway.
static bool is_redundant(Format to, Format through, Format from, AlphaChange alpha) {
    if (alpha == ALPHA_KEEP && holds(through, from))
        return true;
    return holds(through, to);
}

static void add_step(Plan *plan, StepKind kind, Format format) {
    if (format != plan->rows->working)
        plan->steps[plan->count++] = (Step){kind, format};
}

// The narrowest working form that serves all three formats.
static const FormatRows *choose_rows(const Format formats[3], AlphaChange alpha) {
    bool are_bytes = true, are_halves = alpha == ALPHA_KEEP;
    for (int i = 0; i < 3; i++) {
        const FormatInfo *info = format_info(formats[i]);
        uint32_t bits = MAX(info->channels[0].bits, info->channels[3].bits);
        are_bytes &= info->kind == FORMAT_UNORM && (bits <= 8 || format_is_srgb(formats[i]));
        are_halves &= info->kind == FORMAT_FLOAT && bits == 16;
    }
    if (are_bytes)
        return &format_byte_rows;
    return are_halves ? &format_half_rows : &format_float_rows;
}

// The normalised format with the same bits as one of unsigned bytes.
static Format as_normalized(Format format) {
    assert(format >= FORMAT_R8UI && format <= FORMAT_RGBA8UI);
    return format - FORMAT_R8UI + FORMAT_R8;
}

static Plan make_plan(Format to, Format through, Format from, AlphaChange alpha) {
    if (format_is_integer(to) && !format_is_integer(from)) {
        to = as_normalized(to);
        through = as_normalized(through);
    }
    if (!format_info(from)->channels[3].bits || format_is_integer(from))
        alpha = ALPHA_KEEP;
    if (is_redundant(to, through, from, alpha))
        through = FORMAT_NONE;
    Plan plan = {.rows = choose_rows((Format[]){to, through ? through : to, from}, alpha)};
    if (to == from && !through && alpha == ALPHA_KEEP)
        return plan;

    add_step(&plan, STEP_DECODE, from);
    if (alpha != ALPHA_KEEP)
        add_step(&plan, alpha == ALPHA_PREMULTIPLY ? STEP_PREMULTIPLY : STEP_UNPREMULTIPLY, FORMAT_NONE);
    if (through) {
        add_step(&plan, STEP_ENCODE, through);
        add_step(&plan, STEP_DECODE, through);
    }
    // Padding may hold anything, so the working form serves as it is.
    if (to != plan.rows->padded)
        add_step(&plan, STEP_ENCODE, to);
    return plan;
}

static void run_plan(const Plan *plan, uint8_t *to, const uint8_t *from, size_t count) {
    _Alignas(CACHE_LINE) uint8_t scratch[2][FORMAT_SPAN * LARGEST_PIXEL];
    for (size_t i = 0; i < plan->count; i++) {
        Step step = plan->steps[i];
        uint8_t *output = i + 1 == plan->count ? to : scratch[i % 2];
        switch (step.kind) {
        case STEP_DECODE:
            plan->rows->decode(output, from, step.format, count);
            break;
        case STEP_ENCODE:
            plan->rows->encode(output, step.format, from, count);
            break;
        case STEP_PREMULTIPLY:
            plan->rows->premultiply(output, from, count);
            break;
        case STEP_UNPREMULTIPLY:
            plan->rows->unpremultiply(output, from, count);
            break;
        }
        from = output;
    }
}

void format_convert(Pixels to, Format through, Pixels from, AlphaChange alpha, uint32_t width,
                    uint32_t height) {
    Plan plan = make_plan(to.format, through, from.format, alpha);
    size_t to_size = format_info(to.format)->size, from_size = format_info(from.format)->size;
    for (uint32_t y = 0; y < height && width; y++) {
        uint8_t *to_row = (uint8_t *)to.data + y * to.stride;
        const uint8_t *from_row = (const uint8_t *)from.data + y * from.stride;
        if (!plan.count) {
            memcpy(to_row, from_row, width * to_size);
            continue;
        }
        for (size_t x = 0; x < width; x += FORMAT_SPAN)
            run_plan(&plan, to_row + x * to_size, from_row + x * from_size, MIN(width - x, FORMAT_SPAN));
    }
}
