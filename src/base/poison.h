// Tells AddressSanitizer which parts of a block an allocator of ours has handed out. Without it, these do
// nothing.
#pragma once

#if defined(__SANITIZE_ADDRESS__)
#define POISON_IS_CHECKED 1
#elif defined(__has_feature)
#define POISON_IS_CHECKED __has_feature(address_sanitizer)
#else
#define POISON_IS_CHECKED 0
#endif

#if POISON_IS_CHECKED
#include <stddef.h>
// The sanitizer's header has these take constant memory, which GCC then supposes them to read uninitialised.
void poison_region(void *start, size_t size) __asm__("__asan_poison_memory_region");
void unpoison_region(void *start, size_t size) __asm__("__asan_unpoison_memory_region");
#define POISON(start, size) poison_region(start, size)
#define UNPOISON(start, size) unpoison_region(start, size)
#else
#define POISON(start, size) ((void)0)
#define UNPOISON(start, size) ((void)0)
#endif
