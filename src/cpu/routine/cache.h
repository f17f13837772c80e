// Routines that depend on state and not on a program: vertex fetch, sampling and blending. Each is
// compiled the first time that its key is seen. A zeroed cache with its `isa` set is ready for use.
#pragma once

#include "base/isa.h"
#include "base/map.h"
#include "ir/builder.h"

typedef struct RoutineKind {
    const char *name;
    size_t key_size; // Keys are compared as bytes, so they have no padding.
    void (*build)(IrBuilder *b, const void *key);
} RoutineKind;

typedef struct RoutineCache {
    Isa isa;
    Arena keys;
    Map routines;
    Arena scratch; // For compiling, programs too. Empty between uses.
} RoutineCache;

// NULL if there is no memory. The routine lasts until the cache is emptied.
const IrRoutine *routine_cache_get(RoutineCache *cache, const RoutineKind *kind, const void *key);
bool routine_cache_is_full(const RoutineCache *cache);
// Frees everything, and leaves the cache ready for use.
void routine_cache_empty(RoutineCache *cache);
