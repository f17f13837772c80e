// Finds the counter of a loop whose bounds are no constant expressions, such as for (i = first; i < n; i++).
//
// With calls inlined, more is known than the front end could tell: a bound may be a parameter that was given
// a constant, the index of an unrolled loop, or a uniform.
#include "cpu/shader/lowering.h"

enum {
    MAX_TRIPS_TO_COUNT = 64,
    MAX_COMPONENTS_TO_INSPECT = 16,
};

// A scalar is written whole, so only where it is an operand itself.
static bool writes_operand(const GlslExpression *e, uint32_t i) {
    switch (e->kind) {
    case GLSL_EXPRESSION_ASSIGN:
    case GLSL_EXPRESSION_POSTFIX:
        return i == 0;
    case GLSL_EXPRESSION_CALL:
        return e->function->parameters[i]->storage != GLSL_STORAGE_IN_PARAMETER;
    default:
        return e->kind == GLSL_EXPRESSION_BUILTIN && e->builtin == GLSL_FN_MODF && i == 1;
    }
}

static bool writes(const GlslExpression *e, const GlslVariable *scalar) {
    if (!(e->flags & GLSL_HAS_EFFECTS))
        return false;
    for (uint32_t i = 0; i < e->operand_count; i++)
        if ((writes_operand(e, i) && glsl_names(e->operands[i], scalar)) || writes(e->operands[i], scalar))
            return true;
    return false;
}

typedef struct Search {
    Walk walk;
    const GlslVariable *index;
    bool is_written;
} Search;

static void look_for_write(Walk *walk, const GlslExpression *e) {
    Search *search = (Search *)walk;
    search->is_written |= writes(e, search->index);
}

// A scalar that the loop declares, and that the step changes, and nothing else. NULL if there is none.
static GlslVariable *find_index(const GlslLoop *loop) {
    const GlslExpression *step = loop->step;
    if (!step || (step->kind != GLSL_EXPRESSION_ASSIGN && step->kind != GLSL_EXPRESSION_POSTFIX))
        return NULL;
    if (!loop->condition || ((loop->condition->flags | step->operands[1]->flags) & GLSL_HAS_EFFECTS))
        return NULL;
    const GlslStatement *s = loop->start;
    while (s && !(s->kind == GLSL_STATEMENT_DECLARE && glsl_names(step->operands[0], s->variable)))
        s = s->next;
    if (!s || !glsl_is_scalar(s->variable->type))
        return NULL;
    Search search = {{.expression = look_for_write}, s->variable};
    shader_walk(&search.walk, loop->body);
    return search.is_written ? NULL : s->variable;
}

static bool holds_uniform_values(Lowering *l, const Place *place) {
    if (place->type->components > MAX_COMPONENTS_TO_INSPECT)
        return false;
    Components values = shader_load(l, place);
    for (uint32_t i = 0; i < place->type->components; i++)
        if (!ir_is_uniform(l->b, values[i]))
            return false;
    return true;
}

// Whether it follows from the index, and from what is the same in every lane and at every trip.
static bool is_steady(Lowering *l, const GlslExpression *e, const GlslVariable *index) {
    if (e->flags & (GLSL_IS_CONSTANT | GLSL_SAMPLES))
        return e->flags & GLSL_IS_CONSTANT;
    if (e->kind == GLSL_EXPRESSION_VARIABLE) {
        const Place *place = &l->bindings[e->variable->id].place;
        if (shader_lies_in_uniforms(place))
            return !place->offset.indices;
        return (place->kind == PLACE_VALUES || e->variable == index) && holds_uniform_values(l, place);
    }
    for (uint32_t i = 0; i < e->operand_count; i++)
        if (!is_steady(l, e->operands[i], index))
            return false;
    return true;
}

// Runs the head alone, for as long as the builder can fold it.
static uint32_t count_trips(Lowering *l, const GlslLoop *loop) {
    Place *index = &l->bindings[loop->index->id].place;
    Place variable = *index;
    *index = shader_new_place(l, variable.type, shader_load(l, &variable));
    uint32_t trips = 0;
    IrValue goes_on = shader_evaluate(l, loop->condition)[0];
    for (; shader_is_true(l, goes_on) && trips < MAX_TRIPS_TO_COUNT; trips++) {
        shader_evaluate(l, loop->step);
        goes_on = shader_evaluate(l, loop->condition)[0];
    }
    *index = variable;
    return shader_is_false(l, goes_on) ? trips : GLSL_UNKNOWN_TRIPS;
}

const Course *shader_find_course(Lowering *l, const GlslLoop *written) {
    Course *course = ARENA_NEW(l->arena, Course);
    GlslLoop *loop = &course->loop;
    *loop = *written;
    if (!loop->index) {
        loop->index = find_index(loop);
        loop->trips = GLSL_UNKNOWN_TRIPS;
    }
    course->is_uniform =
        loop->index && is_steady(l, loop->step, loop->index) && is_steady(l, loop->condition, loop->index);
    if (course->is_uniform && !written->index)
        loop->trips = count_trips(l, loop);
    return course;
}
