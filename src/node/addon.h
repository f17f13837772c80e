// The Node-API addon, which js/webgl alone talks to. It holds no GL logic.
//
// Fetching an argument through Node-API costs as much as a whole call without any. So JavaScript converts a
// call's arguments, writes them to a block of memory that both sides share, and calls one function that has
// none. Only memory of the user's own (typed arrays and encoded strings) travels as real arguments.
//
// The addon never calls JavaScript. What a context has to tell is appended to an array, which js/webgl
// empties once the call has returned. So no script can free or detach anything while C is using it.
#pragma once

#include "base/array.h"
#include "gl/gl.h"

#include <node_api.h>

enum {
    NODE_MAX_NUMBERS = 16,
    NODE_MAX_VALUES = 4,
    NODE_INLINE_LIST = 256, // A longer list comes as a typed array: fetching it is cheaper than copying it.
};

// A call's n-th number is at index n of the array that suits its type.
typedef struct NodeBlock {
    double doubles[NODE_MAX_NUMBERS];
    float floats[NODE_MAX_NUMBERS];
    int32_t ints[NODE_MAX_NUMBERS];
    struct {
        uint32_t context, operation;
        GlCall call; // Only for a context that is inspected.
    } header;
    uint32_t list[NODE_INLINE_LIST]; // Floats or integers.
} NodeBlock;

typedef struct NodeContext NodeContext;

// One for each thread that has loaded the addon.
typedef struct NodeAddon {
    const NodeBlock *block;
    napi_ref block_buffer, events;
    ARRAY(NodeContext *) contexts; // By id; NULL where there is none.
    size_t first_free;             // No lower id is free.
    size_t created_since_sweep;
    ARRAY(Bytes) strings; // The current call's list of strings.
} NodeAddon;

typedef struct NodeCall {
    napi_env env;
    napi_callback_info info;
    NodeAddon *addon;
    NodeContext *context; // The one that the block's header names.
    GlContext *gl;
} NodeCall;

// Makes the GL call that the block's header names. Generated from the WebGL IDL and gl/gl.h.
napi_value node_run_operation(const NodeCall *call);
// js/webgl refuses an addon whose operations are numbered otherwise than its own.
extern const char node_fingerprint[];
