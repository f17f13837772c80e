// The lifetime of contexts and of their objects' names, and the events that contexts queue for JavaScript.
#include "node/context.h"

#include "node/values.h"

#include <stdlib.h>

enum {
    // Rough bytes that gl_memory_size leaves out.
    CONTEXT_OVERHEAD = 256 << 10,
    OBJECT_OVERHEAD = 1 << 10,

    // A sweep visits every entry of a table, so it waits until the table has grown by this share of itself.
    SWEEP_SHARE = 8,
    LEAST_SWEEP_GROWTH = 1 << 20,
};

// ---- Events ----

static void queue(NodeContext *context, const NodeField *fields, size_t count) {
    napi_env env = context->env;
    napi_value events = NULL;
    napi_get_reference_value(env, context->addon->events, &events);
    node_append(env, events, node_object(env, fields, count));
}

static void queue_event(NodeContext *context, const char *kind, const char *text) {
    NodeField fields[] = {{"kind", node_string(context->env, kind)},
                          {"text", node_string(context->env, text)}};
    queue(context, fields, COUNT_OF(fields));
}

static napi_value string_of(napi_env env, Bytes text) {
    return node_value(env, (GlValue){.kind = GL_VALUE_STRING, .string = text});
}

static napi_value place_of(napi_env env, const GlShaderPlace *place) {
    if (!place->line)
        return node_null(env);
    NodeField fields[] = {
        {"stage", node_string(env, glsl_stage_name(place->stage))},
        {"source", string_of(env, place->source)},
        {"line", node_number(env, place->line)},
        {"column", node_number(env, place->column)},
    };
    return node_object(env, fields, COUNT_OF(fields));
}

static napi_value related_of(napi_env env, const GlFinding *finding) {
    napi_value list = NULL;
    napi_create_array(env, &list);
    for (const GlRelatedCall *related = finding->related; related < finding->related + GL_MAX_RELATED;
         related++) {
        if (!related->call)
            continue;
        NodeField fields[] = {{"call", node_number(env, related->call)},
                              {"note", node_string(env, related->note)}};
        node_append(env, list, node_object(env, fields, COUNT_OF(fields)));
    }
    return list;
}

static void on_finding(void *context, const GlFinding *finding) {
    napi_env env = ((NodeContext *)context)->env;
    NodeField fields[] = {
        {"kind", node_string(env, finding->severity == GL_FINDING_ERROR ? "error" : "warning")},
        {"text", node_string(env, finding->message)},
        {"name", node_string(env, finding->kind)},
        {"fix", node_string(env, finding->fix)},
        {"id", node_number(env, finding->id)},
        {"cause", node_number(env, finding->cause)},
        {"blamed", node_number(env, finding->blamed)},
        {"related", related_of(env, finding)},
        {"shader", place_of(env, &finding->shader)},
    };
    queue(context, fields, COUNT_OF(fields));
}

static void on_command(void *context, Bytes json, const Bytes *blobs, size_t blob_count) {
    napi_env env = ((NodeContext *)context)->env;
    napi_value buffers = NULL;
    napi_create_array(env, &buffers);
    for (size_t i = 0; i < blob_count; i++) {
        napi_value buffer = NULL;
        void *data = NULL;
        if (napi_create_arraybuffer(env, blobs[i].size, &data, &buffer) != napi_ok)
            return;
        if (blobs[i].size)
            memcpy(data, blobs[i].data, blobs[i].size);
        node_append(env, buffers, buffer);
    }
    NodeField fields[] = {
        {"kind", node_string(env, "command")}, {"text", string_of(env, json)}, {"blobs", buffers}};
    queue(context, fields, COUNT_OF(fields));
}

static void on_draw(void *context) {
    queue_event(context, "draw", "");
}

static void on_lost(void *context, bool requested, const char *reason) {
    queue_event(context, requested ? "lostOnRequest" : "lost", reason);
}

static void on_restore_request(void *context) {
    queue_event(context, "restoreRequest", "");
}

static void on_wait(void *context) {
    queue_event(context, "wait", "");
}

// ---- Memory ----

static bool is_garbage(napi_env env, napi_ref reference) {
    napi_value value = NULL;
    return napi_get_reference_value(env, reference, &value) == napi_ok && !value;
}

static void report_size(NodeContext *context, size_t size) {
    int64_t total = 0;
    napi_adjust_external_memory(context->env, (int64_t)size - (int64_t)context->reported_size, &total);
    context->reported_size = size;
}

void node_context_account(NodeContext *context) {
    context->gl_size = gl_memory_size(context->gl);
    size_t size = CONTEXT_OVERHEAD + context->gl_size + context->wrapper_count * OBJECT_OVERHEAD;
    if (size > context->reported_size && context->wrapper_count > 0)
        context->growth += size - context->reported_size;
    report_size(context, size);

    if (context->growth > LEAST_SWEEP_GROWTH + context->wrappers.count * OBJECT_OVERHEAD / SWEEP_SHARE) {
        context->growth = 0;
        queue_event(context, "sweep", "");
    }
}

// ---- Objects ----

void node_context_watch(NodeContext *context, GlName name, napi_value wrapper) {
    while (context->wrappers.count <= name) {
        if (!ARRAY_RESERVE(&context->wrappers, 1))
            return;
        context->wrappers.items[context->wrappers.count++] = NULL;
    }
    assert(!context->wrappers.items[name]);
    if (napi_create_reference(context->env, wrapper, 0, &context->wrappers.items[name]) == napi_ok)
        context->wrapper_count++;
    node_context_account(context);
}

void node_context_sweep(NodeContext *context) {
    for (GlName name = 0; name < context->wrappers.count; name++) {
        napi_ref *wrapper = &context->wrappers.items[name];
        if (!*wrapper || !is_garbage(context->env, *wrapper))
            continue;
        napi_delete_reference(context->env, *wrapper);
        *wrapper = NULL;
        context->wrapper_count--;
        gl_forget_object(context->gl, name);
    }
    node_context_account(context);
}

// ---- Contexts ----

void node_context_free(NodeContext *context) {
    NodeAddon *addon = context->addon;
    addon->contexts.items[context->id] = NULL;
    addon->first_free = MIN(addon->first_free, context->id);

    if (context->gl)
        gl_destroy(context->gl);
    for (size_t name = 0; name < context->wrappers.count; name++) {
        if (context->wrappers.items[name])
            napi_delete_reference(context->env, context->wrappers.items[name]);
    }
    if (context->owner)
        napi_delete_reference(context->env, context->owner);
    report_size(context, 0);
    free(context->wrappers.items);
    free(context);
}

void node_sweep_contexts(napi_env env, NodeAddon *addon) {
    addon->created_since_sweep = 0;
    for (size_t id = 0; id < addon->contexts.count; id++) {
        NodeContext *context = addon->contexts.items[id];
        if (context && is_garbage(env, context->owner))
            node_context_free(context);
    }
}

static NodeContext *add_context(napi_env env, NodeAddon *addon) {
    NodeContext *context = ARRAY_RESERVE(&addon->contexts, 1) ? malloc(sizeof *context) : NULL;
    if (!context)
        return NULL;
    size_t id = addon->first_free;
    while (id < addon->contexts.count && addon->contexts.items[id])
        id++;
    addon->first_free = id + 1;
    addon->contexts.count = MAX(addon->contexts.count, id + 1);
    addon->contexts.items[id] = context;
    *context = (NodeContext){.env = env, .addon = addon, .id = (uint32_t)id};
    return context;
}

NodeContext *node_context_create(const NodeCall *call, napi_value owner, GlOptions options, Device *device,
                                 const ChooserOptions *device_options) {
    if (++call->addon->created_since_sweep >= call->addon->contexts.count / SWEEP_SHARE)
        node_sweep_contexts(call->env, call->addon);
    NodeContext *context = add_context(call->env, call->addon);
    if (!context) {
        device->functions->destroy(device);
        return NULL;
    }

    options.callbacks = (GlCallbacks){.user = context,
                                      .on_finding = on_finding,
                                      .on_draw = on_draw,
                                      .on_lost = on_lost,
                                      .on_restore_request = on_restore_request,
                                      .on_wait = on_wait,
                                      .on_command = on_command};
    context->is_inspected = options.inspect;
    context->device = device;
    context->frames_to_draw = 1;
    context->device_options = *device_options;
    context->gl = gl_create(device, &options);
    if (!context->gl || napi_create_reference(call->env, owner, 0, &context->owner) != napi_ok) {
        node_context_free(context);
        return NULL;
    }
    node_context_account(context);
    return context;
}
