// Primitive assembly (OpenGL ES 3.0, section 2.7). Every mode becomes a plain list, and a vertex that
// several primitives share is shaded once.
#include "cpu/kernel/geometry.h"

// The ids of `count` of the draw's vertices.
static void read_ids(const Batch *batch, uint32_t first, size_t count, uint32_t *restrict ids) {
    if (!batch->indices)
        for (uint32_t i = 0; i < count; i++)
            ids[i] = batch->first_vertex + first + i;
    else if (batch->index_size == 1)
        for (size_t i = 0; i < count; i++)
            ids[i] = ((const uint8_t *)batch->indices)[first + i];
    else if (batch->index_size == 2)
        for (size_t i = 0; i < count; i++)
            ids[i] = ((const uint16_t *)batch->indices)[first + i];
    else
        memcpy(ids, (const uint32_t *)batch->indices + first, count * sizeof *ids);
}

static void list_connected_lines(const Batch *batch, uint32_t *restrict run, uint32_t *restrict list) {
    size_t count = batch->primitive_count;
    read_ids(batch, batch->first_primitive, count, run);
    read_ids(batch, (batch->first_primitive + batch->primitive_count) % batch->vertex_count, 1,
             &run[count]); // A loop closes.
    for (size_t i = 0; i < count; i++) {
        list[2 * i] = run[i];
        list[2 * i + 1] = run[i + 1];
    }
}

// Every triangle keeps the winding of the first, and its own last vertex.
static void list_connected_triangles(const Batch *batch, uint32_t *restrict run, uint32_t *restrict list) {
    uint32_t hub;
    read_ids(batch, 0, 1, &hub);
    read_ids(batch, batch->first_primitive, batch->primitive_count + 2, run);
    bool is_fan = batch->mode == DRAW_TRIANGLE_FAN;
    for (size_t i = 0; i < batch->primitive_count; i++) {
        size_t odd = is_fan ? 0 : (batch->first_primitive + i) & 1;
        list[3 * i] = is_fan ? hub : run[i + odd];
        list[3 * i + 1] = run[i + 1 - odd];
        list[3 * i + 2] = run[i + 2];
    }
}

static void list_ids(Geometry *geometry, size_t count) {
    const Batch *batch = geometry->batch;
    if (batch->mode == DRAW_LINE_STRIP || batch->mode == DRAW_LINE_LOOP)
        list_connected_lines(batch, geometry->vertex_ids, geometry->corners);
    else if (batch->mode == DRAW_TRIANGLE_STRIP || batch->mode == DRAW_TRIANGLE_FAN)
        list_connected_triangles(batch, geometry->vertex_ids, geometry->corners);
    else
        read_ids(batch, batch->first_primitive * batch->corners, count, geometry->corners);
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
    list_ids(geometry, count);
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
