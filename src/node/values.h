// Arguments and results between Node-API and the types of gl/gl.h. js/webgl has checked the arguments
// already, so one of a wrong type is taken as empty. A result that cannot be made is NULL, which is
// undefined.
#pragma once

#include "node/addon.h"

// ---- Arguments. `index` counts the call's real arguments; `slot` counts the numbers in the block. ----

napi_value node_argument(const NodeCall *call, size_t index);
// The memory is valid until the call returns.
GlView node_view(const NodeCall *call, size_t index);
Bytes node_bytes(const NodeCall *call, size_t index);
// Takes four slots: width, height, whether it is premultiplied, and whether it is an ImageBitmap.
GlImageSource node_image_source(const NodeCall *call, size_t index, size_t slot);
// WebIDL's long long.
int64_t node_int64(double number);

typedef struct NodeList {
    const void *items;
    size_t count;
} NodeList;

// Numbers of four bytes each. The slot has the count of a list that is in the block, or -1 for one that is a
// real argument.
static inline NodeList node_list(const NodeCall *call, size_t index, size_t slot) {
    const NodeBlock *block = call->addon->block;
    uint32_t count = (uint32_t)block->ints[slot];
    if (LIKELY(count <= NODE_INLINE_LIST))
        return (NodeList){block->list, count};
    GlView view = node_view(call, index);
    return (NodeList){view.data, view.size / sizeof(uint32_t)};
}

// A list of Bytes. The slot has their count; the argument has their sizes, four bytes each, and then their
// text. False, with an exception pending, if there is no memory.
bool node_strings(const NodeCall *call, size_t index, size_t slot, NodeList *list);

// ---- Results ----

typedef struct NodeField {
    const char *name;
    napi_value value;
} NodeField;

napi_value node_null(napi_env env);
napi_value node_boolean(napi_env env, bool value);
napi_value node_number(napi_env env, double value);
// NULL becomes null.
napi_value node_string(napi_env env, const char *text);
void node_define(napi_env env, napi_value object, const NodeField *fields, size_t count);
napi_value node_object(napi_env env, const NodeField *fields, size_t count);
void node_append(napi_env env, napi_value array, napi_value item);

// What is no primitive becomes {kind, items}, for js/webgl to rebuild in the caller's realm.
napi_value node_value(napi_env env, GlValue value);
// Each of these is null or a plain object with the IDL's members.
napi_value node_active_info(napi_env env, GlActiveInfo info);
napi_value node_precision_format(napi_env env, GlPrecisionFormat format);
napi_value node_attributes(napi_env env, const GlAttributes *attributes);
