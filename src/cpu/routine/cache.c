// A map from a kind and its key to the compiled routine.
#include "cpu/routine/cache.h"

#include "jit/jit.h"

enum {
    LARGEST_KEY = 24,
    MOST_ROUTINES = 2048, // Real programs use a few dozen.
};

typedef struct Entry {
    const RoutineKind *kind;
    uint8_t key[LARGEST_KEY];
} Entry;

typedef struct Compilation {
    RoutineCache *cache;
    const Entry *entry;
    IrRoutine *routine;
} Compilation;

static void compile(void *context) {
    Compilation *job = context;
    Arena *scratch = &job->cache->scratch;
    IrBuilder *b = ir_begin(scratch);
    job->entry->kind->build(b, job->entry->key);
    job->routine = jit_compile(scratch, ir_finish(b), job->cache->isa, job->entry->kind->name);
    assert(job->routine->scratch_size <= IR_CALLEE_SCRATCH);
}

const IrRoutine *routine_cache_get(RoutineCache *cache, const RoutineKind *kind, const void *key) {
    assert(kind->key_size <= LARGEST_KEY);
    Entry entry = {.kind = kind};
    memcpy(entry.key, key, kind->key_size);
    const IrRoutine *known = map_get(&cache->routines, (Bytes){&entry, sizeof entry});
    if (known)
        return known;

    const Entry *kept = arena_copy(&cache->keys, &entry, sizeof entry);
    void **slot = kept ? map_slot(&cache->keys, &cache->routines, (Bytes){kept, sizeof entry}) : NULL;
    if (!slot)
        return NULL;
    Compilation job = {.cache = cache, .entry = kept};
    if (arena_try(&cache->scratch, compile, &job))
        *slot = job.routine;
    arena_reset(&cache->scratch);
    return *slot;
}

bool routine_cache_is_full(const RoutineCache *cache) {
    return cache->routines.count >= MOST_ROUTINES;
}

void routine_cache_empty(RoutineCache *cache) {
    for (size_t i = 0; i < cache->routines.capacity; i++)
        jit_free(cache->routines.entries[i].value);
    cache->routines = (Map){0};
    arena_free(&cache->keys);
    arena_free(&cache->scratch);
}
