// The first phase of a pass, one batch at a time. Its steps work on Worker.geometry.
#pragma once

#include "cpu/kernel/kernel.h"

#define CLIP_LEAST_W 0x1p-100F

enum {
    CLIP_MAX_VERTICES = 3 + CLIP_PLANE_COUNT,
    CLIP_MAX_CORNERS = 3 * (CLIP_MAX_VERTICES - 2),
};

bool geometry_run(Worker *worker, Job *job) KERNEL_NAME(geometry_run);

// Decides which vertices to shade, and writes each primitive as slots.
void assemble_batch(Geometry *geometry) KERNEL_NAME(assemble_batch);
// Shades every slot, and appends the vertices to the job. False if there is no memory.
bool vertex_shade(Worker *worker) KERNEL_NAME(vertex_shade);
// Appends to the job those of the primitives that can touch a pixel. False if there is no memory.
bool bin_primitives(Worker *worker, const uint32_t *corners, uint32_t count) KERNEL_NAME(bin_primitives);
// Makes bins for the job's primitives that have none yet, up to BIN_PRIMITIVES. False if there is no memory.
bool bin_flush(Worker *worker) KERNEL_NAME(bin_flush);
// Writes the primitives that make up the visible part of one, and returns their number. New vertices get
// new slots: the job must have room for CLIP_MAX_VERTICES.
uint32_t clip_primitive(Geometry *geometry, const uint32_t *corners, uint32_t pieces[CLIP_MAX_CORNERS])
    KERNEL_NAME(clip_primitive);

static inline uint32_t slot_byte(const Geometry *geometry, uint32_t slot) {
    return geometry->first_byte + slot * geometry->vertex_size;
}

static inline Vertex *slot_vertex(const Geometry *geometry, uint32_t slot) {
    return (Vertex *)(geometry->job->vertices.items + slot_byte(geometry, slot));
}
