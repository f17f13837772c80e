// Open addressing with linear probing, at most half full.
#include "base/map.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U; // 2^64 over the golden ratio
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(Bytes bytes) {
    const uint8_t *data = bytes.data;
    uint64_t hash = mix(0, bytes.size);
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, data + at, sizeof word);
        hash = mix(hash, word);
    }
    uint64_t tail = 0;
    for (; at < bytes.size; at++)
        tail = tail << 8 | data[at];
    return mix(mix(hash, tail), 0);
}

// The key's entry, or the free one where it belongs.
static MapEntry *probe(const Map *map, Bytes key, uint64_t hash) {
    for (size_t at = hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key.data)
            return entry;
        if (entry->hash == hash && entry->key.size == key.size &&
            memcmp(entry->key.data, key.data, key.size) == 0)
            return entry;
    }
}

static bool grow(Arena *arena, Map *map) {
    Map grown = {.count = map->count, .capacity = MAX(2 * map->capacity, 16)};
    grown.entries = ARENA_ARRAY(arena, MapEntry, grown.capacity);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (entry->key.data)
            *probe(&grown, entry->key, entry->hash) = *entry;
    }
    *map = grown;
    return true;
}

void *map_get(const Map *map, Bytes key) {
    return map->count ? probe(map, key, hash_bytes(key))->value : NULL;
}

void **map_slot(Arena *arena, Map *map, Bytes key) {
    assert(key.data);
    if (2 * map->count >= map->capacity && !grow(arena, map))
        return NULL;
    uint64_t hash = hash_bytes(key);
    MapEntry *entry = probe(map, key, hash);
    if (!entry->key.data) {
        *entry = (MapEntry){.key = key, .hash = hash};
        map->count++;
    }
    return &entry->value;
}
