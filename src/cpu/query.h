// Occlusion queries.
#pragma once

#include "cpu/resource.h"
#include "device/device.h"

#include <stdatomic.h>

typedef struct Query {
    DeviceQuery base;
    Resource resource;
    _Atomic(uint64_t) passed;
} Query;

// NULL if there is no memory.
Query *query_create(void);

// Any thread may call this. The query may be NULL.
static inline void query_add_samples(DeviceQuery *query, uint64_t samples) {
    if (query && samples)
        atomic_fetch_add_explicit(&((Query *)query)->passed, samples, memory_order_relaxed);
}
