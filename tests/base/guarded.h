// Memory for machine code, whose accesses the sanitizers cannot see. It lies between two pages that fault,
// and ends where the second begins. What is left of its first page is a margin, which must stay as it was.
#pragma once

#include "base/check.h"
#include "base/poison.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    GUARDED_MARGIN_BYTE = 0x5a
};

// Zeros, aligned as far as `size` is.
static inline void *guarded_new(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), whole = align_up(size, page), margin = whole - size;
    uint8_t *start = mmap(NULL, whole + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(start != MAP_FAILED);
    start += page;
    if (whole)
        assert_int_equal(mprotect(start, whole, PROT_READ | PROT_WRITE), 0);
    memset(start, GUARDED_MARGIN_BYTE, margin);
    POISON(start, margin);
    return start + margin;
}

// Does nothing with NULL.
static inline void guarded_free(void *memory, size_t size) {
    if (!memory)
        return;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), whole = align_up(size, page), margin = whole - size;
    uint8_t *start = (uint8_t *)memory - margin;
    UNPOISON(start, margin);
    if (margin && (start[0] != GUARDED_MARGIN_BYTE || memcmp(start, start + 1, margin - 1) != 0))
        fail_msg("something was written in front of a buffer of %zu bytes", size);
    munmap(start - page, whole + 2 * page);
}
