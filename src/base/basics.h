// The standard types and the few small helpers that every folder uses.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#if defined(__SANITIZE_ADDRESS__) // With its checks in every copy, the kernels take ten times as long to
                                  // compile.
#define ALWAYS_INLINE inline
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#endif
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

enum {
    CACHE_LINE = 64
};

// A borrowed run of bytes.
typedef struct Bytes {
    const void *data;
    size_t size;
} Bytes;

// Without the terminator.
static inline Bytes bytes_of_string(const char *string) {
    return (Bytes){string, strlen(string)};
}

// Whether `size` bytes at `offset` lie within `capacity` bytes. Nothing here can overflow.
static inline bool range_fits(int64_t offset, uint64_t size, uint64_t capacity) {
    return offset >= 0 && (uint64_t)offset <= capacity && size <= capacity - (uint64_t)offset;
}

// `alignment` is a power of two.
static inline size_t align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

static inline size_t divide_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit;
}

// Clamps from 0 to 1. NaN gives 0.
static inline float float_saturate(float value) {
    return value > 0 ? MIN(value, 1) : 0;
}

static inline uint32_t float_to_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
