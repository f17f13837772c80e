// Sizes are rounded up to four classes for each power of two, so that any spare of a class serves.
#include "cpu/memory.h"

#include "base/os.h"
#include "base/poison.h"
#include "base/pool.h"

#include <stdlib.h>

enum {
    LEAST_SHIFT = 8,
    // From this size on, memory comes straight from the system, which zeroes only the pages that get used.
    MAPPED_SIZE = 256 << 10,
    LARGE_PAGE = 2 << 20,
    MOST_SPARE_BYTES = 32 << 20,
    PIECE_BYTES = 256 << 10, // What one thread fills or copies at a time.
};

static size_t round_to_class(size_t size) {
    size = MAX(size, 1U << LEAST_SHIFT);
    return align_up(size, (size_t)1 << (61 - __builtin_clzll(size)));
}

// `size` has been rounded, and is at most MOST_SPARE_BYTES.
static Memory **spares_of(Heap *heap, size_t size) {
    size_t shift = 63 - (size_t)__builtin_clzll(size);
    return &heap->spares[4 * (shift - LEAST_SHIFT) + (size >> (shift - 2) & 3)];
}

// Linux aligns a mapping for large pages only if it is a whole number of them.
static size_t mapped_size(size_t size) {
    return size < LARGE_PAGE ? size : align_up(size, LARGE_PAGE);
}

static void give_to_system(Memory *memory) {
    UNPOISON(memory, memory->resource.size);
    if (memory->is_mapped)
        os_unmap_pages(memory, mapped_size(memory->resource.size));
    else
        free(memory);
}

void heap_empty(Heap *heap) {
    for (size_t i = 0; i < HEAP_CLASSES; i++) {
        while (heap->spares[i]) {
            Memory *memory = heap->spares[i];
            heap->spares[i] = memory->next_spare;
            give_to_system(memory);
        }
    }
    heap->spare_size = 0;
}

// A full heap starts afresh, so that sizes which are no longer wanted cannot stay in it.
static void destroy(Resource *resource) {
    Memory *memory = RESOURCE_OWNER(Memory, resource);
    Heap *heap = memory->heap;
    if (resource->size > MOST_SPARE_BYTES) {
        give_to_system(memory);
        return;
    }
    if (heap->spare_size + resource->size > MOST_SPARE_BYTES)
        heap_empty(heap);
    Memory **spares = spares_of(heap, resource->size);
    memory->next_spare = *spares;
    *spares = memory;
    heap->spare_size += resource->size;
    heap->most_spare_size = MAX(heap->most_spare_size, heap->spare_size);
    POISON(memory->data, resource->size - sizeof *memory);
}

Memory *memory_create(Heap *heap, size_t size, bool is_sparse) {
    size_t whole = round_to_class(sizeof(Memory) + size);
    bool is_mapped = whole >= MAPPED_SIZE, is_fresh = false;
    Memory *memory = whole <= MOST_SPARE_BYTES ? *spares_of(heap, whole) : NULL;
    if (memory) {
        *spares_of(heap, whole) = memory->next_spare;
        heap->spare_size -= whole;
    } else {
        memory = is_mapped ? os_map_pages(mapped_size(whole)) : aligned_alloc(CACHE_LINE, whole);
        if (!memory)
            return NULL;
        if (whole >= LARGE_PAGE && !is_sparse)
            os_prefer_large_pages(memory, whole);
        is_fresh = is_mapped;
    }
    *memory = (Memory){{.size = whole, .destroy = destroy}, heap, NULL, is_mapped, is_fresh};
    POISON(memory->data, whole - sizeof *memory);
    UNPOISON(memory->data, align_up(size, sizeof(uint32_t)));
    return memory;
}

void memory_release(Memory *memory) {
    if (memory)
        destroy(&memory->resource);
}

typedef struct Pieces {
    uint8_t *to;
    const uint8_t *from; // NULL to fill with the word.
    size_t size;
    uint32_t word;
} Pieces;

static void write_piece(void *context, uint32_t index, uint32_t seat) {
    (void)seat;
    const Pieces *pieces = context;
    size_t start = (size_t)index * PIECE_BYTES, size = MIN(pieces->size - start, PIECE_BYTES);
    uint8_t *to = pieces->to + start;
    if (pieces->from) {
        memcpy(to, pieces->from + start, size);
    } else if (!pieces->word) {
        memset(to, 0, size);
    } else {
        memcpy(to, &pieces->word, sizeof pieces->word);
        for (size_t done = sizeof pieces->word; done < size; done *= 2)
            memcpy(to + done, to, MIN(done, size - done));
    }
}

static void write_pieces(const Heap *heap, Pieces pieces) {
    if (pieces.size > PIECE_BYTES)
        pool_for(heap->threads, (uint32_t)divide_up(pieces.size, PIECE_BYTES), write_piece, &pieces);
    else if (pieces.size)
        write_piece(&pieces, 0, 0);
}

void memory_fill(Memory *memory, size_t size, uint32_t word) {
    if (word || !memory->is_fresh)
        write_pieces(memory->heap, (Pieces){memory->data, NULL, align_up(size, sizeof word), word});
}

void heap_copy(const Heap *heap, void *to, const void *from, size_t size) {
    write_pieces(heap, (Pieces){to, from, size});
}
