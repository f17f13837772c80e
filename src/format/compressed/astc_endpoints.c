// ASTC's section "LDR Endpoint Decoding": the ten ways in which two to eight bytes make a partition's two
// colours. Most modes take them in pairs, one pair for each channel.
#include "format/compressed/astc.h"

typedef enum EndpointMode {
    LUMINANCE = 0,
    LUMINANCE_OFFSET = 1,
    LUMINANCE_ALPHA = 4,
    LUMINANCE_ALPHA_OFFSET = 5,
    RGB_SCALE = 6,
    RGB = 8,
    RGB_OFFSET = 9,
    RGB_SCALE_ALPHA = 10,
    RGBA = 12,
    RGBA_OFFSET = 13,
} EndpointMode;

// One channel of the two endpoints, not yet clamped.
typedef struct Pair {
    int32_t first, second;
} Pair;

static const Pair opaque = {255, 255};

static Pair direct(const uint8_t *values) {
    return (Pair){values[0], values[1]};
}

// A base, whose highest bit is in the second value, and a signed offset from it.
static Pair offset(const uint8_t *values) {
    int32_t base = values[0] >> 1 | (values[1] & 0x80);
    return (Pair){base, base + format_sign_extend(values[1] >> 1, 6)};
}

static Pair scaled(int32_t value, int32_t scale) {
    return (Pair){value * scale >> 8, value};
}

static Pair swapped(Pair pair) {
    return (Pair){pair.second, pair.first};
}

static Pair mean(Pair a, Pair b) {
    return (Pair){(a.first + b.first) >> 1, (a.second + b.second) >> 1};
}

static void set(uint32_t endpoints[2], Pair red, Pair green, Pair blue, Pair alpha) {
    endpoints[0] = format_rgba(format_clamp_byte(red.first), format_clamp_byte(green.first),
                               format_clamp_byte(blue.first), format_clamp_byte(alpha.first));
    endpoints[1] = format_rgba(format_clamp_byte(red.second), format_clamp_byte(green.second),
                               format_clamp_byte(blue.second), format_clamp_byte(alpha.second));
}

static void set_grey(uint32_t endpoints[2], Pair luminance, Pair alpha) {
    set(endpoints, luminance, luminance, luminance, alpha);
}

static void set_scaled(uint32_t endpoints[2], const uint8_t *values, Pair alpha) {
    set(endpoints, scaled(values[0], values[3]), scaled(values[1], values[3]), scaled(values[2], values[3]),
        alpha);
}

// Storing the brighter endpoint first asks for blue contraction, which is more precise near grey.
static void set_ordered(uint32_t endpoints[2], Pair red, Pair green, Pair blue, Pair alpha) {
    if (red.second + green.second + blue.second >= red.first + green.first + blue.first)
        set(endpoints, red, green, blue, alpha);
    else
        set(endpoints, swapped(mean(red, blue)), swapped(mean(green, blue)), swapped(blue), swapped(alpha));
}

void format_astc_make_endpoints(uint32_t endpoints[2], unsigned endpoint_mode, const uint8_t *values) {
    switch (endpoint_mode) {
    case LUMINANCE:
        set_grey(endpoints, direct(values), opaque);
        break;
    case LUMINANCE_OFFSET: {
        int32_t base = values[0] >> 2 | (values[1] & 0xc0);
        set_grey(endpoints, (Pair){base, base + (values[1] & 0x3f)}, opaque);
        break;
    }
    case LUMINANCE_ALPHA:
        set_grey(endpoints, direct(values), direct(values + 2));
        break;
    case LUMINANCE_ALPHA_OFFSET:
        set_grey(endpoints, offset(values), offset(values + 2));
        break;
    case RGB_SCALE:
        set_scaled(endpoints, values, opaque);
        break;
    case RGB_SCALE_ALPHA:
        set_scaled(endpoints, values, direct(values + 4));
        break;
    case RGB:
    case RGBA:
        set_ordered(endpoints, direct(values), direct(values + 2), direct(values + 4),
                    endpoint_mode == RGBA ? direct(values + 6) : opaque);
        break;
    case RGB_OFFSET:
    case RGBA_OFFSET:
        set_ordered(endpoints, offset(values), offset(values + 2), offset(values + 4),
                    endpoint_mode == RGBA_OFFSET ? offset(values + 6) : opaque);
        break;
    default:
        endpoints[0] = endpoints[1] = ASTC_ERROR_COLOR;
    }
}
