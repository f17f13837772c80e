// The last phase of a compile: one walk over the finished tree that follows calls. It refuses recursion and
// missing bodies, enforces the limits on inlining, and notes what each function and loop does and which
// variables main can reach. Each function is walked once.
#include "glsl/check.h"

typedef enum Progress {
    UNSEEN,
    UNDER_WAY,
    SURVEYED,
} Progress;

typedef struct Visit {
    Progress progress;
    unsigned height; // The levels of its body, with calls inlined.
} Visit;

typedef struct Survey {
    Compiler *c;
    Visit *visits;          // By function id.
    bool can_run;           // main or the globals lead here.
    GlslFunction *function; // NULL among the globals.
    GlslLoop *loop;         // The innermost.
    bool is_in_switch;      // A switch lies within that loop, and takes any break.
    unsigned body_depth;    // That of the function's outermost statements.
    unsigned deepest;
    uint64_t nodes, inlined_nodes;
} Survey;

static void survey_function(const Survey *caller, GlslFunction *function, unsigned depth);

static void reach(Survey *s, unsigned depth, uint32_t line) {
    if (depth > GLSL_MAX_INLINED_NESTING)
        glsl_fatal(s->c, line, s->function->name,
                   "calls are nested too deeply: the limit is %d levels of calls, statements and expressions",
                   GLSL_MAX_INLINED_NESTING);
    s->deepest = MAX(s->deepest, depth);
}

static void count(Survey *s, uint32_t weight) {
    s->nodes += weight;
    s->inlined_nodes += weight;
}

static void survey_call(Survey *s, const GlslExpression *call, unsigned depth) {
    GlslFunction *callee = call->function;
    const Visit *visit = &s->visits[callee->id];
    if (!callee->is_defined)
        glsl_fatal(s->c, call->line, callee->name, "the function is declared at line %u, but has no body",
                   callee->line);
    if (visit->progress == UNDER_WAY)
        glsl_fatal(s->c, call->line, callee->name, "recursion is not allowed: this call leads back to '%s'",
                   s->function->name);
    if (visit->progress == UNSEEN)
        survey_function(s, callee, depth);

    reach(s, depth + visit->height, call->line);
    s->inlined_nodes += callee->inlined_nodes;
    s->function->discards |= callee->discards;
    if (s->loop)
        s->loop->has_exit |= callee->discards;
}

// Beyond appendix A, a loop's body may write to its index, after expressions have been flagged for using it.
static void revise_constant_index(Compiler *c, GlslExpression *expression) {
    GlslExpression *const *operands = expression->operands;
    if (expression->kind == GLSL_EXPRESSION_INDEX)
        glsl_check_sampler_index(c, expression->line, operands[0], operands[1]);
    if (!(expression->flags & GLSL_IS_CONSTANT_INDEX))
        return;

    bool sets_temporary = expression->kind == GLSL_EXPRESSION_ASSIGN;
    bool is_false = expression->kind == GLSL_EXPRESSION_VARIABLE &&
                    c->facts.items[expression->variable->id].is_false_index;
    for (uint32_t i = sets_temporary; i < expression->operand_count; i++)
        is_false |= !(operands[i]->flags & GLSL_IS_CONSTANT_INDEX);
    if (sets_temporary)
        c->facts.items[operands[0]->variable->id].is_false_index = is_false;
    if (is_false)
        expression->flags &= ~GLSL_IS_CONSTANT_INDEX;
}

static void survey_expression(Survey *s, GlslExpression *expression, unsigned depth) {
    if (!expression)
        return;
    reach(s, depth, expression->line);
    count(s, glsl_node_weight(expression));
    for (uint32_t i = 0; i < expression->operand_count; i++)
        survey_expression(s, expression->operands[i], depth + 1);
    if (!glsl_is_minimal(s->c))
        revise_constant_index(s->c, expression);
    if (expression->kind == GLSL_EXPRESSION_VARIABLE) {
        expression->variable->is_used |= s->can_run;
        expression->type = expression->variable->type; // An array of distances may have been sized since.
    } else if (expression->kind == GLSL_EXPRESSION_CALL) {
        survey_call(s, expression, depth);
    }
}

static void survey_statements(Survey *s, const GlslStatement *list, unsigned depth);

static void survey_loop(Survey *s, GlslLoop *loop, unsigned depth) {
    survey_statements(s, loop->start, depth);
    GlslLoop *outer = s->loop;
    uint64_t nodes_before = s->nodes;
    bool was_in_switch = s->is_in_switch;
    s->loop = loop;
    s->is_in_switch = false;
    survey_expression(s, loop->condition, depth);
    survey_statements(s, loop->body, depth);
    survey_expression(s, loop->step, depth);
    loop->nodes = (uint32_t)MIN(s->nodes - nodes_before, UINT32_MAX);
    s->loop = outer;
    s->is_in_switch = was_in_switch;
    if (outer)
        outer->has_exit |= loop->has_exit;
}

static void survey_switch(Survey *s, const GlslStatement *body, unsigned depth) {
    bool was_in_switch = s->is_in_switch;
    s->is_in_switch = true;
    survey_statements(s, body, depth);
    s->is_in_switch = was_in_switch;
}

// break, continue, return and discard.
static void survey_jump(Survey *s, GlslStatementKind kind, bool is_last) {
    bool is_exit = kind == GLSL_STATEMENT_RETURN || kind == GLSL_STATEMENT_DISCARD;
    if (s->function) {
        s->function->discards |= kind == GLSL_STATEMENT_DISCARD;
        s->function->returns_early |= kind == GLSL_STATEMENT_RETURN && !is_last;
    }
    if (s->loop) {
        s->loop->has_break |= kind == GLSL_STATEMENT_BREAK && !s->is_in_switch;
        s->loop->has_continue |= kind == GLSL_STATEMENT_CONTINUE;
        s->loop->has_exit |= is_exit;
    }
}

static void survey_statements(Survey *s, const GlslStatement *list, unsigned depth) {
    for (const GlslStatement *statement = list; statement; statement = statement->next) {
        reach(s, depth, statement->line);
        count(s, 1);
        survey_expression(s, statement->expression, depth + 1);
        switch (statement->kind) {
        case GLSL_STATEMENT_DECLARE:
            count(s, statement->variable->type->components / 16);
            break;
        case GLSL_STATEMENT_BLOCK:
            survey_statements(s, statement->body, depth + 1);
            break;
        case GLSL_STATEMENT_SWITCH:
            survey_switch(s, statement->body, depth + 1);
            break;
        case GLSL_STATEMENT_IF:
            for (const GlslArm *arm = statement->arms; arm; arm = arm->next) {
                survey_expression(s, arm->condition, depth + 1);
                survey_statements(s, arm->body, depth + 1);
            }
            break;
        case GLSL_STATEMENT_LOOP:
            survey_loop(s, statement->loop, depth + 1);
            break;
        case GLSL_STATEMENT_BREAK:
        case GLSL_STATEMENT_CONTINUE:
        case GLSL_STATEMENT_RETURN:
        case GLSL_STATEMENT_DISCARD:
            survey_jump(s, statement->kind, depth == s->body_depth && !statement->next);
            break;
        default:
            break;
        }
    }
}

static void survey_function(const Survey *caller, GlslFunction *function, unsigned depth) {
    Survey s = {
        .c = caller->c,
        .visits = caller->visits,
        .can_run = caller->can_run,
        .function = function,
        .body_depth = depth + 1,
        .deepest = depth,
    };
    Visit *visit = &s.visits[function->id];
    visit->progress = UNDER_WAY;
    survey_statements(&s, function->body, s.body_depth);
    *visit = (Visit){SURVEYED, s.deepest - depth};
    function->is_used = s.can_run;
    function->inlined_nodes = (uint32_t)MIN(s.inlined_nodes, UINT32_MAX);
}

void glsl_survey(Compiler *c) {
    const GlslShader *shader = c->shader;
    Survey s = {.c = c, .visits = ARENA_ARRAY(c->scratch, Visit, shader->function_count), .can_run = true};
    static_assert(GLSL_MAX_NESTING + 1 < GLSL_MAX_INLINED_NESTING, "only a function can be too deep");
    survey_statements(&s, shader->globals, 1);
    if (shader->main)
        survey_function(&s, shader->main, 0);
    if (shader->main && s.inlined_nodes + shader->main->inlined_nodes > GLSL_MAX_INLINED_NODES)
        glsl_fatal(c, shader->main->line, "main",
                   "the shader is too large with its calls inlined: the limit is %d operations",
                   GLSL_MAX_INLINED_NODES);

    s.can_run = false;
    for (uint32_t i = 0; i < shader->function_count; i++)
        if (s.visits[i].progress == UNSEEN)
            survey_function(&s, shader->functions[i], 0);
}
