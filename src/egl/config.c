// Configs, and choosing among them (EGL 1.5, 3.4). All have 8 bits of each colour; they differ in alpha, in
// multisampling, and in depth and stencil.
#include "egl/egl.h"

enum {
    CHANNEL_BITS = 8,
    X11_TRUE_COLOR = 4,
    APIS = EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT,
};

static const struct {
    int32_t depth_size, stencil_size;
    GLenum format;
} depths[] = {
    {0, 0, GL_NONE},
    {16, 0, GL_DEPTH_COMPONENT16},
    {24, 0, GL_DEPTH_COMPONENT24},
    {24, 8, GL_DEPTH24_STENCIL8},
};

// How a config's value must compare with the one asked for.
typedef enum Criterion {
    IGNORED,
    AT_LEAST,
    EXACT,
    MASK,
} Criterion;

typedef struct Attribute {
    int32_t name;
    Criterion criterion;
    int32_t wanted; // Unless the program says otherwise.
    bool is_field;
    int32_t datum; // The field's offset, or the value that all configs have.
} Attribute;

#define FIELD(field) true, offsetof(EglConfig, field)
#define ALWAYS(value) false, value

// Tables 3.1 and 3.4.
static const Attribute attributes[] = {
    {EGL_CONFIG_ID, EXACT, EGL_DONT_CARE, FIELD(id)},
    {EGL_ALPHA_SIZE, AT_LEAST, 0, FIELD(alpha_size)},
    {EGL_RED_SIZE, AT_LEAST, 0, ALWAYS(CHANNEL_BITS)},
    {EGL_GREEN_SIZE, AT_LEAST, 0, ALWAYS(CHANNEL_BITS)},
    {EGL_BLUE_SIZE, AT_LEAST, 0, ALWAYS(CHANNEL_BITS)},
    {EGL_BUFFER_SIZE, AT_LEAST, 0, FIELD(buffer_size)},
    {EGL_LUMINANCE_SIZE, AT_LEAST, 0, ALWAYS(0)},
    {EGL_ALPHA_MASK_SIZE, AT_LEAST, 0, ALWAYS(0)},
    {EGL_BIND_TO_TEXTURE_RGB, EXACT, EGL_DONT_CARE, ALWAYS(false)},
    {EGL_BIND_TO_TEXTURE_RGBA, EXACT, EGL_DONT_CARE, ALWAYS(false)},
    {EGL_COLOR_BUFFER_TYPE, EXACT, EGL_RGB_BUFFER, ALWAYS(EGL_RGB_BUFFER)},
    {EGL_CONFIG_CAVEAT, EXACT, EGL_DONT_CARE, ALWAYS(EGL_NONE)},
    {EGL_CONFORMANT, MASK, 0, ALWAYS(APIS)},
    {EGL_DEPTH_SIZE, AT_LEAST, 0, FIELD(depth_size)},
    {EGL_LEVEL, EXACT, 0, ALWAYS(0)},
    {EGL_MATCH_NATIVE_PIXMAP, EXACT, EGL_NONE, ALWAYS(EGL_NONE)},
    {EGL_MAX_PBUFFER_WIDTH, IGNORED, 0, FIELD(max_side)},
    {EGL_MAX_PBUFFER_HEIGHT, IGNORED, 0, FIELD(max_side)},
    {EGL_MAX_PBUFFER_PIXELS, IGNORED, 0, FIELD(max_pixels)},
    {EGL_MAX_SWAP_INTERVAL, EXACT, EGL_DONT_CARE, ALWAYS(0)},
    {EGL_MIN_SWAP_INTERVAL, EXACT, EGL_DONT_CARE, ALWAYS(0)},
    {EGL_NATIVE_RENDERABLE, EXACT, EGL_DONT_CARE, ALWAYS(false)},
    {EGL_NATIVE_VISUAL_ID, IGNORED, 0, FIELD(visual)},
    {EGL_NATIVE_VISUAL_TYPE, EXACT, EGL_DONT_CARE, FIELD(visual_type)},
    {EGL_RENDERABLE_TYPE, MASK, EGL_OPENGL_ES2_BIT, ALWAYS(APIS)}, // The table's ES 1 would match nothing.
    {EGL_SAMPLE_BUFFERS, AT_LEAST, 0, FIELD(sample_buffers)},
    {EGL_SAMPLES, AT_LEAST, 0, FIELD(samples)},
    {EGL_STENCIL_SIZE, AT_LEAST, 0, FIELD(stencil_size)},
    {EGL_SURFACE_TYPE, MASK, EGL_WINDOW_BIT, FIELD(surface_types)},
    {EGL_TRANSPARENT_TYPE, EXACT, EGL_NONE, ALWAYS(EGL_NONE)},
    {EGL_TRANSPARENT_RED_VALUE, IGNORED, 0, ALWAYS(0)},
    {EGL_TRANSPARENT_GREEN_VALUE, IGNORED, 0, ALWAYS(0)},
    {EGL_TRANSPARENT_BLUE_VALUE, IGNORED, 0, ALWAYS(0)},
};

// They are made in the order that eglChooseConfig sorts by. Its one rule that depends on what is asked, for
// more bits of the colours that are wanted, changes nothing: to want alpha is to leave out those that lack
// it.
void egl_init_configs(EglDisplay *display, uint32_t max_side) {
    static_assert(EGL_CONFIG_COUNT == 4 * COUNT_OF(depths), "with and without alpha and multisampling");
    for (size_t i = 0; i < EGL_CONFIG_COUNT; i++) {
        size_t depth = i % COUNT_OF(depths), color = i / COUNT_OF(depths);
        bool is_multisampled = color & 1, has_alpha = color & 2;
        display->configs[i] = (EglConfig){
            .id = (int32_t)i + 1,
            .alpha_size = has_alpha ? CHANNEL_BITS : 0,
            .buffer_size = (3 + has_alpha) * CHANNEL_BITS,
            .depth_size = depths[depth].depth_size,
            .stencil_size = depths[depth].stencil_size,
            .sample_buffers = is_multisampled,
            .samples = is_multisampled ? DEVICE_SAMPLES : 0,
            .surface_types =
                EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT | (display->x11 ? EGL_WINDOW_BIT : 0),
            .visual = display->x11 ? (int32_t)x11_visual(display->x11) : 0,
            .visual_type = display->x11 ? X11_TRUE_COLOR : EGL_NONE,
            .max_side = (int32_t)max_side,
            .max_pixels = (int32_t)(max_side * max_side),
        };
    }
}

const EglConfig *egl_config_or_error(EglCall *call, const EglDisplay *display, const void *handle) {
    for (size_t i = 0; i < EGL_CONFIG_COUNT; i++)
        if (&display->configs[i] == handle)
            return handle;
    egl_fail(call, EGL_BAD_CONFIG, "%p is no config of this display", handle);
    return NULL;
}

GlSurfaceShape egl_surface_shape(const EglConfig *config, bool is_srgb) {
    static const GLenum colors[2][2] = {{GL_RGB8, GL_SRGB8}, {GL_RGBA8, GL_SRGB8_ALPHA8}};
    return (GlSurfaceShape){colors[config->alpha_size != 0][is_srgb],
                            depths[(size_t)(config->id - 1) % COUNT_OF(depths)].format,
                            config->sample_buffers};
}

static const Attribute *find_attribute(intptr_t name) {
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (attributes[i].name == name)
            return &attributes[i];
    return NULL;
}

static int32_t value_of(const EglConfig *config, const Attribute *attribute) {
    return attribute->is_field ? *(const int32_t *)((const char *)config + attribute->datum)
                               : attribute->datum;
}

static bool meets(Criterion criterion, int32_t value, int32_t wanted) {
    switch (wanted == EGL_DONT_CARE ? IGNORED : criterion) {
    case AT_LEAST:
        return value >= wanted;
    case EXACT:
        return value == wanted;
    case MASK:
        return (value & wanted) == wanted;
    case IGNORED:
        break;
    }
    return true;
}

// Whether eglChooseConfig may be asked for this value.
static bool is_in_range(const Attribute *attribute, intptr_t value) {
    if (value == EGL_DONT_CARE)
        return attribute->name != EGL_LEVEL && attribute->name != EGL_MATCH_NATIVE_PIXMAP;
    switch (attribute->name) {
    case EGL_BIND_TO_TEXTURE_RGB:
    case EGL_BIND_TO_TEXTURE_RGBA:
    case EGL_NATIVE_RENDERABLE:
        return value == false || value == true;
    case EGL_COLOR_BUFFER_TYPE:
        return value == EGL_RGB_BUFFER || value == EGL_LUMINANCE_BUFFER;
    case EGL_CONFIG_CAVEAT:
        return value == EGL_NONE || value == EGL_SLOW_CONFIG || value == EGL_NON_CONFORMANT_CONFIG;
    case EGL_TRANSPARENT_TYPE:
        return value == EGL_NONE || value == EGL_TRANSPARENT_RGB;
    default:
        return attribute->criterion != AT_LEAST || value >= 0;
    }
}

// `wanted` has a value for each attribute. The first is the id, which overrides the rest.
static bool matches(const EglConfig *config, const int32_t *wanted) {
    size_t count = wanted[0] == EGL_DONT_CARE ? COUNT_OF(attributes) : 1;
    for (size_t i = 0; i < count; i++)
        if (!meets(attributes[i].criterion, value_of(config, &attributes[i]), wanted[i]))
            return false;
    return true;
}

// All of them if `wanted` is NULL.
static bool list_configs(EglCall *call, EglDisplay *display, const int32_t *wanted, void **list, int32_t room,
                         int32_t *count) {
    if (!egl_check_result(call, count))
        return false;
    *count = 0;
    for (size_t i = 0; i < EGL_CONFIG_COUNT && (!list || *count < room); i++) {
        if (wanted && !matches(&display->configs[i], wanted))
            continue;
        if (list)
            list[*count] = &display->configs[i];
        ++*count;
    }
    return true;
}

uint32_t eglGetConfigs(void *dpy, void **configs, int32_t config_size, int32_t *num_config) {
    EGL_BEGIN(EGL_LOCKED);
    EglDisplay *display = egl_display_or_error(call, dpy);
    return display && list_configs(call, display, NULL, configs, config_size, num_config);
}

uint32_t eglChooseConfig(void *dpy, const int32_t *attrib_list, void **configs, int32_t config_size,
                         int32_t *num_config) {
    EGL_BEGIN(EGL_LOCKED);
    EglDisplay *display = egl_display_or_error(call, dpy);
    if (!display)
        return false;
    int32_t wanted[COUNT_OF(attributes)];
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        wanted[i] = attributes[i].wanted;
    for (EglAttributes list = {attrib_list}; egl_next_attribute(&list);) {
        const Attribute *attribute = find_attribute(list.name);
        if (!attribute || !is_in_range(attribute, list.value))
            return egl_refuse_attribute(call, list.name, list.value);
        wanted[attribute - attributes] = (int32_t)list.value;
    }
    return list_configs(call, display, wanted, configs, config_size, num_config);
}

uint32_t eglGetConfigAttrib(void *dpy, void *config, int32_t attribute, int32_t *value) {
    EGL_BEGIN(EGL_LOCKED);
    const EglDisplay *display = egl_display_or_error(call, dpy);
    if (!display || !egl_config_or_error(call, display, config) || !egl_check_result(call, value))
        return false;
    const Attribute *row = attribute == EGL_MATCH_NATIVE_PIXMAP ? NULL : find_attribute(attribute);
    if (!row)
        return egl_refuse_attribute(call, attribute, 0);
    *value = value_of(config, row);
    return true;
}
