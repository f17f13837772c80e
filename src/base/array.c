// The slow halves of the array macros: both double the capacity.
#include "base/array.h"

#include <stdlib.h>

enum {
    SMALLEST_CAPACITY = 8
};

void *array_grow_in_arena(Arena *arena, const void *items, size_t *capacity, size_t item_size) {
    assert(arena->escape);
    size_t grown = MAX(2 * *capacity, SMALLEST_CAPACITY);
    void *moved = arena_allocate_array(arena, grown, item_size);
    if (*capacity)
        memcpy(moved, items, *capacity * item_size);
    *capacity = grown;
    return moved;
}

bool array_grow_on_heap(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = MAX(MAX(2 * *capacity, needed), SMALLEST_CAPACITY);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = reallocarray(items, grown, item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
