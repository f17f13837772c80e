// Arenas: a list of blocks from malloc that double in size, up to a point.
#include "base/arena.h"

#include "base/poison.h"

#include <stdlib.h>

enum {
    ALIGNMENT = 16,
    GAP = POISON_IS_CHECKED ? ALIGNMENT : 0, // After each allocation, so that a step past it shows.
    SMALLEST_BLOCK = 4 << 10,
    LARGEST_BLOCK = 1 << 20, // Unless one allocation needs more.
    KEPT_WARM = 8 << 20,
};

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    _Alignas(ALIGNMENT) char data[];
};

static void *fail(Arena *arena) {
    if (arena->escape)
        arena_abandon(arena);
    return NULL;
}

static bool add_block(Arena *arena, size_t needed) {
    if (arena->limit && !range_fits((int64_t)arena->size, needed, arena->limit))
        return false;

    ArenaBlock *block = arena->spare;
    if (block && block->size >= needed) {
        arena->spare = block->next;
    } else {
        size_t size = MAX(needed, CLAMP(arena->size, SMALLEST_BLOCK, LARGEST_BLOCK));
        block = malloc(sizeof *block + size);
        if (!block)
            return false;
        block->size = size;
        POISON(block->data, size);
    }
    block->next = arena->used;
    arena->used = block;
    arena->next = block->data;
    arena->end = block->data + block->size;
    arena->size += block->size;
    return true;
}

void *arena_allocate_raw(Arena *arena, size_t size) {
    if (size > PTRDIFF_MAX / 2)
        return fail(arena);
    size_t taken = align_up(MAX(size, 1), ALIGNMENT) + GAP;
    if (taken > (size_t)(arena->end - arena->next) && !add_block(arena, taken))
        return fail(arena);
    void *memory = arena->next;
    arena->next += taken;
    UNPOISON(memory, size);
    return memory;
}

void *arena_allocate(Arena *arena, size_t size) {
    void *memory = arena_allocate_raw(arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *arena_allocate_array(Arena *arena, size_t count, size_t item_size) {
    size_t size;
    return __builtin_mul_overflow(count, item_size, &size) ? fail(arena) : arena_allocate(arena, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_allocate_raw(arena, size);
    return copy && size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *characters, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    return copy && length ? memcpy(copy, characters, length) : copy;
}

bool arena_try(Arena *arena, void (*work)(void *context), void *context) {
    jmp_buf escape;
    jmp_buf *outer = arena->escape;
    arena->escape = &escape;
    if (setjmp(escape)) {
        arena->escape = outer;
        return false;
    }
    work(context);
    arena->escape = outer;
    return true;
}

void arena_abandon(Arena *arena) {
    assert(arena->escape);
    longjmp(*arena->escape, 1);
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *next = block->next;
        free(block);
        block = next;
    }
}

void arena_reset(Arena *arena) {
    while (arena->used) {
        ArenaBlock *block = arena->used;
        arena->used = block->next;
        block->next = arena->spare;
        arena->spare = block;
        POISON(block->data, block->size);
    }
    ArenaBlock **link = &arena->spare;
    for (arena->kept_size = 0; *link && arena->kept_size + (*link)->size <= KEPT_WARM; link = &(*link)->next)
        arena->kept_size += (*link)->size;
    free_blocks(*link);
    *link = NULL;
    arena->next = arena->end = NULL;
    arena->size = 0;
}

void arena_free(Arena *arena) {
    free_blocks(arena->used);
    free_blocks(arena->spare);
    *arena = (Arena){.limit = arena->limit};
}
