// A walk goes from the last call to the first, and asks two things of each.
//
// Is it dead? Each object has a list of regions that will be overwritten before anything reads them. A call
// that writes only within those is dropped, and what it reads does not count. Any other adds what it covers
// to the lists, and takes out what it reads. At the end of the log, all that has not been released may be
// read.
//
// Is it due? It is if it is old, or if it and a later call that is due use one object, which either writes.
// The rest stay in the log: reading a picking buffer does not draw the scene.
#include "skip/log.h"

#include "skip/skip.h"

#include <stdlib.h>

enum {
    // After this many in one frame a walk empties the log, so that many reads do not each pay for a long one.
    MOST_PARTIAL_WALKS = 16,
    // What a released object is taken to cost, besides its contents.
    OBJECT_BYTES = 1 << 10,
};

typedef enum Verdict {
    VERDICT_KEEP,
    VERDICT_DROP,
    VERDICT_MAKE,
} Verdict;

struct SkipEntry {
    SkipCall call;
    size_t size;
    uint64_t frame;
    Verdict verdict;
    uint32_t use_count;
    SkipUse uses[]; // Followed by what the call has saved.
};

// ---- Objects ----

static size_t object_size(const SkipObject *object) {
    if (object->kind == SKIP_BUFFER)
        return OBJECT_BYTES + ((const DeviceBuffer *)object->handle)->size;
    if (object->kind != SKIP_IMAGE)
        return OBJECT_BYTES;
    const ImageShape *shape = &((const DeviceImage *)object->handle)->shape;
    size_t pixel_size = format_info(format_info(shape->format)->storage)->size;
    return OBJECT_BYTES + pixel_size * shape->width * shape->height * shape->layers * shape->samples;
}

static void release_now(const SkipDevice *inner, SkipKind kind, void *handle) {
    switch (kind) {
    case SKIP_BUFFER:
        inner->functions->release_buffer(inner->device, handle);
        break;
    case SKIP_IMAGE:
        inner->functions->release_image(inner->device, handle);
        break;
    case SKIP_PROGRAM:
        inner->functions->release_program(inner->device, handle);
        break;
    case SKIP_QUERY:
        inner->functions->release_query(inner->device, handle);
        break;
    }
}

static void forget_if_idle(SkipLog *log, SkipObject *object) {
    if (object->uses || (object->contents && !object->is_released))
        return;
    if (object->is_released) {
        log->size -= object_size(object);
        release_now(&log->inner, object->kind, object->handle);
    }
    skip_remove_object(&log->objects, object);
}

static void free_entry(SkipLog *log, SkipEntry *entry) {
    for (const SkipUse *use = entry->uses; use < entry->uses + entry->use_count; use++) {
        use->object->uses--;
        use->object->writes -= use->access >= SKIP_WRITES;
        forget_if_idle(log, use->object);
    }
    log->size -= entry->size;
    free(entry);
}

// ---- The walk ----

static SkipObject *visit(const SkipLog *log, SkipObject *object) {
    if (object->walk != log->walks) {
        object->walk = log->walks;
        object->is_used_by_due = object->is_written_by_due = false;
        object->dead[0] = SKIP_WHOLE;
        object->dead_count = object->is_released;
    }
    return object;
}

static bool is_dead(const SkipUse *use) {
    for (uint32_t i = 0; i < use->object->dead_count; i++)
        if (skip_contains(&use->object->dead[i], &use->region))
            return true;
    return false;
}

static void note_cover(const SkipUse *use) {
    SkipObject *object = use->object;
    if (object->dead_count < object->dead_capacity && !is_dead(use))
        object->dead[object->dead_count++] = use->region;
}

static void note_read(const SkipUse *use) {
    SkipObject *object = use->object;
    for (uint32_t i = object->dead_count; i-- > 0;)
        if (skip_overlaps(&object->dead[i], &use->region))
            object->dead[i] = object->dead[--object->dead_count];
}

// Leaves of a draw only its transform feedback.
static void drop_fragments(SkipEntry *entry) {
    for (SkipUse *use = entry->uses; use < entry->uses + entry->use_count; use++) {
        if (!use->is_of_fragments || use->access == SKIP_HOLDS)
            continue;
        use->object->writes -= use->access >= SKIP_WRITES;
        use->access = SKIP_HOLDS;
        entry->call.draw.only_captures = true;
    }
}

static bool matters(const SkipLog *log, SkipEntry *entry) {
    const SkipUse *end = entry->uses + entry->use_count;
    bool fragments_matter = false, rest_matters = false;
    for (const SkipUse *use = entry->uses; use < end; use++) {
        visit(log, use->object);
        if (use->access >= SKIP_WRITES && !is_dead(use))
            *(use->is_of_fragments ? &fragments_matter : &rest_matters) = true;
    }
    if (!fragments_matter && !rest_matters)
        return false;
    if (!fragments_matter)
        drop_fragments(entry);

    for (const SkipUse *use = entry->uses; use < end; use++)
        if (use->access == SKIP_COVERS)
            note_cover(use);
    for (const SkipUse *use = entry->uses; use < end; use++)
        if (use->access == SKIP_READS)
            note_read(use);
    return true;
}

static void note_due(SkipObject *object, SkipAccess access) {
    object->is_used_by_due |= access != SKIP_HOLDS;
    object->is_written_by_due |= access >= SKIP_WRITES;
}

static bool must_precede_due(const SkipEntry *entry) {
    for (const SkipUse *use = entry->uses; use < entry->uses + entry->use_count; use++)
        if (use->access >= SKIP_WRITES ? use->object->is_used_by_due : use->object->is_written_by_due)
            return true;
    return false;
}

static Verdict judge(const SkipLog *log, SkipEntry *entry, uint64_t first_kept_frame) {
    if (!matters(log, entry))
        return VERDICT_DROP;
    if (entry->frame >= first_kept_frame && !must_precede_due(entry))
        return VERDICT_KEEP;
    for (const SkipUse *use = entry->uses; use < entry->uses + entry->use_count; use++)
        note_due(use->object, use->access);
    return VERDICT_MAKE;
}

// `wanted`, unless it is NULL, is about to be used with that access.
static void walk(SkipLog *log, uint64_t first_kept_frame, SkipObject *wanted, SkipAccess access) {
    log->walks++;
    if (++log->frame_walks > MOST_PARTIAL_WALKS)
        first_kept_frame = UINT64_MAX;
    if (wanted)
        note_due(visit(log, wanted), access);
    SkipEntry **entries = log->entries.items;
    for (size_t i = log->entries.count; i-- > 0;)
        entries[i]->verdict = judge(log, entries[i], first_kept_frame);

    size_t kept = 0;
    for (size_t i = 0; i < log->entries.count; i++) {
        if (entries[i]->verdict == VERDICT_MAKE && !skip_make_call(&log->inner, &entries[i]->call))
            log->has_failed = true;
        log->made += entries[i]->verdict == VERDICT_MAKE;
        log->dropped += entries[i]->verdict == VERDICT_DROP;
        if (entries[i]->verdict == VERDICT_KEEP)
            entries[kept++] = entries[i];
        else
            free_entry(log, entries[i]);
    }
    log->entries.count = kept;
}

void skip_log_flush(SkipLog *log) {
    walk(log, UINT64_MAX, NULL, SKIP_HOLDS);
}

// Leaves room for as much again, or the next call would have to walk too.
static void keep_within_limit(SkipLog *log) {
    if (log->size <= SKIP_LOG_BYTES)
        return;
    walk(log, 0, NULL, SKIP_HOLDS);
    if (log->size > SKIP_LOG_BYTES / 2)
        skip_log_flush(log);
}

void skip_log_end_frame(SkipLog *log) {
    log->frame_walks = 0;
    if (!log->entries.count || ARRAY_LAST(&log->entries)->frame != log->frame)
        return;
    log->frame++;
    walk(log, log->frame - MIN(log->frame, SKIP_FRAMES), NULL, SKIP_HOLDS);
}

void skip_log_await_writes(SkipLog *log, const void *handle) {
    SkipObject *object = skip_find_object(&log->objects, handle);
    if (object && object->writes)
        walk(log, 0, object, SKIP_READS);
}

void skip_log_await_uses(SkipLog *log, const void *handle) {
    SkipObject *object = skip_find_object(&log->objects, handle);
    if (object && object->uses)
        walk(log, 0, object, SKIP_WRITES);
}

// ---- Buffers' contents ----

static void apply_write(uint8_t *contents, const SkipCall *call) {
    memcpy(contents + call->write_buffer.offset, call->write_buffer.data.data, call->write_buffer.data.size);
}

// GL reads every buffer of indices that changes. To make its writes would be to make the draws before them,
// so they are applied to a copy instead. Gives up if a draw writes to the buffer, or if there is no memory.
static void work_out_contents(SkipLog *log, SkipObject *object) {
    DeviceBuffer *buffer = object->handle;
    uint8_t *contents = malloc(buffer->size);
    if (!contents)
        return;
    memcpy(contents, log->inner.functions->read_buffer(log->inner.device, buffer), buffer->size);
    uint32_t applied = 0;
    for (size_t i = 0; i < log->entries.count; i++) {
        const SkipCall *call = &log->entries.items[i]->call;
        if (call->kind == SKIP_WRITE_BUFFER && call->write_buffer.buffer == buffer) {
            apply_write(contents, call);
            applied++;
        }
    }
    if (applied == object->writes)
        object->contents = contents;
    else
        free(contents);
}

const void *skip_log_read_buffer(SkipLog *log, DeviceBuffer *buffer) {
    SkipObject *object = skip_find_object(&log->objects, buffer);
    if (object && object->writes && !object->contents)
        work_out_contents(log, object);
    if (object && object->contents)
        return object->contents;
    skip_log_await_writes(log, buffer);
    return log->inner.functions->read_buffer(log->inner.device, buffer);
}

void skip_log_forget_contents(SkipLog *log, const DeviceBuffer *buffer) {
    SkipObject *object = skip_find_object(&log->objects, buffer);
    if (!object)
        return;
    free(object->contents);
    object->contents = NULL;
    forget_if_idle(log, object);
}

static void keep_contents_true(SkipLog *log, const SkipCall *call) {
    if (call->kind == SKIP_WRITE_BUFFER) {
        const SkipObject *object = skip_find_object(&log->objects, call->write_buffer.buffer);
        if (object && object->contents)
            apply_write(object->contents, call);
    } else if (call->kind == SKIP_DRAW && call->draw.draw.captures) {
        for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
            if (call->draw.source->captured_words[i])
                skip_log_forget_contents(log, call->draw.draw.captures[i].buffer);
    }
}

// ---- Adding ----

static bool covers_picture(const SkipUse *use) {
    const SkipRegion *region = &use->region;
    return use->access == SKIP_COVERS && !region->low[SKIP_X] && !region->low[SKIP_Y] &&
           region->high[SKIP_X] == SKIP_END && region->high[SKIP_Y] == SKIP_END;
}

// False if the call is too large to keep, or if there is no memory.
static bool append(SkipLog *log, const SkipCall *call, const SkipUses *uses) {
    size_t size = sizeof(SkipEntry) + uses->count * sizeof(SkipUse) + skip_saved_size(call);
    SkipEntry *entry = size <= SKIP_LOG_BYTES / 2 && ARRAY_RESERVE(&log->entries, 1) ? malloc(size) : NULL;
    if (!entry)
        return false;
    *entry = (SkipEntry){*call, size, log->frame};
    log->size += size;
    for (; entry->use_count < uses->count; entry->use_count++) {
        SkipUse use = uses->items[entry->use_count];
        use.object = skip_obtain_object(&log->objects, use.kind, use.handle);
        if (!use.object) {
            free_entry(log, entry);
            return false;
        }
        use.object->uses++;
        use.object->writes += use.access >= SKIP_WRITES;
        if (covers_picture(&use))
            use.object->covered_in = log->frame;
        entry->uses[entry->use_count] = use;
    }
    skip_save_call(&entry->call, entry->uses + entry->use_count);
    log->entries.items[log->entries.count++] = entry;
    return true;
}

// Saving an upload costs about as much as making it.
static bool is_free_upload(const SkipLog *log, const SkipCall *call, const SkipUses *uses) {
    if (call->kind != SKIP_WRITE_BUFFER && call->kind != SKIP_WRITE_IMAGE)
        return false;
    const SkipObject *object = skip_find_object(&log->objects, uses->items[0].handle);
    return !object || !object->uses;
}

bool skip_log_add(SkipLog *log, const SkipCall *call) {
    SkipUses uses;
    skip_list_uses(call, &uses);
    keep_contents_true(log, call);
    if (is_free_upload(log, call, &uses))
        return skip_make_call(&log->inner, call);
    if (!append(log, call, &uses)) {
        skip_log_flush(log);
        return skip_make_call(&log->inner, call);
    }
    keep_within_limit(log);
    return true;
}

void skip_log_release(SkipLog *log, SkipKind kind, void *handle) {
    SkipObject *object = skip_find_object(&log->objects, handle);
    if (!object) {
        release_now(&log->inner, kind, handle);
        return;
    }
    object->is_released = true;
    log->size += object_size(object);
    forget_if_idle(log, object);
    keep_within_limit(log);
}

void skip_log_clear(SkipLog *log) {
    for (size_t i = 0; i < log->entries.count; i++)
        free_entry(log, log->entries.items[i]);
    free(log->entries.items);
    skip_free_objects(&log->objects);
    *log = (SkipLog){.inner = log->inner, .frame = log->frame, .has_failed = log->has_failed};
}
