// A handle is an external value that owns a weak reference.
#include "node/garbage.h"

#include "base/os.h"
#include "node/values.h"

static void finalize_handle(napi_env env, void *reference, void *hint) {
    (void)hint;
    napi_delete_reference(env, reference);
}

napi_value node_weaken(const NodeCall *call) {
    napi_ref reference = NULL;
    napi_value handle = NULL;
    if (napi_create_reference(call->env, node_argument(call, 0), 0, &reference) == napi_ok &&
        napi_create_external(call->env, reference, finalize_handle, NULL, &handle) != napi_ok)
        napi_delete_reference(call->env, reference);
    return handle;
}

napi_value node_strengthen(const NodeCall *call) {
    void *reference = NULL;
    napi_value object = NULL;
    if (napi_get_value_external(call->env, node_argument(call, 0), &reference) == napi_ok)
        napi_get_reference_value(call->env, reference, &object);
    return object;
}

napi_value node_discard(const NodeCall *call) {
    GlView view = node_view(call, 0);
    os_discard(view.data, view.size);
    return NULL;
}
