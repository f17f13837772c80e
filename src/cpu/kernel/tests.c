// The stencil test, and the order of the two tests.
#include "cpu/kernel/tests.h"

static Cells stencil_test(const uint8_t *block, const DeviceStencil *face) {
    Octets reference = (Octets){0} + (uint8_t)(face->reference & face->read_mask);
    Cells less = 0;
    Cells equal = 0;
    for (size_t i = 0; i < GRID_CELLS; i += sizeof(Octets)) {
        Octets stored = SIMD_AT(const Octets, block + i) & face->read_mask;
        less |= simd_octet_signs((Octets)(reference < stored)) << i;
        equal |= simd_octet_signs((Octets)(reference == stored)) << i;
    }
    return (face->compare & COMPARE_LESS ? less : 0) | (face->compare & COMPARE_EQUAL ? equal : 0) |
           (face->compare & COMPARE_GREATER ? ~(less | equal) : 0);
}

static Octets apply(StencilOp op, Octets stored, uint8_t reference) {
    switch (op) {
    case STENCIL_KEEP:
        return stored;
    case STENCIL_ZERO:
        return (Octets){0};
    case STENCIL_REPLACE:
        return (Octets){0} + reference;
    case STENCIL_INCREMENT:
        return stored - (Octets)(stored != 0xff); // True is -1.
    case STENCIL_DECREMENT:
        return stored + (Octets)(stored != 0);
    case STENCIL_INVERT:
        return ~stored;
    case STENCIL_INCREMENT_WRAP:
        return stored + 1;
    case STENCIL_DECREMENT_WRAP:
        return stored - 1;
    }
    return stored;
}

void stencil_update(uint8_t *block, const DeviceStencil *face, StencilOp op, Cells pixels) {
    if (op == STENCIL_KEEP || !pixels)
        return;
    for (size_t i = 0; i < GRID_CELLS; i += sizeof(Octets)) {
        Octets stored = SIMD_AT(Octets, block + i);
        Octets mask = simd_octet_mask(pixels >> i) & face->write_mask;
        SIMD_AT(Octets, block + i) = (apply(op, stored, face->reference) & mask) | (stored & ~mask);
    }
}

Cells tests_run(const Tile *tile, Face face, uint32_t sample, uint32_t block, const BlockDepth *depth,
                Cells pixels) {
    const Pipeline *pipeline = tile->pipeline;
    const DeviceTests *tests = &pipeline->tests;
    const DeviceStencil *stencil = &tests->stencil[face];
    Cells stencil_passed = pixels;
    if (tests->stencil_test)
        stencil_passed &= stencil_test(stencil_block(tile, sample, block), stencil);

    Cells passed = stencil_passed;
    if (tests->depth_test) {
        uint8_t *stored = attachment_block(&tile->attachments[ATTACHMENT_DEPTH], sample, block);
        passed = depth_test(&pipeline->depth, stored, *depth, passed, tests->depth_write);
    }

    if (tests->stencil_test) {
        uint8_t *stored = stencil_block(tile, sample, block);
        stencil_update(stored, stencil, stencil->on_fail, pixels & ~stencil_passed);
        stencil_update(stored, stencil, stencil->on_depth_fail, stencil_passed & ~passed);
        stencil_update(stored, stencil, stencil->on_pass, passed);
    }
    return passed;
}
