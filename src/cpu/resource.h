// What buffers, images and programs have in common: queued work may still need one after its owner has
// let go of it, and the queue then keeps it until that work is done.
#pragma once

#include "base/basics.h"

typedef struct Resource Resource;
struct Resource {
    uint64_t last_use; // The queue's epoch, or 0 for never.
    size_t size;       // About how many bytes it holds.
    void (*destroy)(Resource *resource);
    Resource *next_retired;
};

#define RESOURCE_OWNER(Type, pointer) ((Type *)((char *)(pointer)-offsetof(Type, resource)))
