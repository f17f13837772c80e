// Looks at colours: those that a surface holds, and those that a draw's shader gives.
#pragma once

#include "inspect/lab.h"

// RGBA bytes, top row first.
typedef struct InspectPicture {
    uint32_t *pixels; // NULL for a surface that has no colours to show.
    uint32_t width, height;
} InspectPicture;

// Scaled down, if need be, to at most `limit` pixels a side. A 2D texture's depths are greys, from black at
// its nearest to white at its farthest.
InspectPicture inspect_picture(InspectLab *lab, DeviceSurface surface, uint32_t limit);
// Of two pictures of one size.
uint64_t inspect_count_changes(InspectPicture before, InspectPicture after);
bool inspect_is_blank(InspectPicture picture);
void inspect_read_pixel(InspectLab *lab, DeviceSurface surface, int32_t x, int32_t y, float color[4]);

enum {
    INSPECT_GLARE = 16, // A channel this high is hardly a bright light, but on another scale.
};

// What a draw gives when it is alone: untested and unblended. A masked channel counts as 1, whatever it is.
// A large target is scaled down.
typedef struct InspectSwatch {
    uint64_t pixels;
    uint64_t hash;         // Of which they are, and of their colours as bytes.
    float low[4], high[4]; // Each channel's range, NaN aside.
    uint64_t not_finite;   // Pixels that have such a channel.
    uint64_t glaring;      // Pixels whose red, green or blue reaches INSPECT_GLARE.
} InspectSwatch;

// Whether the program's first output is of floats, as a swatch needs.
bool inspect_has_color(const InspectDraw *subject);
// With `sorts`, the nearest of the draw's own fragments wins, and otherwise the last.
InspectSwatch inspect_swatch(InspectLab *lab, const InspectDraw *subject, bool sorts);
// Gives the draw one target of floats, to which it writes its first output as it is.
void inspect_isolate(InspectDraw *subject, DeviceSurface target);
// A plain, light texture to put in place of one that is suspected.
DeviceTexture inspect_stand_in(InspectLab *lab, GlslTextureKind kind);

static inline bool inspect_is_black(const InspectSwatch *swatch) {
    return swatch->pixels && swatch->high[0] <= 0 && swatch->high[1] <= 0 && swatch->high[2] <= 0;
}

static inline bool inspect_is_transparent(const InspectSwatch *swatch) {
    return swatch->pixels && swatch->high[3] <= 0;
}
