// Hashing, and a map from byte strings to pointers that lives in an arena. A zeroed Map is empty.
#pragma once

#include "base/arena.h"

typedef struct MapEntry {
    Bytes key; // Borrowed: it must last as long as the map.
    uint64_t hash;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries; // `capacity` of them; those without key.data are free.
    size_t count, capacity;
} Map;

uint64_t hash_bytes(Bytes bytes);

// The key's value, or NULL.
void *map_get(const Map *map, Bytes key);
// Where the key's value is kept, until the next key is added. A new key's value is NULL.
// Fails as the arena does.
void **map_slot(Arena *arena, Map *map, Bytes key);
