// Lowers loops, in the first of four ways that fits:
//
//   unrolled  A small counted loop is written out, so that its index is a constant in each copy.
//   lockstep  A short counted loop that no lane leaves early runs for the whole wave, with no mask.
//   uniform   Any other whose lanes agree on when it ends runs while some lane has a use for it.
//   masked    The rest run until their mask is empty. A turn makes two trips if they are short.
//
// A loop's index is never masked. If it starts the same in all lanes it stays so, as does what it indexes.
#include "cpu/shader/lowering.h"

enum {
    // A lockstep loop runs for lanes that have no use for it too, so it has to be short.
    MAX_LOCKSTEP_TRIPS = 1024,
    // A loop that may run longer than the first looks for stray helper lanes as often as the second says.
    MAX_UNWATCHED_TRIPS = 1 << 16,
    HELPER_CHECK_PERIOD = 1 << 10,
    // Beyond this much work, unrolling could push a shader that fits over the limits.
    MAX_INSTRUCTIONS_TO_UNROLL = SHADER_MAX_INSTRUCTIONS / 16,
    MAX_COMPONENTS_TO_UNROLL = SHADER_MAX_COMPONENTS / 16,
};

// The body sees the index as a value, since the builder forgets what a variable holds at each inner loop.
static bool lower_body(Lowering *l, const GlslLoop *loop) {
    if (!loop->index)
        return shader_statements(l, loop->body);
    Place *index = &l->bindings[loop->index->id].place;
    Place variable = *index;
    *index = shader_place_of_values(l, variable.type, shader_load(l, &variable));
    bool goes_on = shader_statements(l, loop->body);
    *index = variable;
    return goes_on;
}

// Lowers the body in a region that the caller has opened, and closes that.
// False if every lane has left the loop.
static bool lower_trip(Lowering *l, const GlslLoop *loop) {
    Target *next_trip = &l->frame->targets[JUMP_CONTINUE];
    *next_trip = (Target){.staying = loop->has_continue ? ir_new_variable(l->b, l->yes) : 0};
    bool goes_on = lower_body(l, loop) || next_trip->jumps;
    shader_close_region(l);
    *next_trip = (Target){0};
    return goes_on;
}

static void lower_unrolled(Lowering *l, const GlslLoop *loop) {
    Target before[JUMP_COUNT];
    memcpy(before, l->frame->targets, sizeof before);
    bool is_costly = (loop->has_break || loop->has_exit) && shader_are_costly(loop->body);
    l->copies *= loop->trips;
    for (uint32_t trip = 0; trip < loop->trips; trip++) {
        shader_open_branch(l, shader_lanes_staying(l, before), is_costly);
        if (!lower_trip(l, loop))
            break;
        shader_evaluate(l, loop->step);
    }
    l->copies /= loop->trips;
}

static void lower_lockstep(Lowering *l, const GlslLoop *loop, uint32_t tag) {
    ir_begin_loop(l->b, tag);
    shader_open_branch(l, l->yes, false);
    lower_trip(l, loop);
    shader_evaluate(l, loop->step);
    ir_break_if_none(l->b, shader_evaluate(l, loop->condition)[0]);
    ir_end_loop(l->b);
}

static void lower_uniform(Lowering *l, const GlslLoop *loop, uint32_t tag) {
    IrBuilder *b = l->b;
    ir_begin_loop(b, tag);
    IrValue lanes = ir_mask_and(b, l->region->lanes, shader_live_lanes(l));
    ir_narrow_loop(b, ir_mask_and(b, lanes, shader_evaluate(l, loop->condition)[0]));
    shader_open_lanes(l, lanes);
    lower_trip(l, loop);
    shader_evaluate(l, loop->step);
    ir_end_loop(b);
}

// The lanes that are still in a masked loop.
static IrValue looping_lanes(Lowering *l) {
    return ir_get(l->b, l->frame->targets[JUMP_BREAK].staying);
}

static void keep_looping(Lowering *l, IrValue mask) {
    ir_set(l->b, l->frame->targets[JUMP_BREAK].staying, ir_mask_and(l->b, looping_lanes(l), mask));
}

// The condition or the step of a masked loop.
static Components evaluate_clause(Lowering *l, const GlslLoop *loop, const GlslExpression *clause) {
    if (loop->index)
        return shader_evaluate(l, clause);
    shader_open_lanes(l, looping_lanes(l));
    Components values = shader_evaluate(l, clause);
    shader_close_region(l);
    return values;
}

static void test_condition(Lowering *l, const GlslLoop *loop) {
    if (loop->condition)
        keep_looping(l, evaluate_clause(l, loop, loop->condition)[0]);
}

// A helper lane lies outside its primitive, where a varying can have a value that keeps a loop from ending.
// It may outlast its quad's fragments, for the sake of derivatives after the loop, but not for ever.
static void drop_stray_helpers(Lowering *l, IrVariable turns) {
    IrBuilder *b = l->b;
    IrValue count = ir_iadd(b, ir_get(b, turns), ir_word(b, 1));
    ir_set(b, turns, count);
    IrValue is_due = ir_ieq(b, ir_and(b, count, ir_word(b, HELPER_CHECK_PERIOD - 1)), l->zero);
    ir_begin_if(b, is_due);
    IrValue fragments = ir_mask_and_not(b, looping_lanes(l), l->ports->helpers);
    IrValue in_quad = shader_convert(l, fragments, GLSL_BOOL, GLSL_INT);
    in_quad = ir_or(b, in_quad, ir_immediate(b, IR_QUAD_SHUFFLE, in_quad, QUAD_LANES(1, 0, 3, 2)));
    in_quad = ir_or(b, in_quad, ir_immediate(b, IR_QUAD_SHUFFLE, in_quad, QUAD_LANES(2, 3, 0, 1)));
    keep_looping(l, ir_mask_not(b, ir_mask_and(b, is_due, ir_ieq(b, in_quad, l->zero))));
    ir_end_if(b);
}

static bool has_room_to_unroll(const Lowering *l) {
    return ir_size(l->b) < MAX_INSTRUCTIONS_TO_UNROLL && l->components < MAX_COMPONENTS_TO_UNROLL;
}

static void lower_masked_trip(Lowering *l, const GlslLoop *loop, bool tests_after) {
    const Target *function_end = &l->frame->targets[JUMP_RETURN];
    uint32_t returns = function_end->jumps;
    uint32_t discards = l->discards;
    shader_open_lanes(l, looping_lanes(l));
    lower_trip(l, loop);
    if (function_end->jumps != returns)
        keep_looping(l, ir_get(l->b, function_end->staying));
    if (loop->step)
        evaluate_clause(l, loop, loop->step);
    if (tests_after)
        test_condition(l, loop);
    if (l->discards != discards)
        keep_looping(l, shader_live_lanes(l));
}

// Testing at the end lets the test share the body's last stage, and a trip with no lanes is harmless.
// But the condition is then lowered twice, which is safe only if it holds no loops of its own.
static void lower_masked(Lowering *l, const GlslLoop *loop, uint32_t tag) {
    IrBuilder *b = l->b;
    bool tests_first = loop->condition && !loop->tests_last && !loop->index &&
                       (shader_has_long_trips(loop) || shader_is_costly(loop->condition));
    keep_looping(l, ir_mask_and(b, l->region->lanes, shader_live_lanes(l)));
    if (!tests_first && !loop->tests_last)
        test_condition(l, loop);
    bool watches_helpers = l->ports->helpers && loop->trips > MAX_UNWATCHED_TRIPS;
    IrVariable turns = watches_helpers ? ir_new_variable(b, l->zero) : 0;

    ir_begin_loop(b, tag);
    if (watches_helpers)
        drop_stray_helpers(l, turns);
    if (tests_first) {
        test_condition(l, loop);
        ir_narrow_loop(b, looping_lanes(l));
        lower_masked_trip(l, loop, false);
    } else {
        lower_masked_trip(l, loop, true);
        if (shader_has_short_trips(loop) && has_room_to_unroll(l))
            lower_masked_trip(l, loop, true);
        ir_narrow_loop(b, looping_lanes(l));
    }
    ir_end_loop(b);
}

static void lower_kept(Lowering *l, const Course *course, uint32_t tag) {
    const GlslLoop *loop = &course->loop;
    const PastLookup *earlier_lookups = l->lookups;
    bool stays_together = course->is_uniform && !loop->has_break && !loop->has_exit;
    if (course->is_uniform)
        ir_promise_uniform(l->b, l->bindings[loop->index->id].place.slots->variable);
    l->open_loops++;
    // A wave that has no lane in a lockstep loop must be able to jump over it, or nested ones could run long.
    if (stays_together && loop->trips <= MAX_LOCKSTEP_TRIPS && shader_can_skip(l))
        lower_lockstep(l, loop, tag);
    else if (stays_together)
        lower_uniform(l, loop, tag);
    else
        lower_masked(l, loop, tag);
    l->open_loops--;
    l->lookups = earlier_lookups;
}

void shader_loop(Lowering *l, const GlslStatement *statement) {
    shader_statements(l, statement->loop->start);
    const Course *course = shader_find_course(l, statement->loop);
    if (course->loop.trips == 0)
        return;

    Target *targets = l->frame->targets;
    Target outer_break = targets[JUMP_BREAK];
    Target outer_continue = targets[JUMP_CONTINUE];
    targets[JUMP_BREAK] = (Target){.staying = ir_new_variable(l->b, l->yes)};
    targets[JUMP_CONTINUE] = (Target){0};

    // The loops around it knew its trips only if the front end did.
    uint32_t copies = statement->loop->index ? 1 : l->copies;
    if (has_room_to_unroll(l) && shader_should_unroll(&course->loop, copies))
        lower_unrolled(l, &course->loop);
    else
        lower_kept(l, course, MAX(statement->line, 1)); // #line can make it 0.
    targets[JUMP_BREAK] = outer_break;
    targets[JUMP_CONTINUE] = outer_continue;
}
