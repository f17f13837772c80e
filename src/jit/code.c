// Each routine has pages of its own, so that sealing one never touches code that another thread is running.
#include "jit/code.h"

#include "base/os.h"

enum {
    FIRST_CAPACITY = 8 << 10,
    LARGEST_CODE = 1 << 30, // Jumps and the pool are reached by 32-bit distances.
};

typedef struct Header {
    IrRoutine routine;
    size_t mapped_size;
} Header;

void jit_code_grow(JitCode *code) {
    code->capacity = MAX(2 * code->capacity, FIRST_CAPACITY);
    if (code->capacity > LARGEST_CODE)
        arena_abandon(code->arena);
    uint8_t *bytes = arena_allocate(code->arena, code->capacity);
    if (code->size)
        memcpy(bytes, code->bytes, code->size);
    code->bytes = bytes;
}

int32_t jit_code_constant(JitCode *code, Bytes bytes) {
    const int32_t *known = map_get(&code->constants, bytes);
    if (known)
        return *known;
    code->pool_size = align_up(code->pool_size, MIN(bytes.size, CACHE_LINE)) + bytes.size;
    if (code->pool_size > LARGEST_CODE)
        arena_abandon(code->arena);
    int32_t offset = -(int32_t)code->pool_size;
    bytes.data = arena_copy(code->arena, bytes.data, bytes.size);
    *map_slot(code->arena, &code->constants, bytes) = arena_copy(code->arena, &offset, sizeof offset);
    return offset;
}

IrRoutine *jit_code_install(const JitCode *code, size_t scratch_size) {
    size_t start = align_up(sizeof(Header) + code->pool_size, CACHE_LINE);
    size_t mapped_size = align_up(start + code->size, os_page_size());
    Header *header = os_map_pages(mapped_size);
    if (!header)
        arena_abandon(code->arena);

    uint8_t *entry = (uint8_t *)header + start;
    memcpy(entry, code->bytes, code->size);
    for (size_t i = 0; i < code->constants.capacity; i++) {
        const MapEntry *constant = &code->constants.entries[i];
        if (constant->key.data)
            memcpy(entry + *(const int32_t *)constant->value, constant->key.data, constant->key.size);
    }
    *header = (Header){{.scratch_size = scratch_size}, mapped_size};
    memcpy((void *)&header->routine.run, (const void *)&entry, sizeof entry);

    if (!os_seal_code(header, mapped_size)) {
        os_unmap_pages(header, mapped_size);
        arena_abandon(code->arena);
    }
    return &header->routine;
}

void jit_code_remove(IrRoutine *routine) {
    os_unmap_pages(routine, ((Header *)routine)->mapped_size);
}
