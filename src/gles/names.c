// Adds to and takes from a table of names.
#include "gles/names.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16
};

uint32_t gles_unused_name(GlesNames *names) {
    do
        names->last_given++;
    while (!names->last_given || gles_find_name(names, names->last_given));
    return names->last_given;
}

static bool grow(GlesNames *names) {
    GlesNames larger = *names;
    larger.capacity = names->capacity ? 2 * names->capacity : FIRST_CAPACITY;
    larger.slots = larger.capacity ? calloc(larger.capacity, sizeof *larger.slots) : NULL;
    if (!larger.slots)
        return false;
    for (uint32_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name)
            *gles_find_slot(&larger, names->slots[i].name) = names->slots[i];
    free(names->slots);
    *names = larger;
    return true;
}

bool gles_add_name(GlesNames *names, uint32_t name, GlName handle) {
    if (names->count == names->capacity / 2 && !grow(names))
        return false;
    *gles_find_slot(names, name) = (GlesNameSlot){name, handle};
    names->count++;
    return true;
}

// Each later name of the run moves into the hole if its search would pass through there.
void gles_remove_name(GlesNames *names, uint32_t name) {
    uint32_t mask = names->capacity - 1, hole = (uint32_t)(gles_find_slot(names, name) - names->slots);
    for (uint32_t at = (hole + 1) & mask; names->slots[at].name; at = (at + 1) & mask) {
        if (((at - gles_home_slot(names, names->slots[at].name)) & mask) < ((at - hole) & mask))
            continue;
        names->slots[hole] = names->slots[at];
        hole = at;
    }
    names->slots[hole] = (GlesNameSlot){0};
    names->count--;
}
