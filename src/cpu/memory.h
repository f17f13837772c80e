// The memory of buffers and images. Programs replace those all the time, and a fresh page costs several times
// what filling it does, so a device's heap keeps a little of what is given back, and hands it out again.
#pragma once

#include "cpu/resource.h"

enum {
    HEAP_CLASSES = 96
};

typedef struct Memory Memory;

// It starts as zeros, but for `threads`, and belongs to one thread at a time.
typedef struct Heap {
    Memory *spares[HEAP_CLASSES];       // A list for each class of size.
    size_t spare_size, most_spare_size; // Now, and ever.
    uint32_t threads;                   // That share large fills and copies.
} Heap;

// Destroying the resource gives the memory back to its heap.
struct Memory {
    Resource resource;
    Heap *heap;
    Memory *next_spare;
    bool is_mapped, is_fresh; // Fresh pages are zeros already.
    _Alignas(CACHE_LINE) uint8_t data[];
};

// Its bytes may be anything. NULL if there is no memory. Memory that `is_sparse` is mostly left untouched.
Memory *memory_create(Heap *heap, size_t size, bool is_sparse);
// Sets the first `size` bytes, rounded up to words, of memory that has just been created.
void memory_fill(Memory *memory, size_t size, uint32_t word);
// Takes NULL too.
void memory_release(Memory *memory);

// Frees the spares.
void heap_empty(Heap *heap);
// As memcpy, on all threads.
void heap_copy(const Heap *heap, void *to, const void *from, size_t size);
