// The rules for a switch's selector and labels (GLSL ES 3.00, section 6.2).
#include "glsl/check.h"

Switch glsl_begin_switch(Compiler *c, const GlslExpression *selector) {
    if (!glsl_is_integer(selector->type))
        glsl_error(c, selector->line, "switch", "it chooses by an int or a uint, not by '%s'",
                   selector->type->name);
    return (Switch){.type = selector->type};
}

static GlslExpression *fold_label(Compiler *c, const Switch *choice, const GlslExpression *value) {
    GlslBase base = choice->type->shape.base;
    if (value->type != choice->type)
        glsl_error(c, value->line, "case", "the label is of type '%s', but the switch chooses by '%s'%s",
                   value->type->name, choice->type->name, glsl_conversion_advice(c, value, base));
    if (!(value->flags & GLSL_IS_CONSTANT))
        glsl_error(c, value->line, "case", "a label must be a constant expression");
    return glsl_literal(c, value->line, base, *glsl_evaluate(c, value).components);
}

GlslExpression *glsl_check_label(Compiler *c, Switch *choice, const Token *word,
                                 const GlslExpression *value) {
    GlslExpression *literal = value ? fold_label(c, choice, value) : NULL;
    Bytes key = literal ? (Bytes){&literal->literal, sizeof literal->literal} : (Bytes){"", 0};
    void **slot = map_slot(c->scratch, &choice->labels, key);
    if (*slot)
        glsl_error(c, word->line, word->name->text, "duplicate label: line %u has it already",
                   ((const Token *)*slot)->line);
    *slot = (void *)word;
    return literal;
}
