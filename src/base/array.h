// Growable arrays of any type. A zeroed array is empty. Growing one moves its items.
#pragma once

#include "base/arena.h"

#define ARRAY(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

// Appends to an array that lives in an arena, inside arena_try. The item must not change the array.
#define ARRAY_PUSH(arena, array, ...)                                                                        \
    do {                                                                                                     \
        if ((array)->count == (array)->capacity)                                                             \
            (array)->items =                                                                                 \
                array_grow_in_arena(arena, (array)->items, &(array)->capacity, sizeof(*(array)->items));     \
        (array)->items[(array)->count] = (__VA_ARGS__);                                                      \
        (array)->count++;                                                                                    \
    } while (0)

// Makes room for `extra` more items in an array whose items are freed with free().
// False, with the array unchanged, if there is no memory.
#define ARRAY_RESERVE(array, extra)                                                                          \
    ((array)->capacity - (array)->count >= (size_t)(extra) ||                                                \
     array_grow_on_heap(&(array)->items, &(array)->capacity, (array)->count + (extra),                       \
                        sizeof(*(array)->items)))

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

void *array_grow_in_arena(Arena *arena, const void *items, size_t *capacity, size_t item_size);
bool array_grow_on_heap(void *items_address, size_t *capacity, size_t needed, size_t item_size);
