// Primitive assembly. Every mode becomes a plain list, and a vertex that
// several primitives share is shaded once.
#include "cpu/kernel/geometry.h"

#include "device/modes.h"

// The mode and the size of an index, which is 0 if there are none, are constants in each copy of this.
static ALWAYS_INLINE void list_ids_with(const Batch *batch, const DrawMode mode, const uint32_t index_size,
                                        uint32_t *restrict list) {
    const Batch own = *batch;
    uint32_t corners = mode_corners(mode);
    if (mode == mode_as_list(mode)) { // As one run, which vectorises.
        size_t first = (size_t)own.first_primitive * own.corners;
        for (size_t i = 0; i < (size_t)own.primitive_count * own.corners; i++)
            list[i] = index_size ? index_at(own.indices, index_size, first + i)
                                 : own.first_vertex + (uint32_t)(first + i);
        return;
    }
    for (uint32_t i = 0; i < own.primitive_count; i++) {
        for (uint32_t k = 0; k < corners; k++) {
            uint32_t vertex = mode_vertex(mode, own.vertex_count, own.first_primitive + i, k);
            *list++ = index_size ? index_at(own.indices, index_size, vertex) : own.first_vertex + vertex;
        }
    }
}

static ALWAYS_INLINE void list_ids_in_mode(const Batch *batch, const DrawMode mode, uint32_t *list) {
    if (!batch->indices)
        list_ids_with(batch, mode, 0, list);
    else if (batch->index_size == 1)
        list_ids_with(batch, mode, 1, list);
    else if (batch->index_size == 2)
        list_ids_with(batch, mode, 2, list);
    else
        list_ids_with(batch, mode, 4, list);
}

static void list_ids(const Batch *batch, uint32_t *list) {
    if (batch->mode == DRAW_LINE_STRIP || batch->mode == DRAW_LINE_LOOP)
        list_ids_in_mode(batch, DRAW_LINE_LOOP, list); // A strip stops before it would close.
    else if (batch->mode == DRAW_TRIANGLE_STRIP)
        list_ids_in_mode(batch, DRAW_TRIANGLE_STRIP, list);
    else if (batch->mode == DRAW_TRIANGLE_FAN)
        list_ids_in_mode(batch, DRAW_TRIANGLE_FAN, list);
    else
        list_ids_in_mode(batch, DRAW_POINTS, list); // All lists are alike.
}

// For scattered ids. A vertex that has dropped out of the table is only shaded again.
static uint32_t give_slots_by_table(Geometry *geometry, size_t count) {
    uint32_t slots = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = geometry->corners[i];
        uint16_t *guess = &geometry->seen[id % SEEN_SLOTS];
        geometry->vertex_ids[slots] = id;
        uint32_t slot = MIN(*guess, slots);
        slot = geometry->vertex_ids[slot] == id ? slot : slots;
        slots += slot == slots;
        geometry->corners[i] = *guess = (uint16_t)slot;
    }
    return slots;
}

// Turns the ids in `corners` into slots, and returns the number of those.
static uint32_t give_slots(Geometry *geometry, size_t count) {
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, geometry->corners[i]);
        highest = MAX(highest, geometry->corners[i]);
    }
    if (highest - lowest >= count)
        return give_slots_by_table(geometry, count);

    uint32_t slots = highest - lowest + 1;
    for (size_t i = 0; i < count; i++)
        geometry->corners[i] -= lowest;
    for (uint32_t i = 0; i < slots; i++)
        geometry->vertex_ids[i] = lowest + i;
    return slots;
}

void assemble_batch(Geometry *geometry) {
    const Batch *batch = geometry->batch;
    size_t count = (size_t)batch->primitive_count * batch->corners;
    list_ids(batch, geometry->corners);
    uint32_t slots = give_slots(geometry, count);

    // Instances follow each other, so that small ones share waves.
    for (size_t i = count; i < count * batch->instance_count; i++)
        geometry->corners[i] = geometry->corners[i - count] + slots;
    for (size_t i = 0; i < slots; i++)
        geometry->instance_ids[i] = batch->first_instance;
    geometry->slot_count = slots * batch->instance_count;
    for (size_t i = slots; i < geometry->slot_count; i++) {
        geometry->vertex_ids[i] = geometry->vertex_ids[i - slots];
        geometry->instance_ids[i] = geometry->instance_ids[i - slots] + 1;
    }

    size_t end = geometry->slot_count;
    uint32_t last_vertex = geometry->vertex_ids[end - 1];
    uint32_t last_instance = geometry->instance_ids[end - 1];
    for (size_t i = 0; i < IR_WIDEST_VECTOR; i++) {
        geometry->vertex_ids[end + i] = last_vertex;
        geometry->instance_ids[end + i] = last_instance;
    }
}
