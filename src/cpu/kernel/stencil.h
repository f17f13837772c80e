// The stencil test and its writes (OpenGL ES 3.0, section 4.1.4), on one sample of a block.
#pragma once

#include "cpu/kernel/kernel.h"

static ALWAYS_INLINE Octets stencil_bytes(FourBytes four) {
    return (Octets)((Words){0} + four);
}

static ALWAYS_INLINE Cells stencil_test(const uint8_t *block, const StencilFace *face) {
    if (face->compare == COMPARE_ALWAYS)
        return ALL_CELLS;
    Octets reference = stencil_bytes(face->reference);
    Cells less = 0;
    Cells equal = 0;
    for (size_t i = 0; i < GRID_CELLS; i += sizeof(Octets)) {
        Octets stored = SIMD_AT(const Octets, block + i) & stencil_bytes(face->read_mask);
        less |= simd_octet_signs((Octets)(reference < stored)) << i;
        equal |= simd_octet_signs((Octets)(reference == stored)) << i;
    }
    return (face->compare & COMPARE_LESS ? less : 0) | (face->compare & COMPARE_EQUAL ? equal : 0) |
           (face->compare & COMPARE_GREATER ? ~(less | equal) : 0);
}

static ALWAYS_INLINE void stencil_write(uint8_t *block, const StencilWrite *write, Cells pixels) {
    for (size_t i = 0; i < GRID_CELLS; i += sizeof(Octets)) {
        Octets stored = SIMD_AT(Octets, block + i);
        Octets value =
            ((stored & stencil_bytes(write->keep)) ^ stencil_bytes(write->flip)) + stencil_bytes(write->add);
        Octets stuck = (Octets)(stored == stencil_bytes(write->limit)) & stencil_bytes(write->saturates);
        Octets mask = simd_octet_mask(pixels >> i) & stencil_bytes(write->mask) & ~stuck;
        SIMD_AT(Octets, block + i) = (value & mask) | (stored & ~mask);
    }
}
