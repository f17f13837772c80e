// Draws. When no state has changed, a draw checks its own arguments against two cached limits
// and calls the device; the wording of its errors is kept out of that path.
#include "device/modes.h"
#include "gl/context.h"
#include "gl/draw_state.h"
#include "gl/staging.h"

#include <inttypes.h>
#include <stdlib.h>

// A draw whose arguments have passed their checks.
typedef struct Plan {
    DeviceDraw draw;
    uint64_t vertices; // How many it needs, or any number more that its arrays have. 0 if it draws nothing.
    const void *own_indices; // In the program's memory, where OpenGL ES has no buffer bound.
} Plan;

static const GlChoice index_type_rows[] = {
    {GL_UNSIGNED_SHORT, 2, GL_CORE},
    {GL_UNSIGNED_INT, 4, GL_EXT_ELEMENT_INDEX_UINT},
    {GL_UNSIGNED_BYTE, 1, GL_CORE},
};
static const GlChoices index_types =
    GL_CHOICES("UNSIGNED_BYTE, UNSIGNED_SHORT or UNSIGNED_INT", index_type_rows);

static inline bool check_counts(GlContext *gl, GLenum mode, int32_t count, int32_t instances) {
    if (UNLIKELY(mode > GL_TRIANGLE_FAN))
        return gl_enum_error(gl, mode, "a drawing mode");
    if (UNLIKELY(count < 0))
        return gl_error(gl, GL_INVALID_VALUE, "the count %d is negative", count);
    return LIKELY(instances >= 0) ||
           gl_error(gl, GL_INVALID_VALUE, "the number of instances, %d, is negative", instances);
}

static inline bool check_state(GlContext *gl) {
    return LIKELY(!gl->draw.stale) || gl_update_draw_state_or_error(gl);
}

// Starts an instanced draw. Only ANGLE_instanced_arrays' have this rule.
static bool enter_instanced(GlContext *gl, const char *call) {
    if (gl_is_es3(gl))
        return gl_enter(gl, call);
    if (!gl_enter_extension(gl, call, GL_EXT_INSTANCED_ARRAYS) || !check_state(gl))
        return false;
    return gl->draw.has_vertex_attribute ||
           gl_error(gl, GL_INVALID_OPERATION, "none of the program's attributes has a divisor of 0");
}

// ---- Submitting ----

// The functions named issue tell whether the device took the draw, and run no callback.
static inline bool issue_view(GlContext *gl, const DeviceDraw *draw) {
    bool is_taken = gl->device->functions->draw(gl->device, &gl->draw.device, gl->draw.changes, draw);
    if (LIKELY(is_taken))
        gl->draw.changes = 0;
    return is_taken;
}

// gl_DrawID and gl_ViewID_OVR are 0 between calls.
static void set_built_in(GlContext *gl, uint32_t word, uint32_t value) {
    gl->bound.program->executable.words[word] = value;
    gl->draw.changes |= CHANGED_UNIFORMS;
}

void gl_number_draw(GlContext *gl, uint32_t number) {
    const GlProgram *program = gl->bound.program;
    if (program && program->executable.glsl && program->executable.glsl->uses_draw_id)
        set_built_in(gl, GLSL_DRAW_ID_WORD, number);
}

__attribute__((noinline)) static bool issue_views(GlContext *gl, const DeviceDraw *draw) {
    DeviceTargets first = gl->draw.device.targets;
    bool is_taken = true;
    for (uint32_t done = 1; done <= gl->draw.view_count; done++) {
        is_taken = is_taken && issue_view(gl, draw);
        uint32_t next = done % gl->draw.view_count;
        gl->draw.device.targets = gl_targets_of_view(&first, next);
        gl->draw.changes |= CHANGED_TARGETS;
        set_built_in(gl, GLSL_VIEW_ID_WORD, next);
    }
    return is_taken;
}

__attribute__((cold, noinline)) static bool issue_inspected(GlContext *gl, const DeviceDraw *draw) {
    gl_inspect_before_draw(gl, draw);
    bool is_taken = !draw->count || !draw->instances || issue_views(gl, draw);
    gl_inspect_after_draw(gl, draw);
    return is_taken;
}

// A draw of nothing may be why the picture is blank.
static inline void skip_empty(GlContext *gl, GLenum mode, int32_t count, int32_t instances) {
    if (UNLIKELY(gl->inspector))
        issue_inspected(gl, &(DeviceDraw){mode, .count = (uint32_t)count, .instances = (uint32_t)instances});
}

__attribute__((cold, noinline)) static bool issue_connected(GlContext *gl, DeviceDraw draw) {
    bool is_captured = gl_capture_connected(gl, &draw);
    draw.captures = NULL;
    return is_captured && issue_view(gl, &draw);
}

static inline bool issue(GlContext *gl, const DeviceDraw *draw) {
    bool is_taken;
    if (UNLIKELY(draw->captures) && draw->mode != mode_as_list(draw->mode))
        is_taken = issue_connected(gl, *draw);
    else if (UNLIKELY(gl->inspector))
        is_taken = issue_inspected(gl, draw);
    else
        is_taken = LIKELY(gl->draw.view_count == 1) ? issue_view(gl, draw) : issue_views(gl, draw);
    if (UNLIKELY(draw->captures) && is_taken)
        gl_count_capture(gl, draw);
    return is_taken;
}

__attribute__((cold, noinline)) static void submit_overrun(GlContext *gl, const Plan *plan) {
    char cause[GL_CAUSE_SIZE];
    if (!gl_check_overrun(gl, &plan->draw, plan->vertices, cause))
        return;
    gl_leave_drawing(gl, issue(gl, &plan->draw));
    gl_warn_of_overrun(gl, cause);
}

// `indices` are in the program's own memory, or NULL.
__attribute__((noinline)) static void submit_staged(GlContext *gl, DeviceDraw draw, const void *indices) {
    DeviceBuffer *stage = gl_stage_draw_or_error(gl, &draw, indices);
    if (!stage)
        return;
    bool is_taken = issue(gl, &draw);
    gl_release_device_buffer(gl, stage);
    gl_leave_drawing(gl, is_taken);
}

static inline bool fits_arrays(const GlContext *gl, const Plan *plan) {
    return plan->vertices <= gl->draw.vertex_limit && plan->draw.instances <= gl->draw.instance_limit;
}

static inline void submit(GlContext *gl, const Plan *plan) {
    if (UNLIKELY(!plan->vertices))
        return;
    if (UNLIKELY(gl->draw.is_staged || plan->own_indices))
        submit_staged(gl, plan->draw, plan->own_indices);
    else if (LIKELY(fits_arrays(gl, plan)))
        gl_leave_drawing(gl, issue(gl, &plan->draw));
    else
        submit_overrun(gl, plan);
}

// ---- Arrays ----

// `pending` and `captures` are gl_check_capture's.
static ALWAYS_INLINE bool plan_arrays_or_error(GlContext *gl, GLenum mode, int32_t first, int32_t count,
                                               int32_t instances, uint64_t pending, DeviceRange *captures,
                                               Plan *plan) {
    *plan = (Plan){
        {.mode = mode, .first = (uint32_t)first, .count = (uint32_t)count, .instances = (uint32_t)instances}};
    if (!check_counts(gl, mode, count, instances))
        return false;
    if (UNLIKELY(first < 0))
        return gl_error(gl, GL_INVALID_VALUE, "the first vertex, %d, is negative", first);
    DeviceDraw *draw = &plan->draw;
    if (!check_state(gl) ||
        (UNLIKELY(gl->draw.is_capturing) && !gl_check_capture(gl, draw, pending, captures)))
        return false;
    if (draw->count && instances)
        plan->vertices = (uint64_t)draw->first + draw->count;
    else
        skip_empty(gl, mode, count, instances);
    return true;
}

static ALWAYS_INLINE void draw_arrays(GlContext *gl, GLenum mode, int32_t first, int32_t count,
                                      int32_t instances) {
    DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS];
    Plan plan;
    if (plan_arrays_or_error(gl, mode, first, count, instances, 0, captures, &plan))
        submit(gl, &plan);
}

void gl_draw_arrays(GlContext *gl, GLenum mode, int32_t first, int32_t count) {
    if (gl_enter(gl, "drawArrays"))
        draw_arrays(gl, mode, first, count, 1);
}

void gl_draw_arrays_instanced(GlContext *gl, GLenum mode, int32_t first, int32_t count, int32_t instances) {
    if (enter_instanced(gl, GL_PROMOTED(gl, "drawArraysInstanced", "ANGLE")))
        draw_arrays(gl, mode, first, count, instances);
}

// ---- Elements ----

static inline bool check_index_offset(GlContext *gl, const GlChoice *type, int64_t offset) {
    if (UNLIKELY(offset < 0))
        return gl_error(gl, GL_INVALID_VALUE, "the offset %" PRId64 " is negative", offset);
    return LIKELY(!(offset & (type->value - 1))) || !gl->bound.vertex_array->indices ||
           gl_error(gl, gl_undefined(gl),
                    "the offset %" PRId64 " counts bytes, and is not a multiple of %u, the size of %s",
                    offset, type->value, GL_NAME_OF(type->name));
}

static inline bool check_indices_fit(GlContext *gl, const GlBuffer *buffer, const GlChoice *type,
                                     int64_t offset, uint32_t count) {
    if (LIKELY(range_fits(offset, (uint64_t)count * type->value, buffer->size)))
        return true;
    gl_add_buffer_clues(gl, buffer);
    return gl_error(gl, gl_undefined(gl),
                    "%u indices of %s at offset %" PRId64 " do not fit an element buffer of %u bytes", count,
                    GL_NAME_OF(type->name), offset, buffer->size);
}

static bool report_no_indices(GlContext *gl) {
    gl->clue.fix = "bind the indices with bindBuffer(gl.ELEMENT_ARRAY_BUFFER, ...), or bind the vertex array "
                   "that has them";
    gl_follows_from(gl, GL_TOPIC_BUFFER);
    return gl_error(gl, gl_undefined(gl), "no buffer is bound to ELEMENT_ARRAY_BUFFER");
}

// Finds, too, whether the draw restarts.
static inline uint64_t count_vertices(GlContext *gl, GlBuffer *buffer, DeviceDraw *draw) {
    GlIndexRanges *ranges = &buffer->index_ranges;
    bool may_restart = gl->state.enabled[GL_CAN_RESTART];
    if (LIKELY(gl_index_ranges_all_below(ranges, draw->index_size, may_restart, gl->draw.vertex_limit)))
        return ranges->bound + 1;
    GlIndexNeeds needs = gl_index_ranges_needs(ranges, gl_buffer_contents(gl, buffer), draw->index_size,
                                               may_restart, draw->first, draw->count);
    draw->restarts = needs.restarts;
    return needs.vertices;
}

static ALWAYS_INLINE bool plan_elements_or_error(GlContext *gl, GLenum mode, int32_t count, GLenum type,
                                                 int64_t offset, int32_t instances, Plan *plan) {
    plan->vertices = 0;
    plan->own_indices = NULL;
    const GlChoice *index =
        check_counts(gl, mode, count, instances) ? gl_choice_or_error(gl, &index_types, type) : NULL;
    if (!index || !check_index_offset(gl, index, offset) || !check_state(gl))
        return false;
    GlBuffer *buffer = gl->bound.vertex_array->indices;
    if (UNLIKELY(!buffer) && (gl->options.webgl || (count && !offset)))
        return report_no_indices(gl);
    if (UNLIKELY(gl->draw.is_capturing))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "transform feedback is active, and captures only drawArrays");
    if (!count || !instances) {
        skip_empty(gl, mode, count, instances);
        return true;
    }
    if (UNLIKELY(!buffer)) {
        *plan = (Plan){{mode, NULL, index->value, 0, (uint32_t)count, (uint32_t)instances},
                       1,
                       gl_offset_as_pointer(offset)};
        return true;
    }
    if (!gl_check_unmapped(gl, buffer) || !check_indices_fit(gl, buffer, index, offset, (uint32_t)count))
        return false;
    plan->draw = (DeviceDraw){
        mode, buffer->storage, index->value, (uint32_t)offset, (uint32_t)count, (uint32_t)instances};
    plan->vertices = count_vertices(gl, buffer, &plan->draw);
    return true;
}

static ALWAYS_INLINE void draw_elements(GlContext *gl, GLenum mode, int32_t count, GLenum type,
                                        int64_t offset, int32_t instances) {
    Plan plan;
    if (plan_elements_or_error(gl, mode, count, type, offset, instances, &plan))
        submit(gl, &plan);
}

void gl_draw_elements(GlContext *gl, GLenum mode, int32_t count, GLenum type, int64_t offset) {
    if (gl_enter(gl, "drawElements"))
        draw_elements(gl, mode, count, type, offset, 1);
}

void gl_draw_elements_instanced(GlContext *gl, GLenum mode, int32_t count, GLenum type, int64_t offset,
                                int32_t instances) {
    if (enter_instanced(gl, GL_PROMOTED(gl, "drawElementsInstanced", "ANGLE")))
        draw_elements(gl, mode, count, type, offset, instances);
}

// The range is a hint, and indices outside it are drawn like any others.
void gl_draw_range_elements(GlContext *gl, GLenum mode, uint32_t start, uint32_t end, int32_t count,
                            GLenum type, int64_t offset) {
    if (!gl_enter_es3(gl, "drawRangeElements"))
        return;
    if (end < start)
        gl_error(gl, GL_INVALID_VALUE, "the range ends at %u, before it starts at %u", end, start);
    else
        draw_elements(gl, mode, count, type, offset, 1);
}

// ---- WEBGL_multi_draw. Every draw is checked before any is made. ----

typedef struct List {
    const int32_t *items;
    size_t length;
    uint64_t start;
} List;

typedef struct MultiDraw {
    GLenum mode;
    int32_t count;
    List starts; // First vertices, or offsets of indices.
    List counts, instances;
    bool is_instanced, has_indices;
    GLenum index_type;
} MultiDraw;

static bool check_list(GlContext *gl, const List *list, const char *what, int32_t count) {
    return (list->start <= list->length && (size_t)count <= list->length - list->start) ||
           gl_error(gl, GL_INVALID_OPERATION, "%d draws from item %" PRIu64 " do not fit a list of %zu %s",
                    count, list->start, list->length, what);
}

static bool check_lists(GlContext *gl, const MultiDraw *multi) {
    if (multi->count < 0)
        return gl_error(gl, GL_INVALID_VALUE, "the number of draws, %d, is negative", multi->count);
    return check_list(gl, &multi->starts, multi->has_indices ? "offsets" : "firsts", multi->count) &&
           check_list(gl, &multi->counts, "counts", multi->count) &&
           (!multi->is_instanced || check_list(gl, &multi->instances, "instance counts", multi->count));
}

// Without any draws, one of nothing stands in, so that the other arguments and the state are checked.
static int32_t item(const MultiDraw *multi, const List *list, size_t index) {
    return multi->count ? list->items[list->start + index] : 0;
}

// `cause` is left empty unless a draw overruns an array.
static bool plan_all_or_error(GlContext *gl, const MultiDraw *multi, Plan *plans, size_t plan_count,
                              DeviceRange *captures, char cause[GL_CAUSE_SIZE]) {
    uint64_t pending = 0;
    for (size_t i = 0; i < plan_count; i++) {
        Plan *plan = &plans[i];
        int32_t start = item(multi, &multi->starts, i), count = item(multi, &multi->counts, i);
        int32_t instances = multi->is_instanced ? item(multi, &multi->instances, i) : 1;
        if (multi->has_indices
                ? !plan_elements_or_error(gl, multi->mode, count, multi->index_type, start, instances, plan)
                : !plan_arrays_or_error(gl, multi->mode, start, count, instances, pending, captures, plan))
            return false;
        if (!plan->vertices)
            continue;
        if (!fits_arrays(gl, plan) && !gl_check_overrun(gl, &plan->draw, plan->vertices, cause))
            return false;
        pending += (uint64_t)plan->draw.count * plan->draw.instances;
    }
    return true;
}

static void submit_all(GlContext *gl, Plan *plans, size_t count, DeviceRange *captures) {
    bool is_taken = true, has_drawn = false;
    for (size_t i = 0; i < count && is_taken; i++) {
        if (!plans[i].vertices)
            continue;
        gl_number_draw(gl, (uint32_t)i);
        if (gl->draw.is_capturing) // It has passed once, and now finds where the last draw stopped.
            gl_check_capture(gl, &plans[i].draw, 0, captures);
        is_taken = issue(gl, &plans[i].draw);
        has_drawn = true;
    }
    gl_number_draw(gl, 0);
    if (has_drawn)
        gl_leave_drawing(gl, is_taken);
}

static void draw_multi(GlContext *gl, const char *call, const MultiDraw *multi) {
    if (!gl_enter_extension(gl, call, GL_EXT_MULTI_DRAW) || !check_lists(gl, multi) ||
        (multi->is_instanced && !enter_instanced(gl, call)))
        return;
    size_t count = (size_t)MAX(multi->count, 1);
    Plan *plans = malloc(count * sizeof *plans);
    DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS];
    char cause[GL_CAUSE_SIZE];
    *cause = 0;
    if (!plans) {
        gl_memory_error(gl, "the draws");
    } else if (plan_all_or_error(gl, multi, plans, count, captures, cause)) {
        submit_all(gl, plans, count, captures);
        if (*cause)
            gl_warn_of_overrun(gl, cause);
    }
    free(plans);
}

void gl_multi_draw_arrays(GlContext *gl, GLenum mode, const int32_t *firsts, size_t firsts_length,
                          uint64_t firsts_start, const int32_t *counts, size_t counts_length,
                          uint64_t counts_start, int32_t draws) {
    MultiDraw multi = {mode, draws, .starts = {firsts, firsts_length, firsts_start},
                       .counts = {counts, counts_length, counts_start}};
    draw_multi(gl, "multiDrawArraysWEBGL", &multi);
}

void gl_multi_draw_arrays_instanced(GlContext *gl, GLenum mode, const int32_t *firsts, size_t firsts_length,
                                    uint64_t firsts_start, const int32_t *counts, size_t counts_length,
                                    uint64_t counts_start, const int32_t *instances, size_t instances_length,
                                    uint64_t instances_start, int32_t draws) {
    MultiDraw multi = {mode,
                       draws,
                       .starts = {firsts, firsts_length, firsts_start},
                       .counts = {counts, counts_length, counts_start},
                       .instances = {instances, instances_length, instances_start},
                       .is_instanced = true};
    draw_multi(gl, "multiDrawArraysInstancedWEBGL", &multi);
}

void gl_multi_draw_elements(GlContext *gl, GLenum mode, const int32_t *counts, size_t counts_length,
                            uint64_t counts_start, GLenum type, const int32_t *offsets, size_t offsets_length,
                            uint64_t offsets_start, int32_t draws) {
    MultiDraw multi = {mode,
                       draws,
                       .starts = {offsets, offsets_length, offsets_start},
                       .counts = {counts, counts_length, counts_start},
                       .has_indices = true,
                       .index_type = type};
    draw_multi(gl, "multiDrawElementsWEBGL", &multi);
}

void gl_multi_draw_elements_instanced(GlContext *gl, GLenum mode, const int32_t *counts, size_t counts_length,
                                      uint64_t counts_start, GLenum type, const int32_t *offsets,
                                      size_t offsets_length, uint64_t offsets_start, const int32_t *instances,
                                      size_t instances_length, uint64_t instances_start, int32_t draws) {
    MultiDraw multi = {mode,
                       draws,
                       .starts = {offsets, offsets_length, offsets_start},
                       .counts = {counts, counts_length, counts_start},
                       .instances = {instances, instances_length, instances_start},
                       .is_instanced = true,
                       .has_indices = true,
                       .index_type = type};
    draw_multi(gl, "multiDrawElementsInstancedWEBGL", &multi);
}
