// Lowers a switch as a row of branches, one for each run of statements between labels. A run is for the
// lanes that its labels choose, and for those that came out at the end of the run before.
//
// In a long switch the tests cost more than the run taken. So neighbouring runs form groups, and one test of
// the range of its labels jumps over a whole group.
#include "cpu/shader/lowering.h"

#include <math.h>

enum {
    FEWEST_RUNS_TO_GROUP = 8
};

static bool is_label(const GlslStatement *statement) {
    return statement && statement->kind == GLSL_STATEMENT_CASE;
}

// A variable's scope reaches into later runs, whose lanes may not have passed its declaration.
static void declare_ahead(Lowering *l, const GlslStatement *body) {
    for (const GlslStatement *s = body; s; s = s->next) {
        if (s->kind != GLSL_STATEMENT_DECLARE || !s->variable->is_used)
            continue;
        l->bindings[s->variable->id].is_declared_ahead = true;
        shader_declare(l, s->variable, s->variable->is_const ? shader_evaluate(l, s->expression) : NULL);
    }
}

static IrValue matches(Lowering *l, IrValue selector, const GlslStatement *label) {
    return ir_ieq(l->b, selector, shader_evaluate(l, label->expression)[0]);
}

static IrValue chosen_by(Lowering *l, IrValue selector, const GlslStatement *label,
                         const GlslStatement *body) {
    if (label->expression)
        return matches(l, selector, label);
    IrValue none = l->yes;
    for (const GlslStatement *s = body; s; s = s->next)
        if (is_label(s) && s->expression)
            none = ir_mask_and_not(l->b, none, matches(l, selector, s));
    return none;
}

// Gives the lanes that fall through its end.
static IrValue lower_run(Lowering *l, IrValue lanes, const GlslStatement *run, uint32_t ways) {
    if (shader_is_false(l, lanes))
        return lanes;
    Target *targets = l->frame->targets;
    targets[JUMP_BREAK] = (Target){.staying = ir_new_variable(l->b, l->yes)};
    Target before[JUMP_COUNT];
    memcpy(before, targets, sizeof before);

    shader_open_branch(l, lanes, shader_is_worth_skipping(l, lanes, run, ways));
    bool goes_on = shader_statements(l, run);
    shader_close_region(l);
    return goes_on ? ir_mask_and(l->b, lanes, shader_lanes_staying(l, before)) : l->no;
}

static bool starts_run(const GlslStatement *statement) {
    return is_label(statement) && shader_list_goes_on(statement->next);
}

static bool leaves_run(const GlslStatement *statement) {
    return statement->kind == GLSL_STATEMENT_BREAK || statement->kind == GLSL_STATEMENT_CONTINUE ||
           statement->kind == GLSL_STATEMENT_RETURN;
}

// The label after the group that starts at `first`, or NULL. It has at least so many runs, and no lane falls
// out of its end.
static const GlslStatement *end_of_group(const GlslStatement *first, uint32_t runs) {
    uint32_t seen = 0;
    for (const GlslStatement *s = first; s; s = s->next) {
        seen += starts_run(s);
        if (seen >= runs && leaves_run(s) && is_label(s->next))
            return s->next;
    }
    return NULL;
}

// At least the lanes that the labels from `first` up to `end` choose.
static IrValue may_match(Lowering *l, IrValue selector, const GlslStatement *first,
                         const GlslStatement *end) {
    IrBuilder *b = l->b;
    IrValue low = ir_word(b, INT32_MAX);
    IrValue high = ir_word(b, (uint32_t)INT32_MIN);
    for (const GlslStatement *s = first; s != end; s = s->next) {
        if (!is_label(s))
            continue;
        if (!s->expression)
            return l->yes;
        IrValue label = shader_evaluate(l, s->expression)[0];
        low = ir_imin(b, low, label);
        high = ir_imax(b, high, label);
    }
    return ir_ule(b, ir_isub(b, selector, low), ir_isub(b, high, low));
}

void shader_switch(Lowering *l, const GlslStatement *statement) {
    IrValue selector = shader_evaluate(l, statement->expression)[0];
    declare_ahead(l, statement->body);
    Target outer_break = l->frame->targets[JUMP_BREAK];
    uint32_t ways = 0;
    for (const GlslStatement *s = statement->body; s; s = s->next)
        ways += starts_run(s);
    bool groups = ways >= FEWEST_RUNS_TO_GROUP;
    for (const GlslStatement *first = statement->body, *end = NULL; first; first = end) {
        end = groups ? end_of_group(first, (uint32_t)sqrt(ways)) : NULL;
        shader_open_branch(l, groups ? may_match(l, selector, first, end) : l->yes, true);
        IrValue lanes = l->no;
        for (const GlslStatement *s = first; s != end; s = s->next) {
            if (is_label(s))
                lanes = ir_mask_or(l->b, lanes, chosen_by(l, selector, s, statement->body));
            if (starts_run(s))
                lanes = lower_run(l, lanes, s->next, ways);
        }
        shader_close_region(l);
    }
    l->frame->targets[JUMP_BREAK] = outer_break;
}
