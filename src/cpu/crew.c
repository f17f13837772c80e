// Workers are made when a pass first has tasks for them, and last as long as their device.
#include "cpu/crew.h"

#include "base/os.h"

#include <stdlib.h>

enum {
    USED_PART = 256 << 10, // Of a Worker, by a usual scene.
    // For all workers together. A shader with huge arrays runs on fewer threads.
    MOST_SCRATCH = 1 << 30,
};

static Worker *create_worker(void) {
    Worker *worker = os_map_pages(sizeof *worker);
    if (!worker)
        return NULL;
    Wave *wave = &worker->wave;
    for (uint32_t lane = 0; lane < IR_WAVE_LANES; lane++) {
        wave->lane_center[0].floats[lane] = lane & 1 ? 1.5F : 0.5F;
        wave->lane_center[1].floats[lane] = lane & 2 ? 1.5F : 0.5F;
        wave->lane_bit.words[lane] = 1U << (lane & 3);
    }
    return worker;
}

static bool equip(Crew *crew, uint32_t seat, size_t scratch_size) {
    if (!crew->workers[seat]) {
        crew->workers[seat] = create_worker();
        if (!crew->workers[seat])
            return false;
        crew->workers[seat]->is_caller = seat == 0;
        crew->size += USED_PART;
    }
    Worker *worker = crew->workers[seat];
    void *scratch = aligned_alloc(CACHE_LINE, align_up(scratch_size, CACHE_LINE));
    if (!scratch)
        return false;
    free(worker->scratch);
    crew->size += scratch_size - worker->scratch_size;
    worker->scratch = scratch;
    worker->scratch_size = scratch_size;
    return true;
}

bool crew_reserve(Crew *crew, size_t scratch_size) {
    if (scratch_size <= crew->scratch_size)
        return true;
    if (!equip(crew, 0, scratch_size))
        return false;
    crew->scratch_size = scratch_size;
    crew->ready = 1;
    return true;
}

uint32_t crew_gather(Crew *crew, uint32_t tasks) {
    while (crew->ready < MIN(crew->threads, tasks) &&
           (crew->ready + 1) * crew->scratch_size <= MOST_SCRATCH &&
           equip(crew, crew->ready, crew->scratch_size))
        crew->ready++;
    return crew->ready;
}

void crew_free(Crew *crew) {
    for (uint32_t seat = 0; seat < crew->threads && crew->workers[seat]; seat++) {
        free(crew->workers[seat]->scratch);
        os_unmap_pages(crew->workers[seat], sizeof(Worker));
    }
}
