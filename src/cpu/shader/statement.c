// Lowers statements, and inlines calls.
//
// A jump only takes its lanes out of its target's mask. What follows a statement that held a jump, up to the
// end of the list, becomes a region for the lanes that stayed. A discard is no jump: its lanes go on, so that
// their neighbours' derivatives stay right.
#include "cpu/shader/lowering.h"

static void jump(Lowering *l, Jump kind) {
    Target *target = &l->frame->targets[kind];
    ir_set(l->b, target->staying, ir_mask_and_not(l->b, ir_get(l->b, target->staying), l->region->mask));
    target->jumps++;
}

static void lower_return(Lowering *l, const GlslExpression *result) {
    Frame *frame = l->frame;
    Components values = result ? shader_evaluate(l, result) : NULL;
    if (!frame->function->returns_early) {
        frame->result = shader_place_of_values(l, frame->function->result, values);
        return;
    }
    if (values)
        shader_store(l, &frame->result, values);
    jump(l, JUMP_RETURN);
}

static void discard(Lowering *l) {
    ir_set(l->b, l->discarded, ir_mask_or(l->b, ir_get(l->b, l->discarded), l->region->lanes));
    l->discards++;
}

static void declare(Lowering *l, const GlslStatement *statement) {
    const GlslVariable *variable = statement->variable;
    const GlslExpression *initializer = statement->expression;
    const Binding *binding = &l->bindings[variable->id];
    if (!variable->is_used) {
        if (initializer && (initializer->flags & GLSL_HAS_EFFECTS))
            shader_evaluate(l, initializer);
    } else if (!binding->is_declared_ahead) {
        shader_declare(l, variable, initializer ? shader_evaluate(l, initializer) : NULL);
    } else if (initializer && !variable->is_const) {
        shader_store(l, &binding->place, shader_evaluate(l, initializer));
    }
}

// In a long chain of branches that are skipped, as sprite batches have to choose a texture, the tests cost
// more than the branch taken. So after 1, 2, 4 ... arms, a wave with no lane left jumps over all the rest.
static bool is_worth_leaving_after(const GlslArm *arm, uint32_t count) {
    const GlslArm *next = arm->next;
    return (count & (count - 1)) == 0 && next && next->next && next->next->next;
}

static bool lower_arms(Lowering *l, const GlslArm *arm) {
    const Region *outer = l->region;
    IrValue undecided = l->yes;
    bool goes_on = false;
    uint32_t ways = 0;
    for (const GlslArm *way = arm; way; way = way->next)
        ways++;
    for (uint32_t skipped = 0; arm && !shader_is_false(l, undecided); arm = arm->next) {
        IrValue holds = arm->condition ? shader_evaluate_if(l, undecided, arm->condition)[0] : l->yes;
        IrValue taken = ir_mask_and(l->b, undecided, holds);
        undecided = ir_mask_and_not(l->b, undecided, holds);
        if (shader_is_false(l, taken))
            continue;
        bool is_costly = shader_is_worth_skipping(l, taken, arm->body, ways);
        shader_open_branch(l, taken, is_costly);
        goes_on |= shader_statements(l, arm->body);
        shader_close_region(l);
        if (is_costly && is_worth_leaving_after(arm, ++skipped) && !shader_is_false(l, undecided)) {
            shader_open_later_arms(l, undecided);
            undecided = l->yes;
        }
    }
    while (l->region != outer)
        shader_close_region(l);
    return goes_on || !shader_is_false(l, undecided);
}

// False if no lane can come out at its end.
static bool lower_statement(Lowering *l, const GlslStatement *statement) {
    shader_spend(l, 1);
    switch ((GlslStatementKind)statement->kind) {
    case GLSL_STATEMENT_EXPRESSION:
        shader_evaluate(l, statement->expression);
        return true;
    case GLSL_STATEMENT_DECLARE:
        declare(l, statement);
        return true;
    case GLSL_STATEMENT_BLOCK:
        return shader_statements(l, statement->body);
    case GLSL_STATEMENT_IF:
        return lower_arms(l, statement->arms);
    case GLSL_STATEMENT_LOOP:
        shader_loop(l, statement);
        return true;
    case GLSL_STATEMENT_SWITCH:
        shader_switch(l, statement);
        return true;
    case GLSL_STATEMENT_BREAK:
        jump(l, JUMP_BREAK);
        return false;
    case GLSL_STATEMENT_CONTINUE:
        jump(l, JUMP_CONTINUE);
        return false;
    case GLSL_STATEMENT_RETURN:
        lower_return(l, statement->expression);
        return false;
    default:
        assert(statement->kind == GLSL_STATEMENT_DISCARD);
        discard(l);
        return true;
    }
}

IrValue shader_lanes_staying(Lowering *l, const Target before[JUMP_COUNT]) {
    IrValue staying = l->yes;
    for (int kind = 0; kind < JUMP_COUNT; kind++) {
        const Target *target = &l->frame->targets[kind];
        if (target->jumps != before[kind].jumps)
            staying = ir_mask_and(l->b, staying, ir_get(l->b, target->staying));
    }
    return staying;
}

bool shader_statements(Lowering *l, const GlslStatement *list) {
    const Region *outer = l->region;
    bool goes_on = true;
    for (const GlslStatement *statement = list; statement; statement = statement->next) {
        Target before[JUMP_COUNT];
        memcpy(before, l->frame->targets, sizeof before);
        uint32_t discards = l->discards;

        goes_on = lower_statement(l, statement);
        if (!goes_on || !shader_list_goes_on(statement->next))
            break;

        IrValue staying = shader_lanes_staying(l, before);
        if (!shader_is_true(l, staying))
            shader_open_branch(l, staying, shader_is_worth_skipping(l, staying, statement->next, 1));
        // Only main can leave out its remainder: any other function may have a value to hand back.
        bool in_main = l->frame->function == l->shader->main;
        if (l->discards != discards && in_main && shader_are_costly(statement->next))
            shader_open_unless_discarded(l);
    }
    while (l->region != outer)
        shader_close_region(l);
    return goes_on;
}

// Calls

typedef struct Argument {
    Place place;
    Components values; // NULL for an out parameter, and for one that is read in place.
} Argument;

// A uniform array need not be copied in order to be indexed.
static bool reads_in_place(const GlslVariable *parameter, const Place *argument) {
    return shader_lies_in_uniforms(argument) && !parameter->is_written && parameter->type->holds_array;
}

// All are evaluated before any is bound, since one of them may call the same function.
static const Argument *pass_arguments(Lowering *l, const GlslFunction *function,
                                      GlslExpression *const *expressions) {
    Argument *arguments = ARENA_ARRAY(l->arena, Argument, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const GlslVariable *parameter = function->parameters[i];
        Place *place = &arguments[i].place;
        *place = shader_locate(l, expressions[i]);
        if (parameter->storage != GLSL_STORAGE_OUT_PARAMETER && !reads_in_place(parameter, place))
            arguments[i].values = shader_load(l, place);
    }
    return arguments;
}

static void bind_parameter(Lowering *l, const GlslVariable *parameter, const Argument *argument) {
    Place *place = &l->bindings[parameter->id].place;
    if (reads_in_place(parameter, &argument->place)) {
        *place = argument->place;
        return;
    }
    shader_declare(l, parameter, argument->values);
    place->sampler = argument->place.sampler;
}

Components shader_call(Lowering *l, const GlslFunction *function, GlslExpression *const *arguments) {
    const Argument *passed = pass_arguments(l, function, arguments);
    Frame *caller = l->frame;
    Frame frame = {.function = function};
    l->frame = &frame;

    shader_open_function(l);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        bind_parameter(l, function->parameters[i], &passed[i]);
    if (function->returns_early) {
        frame.targets[JUMP_RETURN].staying = ir_new_variable(l->b, l->yes);
        frame.result = shader_new_place(l, function->result, NULL);
    } else {
        frame.result = shader_place_of_values(l, function->result, NULL);
    }
    shader_statements(l, function->body);
    shader_close_region(l);
    l->frame = caller;

    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const GlslVariable *parameter = function->parameters[i];
        if (parameter->storage != GLSL_STORAGE_IN_PARAMETER)
            shader_store(l, &passed[i].place, shader_load(l, &l->bindings[parameter->id].place));
    }
    return shader_load(l, &frame.result);
}
