// Decisions that must be made before the code in question is lowered, and so from the tree alone: whether a
// branch is worth jumping over, whether a loop is unrolled, and which variables lie in memory. None of them
// changes what a shader computes.
#include "cpu/shader/lowering.h"

// Costs. A node costs 1 even if it makes no IR, so an estimate that stops at a limit takes bounded time.
enum {
    OPERATION = 4,
    // A jump ends the JIT's stage, and live values then go through memory.
    WORTH_SKIPPING = 24 * OPERATION,
    // Less will do if the test is made once for the wave, or if most vectors are sure to fail it.
    WORTH_SKIPPING_EASILY = 12 * OPERATION,
    LONG_TRIP = 128 * OPERATION,
    LOOKUP = WORTH_SKIPPING + 1,
    UNROLLED_LOOP = 2048 * OPERATION,
};

enum {
    // A loop that lanes can leave is mostly left long before its bound.
    MAX_UNROLLED_TRIPS_WITH_EXIT = 16,
    // Up to here, a select for each element is cheaper than a gather.
    MAX_SELECTED_ELEMENTS = 8,
    // Of so many ways that exclude each other, each is seldom taken.
    MANY_WAYS = 4,
};

// Each estimate is at least `limit` if the cost is, and is not worked out further.
static int cost_of_statements(const GlslStatement *list, int limit);

// Without its operands.
static uint32_t operations_of(const GlslExpression *e) {
    uint32_t size = e->operand_count ? MAX(e->type->components, e->operands[0]->type->components) : 0;
    switch (e->kind) {
    case GLSL_EXPRESSION_UNARY:
    case GLSL_EXPRESSION_SELECT:
        return size;
    case GLSL_EXPRESSION_BINARY:
    case GLSL_EXPRESSION_ASSIGN:
    case GLSL_EXPRESSION_POSTFIX:
        if (e->op == GLSL_OP_MATRIX_MULTIPLY)
            return e->type->components * e->operands[1]->type->shape.rows;
        if (e->op == GLSL_OP_NONE)
            return size / OPERATION; // A copy makes no IR, but a large one takes time to lower.
        return e->op == GLSL_OP_DIVIDE ? size + 3 : size;
    case GLSL_EXPRESSION_BUILTIN:
        return size * shader_builtin_operations(e->builtin);
    default:
        return 0;
    }
}

static int cost_of_expression(const GlslExpression *e, int limit) {
    if (!e)
        return 0;
    int cost = 1;
    if (e->kind == GLSL_EXPRESSION_CALL)
        cost += cost_of_statements(e->function->body, limit);
    else if (e->kind == GLSL_EXPRESSION_BUILTIN && shader_is_lookup(e))
        cost += LOOKUP;
    else if (!(e->flags & GLSL_IS_CONSTANT))
        cost += OPERATION * (int)operations_of(e);
    for (uint32_t i = 0; i < e->operand_count && cost < limit; i++)
        cost += cost_of_expression(e->operands[i], limit - cost);
    return cost;
}

static int cost_of_trip(const GlslLoop *loop, int limit) {
    int cost = 1 + cost_of_expression(loop->step, limit);
    return cost + cost_of_statements(loop->body, limit - cost);
}

// The greatest cost of a trip at which the loop is unrolled; 0 if it never is.
static int unrolling_allowance(const GlslLoop *loop) {
    bool can_leave = loop->has_break || loop->has_exit;
    if (!loop->index || loop->trips > (can_leave ? MAX_UNROLLED_TRIPS_WITH_EXIT : UNROLLED_LOOP))
        return 0;
    return UNROLLED_LOOP / (int)MAX(loop->trips, 1);
}

static int cost_of_loop(const GlslLoop *loop, int limit) {
    int trip = cost_of_trip(loop, limit);
    if (trip < unrolling_allowance(loop))
        return trip * (int)loop->trips + 1;
    return WORTH_SKIPPING + trip + cost_of_expression(loop->condition, limit - trip);
}

static int cost_of_switch(const GlslStatement *body, int limit) {
    int cost = 0;
    for (const GlslStatement *s = body; s && cost < limit; s = s->next)
        if (s->kind == GLSL_STATEMENT_CASE)
            cost += 2 * OPERATION + cost_of_statements(s->next, limit - cost);
    return cost;
}

static int cost_of_statements(const GlslStatement *list, int limit) {
    int cost = 0;
    for (const GlslStatement *s = list; shader_list_goes_on(s) && cost < limit; s = s->next) {
        cost += 1 + cost_of_expression(s->expression, limit - cost);
        if (s->kind == GLSL_STATEMENT_DECLARE) {
            cost += (int)s->variable->type->components;
        } else if (s->kind == GLSL_STATEMENT_BLOCK) {
            cost += cost_of_statements(s->body, limit - cost);
        } else if (s->kind == GLSL_STATEMENT_SWITCH) {
            cost += cost_of_switch(s->body, limit - cost);
        } else if (s->kind == GLSL_STATEMENT_LOOP) {
            cost += cost_of_statements(s->loop->start, limit - cost);
            cost += cost_of_loop(s->loop, limit - cost);
        } else if (s->kind == GLSL_STATEMENT_IF) {
            for (const GlslArm *arm = s->arms; arm && cost < limit; arm = arm->next) {
                cost += 2 * OPERATION + cost_of_expression(arm->condition, limit - cost);
                cost += cost_of_statements(arm->body, limit - cost);
            }
        }
    }
    return cost;
}

bool shader_is_costly(const GlslExpression *expression) {
    return cost_of_expression(expression, WORTH_SKIPPING) >= WORTH_SKIPPING;
}

bool shader_are_costly(const GlslStatement *list) {
    return cost_of_statements(list, WORTH_SKIPPING) >= WORTH_SKIPPING;
}

bool shader_is_worth_skipping(const Lowering *l, IrValue condition, const GlslStatement *list,
                              uint32_t ways) {
    bool is_easy = ir_is_uniform(l->b, condition) || ways >= MANY_WAYS;
    int limit = is_easy ? WORTH_SKIPPING_EASILY : WORTH_SKIPPING;
    return cost_of_statements(list, limit) >= limit;
}

bool shader_has_long_trips(const GlslLoop *loop) {
    return cost_of_trip(loop, LONG_TRIP) >= LONG_TRIP;
}

bool shader_has_short_trips(const GlslLoop *loop) {
    int cost = cost_of_expression(loop->condition, WORTH_SKIPPING);
    return cost + cost_of_trip(loop, WORTH_SKIPPING - cost) < WORTH_SKIPPING;
}

bool shader_should_unroll(const GlslLoop *loop, uint32_t copies) {
    int allowance = unrolling_allowance(loop) / (int)copies;
    return allowance && cost_of_trip(loop, allowance) < allowance;
}

// Walking

static void visit(Walk *walk, const GlslExpression *e) {
    if (e)
        walk->expression(walk, e);
}

void shader_walk(Walk *walk, const GlslStatement *list) {
    for (const GlslStatement *s = list; s; s = s->next) {
        visit(walk, s->expression);
        if (s->kind == GLSL_STATEMENT_BLOCK || s->kind == GLSL_STATEMENT_SWITCH) {
            shader_walk(walk, s->body);
        } else if (s->kind == GLSL_STATEMENT_LOOP) {
            if (walk->loop)
                walk->loop(walk, s->loop);
            shader_walk(walk, s->loop->start);
            visit(walk, s->loop->condition);
            visit(walk, s->loop->step);
            shader_walk(walk, s->loop->body);
        } else if (s->kind == GLSL_STATEMENT_IF) {
            for (const GlslArm *arm = s->arms; arm; arm = arm->next) {
                visit(walk, arm->condition);
                shader_walk(walk, arm->body);
            }
        }
    }
}

// Arrays

// A variable lies in memory if a long array in it has an index that unrolling will not make constant.
typedef struct Survey {
    Walk walk;
    Lowering *l;
    bool *is_kept_index; // By variable id: the indices of the counted loops that are not unrolled.
} Survey;

static bool names_kept_index(const Survey *survey, const GlslExpression *e) {
    if (e->kind == GLSL_EXPRESSION_VARIABLE)
        return survey->is_kept_index[e->variable->id];
    for (uint32_t i = 0; i < e->operand_count; i++)
        if (names_kept_index(survey, e->operands[i]))
            return true;
    return false;
}

static bool is_uniform(const GlslVariable *variable) {
    return variable->storage == GLSL_STORAGE_UNIFORM || variable->storage == GLSL_STORAGE_BLOCK;
}

static void survey_index(const Survey *survey, const GlslExpression *e) {
    const GlslExpression *whole = e->operands[0];
    const GlslExpression *index = e->operands[1];
    if (!whole->type->element || whole->type->length <= MAX_SELECTED_ELEMENTS)
        return;
    if ((index->flags & (GLSL_IS_CONSTANT | GLSL_IS_CONSTANT_INDEX)) && !names_kept_index(survey, index))
        return;
    while (whole->kind == GLSL_EXPRESSION_FIELD || whole->kind == GLSL_EXPRESSION_INDEX)
        whole = whole->operands[0];
    if (whole->kind != GLSL_EXPRESSION_VARIABLE || is_uniform(whole->variable))
        return;
    Binding *binding = &survey->l->bindings[whole->variable->id];
    if (!binding->array && whole->type->components)
        binding->array = ir_new_array(survey->l->b, whole->type->components);
}

static void survey_expression(Walk *walk, const GlslExpression *e) {
    if (e->kind == GLSL_EXPRESSION_INDEX)
        survey_index((Survey *)walk, e);
    for (uint32_t i = 0; i < e->operand_count; i++)
        survey_expression(walk, e->operands[i]);
}

static void survey_loop(Walk *walk, const GlslLoop *loop) {
    if (loop->index)
        ((Survey *)walk)->is_kept_index[loop->index->id] = !shader_should_unroll(loop, 1);
}

static bool has_indexed_array(const GlslShader *shader) {
    for (uint32_t i = 0; i < shader->variable_count; i++) {
        const GlslVariable *variable = shader->variables[i];
        if (variable->is_indexed && variable->type->holds_array && !is_uniform(variable))
            return true;
    }
    return false;
}

void shader_plan_arrays(Lowering *l) {
    const GlslShader *shader = l->shader;
    if (!has_indexed_array(shader))
        return;
    Survey survey = {
        {survey_expression, survey_loop}, l, ARENA_ARRAY(l->arena, bool, shader->variable_count)};
    shader_walk(&survey.walk, shader->globals);
    for (uint32_t i = 0; i < shader->function_count; i++)
        if (shader->functions[i]->is_used)
            shader_walk(&survey.walk, shader->functions[i]->body);
}
