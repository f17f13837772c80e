// What the addon exports: the shared block, the array of events, `run` for WebGL's own calls, and the few
// functions by which a context's owner manages it. js/webgl/addon.js gives their JavaScript types.
#include "node/addon.h"

#include "node/context.h"
#include "node/garbage.h"
#include "node/values.h"
#include "skip/skip.h"

#include <stdlib.h>

enum {
    ERROR_SIZE = 512,
    FRAMES_BETWEEN_TRIES = 60, // Of skipping, where it has not paid.
};

typedef struct Export {
    const char *name;
    napi_value (*function)(const NodeCall *call);
    bool has_context; // It acts on the context that the block's header names.
} Export;

static napi_value throw_error(napi_env env, const char *message) {
    napi_throw_error(env, NULL, message);
    return NULL;
}

// ---- Settings, which come as the properties of one object ----

static napi_value setting(const NodeCall *call, const char *name) {
    napi_value value = NULL;
    napi_get_named_property(call->env, node_argument(call, 0), name, &value);
    return value;
}

static bool boolean_setting(const NodeCall *call, const char *name) {
    bool value = false;
    napi_get_value_bool(call->env, setting(call, name), &value);
    return value;
}

static uint32_t number_setting(const NodeCall *call, const char *name, uint32_t fallback) {
    uint32_t value = 0;
    return napi_get_value_uint32(call->env, setting(call, name), &value) == napi_ok ? value : fallback;
}

// 0 if it is absent.
static size_t size_setting(const NodeCall *call, const char *name) {
    int64_t value = 0;
    napi_get_value_int64(call->env, setting(call, name), &value);
    return (size_t)value;
}

// A worker thread that is being terminated must first return from its call. All that Node-API shows of it is
// that the functions which could run JavaScript are refused, and this one of them runs none.
static bool is_terminating(void *env) {
    napi_value nothing = NULL;
    bool is_equal = false;
    napi_get_undefined(env, &nothing);
    return napi_strict_equals(env, nothing, nothing, &is_equal) != napi_ok;
}

// False, with an exception pending, if the setting `device` or the environment is wrong.
static bool default_device_options(const NodeCall *call, ChooserOptions *options) {
    char name[64], error[ERROR_SIZE];
    bool is_named =
        napi_get_value_string_utf8(call->env, setting(call, "device"), name, sizeof name, NULL) == napi_ok;
    if (chooser_default_options(options, is_named ? name : NULL, error, sizeof error))
        return true;
    throw_error(call->env, error);
    return false;
}

// NULL, with an exception pending, if there is no memory or no driver.
static Device *create_device(napi_env env, ChooserOptions *options) {
    char error[ERROR_SIZE];
    Device *device = chooser_create_device(options, error, sizeof error);
    if (!device)
        throw_error(env, error);
    return device;
}

// ---- Exported functions ----

static napi_value defaults(const NodeCall *call) {
    ChooserOptions options;
    if (!default_device_options(call, &options))
        return NULL;
    if (options.kind != CHOOSER_CPU) { // Only trying a driver tells whether it works.
        Device *device = create_device(call->env, &options);
        if (!device)
            return NULL;
        device->functions->destroy(device);
    }
    NodeField fields[] = {
        {"device", node_string(call->env, chooser_name(options.kind))},
        {"isa", node_string(call->env, isa_name(options.cpu.isa))},
        {"threads", node_number(call->env, options.cpu.threads)},
    };
    return node_object(call->env, fields, COUNT_OF(fields));
}

static napi_value create(const NodeCall *call) {
    ChooserOptions choice;
    if (!default_device_options(call, &choice))
        return NULL;
    uint32_t threads = number_setting(call, "threads", choice.cpu.threads);
    choice.cpu.threads = CLAMP(threads, 1, CPU_MAX_THREADS);
    choice.cpu.draw_timeout = number_setting(call, "drawTimeout", choice.cpu.draw_timeout);
    choice.cpu.is_unwanted = is_terminating;
    choice.cpu.owner = call->env;

    GlOptions options = {
        .width = number_setting(call, "width", 1),
        .height = number_setting(call, "height", 1),
        .attributes.alpha = boolean_setting(call, "alpha"),
        .attributes.depth = boolean_setting(call, "depth"),
        .attributes.stencil = boolean_setting(call, "stencil"),
        .attributes.antialias = boolean_setting(call, "antialias"),
        .attributes.premultiplied_alpha = boolean_setting(call, "premultipliedAlpha"),
        .attributes.preserve_drawing_buffer = boolean_setting(call, "preserveDrawingBuffer"),
        .version = number_setting(call, "version", 1),
        .webgl = true,
        .stackgl = boolean_setting(call, "stackgl"),
        .virtual_time = boolean_setting(call, "virtualTime"),
        .inspect = boolean_setting(call, "inspect"),
        .memory_limit = size_setting(call, "memoryLimit"),
    };
    choice.needs = options.inspect ? DEVICE_SAMPLE_COUNTS : 0;
    Device *device = create_device(call->env, &choice);
    if (!device)
        return NULL;
    NodeContext *context = node_context_create(call, node_argument(call, 1), options, device, &choice);
    if (!context)
        return throw_error(call->env,
                           options.memory_limit
                               ? "there is too little memory for the context, or its memoryLimit is too low"
                               : "there is too little memory for the context");
    return node_number(call->env, context->id);
}

static napi_value living_owners(const NodeCall *call) {
    node_sweep_contexts(call->env, call->addon);
    napi_value owners = NULL;
    napi_create_array(call->env, &owners);
    for (size_t id = 0; id < call->addon->contexts.count; id++) {
        const NodeContext *context = call->addon->contexts.items[id];
        napi_value owner = NULL;
        if (context && napi_get_reference_value(call->env, context->owner, &owner) == napi_ok && owner)
            node_append(call->env, owners, owner);
    }
    return owners;
}

static uint32_t number_at(const NodeCall *call, size_t slot) {
    return (uint32_t)call->addon->block->ints[slot];
}

static napi_value resize(const NodeCall *call) {
    gl_resize(call->gl, number_at(call, 0), number_at(call, 1));
    return NULL;
}

static napi_value present(const NodeCall *call) {
    gl_present(call->gl);
    return NULL;
}

// After a frame that nobody took a snapshot of, the next is expected to go unseen too.
static napi_value end_frame(const NodeCall *call) {
    NodeContext *context = call->context;
    if (gl_is_context_lost(call->gl) || context->is_inspected || context->device_options.kind != CHOOSER_CPU)
        return NULL;
    if (context->frames_to_draw > 0) {
        context->frames_to_draw--;
        skip_stop(context->device);
    } else if (!skip_frame(context->device)) {
        context->frames_to_draw = FRAMES_BETWEEN_TRIES;
    }
    gl_flush(call->gl); // Notices a loss.
    return NULL;
}

static napi_value end_task(const NodeCall *call) {
    gl_end_task(call->gl);
    return NULL;
}

static napi_value drawing_buffer_size(const NodeCall *call) {
    NodeField fields[] = {
        {"width", node_number(call->env, gl_drawing_buffer_width(call->gl))},
        {"height", node_number(call->env, gl_drawing_buffer_height(call->gl))},
    };
    return node_object(call->env, fields, COUNT_OF(fields));
}

static napi_value snapshot(const NodeCall *call) {
    GlView pixels = node_view(call, 0);
    if (pixels.size != (size_t)gl_drawing_buffer_width(call->gl) * gl_drawing_buffer_height(call->gl) * 4)
        return throw_error(call->env, "the array for a snapshot is not of the drawing buffer's size");
    call->context->frames_to_draw = MAX(call->context->frames_to_draw, 1);
    if (pixels.size > 0)
        gl_snapshot(call->gl, number_at(call, 0), number_at(call, 1), pixels.data);
    return NULL;
}

static napi_value allow_restore(const NodeCall *call) {
    gl_allow_restore(call->gl);
    return NULL;
}

static napi_value restore(const NodeCall *call) {
    // A script may ask twice before the first request is served, and must hear of only one restoration.
    if (!gl_is_context_lost(call->gl))
        return node_boolean(call->env, false);
    char error[ERROR_SIZE];
    Device *device = chooser_create_device(&call->context->device_options, error, sizeof error);
    call->context->device = device;
    return node_boolean(call->env, device && gl_restore(call->gl, device));
}

static napi_value destroy(const NodeCall *call) {
    gl_destroy_context(call->gl);
    return NULL;
}

static napi_value supported_extensions(const NodeCall *call) {
    if (gl_is_context_lost(call->gl))
        return node_null(call->env);
    napi_value names = NULL;
    napi_create_array(call->env, &names);
    for (uint32_t i = 0; gl_supported_extension(call->gl, i); i++)
        node_append(call->env, names, node_string(call->env, gl_supported_extension(call->gl, i)));
    return names;
}

static napi_value converts_colors(const NodeCall *call) {
    GlValue conversion = gl_get_parameter(call->gl, GL_UNPACK_COLORSPACE_CONVERSION_WEBGL);
    return node_boolean(call->env, conversion.kind == GL_VALUE_INT && conversion.integer != GL_NONE);
}

static napi_value watch(const NodeCall *call) {
    node_context_watch(call->context, number_at(call, 0), node_argument(call, 0));
    return NULL;
}

// NULL if it is garbage.
static napi_value wrapper_named(const NodeContext *context, GlName name) {
    napi_value wrapper = NULL;
    if (name < context->wrappers.count && context->wrappers.items[name])
        napi_get_reference_value(context->env, context->wrappers.items[name], &wrapper);
    return wrapper;
}

static napi_value wrapper_of(const NodeCall *call) {
    return wrapper_named(call->context, number_at(call, 0));
}

static napi_value attached_wrappers(const NodeCall *call) {
    GlName names[GL_MAX_ATTACHED];
    size_t count = gl_list_attached(call->gl, number_at(call, 0), names);
    napi_value wrappers = NULL;
    if (count)
        napi_create_array(call->env, &wrappers);
    for (size_t i = 0; i < count; i++)
        node_append(call->env, wrappers, wrapper_named(call->context, names[i]));
    return wrappers;
}

static napi_value is_bound(const NodeCall *call) {
    return node_boolean(call->env, gl_object_is_bound(call->gl, number_at(call, 0)));
}

static napi_value sweep(const NodeCall *call) {
    node_context_sweep(call->context);
    gl_count_bindings(call->gl);
    return NULL;
}

static napi_value conclude(const NodeCall *call) {
    GlTotals totals = gl_conclude(call->gl);
    NodeField fields[] = {
        {"draws", node_number(call->env, totals.draws)},
        {"links", node_number(call->env, totals.links)},
    };
    return node_object(call->env, fields, COUNT_OF(fields));
}

static napi_value record(const NodeCall *call) {
    GlRecordOptions options = {number_at(call, 1), number_at(call, 2), number_at(call, 3),
                               number_at(call, 4)};
    gl_record(call->gl, number_at(call, 0) ? &options : NULL);
    return NULL;
}

static const Export exported_functions[] = {
    {"defaults", defaults, false},
    {"create", create, false},
    {"livingOwners", living_owners, false},
    {"weaken", node_weaken, false},
    {"strengthen", node_strengthen, false},
    {"discard", node_discard, false},
    {"run", node_run_operation, true},
    {"resize", resize, true},
    {"present", present, true},
    {"endFrame", end_frame, true},
    {"endTask", end_task, true},
    {"drawingBufferSize", drawing_buffer_size, true},
    {"snapshot", snapshot, true},
    {"allowRestore", allow_restore, true},
    {"restore", restore, true},
    {"destroy", destroy, true},
    {"supportedExtensions", supported_extensions, true},
    {"convertsColors", converts_colors, true},
    {"watch", watch, true},
    {"wrapperOf", wrapper_of, true},
    {"attachedWrappers", attached_wrappers, true},
    {"isBound", is_bound, true},
    {"sweep", sweep, true},
    {"conclude", conclude, true},
    {"record", record, true},
};

// Every call from JavaScript comes through here.
static napi_value enter(napi_env env, napi_callback_info info) {
    void *addon = NULL, *data = NULL;
    napi_get_instance_data(env, &addon);
    napi_get_cb_info(env, info, NULL, NULL, NULL, &data);
    const Export *export = data;
    NodeCall call = {.env = env, .info = info, .addon = addon};
    if (!export->has_context)
        return export->function(&call);

    uint32_t id = call.addon->block->header.context;
    call.context = id < call.addon->contexts.count ? call.addon->contexts.items[id] : NULL;
    if (UNLIKELY(!call.context))
        return throw_error(env, "there is no such context");
    call.gl = call.context->gl;
    if (UNLIKELY(call.context->is_inspected))
        gl_number_call(call.gl, call.addon->block->header.call);
    napi_value result = export->function(&call);
    if (UNLIKELY(gl_memory_size(call.gl) != call.context->gl_size))
        node_context_account(call.context);
    return result;
}

// ---- Loading and unloading ----

static void finalize_addon(napi_env env, void *data, void *hint) {
    (void)hint;
    NodeAddon *addon = data;
    for (size_t id = 0; id < addon->contexts.count; id++) {
        if (addon->contexts.items[id])
            node_context_free(addon->contexts.items[id]);
    }
    napi_delete_reference(env, addon->block_buffer);
    napi_delete_reference(env, addon->events);
    free(addon->contexts.items);
    free(addon->strings.items);
    free(addon);
}

static bool export_block(napi_env env, napi_value exports, NodeAddon *addon) {
    static const struct {
        const char *name;
        napi_typedarray_type type;
        size_t offset, length;
    } views[] = {
        {"doubles", napi_float64_array, offsetof(NodeBlock, doubles), NODE_MAX_NUMBERS},
        {"floats", napi_float32_array, offsetof(NodeBlock, floats), NODE_MAX_NUMBERS},
        {"ints", napi_int32_array, offsetof(NodeBlock, ints), NODE_MAX_NUMBERS},
        {"header", napi_int32_array, offsetof(NodeBlock, header), 3},
        {"floatList", napi_float32_array, offsetof(NodeBlock, list), NODE_INLINE_LIST},
        {"intList", napi_int32_array, offsetof(NodeBlock, list), NODE_INLINE_LIST},
    };

    void *block = NULL;
    napi_value buffer = NULL;
    if (napi_create_arraybuffer(env, sizeof(NodeBlock), &block, &buffer) != napi_ok ||
        napi_create_reference(env, buffer, 1, &addon->block_buffer) != napi_ok)
        return false;
    addon->block = block;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        NodeField field = {.name = views[i].name};
        napi_create_typedarray(env, views[i].type, views[i].length, buffer, views[i].offset, &field.value);
        node_define(env, exports, &field, 1);
    }
    return true;
}

static void export_functions(napi_env env, napi_value exports) {
    for (size_t i = 0; i < COUNT_OF(exported_functions); i++) {
        const Export *export = &exported_functions[i];
        NodeField field = {.name = export->name};
        napi_create_function(env, export->name, NAPI_AUTO_LENGTH, enter, (void *)export, &field.value);
        node_define(env, exports, &field, 1);
    }
}

// The macro below defines this without declaring it.
NAPI_MODULE_EXPORT int32_t NODE_API_MODULE_GET_API_VERSION(void);

NAPI_MODULE_INIT() {
    NodeAddon *addon = calloc(1, sizeof *addon);
    if (!addon || napi_set_instance_data(env, addon, finalize_addon, NULL) != napi_ok) {
        free(addon);
        return throw_error(env, "there is too little memory to load Rastra");
    }

    napi_value events = NULL;
    if (!export_block(env, exports, addon) || napi_create_array(env, &events) != napi_ok ||
        napi_create_reference(env, events, 1, &addon->events) != napi_ok)
        return throw_error(env, "there is too little memory to load Rastra");
    export_functions(env, exports);

    NodeField fields[] = {
        {"events", events},
        {"version", node_string(env, RASTRA_VERSION)},
        {"fingerprint", node_string(env, node_fingerprint)},
        {"MAX_THREADS", node_number(env, CPU_MAX_THREADS)},
        {"MAX_SIZE", node_number(env, DEVICE_MAX_SIZE)},
        {"FOREIGN_NAME", node_number(env, GL_FOREIGN_NAME)},
        {"NULL_LOCATION", node_number(env, GL_NULL_LOCATION)},
        {"FOREIGN_LOCATION", node_number(env, GL_FOREIGN_LOCATION)},
    };
    node_define(env, exports, fields, COUNT_OF(fields));
    return exports;
}
