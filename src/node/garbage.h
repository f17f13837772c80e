// What JavaScript needs to free memory within one turn of the event loop, which a script may never end.
// js/webgl/garbage.js says why the language's own means will not do.
#pragma once

#include "node/addon.h"

// Gives a handle to the argument, an object, that does not keep it alive.
napi_value node_weaken(const NodeCall *call);
// The object of such a handle, or undefined once it is garbage.
napi_value node_strengthen(const NodeCall *call);

// Gives the memory of a typed array back to the system. The array stays valid, but most of it reads as zeros.
napi_value node_discard(const NodeCall *call);
