// Arguments and results between Node-API and the types of gl/gl.h.
#include "node/values.h"

#include <math.h>

napi_value node_argument(const NodeCall *call, size_t index) {
    assert(index < NODE_MAX_VALUES);
    napi_value values[NODE_MAX_VALUES] = {0};
    size_t count = index + 1;
    napi_get_cb_info(call->env, call->info, &count, values, NULL, NULL);
    return values[index];
}

static bool view_typed_array(napi_env env, napi_value value, GlView *view) {
    static const struct {
        GlViewKind kind;
        size_t item_size;
    } types[] = {
        [napi_int8_array] = {GL_VIEW_INT8, 1},
        [napi_uint8_array] = {GL_VIEW_UINT8, 1},
        [napi_uint8_clamped_array] = {GL_VIEW_UINT8_CLAMPED, 1},
        [napi_int16_array] = {GL_VIEW_INT16, 2},
        [napi_uint16_array] = {GL_VIEW_UINT16, 2},
        [napi_int32_array] = {GL_VIEW_INT32, 4},
        [napi_uint32_array] = {GL_VIEW_UINT32, 4},
        [napi_float32_array] = {GL_VIEW_FLOAT32, 4},
        [napi_float64_array] = {GL_VIEW_OTHER64, 8},
        [napi_bigint64_array] = {GL_VIEW_OTHER64, 8},
        [napi_biguint64_array] = {GL_VIEW_OTHER64, 8},
        [napi_float16_array] = {GL_VIEW_OTHER16, 2},
    };

    // Node leaves the type alone for the one kind of array that its API may be too old to name.
    napi_typedarray_type type = napi_float16_array;
    size_t length = 0;
    if (napi_get_typedarray_info(env, value, &type, &length, &view->data, NULL, NULL) != napi_ok ||
        type >= COUNT_OF(types))
        return false;
    view->kind = types[type].kind;
    view->size = length * types[type].item_size;
    return true;
}

GlView node_view(const NodeCall *call, size_t index) {
    napi_value value = node_argument(call, index);
    GlView view = {0};
    if (view_typed_array(call->env, value, &view))
        return view;
    if (napi_get_dataview_info(call->env, value, &view.size, &view.data, NULL, NULL) == napi_ok)
        view.kind = GL_VIEW_OTHER;
    else if (napi_get_arraybuffer_info(call->env, value, &view.data, &view.size) == napi_ok)
        view.kind = GL_VIEW_UNTYPED;
    return view;
}

Bytes node_bytes(const NodeCall *call, size_t index) {
    GlView view = node_view(call, index);
    // An empty or detached array has no address, and memcpy wants one even for no bytes.
    return (Bytes){view.size ? view.data : "", view.size};
}

GlImageSource node_image_source(const NodeCall *call, size_t index, size_t slot) {
    const int32_t *numbers = &call->addon->block->ints[slot];
    GlView view = node_view(call, index);
    return (GlImageSource){
        .pixels = {view.data, view.size},
        .width = numbers[0],
        .height = numbers[1],
        .premultiplied = numbers[2],
        .is_bitmap = numbers[3],
        .is_deep = view.kind == GL_VIEW_UINT16,
    };
}

bool node_strings(const NodeCall *call, size_t index, size_t slot, NodeList *list) {
    NodeAddon *addon = call->addon;
    Bytes packed = node_bytes(call, index);
    size_t count = MIN((uint32_t)addon->block->ints[slot], packed.size / sizeof(uint32_t));
    if (!ARRAY_RESERVE(&addon->strings, count)) {
        napi_throw_error(call->env, NULL, "there is too little memory for the list of names");
        return false;
    }
    const char *bytes = packed.data;
    size_t offset = count * sizeof(uint32_t);
    for (size_t i = 0; i < count; i++) {
        uint32_t size = 0;
        memcpy(&size, bytes + i * sizeof size, sizeof size);
        addon->strings.items[i] = (Bytes){bytes + offset, MIN(size, packed.size - offset)};
        offset += addon->strings.items[i].size;
    }
    *list = (NodeList){addon->strings.items, count};
    return true;
}

int64_t node_int64(double number) {
    if (LIKELY(fabs(number) < 0x1p63))
        return (int64_t)number;
    if (!isfinite(number))
        return 0;
    uint64_t magnitude = (uint64_t)fmod(fabs(number), 0x1p64);
    return (int64_t)(number < 0 ? -magnitude : magnitude);
}

napi_value node_null(napi_env env) {
    napi_value result = NULL;
    napi_get_null(env, &result);
    return result;
}

napi_value node_boolean(napi_env env, bool value) {
    napi_value result = NULL;
    napi_get_boolean(env, value, &result);
    return result;
}

napi_value node_number(napi_env env, double value) {
    napi_value result = NULL;
    napi_create_double(env, value, &result);
    return result;
}

static napi_value string_from_bytes(napi_env env, Bytes text) {
    napi_value result = NULL;
    napi_create_string_utf8(env, text.size ? text.data : "", text.size, &result);
    return result;
}

napi_value node_string(napi_env env, const char *text) {
    return text ? string_from_bytes(env, bytes_of_string(text)) : node_null(env);
}

void node_define(napi_env env, napi_value object, const NodeField *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        napi_property_descriptor property = {
            .utf8name = fields[i].name, .value = fields[i].value, .attributes = napi_default_jsproperty};
        if (property.value)
            napi_define_properties(env, object, 1, &property);
    }
}

napi_value node_object(napi_env env, const NodeField *fields, size_t count) {
    napi_value object = NULL;
    napi_create_object(env, &object);
    node_define(env, object, fields, count);
    return object;
}

void node_append(napi_env env, napi_value array, napi_value item) {
    uint32_t length = 0;
    if (napi_get_array_length(env, array, &length) == napi_ok)
        napi_set_element(env, array, length, item);
}

static double item_of(const GlValue *value, uint32_t index) {
    const void *items = gl_value_items(value);
    if (value->kind == GL_VALUE_FLOATS)
        return ((const float *)items)[index];
    if (value->kind == GL_VALUE_INTS || value->kind == GL_VALUE_INT_SEQUENCE)
        return ((const int32_t *)items)[index];
    return ((const uint32_t *)items)[index];
}

static napi_value compound(napi_env env, const char *kind, const GlValue *value) {
    napi_value items = NULL;
    napi_create_array(env, &items);
    if (value->kind == GL_VALUE_OBJECT) {
        node_append(env, items, node_number(env, value->name));
    } else {
        for (uint32_t i = 0; i < value->count; i++)
            node_append(env, items, node_number(env, item_of(value, i)));
    }
    NodeField fields[] = {{"kind", node_string(env, kind)}, {"items", items}};
    return node_object(env, fields, COUNT_OF(fields));
}

napi_value node_value(napi_env env, GlValue value) {
    switch (value.kind) {
    case GL_VALUE_NULL:
        break;
    case GL_VALUE_BOOL:
        return node_boolean(env, value.boolean);
    case GL_VALUE_INT:
        return node_number(env, (double)value.integer);
    case GL_VALUE_FLOAT:
        return node_number(env, value.real);
    case GL_VALUE_STRING:
        return string_from_bytes(env, value.string);
    case GL_VALUE_OBJECT:
        return compound(env, "object", &value);
    case GL_VALUE_OBJECTS:
        return compound(env, "objects", &value);
    case GL_VALUE_BOOLS:
        return compound(env, "booleans", &value);
    case GL_VALUE_INT_SEQUENCE:
    case GL_VALUE_UINT_SEQUENCE:
        return compound(env, "numbers", &value);
    case GL_VALUE_INTS:
        return compound(env, "Int32Array", &value);
    case GL_VALUE_UINTS:
        return compound(env, "Uint32Array", &value);
    case GL_VALUE_FLOATS:
        return compound(env, "Float32Array", &value);
    }
    return node_null(env);
}

napi_value node_active_info(napi_env env, GlActiveInfo info) {
    if (!info.name)
        return node_null(env);
    NodeField fields[] = {
        {"size", node_number(env, info.size)},
        {"type", node_number(env, info.type)},
        {"name", node_string(env, info.name)},
    };
    return node_object(env, fields, COUNT_OF(fields));
}

napi_value node_precision_format(napi_env env, GlPrecisionFormat format) {
    if (!format.is_valid)
        return node_null(env);
    NodeField fields[] = {
        {"rangeMin", node_number(env, format.range_min)},
        {"rangeMax", node_number(env, format.range_max)},
        {"precision", node_number(env, format.precision)},
    };
    return node_object(env, fields, COUNT_OF(fields));
}

napi_value node_attributes(napi_env env, const GlAttributes *attributes) {
    if (!attributes)
        return node_null(env);
    NodeField fields[] = {
        {"alpha", node_boolean(env, attributes->alpha)},
        {"antialias", node_boolean(env, attributes->antialias)},
        {"depth", node_boolean(env, attributes->depth)},
        {"premultipliedAlpha", node_boolean(env, attributes->premultiplied_alpha)},
        {"preserveDrawingBuffer", node_boolean(env, attributes->preserve_drawing_buffer)},
        {"stencil", node_boolean(env, attributes->stencil)},
    };
    return node_object(env, fields, COUNT_OF(fields));
}
