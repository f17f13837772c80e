// Each lane takes one pixel of a block.
#include "cpu/routine/resolve.h"

#include "cpu/routine/pixel.h"

typedef IrValue Samples[DEVICE_SAMPLES][PIXEL_MAX_WORDS];

static IrValue mean_of_bytes(IrBuilder *b, Samples samples) {
    IrValue sums[2];
    for (uint32_t i = 0; i < 2; i++) {
        sums[i] = ir_word(b, 0x00020002);
        for (int s = 0; s < DEVICE_SAMPLES; s++)
            sums[i] =
                ir_iadd(b, sums[i],
                        ir_immediate(b, IR_BYTES, samples[s][0], BYTE_ORDER_OF(i, NO_BYTE, i + 2, NO_BYTE)));
    }
    return ir_or(b, ir_and(b, ir_shr(b, sums[0], 2), ir_word(b, 0x00ff00ff)),
                 ir_and(b, ir_shl(b, sums[1], 6), ir_word(b, 0xff00ff00)));
}

// In pairs, so that four equal samples give exactly their value.
static void mean_of_floats(IrBuilder *b, Format storage, Samples samples, IrValue words[PIXEL_MAX_WORDS]) {
    IrValue colors[DEVICE_SAMPLES][4];
    for (int s = 0; s < DEVICE_SAMPLES; s++)
        pixel_unpack(b, storage, samples[s], colors[s]);
    IrValue mean[4];
    for (int i = 0; i < 4; i++)
        mean[i] = ir_fmul(
            b, ir_fadd(b, ir_fadd(b, colors[0][i], colors[1][i]), ir_fadd(b, colors[2][i], colors[3][i])),
            ir_float(b, 0.25F));
    pixel_pack(b, storage, mean, words);
}

static void build(IrBuilder *b, const void *key) {
    Format storage = *(const uint8_t *)key;
    uint32_t count = pixel_words(storage);
    IrValue planes = ir_load_pointer(b, IN_WAVE(b, planes));
    Samples samples = {{0}};
    for (uint32_t i = 0; i < DEVICE_SAMPLES * count; i++)
        samples[i / count][i % count] = ir_load_lanes(b, (IrAddress){planes, (int32_t)(i * PLANE_BYTES)});

    IrValue words[PIXEL_MAX_WORDS] = {0};
    if (format_info(storage)->channels[0].bits == 8)
        words[0] = mean_of_bytes(b, samples);
    else
        mean_of_floats(b, storage, samples, words);
    for (uint32_t i = 0; i < count; i++)
        ir_store_lanes(b, (IrAddress){ir_load_pointer(b, IN_WAVE(b, operand)), (int32_t)(i * PLANE_BYTES)},
                       words[i]);
}

const RoutineKind RESOLVE_ROUTINE = {"resolve", 1, build};
