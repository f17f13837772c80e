// A GL context as JavaScript owns it: found by its id, and freed when its owner is garbage.
//
// Node runs finalizers only between turns of the event loop, and a script may make and drop contexts or
// textures for hours within one turn. So owners and wrappers are watched through weak references instead,
// which are swept as memory grows. V8 is told how much memory hangs on them, so that it collects in time.
#pragma once

#include "chooser/chooser.h"
#include "node/addon.h"

struct NodeContext {
    napi_env env;
    NodeAddon *addon;
    uint32_t id;
    GlContext *gl;
    Device *device; // The context's, unless that is lost.
    bool is_inspected;
    uint32_t frames_to_draw;       // Before skipping is tried.
    ChooserOptions device_options; // For the new device that a restored context needs.
    napi_ref owner;
    ARRAY(napi_ref) wrappers; // By name; NULL where there is none.
    size_t wrapper_count;
    size_t gl_size;       // gl_memory_size, as last seen.
    size_t reported_size; // What V8 has been told.
    size_t growth;        // Bytes added since the wrappers were last swept.
};

// Sets the options' callbacks itself, and takes the device, which `device_options` made. NULL if there is no
// memory.
NodeContext *node_context_create(const NodeCall *call, napi_value owner, GlOptions options, Device *device,
                                 const ChooserOptions *device_options);
void node_context_free(NodeContext *context);
// Frees the contexts whose owners are garbage.
void node_sweep_contexts(napi_env env, NodeAddon *addon);

// Has the name forgotten once the wrapper is garbage. Failing that, the object lasts as long as the context.
void node_context_watch(NodeContext *context, GlName name, napi_value wrapper);
// Forgets the names whose wrappers are garbage.
void node_context_sweep(NodeContext *context);
// Tells V8 the context's size. When it has grown enough to pay for a sweep, queues a "sweep" event.
void node_context_account(NodeContext *context);
