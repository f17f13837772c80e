// Lowers a switch as a row of branches, one for each run of statements between labels. A run is for the
// lanes that its labels choose, and for those that came out at the end of the run before.
#include "cpu/shader/lowering.h"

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

static IrValue matches_none(Lowering *l, IrValue selector, const GlslStatement *body) {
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

void shader_switch(Lowering *l, const GlslStatement *statement) {
    IrValue selector = shader_evaluate(l, statement->expression)[0];
    declare_ahead(l, statement->body);
    Target outer_break = l->frame->targets[JUMP_BREAK];
    uint32_t ways = 0;
    for (const GlslStatement *s = statement->body; s; s = s->next)
        ways += is_label(s) && shader_list_goes_on(s->next);
    IrValue lanes = l->no;
    for (const GlslStatement *s = statement->body; s; s = s->next) {
        if (!is_label(s))
            continue;
        IrValue chosen = s->expression ? matches(l, selector, s) : matches_none(l, selector, statement->body);
        lanes = ir_mask_or(l->b, lanes, chosen);
        if (shader_list_goes_on(s->next))
            lanes = lower_run(l, lanes, s->next, ways);
    }
    l->frame->targets[JUMP_BREAK] = outer_break;
}
