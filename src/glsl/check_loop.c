// Counted loops: the form of GLSL ES 1.00, appendix A.4, which WebGL demands of every loop in that version.
//
//     for (type index = constant; index < constant; index += constant)
#include "glsl/check.h"
#include "glsl/operator.h"

#include <math.h>

enum {
    MOST_FLOAT_TRIPS = 1024 // A float index rounds at each step, so its trips are counted one by one.
};

// Why the loop is not a counted one, or NULL.
static const char *find_fault(const GlslLoop *loop) {
    const GlslStatement *start = loop->start;
    if (!start || start->kind != GLSL_STATEMENT_DECLARE || start->next || !start->expression)
        return "declare and initialise one index, as in for (int i = 0; ...)";
    const GlslVariable *index = start->variable;
    if (!glsl_is_scalar(index->type) || index->type->shape.base == GLSL_BOOL)
        return "have an index of type int or float";
    if (!(start->expression->flags & GLSL_IS_CONSTANT))
        return "start its index from a constant expression";

    const GlslExpression *test = loop->condition;
    if (!test || test->kind != GLSL_EXPRESSION_BINARY || test->op < GLSL_OP_LESS ||
        test->op > GLSL_OP_NOT_EQUAL || !glsl_names(test->operands[0], index))
        return "have a condition that compares its index, on the left, with a constant, as in i < 10";
    if (!(test->operands[1]->flags & GLSL_IS_CONSTANT))
        return "compare its index with a constant expression; loop to a constant, and leave early with break";

    const GlslExpression *step = loop->step;
    if (!step || (step->kind != GLSL_EXPRESSION_ASSIGN && step->kind != GLSL_EXPRESSION_POSTFIX) ||
        (step->op != GLSL_OP_ADD && step->op != GLSL_OP_SUBTRACT) || !glsl_names(step->operands[0], index))
        return "step its index with ++, --, += or -=";
    if (!(step->operands[1]->flags & GLSL_IS_CONSTANT))
        return "step its index by a constant expression";
    return NULL;
}

static uint32_t count_float_trips(float index, GlslOperator test, float bound, float stride) {
    if (fpclassify(bound) == FP_SUBNORMAL || fpclassify(stride) == FP_SUBNORMAL)
        return GLSL_UNKNOWN_TRIPS; // The machine code takes these for zero.
    for (uint32_t trips = 0; trips <= MOST_FLOAT_TRIPS && fpclassify(index) != FP_SUBNORMAL; trips++) {
        if (!glsl_compare(test, index, bound))
            return trips;
        index += stride;
    }
    return GLSL_UNKNOWN_TRIPS;
}

static uint32_t count_int_trips(GlslBase base, int64_t first, GlslOperator test, int64_t bound,
                                int64_t stride) {
    int64_t lowest = base == GLSL_UINT ? 0 : INT32_MIN;
    if (!glsl_compare(test, (double)first, (double)bound))
        return 0;
    if (stride == 0)
        return GLSL_UNKNOWN_TRIPS;
    // If the condition ever fails, it does so at the last index before the bound, or at the next.
    int64_t before_bound = MAX((bound - first) / stride, 1);
    for (int64_t trips = before_bound; trips <= before_bound + 1; trips++) {
        int64_t index = first + trips * stride;
        if (index < lowest || index > lowest + UINT32_MAX)
            break;
        if (!glsl_compare(test, (double)index, (double)bound))
            return (uint32_t)trips;
    }
    return GLSL_UNKNOWN_TRIPS;
}

static uint32_t count_trips(Compiler *c, const GlslLoop *loop) {
    Constant first = glsl_evaluate(c, loop->start->expression);
    Constant bound = glsl_evaluate(c, loop->condition->operands[1]);
    Constant stride = glsl_evaluate(c, loop->step->operands[1]);
    if (!first.is_exact || !bound.is_exact || !stride.is_exact)
        return GLSL_UNKNOWN_TRIPS;

    GlslOperator test = loop->condition->op;
    int sign = loop->step->op == GLSL_OP_ADD ? 1 : -1;
    GlslBase base = loop->index->type->shape.base;
    if (base == GLSL_FLOAT)
        return count_float_trips(first.components->f, test, bound.components->f,
                                 (float)sign * stride.components->f);
    return count_int_trips(base, (int64_t)glsl_scalar_value(*first.components, base), test,
                           (int64_t)glsl_scalar_value(*bound.components, base),
                           (int64_t)sign * stride.components->i);
}

void glsl_check_loop_head(Compiler *c, uint32_t line, GlslLoop *loop) {
    const char *fault = find_fault(loop);
    if (fault && glsl_is_minimal(c))
        glsl_error(c, line, "for", "in %s a loop must %s", glsl_minimal_name(c), fault);
    if (fault)
        return;
    loop->index = loop->start->variable;
    loop->trips = count_trips(c, loop);
}
