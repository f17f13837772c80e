// What Rastra asks of the operating system, threads aside: pages, the clock and the number of cores.
#pragma once

#include "base/basics.h"

size_t os_page_size(void);

// Zeroed, writable pages that take memory only once they are touched. NULL if there is no room.
void *os_map_pages(size_t size);
void os_unmap_pages(void *pages, size_t size);
// Asks for large pages, which are quicker to fault in and to address, for memory that is used densely.
void os_prefer_large_pages(void *pages, size_t size);
// Gives back the whole pages within any private memory, which then read as zeros.
void os_discard(void *memory, size_t size);
// Makes mapped pages executable and no longer writable.
bool os_seal_code(void *pages, size_t size);

// A clock that never goes back.
uint64_t os_nanoseconds(void);

// The cores that this process may use, counting its affinity and its control group's quota.
unsigned os_usable_cores(void);
