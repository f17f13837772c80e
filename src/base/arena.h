// An arena hands out zeroed memory that is freed all at once. A zeroed Arena is ready for use.
//
// Code that builds a large structure should not have to check each allocation, so its entry point
// calls it through arena_try: inside, a failed allocation abandons the work. Outside, it gives NULL.
#pragma once

#include "base/basics.h"

#include <setjmp.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
    ArenaBlock *used;  // Newest first.
    ArenaBlock *spare; // Kept by arena_reset, in the order they will be wanted again.
    char *next, *end;  // The free part of the newest block.
    size_t size;       // Bytes in the used blocks.
    size_t kept_size;  // Bytes that the last arena_reset kept.
    size_t limit;      // Allocation fails beyond this size; 0 for no limit.
    jmp_buf *escape;
} Arena;

// Aligned to 16 bytes.
void *arena_allocate(Arena *arena, size_t size);
// Not zeroed.
void *arena_allocate_raw(Arena *arena, size_t size);
void *arena_allocate_array(Arena *arena, size_t count, size_t item_size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// A terminated copy of `length` characters.
char *arena_string(Arena *arena, const char *characters, size_t length);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate_array(arena, count, sizeof(Type)))

// Runs work(context). False if an allocation failed or the work called arena_abandon. Calls may nest.
bool arena_try(Arena *arena, void (*work)(void *context), void *context);
// Leaves the innermost arena_try.
_Noreturn void arena_abandon(Arena *arena);

// Forgets every allocation, but keeps a few megabytes warm for the next use.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
