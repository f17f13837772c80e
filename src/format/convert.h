// Converts rectangles of colour between formats, with the same result on every CPU.
#pragma once

#include "format/rows.h"

// Rows of pixels, at any alignment. A negative stride turns the picture upside down.
typedef struct Pixels {
    void *data; // The first row.
    ptrdiff_t stride;
    Format format;
} Pixels;

typedef enum AlphaChange {
    ALPHA_KEEP,
    ALPHA_PREMULTIPLY,
    ALPHA_UNPREMULTIPLY,
} AlphaChange;

// Reads `from`, changes its alpha, keeps only the channels and precision that `through` has, and writes
// `to`. Allocates nothing, and is as fast as a copy where a copy is all it takes. Padding is ignored
// when read, and may be written as anything. Unpremultiplying by 0 gives black. Integers convert only to
// integers, except that a picture's bytes may become unsigned bytes.
void format_convert(Pixels to, Format through, Pixels from, AlphaChange alpha, uint32_t width,
                    uint32_t height);

// The same in two parts, for a conversion that is done many times or on a chosen instruction set.
typedef struct FormatPlan {
    const FormatRows *rows;
    uint8_t to_size, from_size;
    uint32_t count;       // 0 for a copy.
    FormatStep steps[13]; // Three for each decoding and encoding, and one for alpha.
} FormatPlan;

void format_plan(FormatPlan *plan, Isa isa, Format to, Format through, Format from, AlphaChange alpha);
void format_run(const FormatPlan *plan, Pixels to, Pixels from, uint32_t width, uint32_t height);
void format_run_row(const FormatPlan *plan, void *to, const void *from, size_t width);
