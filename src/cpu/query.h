// Occlusion queries.
#pragma once

#include "cpu/resource.h"
#include "device/device.h"

#include <stdatomic.h>

typedef struct Query {
    DeviceQuery base;
    Resource resource;
    atomic_bool passed;
} Query;

// NULL if there is no memory.
Query *query_create(void);

// Any thread may call this. The query may be NULL.
static inline void query_note_passed(DeviceQuery *query) {
    if (query)
        atomic_store_explicit(&((Query *)query)->passed, true, memory_order_relaxed);
}
