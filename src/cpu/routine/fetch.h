// The routine that reads one attribute of a wave's vertices into Wave.operand. Its constants are a
// FetchSource.
#pragma once

#include "cpu/routine/cache.h"
#include "device/state.h"

enum {
    // A fetch may read this far past the end of an element.
    FETCH_OVERREAD = 8
};

typedef struct FetchKey {
    uint8_t type; // AttributeType
    uint8_t size;
    bool normalized;
    bool instanced;
    bool is_integer;
} FetchKey;

typedef struct FetchSource {
    const uint8_t *data;
    uint32_t stride;
    uint32_t last; // Any later element reads as this one.
    uint32_t divisor;
} FetchSource;

extern const RoutineKind FETCH_ROUTINE;

uint32_t fetch_element_size(FetchKey key);
