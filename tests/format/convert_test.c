// format_convert against known values, and against a reference that works a pixel at a time in doubles.
#include "base/check.h"
#include "base/half.h"
#include "format/convert.h"

#include <math.h>
#include <stdlib.h>

typedef struct Color {
    double channels[4];
} Color;

static void convert_row(void *to, Format to_format, Format through, const void *from, Format from_format,
                        AlphaChange alpha, uint32_t width) {
    format_convert((Pixels){to, 0, to_format}, through, (Pixels){(void *)from, 0, from_format}, alpha, width,
                   1);
}

static Color read_pixel(const uint8_t *pixel, Format format) {
    const FormatInfo *info = format_info(format);
    Color color = {{0, 0, 0, 1}};
    for (int c = 0; c < 4; c++) {
        FormatChannel channel = info->channels[c];
        uint32_t raw = 0;
        for (int bit = 0; bit < channel.bits; bit++)
            raw |= (uint32_t)(pixel[(channel.shift + bit) / 8] >> (channel.shift + bit) % 8 & 1) << bit;
        if (channel.bits && info->kind == FORMAT_UNORM)
            color.channels[c] = raw / (ldexp(1, channel.bits) - 1);
        else if (channel.bits)
            color.channels[c] = channel.bits == 16 ? half_to_float((uint16_t)raw) : float_from_bits(raw);
    }
    return color;
}

static Color keep_channels(Color color, Format format) {
    const FormatChannel *channels = format_info(format)->channels;
    for (int c = 0; c < 4; c++) {
        if (!channels[c].bits)
            color.channels[c] = c == 3;
        else if (c < 3 && channels[c].shift == channels[0].shift)
            color.channels[c] = color.channels[0];
    }
    return color;
}

static double rounding_error(Format format, int c) {
    const FormatInfo *info = format_info(format);
    int bits = info->channels[c].bits;
    if (!bits)
        return 0;
    return info->kind == FORMAT_FLOAT ? 0x1p-11 : 0.5 / (ldexp(1, bits) - 1);
}

static void check_against_reference(Format to, Format through, Format from, AlphaChange alpha) {
    enum {
        WIDTH = 21
    };
    float colors[WIDTH][4];
    for (int i = 0; i < WIDTH * 4; i++)
        colors[i / 4][i % 4] = (float)(i * 37 % 101) / 100;
    // Exact sizes, so that the sanitizers see a byte too many.
    size_t from_size = format_info(from)->size, to_size = format_info(to)->size;
    uint8_t *source = malloc(WIDTH * from_size), *target = malloc(WIDTH * to_size);
    convert_row(source, from, from, colors, FORMAT_RGBA32F, ALPHA_KEEP, WIDTH);
    convert_row(target, to, through, source, from, alpha, WIDTH);

    for (int i = 0; i < WIDTH; i++) {
        Color expected = read_pixel(source + i * from_size, from);
        for (int c = 0; c < 3 && alpha == ALPHA_PREMULTIPLY; c++)
            expected.channels[c] *= expected.channels[3];
        expected = keep_channels(keep_channels(expected, through), to);
        Color actual = read_pixel(target + i * to_size, to);
        for (int c = 0; c < 4; c++) {
            double allowed = 1.5 / 255 + MAX(rounding_error(through, c), rounding_error(through, 0)) +
                             rounding_error(to, c);
            if (fabs(actual.channels[c] - expected.channels[c]) > allowed)
                fail_msg("%s through %s to %s: channel %d is %g, not %g", format_info(from)->name,
                         format_info(through)->name, format_info(to)->name, c, actual.channels[c],
                         expected.channels[c]);
        }
    }
    free(source);
    free(target);
}

// Those whose bits read_pixel understands.
static bool is_plain(Format format) {
    const FormatInfo *info = format_info(format);
    bool is_float = info->kind == FORMAT_FLOAT && info->channels[0].bits % 16 == 0;
    return is_float || (info->kind == FORMAT_UNORM && format != FORMAT_SRGBX16 && format != FORMAT_SRGBA16);
}

static void every_triple_of_formats_matches_the_reference(void **state) {
    (void)state;
    for (Format to = FORMAT_R8; to < FORMAT_DEPTH16; to++)
        for (Format through = FORMAT_R8; through < FORMAT_DEPTH16; through++)
            for (Format from = FORMAT_R8; from < FORMAT_DEPTH16; from++)
                if (is_plain(to) && is_plain(through) && is_plain(from))
                    check_against_reference(to, through, from,
                                            (to + through + from) % 2 ? ALPHA_KEEP : ALPHA_PREMULTIPLY);
}

static void alpha_changes_round_to_the_nearest(void **state) {
    (void)state;
    for (int alpha = 0; alpha < 256; alpha++) {
        uint8_t source[256][4], multiplied[256][4], divided[256][4];
        for (int i = 0; i < 256; i++)
            memcpy(source[i], (uint8_t[]){i, 255 - i, i ^ 85, alpha}, 4);
        convert_row(multiplied, FORMAT_RGBA8, FORMAT_RGBA8, source, FORMAT_RGBA8, ALPHA_PREMULTIPLY, 256);
        convert_row(divided, FORMAT_RGBA8, FORMAT_RGBA8, source, FORMAT_RGBA8, ALPHA_UNPREMULTIPLY, 256);
        for (int i = 0; i < 256 * 3; i++) {
            int color = source[i / 3][i % 3];
            assert_int_equal(multiplied[i / 3][i % 3], (color * alpha + 127) / 255);
            assert_int_equal(divided[i / 3][i % 3], alpha ? MIN((color * 255 + alpha / 2) / alpha, 255) : 0);
        }
    }
}

static void packed_pixels_widen_to_the_nearest_and_come_back(void **state) {
    (void)state;
    static uint16_t packed[65536], back[65536];
    static uint8_t wide[65536][4];
    for (int i = 0; i < 65536; i++)
        packed[i] = (uint16_t)i;
    for (Format format = FORMAT_RGB565; format <= FORMAT_RGB5_A1; format++) {
        convert_row(wide, FORMAT_RGBA8, format, packed, format, ALPHA_KEEP, 65536);
        convert_row(back, format, format, wide, FORMAT_RGBA8, ALPHA_KEEP, 65536);
        assert_memory_equal(back, packed, sizeof packed);
        for (int i = 0; i < 65536; i++) {
            Color color = read_pixel((const uint8_t *)&packed[i], format);
            for (int c = 0; c < 4; c++)
                assert_int_equal(wide[i][c], lround(color.channels[c] * 255));
        }
    }
}

static void passing_through_a_narrow_format_loses_its_bits(void **state) {
    (void)state;
    uint8_t result[4];
    convert_row(result, FORMAT_RGBA8, FORMAT_RGBA4, (uint8_t[]){8, 9, 130, 250}, FORMAT_RGBA8, ALPHA_KEEP, 1);
    assert_memory_equal(result, ((uint8_t[]){0, 17, 136, 255}), 4);
}

static void every_format_keeps_the_values_that_it_can_hold(void **state) {
    (void)state;
    for (Format format = FORMAT_NONE + 1; format < FORMAT_STENCIL8; format++) {
        const FormatInfo *info = format_info(format);
        float low = info->kind == FORMAT_SNORM ? -1.0F : 0;
        union {
            float floats[4];
            int32_t integers[4];
        } given = {{1, low, 1, 1}}, back;
        Format wide = format_is_integer(format) ? FORMAT_RGBA32I : FORMAT_RGBA32F;
        if (format_is_integer(format))
            memcpy(given.integers, (int32_t[]){100, info->kind == FORMAT_INT ? -100 : 200, 7, 3},
                   sizeof given);
        uint32_t own[4];
        uint32_t stored[4];
        convert_row(own, format, format, &given, wide, ALPHA_KEEP, 1);
        convert_row(stored, info->storage, format, own, format, ALPHA_KEEP, 1);
        convert_row(&back, wide, wide, stored, info->storage, ALPHA_KEEP, 1);
        for (int c = 0; c < 4; c++) {
            int32_t missing = c < 3 ? 0 : wide == FORMAT_RGBA32I ? 1 : (int32_t)float_to_bits(1);
            bool is_luminance = c < 3 && info->channels[c].shift == info->channels[0].shift;
            assert_int_equal(back.integers[c],
                             info->channels[c].bits ? given.integers[is_luminance ? 0 : c] : missing);
        }
    }
}

static void small_floats_round_and_clamp(void **state) {
    (void)state;
    const float given[] = {-3, 1.01F, 1e9F, 1};
    float back[4];
    convert_row(back, FORMAT_RGBA32F, FORMAT_RG11F_B10F, given, FORMAT_RGBA32F, ALPHA_KEEP, 1);
    assert_memory_equal(back, ((float[]){0, 1.015625F, 64512, 1}), sizeof back);
    convert_row(back, FORMAT_RGBA32F, FORMAT_RGB9_E5, (float[]){1.999F, 0.3F, -1, 0}, FORMAT_RGBA32F,
                ALPHA_KEEP, 1);
    assert_memory_equal(back, ((float[]){2, 38.0F / 128, 0, 1}), sizeof back);
}

static void srgb_is_kept_linear_and_comes_back(void **state) {
    (void)state;
    for (int i = 0; i < 256; i++) {
        uint8_t given[4] = {i, i, i, i}, back[4];
        uint16_t stored[4];
        convert_row(stored, FORMAT_SRGBA16, FORMAT_SRGBA8, given, FORMAT_SRGBA8, ALPHA_KEEP, 1);
        convert_row(back, FORMAT_RGBA8, FORMAT_RGBA8, stored, FORMAT_SRGBA16, ALPHA_KEEP, 1);
        assert_int_equal(
            stored[1], lround(65535 * (i <= 10 ? i / 255.0 / 12.92 : pow((i / 255.0 + 0.055) / 1.055, 2.4))));
        assert_int_equal(stored[3], i * 257);
        assert_memory_equal(back, given, sizeof given);
    }
}

static void linear_values_become_the_nearest_srgb(void **state) {
    (void)state;
    for (int i = 0; i < 65536; i++) {
        uint8_t bytes[4];
        convert_row(bytes, FORMAT_RGBA8, FORMAT_RGBA8, (uint16_t[]){i, i, i, i}, FORMAT_SRGBA16, ALPHA_KEEP,
                    1);
        double value = i / 65535.0;
        assert_float_equal(
            bytes[0], 255 * (value < 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055), 0.52);
        assert_int_equal(bytes[3], lround(255 * value));
    }
}

// Random bits include NaNs, infinities and denormals. Exact sizes let the sanitizers see a byte too many.
static void check_sets_agree(Dice *dice, Format to, Format from) {
    size_t width = (size_t)dice_int(dice, 1, dice_one_in(dice, 8) ? 600 : 40);
    size_t to_size = width * format_info(to)->size, from_size = width * format_info(from)->size;
    uint8_t *source = malloc(from_size), *results[2] = {malloc(to_size), malloc(to_size)};
    for (size_t i = 0; i < from_size; i++)
        source[i] = (uint8_t)(dice_one_in(dice, 4) ? 0xff : dice_int(dice, 0, 255));
    AlphaChange alpha = dice_int(dice, ALPHA_KEEP, ALPHA_UNPREMULTIPLY);
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!isa_is_present(isa))
            continue;
        FormatPlan plan;
        format_plan(&plan, isa, to, to, from, alpha);
        format_run_row(&plan, results[isa != 0], source, width);
        if (isa && memcmp(results[0], results[1], to_size) != 0)
            fail_msg("%s to %s differs on %s", format_info(from)->name, format_info(to)->name, isa_name(isa));
    }
    free(source);
    free(results[0]);
    free(results[1]);
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    Dice dice = {1};
    for (Format to = FORMAT_R8; to < FORMAT_STENCIL8; to++)
        for (Format from = FORMAT_R8; from < FORMAT_STENCIL8; from++)
            if (format_is_integer(to) == format_is_integer(from))
                check_sets_agree(&dice, to, from);
}

static void a_negative_stride_flips(void **state) {
    (void)state;
    uint8_t source[3][2] = {{1, 2}, {3, 4}, {5, 6}}, target[3][2];
    format_convert((Pixels){target, 2, FORMAT_L8}, FORMAT_L8, (Pixels){source[2], -2, FORMAT_L8}, ALPHA_KEEP,
                   2, 3);
    assert_memory_equal(target, ((uint8_t[]){5, 6, 3, 4, 1, 2}), 6);
}

static void floats_out_of_range_are_clamped(void **state) {
    (void)state;
    uint8_t result[4];
    convert_row(result, FORMAT_RGBA8, FORMAT_RGBA8, (float[]){-1, NAN, INFINITY, 0.5F}, FORMAT_RGBA32F,
                ALPHA_KEEP, 1);
    assert_memory_equal(result, ((uint8_t[]){0, 0, 255, 128}), 4);
}

static void halves_round_to_the_nearest_even(void **state) {
    (void)state;
    assert_true(half_to_float(0x0001) == 0x1p-24F);
    assert_true(half_to_float(0xfbff) == -65504);
    assert_int_equal(half_from_float(65520), 0x7c00);
    assert_int_equal(half_from_float(1e30F), 0x7c00);
    assert_true(isnan(half_to_float(half_from_float(NAN))));
    for (uint16_t half = 0; half < 0x7bff; half++) {
        float value = half_to_float(half), middle = (value + half_to_float(half + 1)) / 2;
        assert_int_equal(half_from_float(value), half);
        assert_int_equal(half_from_float(nextafterf(middle, 0)), half);
        assert_int_equal(half_from_float(middle), half + half % 2);
        assert_int_equal(half_from_float(nextafterf(middle, INFINITY)), half + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_triple_of_formats_matches_the_reference),
        cmocka_unit_test(alpha_changes_round_to_the_nearest),
        cmocka_unit_test(packed_pixels_widen_to_the_nearest_and_come_back),
        cmocka_unit_test(passing_through_a_narrow_format_loses_its_bits),
        cmocka_unit_test(every_format_keeps_the_values_that_it_can_hold),
        cmocka_unit_test(small_floats_round_and_clamp),
        cmocka_unit_test(srgb_is_kept_linear_and_comes_back),
        cmocka_unit_test(linear_values_become_the_nearest_srgb),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_negative_stride_flips),
        cmocka_unit_test(floats_out_of_range_are_clamped),
        cmocka_unit_test(halves_round_to_the_nearest_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
