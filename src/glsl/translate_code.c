// Translates what a shader does: its expressions, statements and functions. No two variables share a name, so
// scopes can be opened and closed freely.
#include "glsl/check.h"
#include "glsl/notation.h"
#include "glsl/translator.h"

#include <math.h>

static void put(Translator *t, const char *text) {
    text_append(t->out, text, strlen(text));
}

// ---- Expressions ----

// GLSL ES 1.00 has constant expressions with commas in them, and later versions do not.
static bool stays_constant(const Translator *t, const GlslExpression *node) {
    if (!(node->flags & GLSL_IS_CONSTANT) || node->kind == GLSL_EXPRESSION_SEQUENCE)
        return false;
    if (node->kind == GLSL_EXPRESSION_VARIABLE)
        return t->is_constant[node->variable->id];
    for (uint32_t i = 0; i < node->operand_count; i++)
        if (!stays_constant(t, node->operands[i]))
            return false;
    return true;
}

static void put_float(Translator *t, float value) {
    if (!isfinite(value) || signbit(value)) {
        text_print(t->out, "uintBitsToFloat(%uu)", float_to_bits(value));
        return;
    }
    // Nine digits and an exponent, less the decimal point, which depends on the host program's locale.
    const char *text = glsl_format_name(t, "%.8e", value), *exponent = strchr(text, 'e');
    text_print(t->out, "%c.%s", *text, exponent - 8);
}

static void put_literal(Translator *t, const GlslExpression *node) {
    GlslScalar value = node->literal;
    GlslBase base = node->type->shape.base;
    if (base == GLSL_FLOAT)
        put_float(t, value.f);
    else if (base == GLSL_BOOL)
        put(t, value.u ? "true" : "false");
    else if (base == GLSL_UINT)
        text_print(t->out, "%uu", value.u);
    else
        text_print(t->out, value.i < 0 ? "int(%uu)" : "%u", value.u);
}

static void put_word(void *context, const GlslExpression *node) {
    Translator *t = context;
    if (node->kind == GLSL_EXPRESSION_LITERAL)
        put_literal(t, node);
    else if (node->kind == GLSL_EXPRESSION_VARIABLE)
        put(t, t->names[node->variable->id]);
    else if (node->kind == GLSL_EXPRESSION_FIELD)
        text_print(t->out, "m%td", node->field - node->operands[0]->type->fields);
    else if (node->kind == GLSL_EXPRESSION_CALL)
        text_print(t->out, "f%u", node->function->id);
    else if (node->kind == GLSL_EXPRESSION_BUILTIN)
        put(t, node->builtin == GLSL_FN_ROUND ? "roundEven" : glsl_builtin_function_name(node));
    else
        put(t, glsl_translate_type(t, node->type));
}

// The compiler has checked a constant index.
static bool needs_clamp(void *context, const GlslExpression *index) {
    return !stays_constant(context, index);
}

static void put_expression(Translator *t, const GlslExpression *node) {
    glsl_write_expression(&(Notation){t->out, put_word, needs_clamp, t}, node);
}

// ---- Variables ----

// "name = value;", or zeros for a NULL value.
static void put_assignment(Translator *t, const GlslVariable *variable, const GlslExpression *value) {
    text_print(t->out, "%s = ", t->names[variable->id]);
    if (value)
        put_expression(t, value);
    else
        put(t, glsl_translate_zero(t, variable->type));
    put(t, ";\n");
}

// Also notes the answer, for the expressions that name the variable.
static bool declares_constant(Translator *t, const GlslStatement *declaration) {
    const GlslVariable *variable = declaration->variable;
    return t->is_constant[variable->id] =
               variable->is_const && declaration->expression && stays_constant(t, declaration->expression);
}

static void put_declaration(Translator *t, const GlslVariable *variable, const GlslExpression *value) {
    text_print(t->out, "%s%s ", t->is_constant[variable->id] ? "const " : "",
               glsl_translate_type(t, variable->type));
    put_assignment(t, variable, value);
}

// A global of GLSL ES 3.20 can start only as a constant.
void glsl_translate_globals(Translator *t, Text *declarations, Text *start) {
    for (const GlslStatement *global = t->shader->globals; global; global = global->next) {
        const GlslVariable *variable = global->variable;
        if (declares_constant(t, global)) {
            t->out = declarations;
            put_declaration(t, variable, global->expression);
        } else {
            text_print(declarations, "%s %s;\n", glsl_translate_type(t, variable->type),
                       t->names[variable->id]);
            t->out = start;
            put_assignment(t, variable, global->expression);
        }
    }
}

// ---- Statements ----

static void put_statement(Translator *t, const GlslStatement *statement);

static void put_statements(Translator *t, const GlslStatement *list) {
    for (; list; list = list->next)
        put_statement(t, list);
}

static void put_block(Translator *t, const GlslStatement *list) {
    put(t, "{\n");
    put_statements(t, list);
    put(t, "}\n");
}

// `node` may be NULL.
static void put_between(Translator *t, const char *before, const GlslExpression *node, const char *after) {
    put(t, before);
    if (node)
        put_expression(t, node);
    put(t, after);
}

static void put_loop(Translator *t, const GlslLoop *loop) {
    put(t, "{\n");
    put_statements(t, loop->start);
    if (loop->tests_last) {
        put(t, "do ");
        put_block(t, loop->body);
        put_between(t, "while (", loop->condition, ");\n");
    } else {
        put_between(t, "for (; ", loop->condition, "; ");
        put_between(t, "", loop->step, ") ");
        put_block(t, loop->body);
    }
    put(t, "}\n");
}

// A label can jump over a declaration, so the variables of the body are declared before it.
static void put_switch(Translator *t, const GlslStatement *statement) {
    put(t, "{\n");
    for (const GlslStatement *inner = statement->body; inner; inner = inner->next)
        if (inner->kind == GLSL_STATEMENT_DECLARE)
            put_declaration(t, inner->variable, declares_constant(t, inner) ? inner->expression : NULL);
    put_between(t, "switch (", statement->expression, ") {\n");
    for (const GlslStatement *inner = statement->body; inner; inner = inner->next) {
        if (inner->kind != GLSL_STATEMENT_DECLARE)
            put_statement(t, inner);
        else if (!t->is_constant[inner->variable->id])
            put_assignment(t, inner->variable, inner->expression);
    }
    put(t, statement->body ? "break;\n}\n}\n" : "default: break;\n}\n}\n"); // A label needs a statement.
}

static void put_statement(Translator *t, const GlslStatement *statement) {
    const GlslExpression *expression = statement->expression;
    switch ((GlslStatementKind)statement->kind) {
    case GLSL_STATEMENT_EXPRESSION:
        put_between(t, "", expression, ";\n");
        break;
    case GLSL_STATEMENT_DECLARE:
        declares_constant(t, statement);
        put_declaration(t, statement->variable, expression);
        break;
    case GLSL_STATEMENT_BLOCK:
        put_block(t, statement->body);
        break;
    case GLSL_STATEMENT_IF:
        for (const GlslArm *arm = statement->arms; arm; arm = arm->next) {
            put(t, arm == statement->arms ? "" : "else ");
            if (arm->condition)
                put_between(t, "if (", arm->condition, ") ");
            put_block(t, arm->body);
        }
        break;
    case GLSL_STATEMENT_LOOP:
        put_loop(t, statement->loop);
        break;
    case GLSL_STATEMENT_SWITCH:
        put_switch(t, statement);
        break;
    case GLSL_STATEMENT_CASE:
        put_between(t, expression ? "case " : "default", expression, ":\n");
        break;
    case GLSL_STATEMENT_BREAK:
        put(t, "break;\n");
        break;
    case GLSL_STATEMENT_CONTINUE:
        put(t, "continue;\n");
        break;
    case GLSL_STATEMENT_RETURN:
        put_between(t, "return ", expression, ";\n");
        break;
    case GLSL_STATEMENT_DISCARD:
        put(t, "discard;\n");
        break;
    }
}

// ---- Functions ----

static void put_signature(Translator *t, const GlslFunction *function) {
    static const char *const directions[] = {[GLSL_STORAGE_IN_PARAMETER] = "",
                                             [GLSL_STORAGE_OUT_PARAMETER] = "out ",
                                             [GLSL_STORAGE_INOUT_PARAMETER] = "inout "};
    text_print(t->out, "%s f%u(", glsl_translate_type(t, function->result), function->id);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const GlslVariable *parameter = function->parameters[i];
        text_print(t->out, "%s%s%s %s", i ? ", " : "", directions[parameter->storage],
                   glsl_translate_type(t, parameter->type), t->names[parameter->id]);
    }
    put(t, ")");
}

static void put_function(Translator *t, const GlslFunction *function) {
    put_signature(t, function);
    put(t, " {\n");
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i]->storage == GLSL_STORAGE_OUT_PARAMETER)
            put_assignment(t, function->parameters[i], NULL);
    put_statements(t, function->body);
    const GlslStatement *last = function->body;
    while (last && last->next)
        last = last->next;
    if (function->result->shape.base != GLSL_VOID && !(last && last->kind == GLSL_STATEMENT_RETURN))
        text_print(t->out, "return %s;\n", glsl_translate_zero(t, function->result));
    put(t, "}\n");
}

void glsl_translate_functions(Translator *t, Text *out) {
    const GlslShader *shader = t->shader;
    t->out = out;
    for (uint32_t id = 0; id < shader->function_count; id++) {
        if (shader->functions[id]->is_used) {
            put_signature(t, shader->functions[id]);
            put(t, ";\n");
        }
    }
    for (uint32_t id = 0; id < shader->function_count; id++)
        if (shader->functions[id]->is_used)
            put_function(t, shader->functions[id]);
}
