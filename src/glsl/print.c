// The printer. A private variable is shown as name#id, since scopes may reuse a name.
#include "glsl/print.h"

#include "glsl/check.h"
#include "glsl/notation.h"

static void print_name(Text *text, const GlslVariable *variable) {
    bool is_bare_block = variable->storage == GLSL_STORAGE_BLOCK && !*variable->name;
    text_print(text, "%s", is_bare_block ? variable->type->name : variable->name);
    if (variable->storage < GLSL_STORAGE_UNIFORM)
        text_print(text, "#%u", variable->id);
}

static void print_literal(Text *text, const GlslExpression *literal) {
    size_t start = text->length;
    if (literal->type->shape.base == GLSL_BOOL) {
        text_print(text, "%s", literal->literal.u ? "true" : "false");
    } else if (literal->type->shape.base == GLSL_FLOAT) {
        text_print(text, "%.9g", literal->literal.f);
        if (strspn(text->characters + start, "0123456789") == text->length - start)
            text_print(text, ".0");
    } else if (literal->type->shape.base == GLSL_UINT) {
        text_print(text, "%uu", literal->literal.u);
    } else {
        text_print(text, "%d", literal->literal.i);
    }
}

static void print_word(void *context, const GlslExpression *node) {
    Text *text = context;
    if (node->kind == GLSL_EXPRESSION_LITERAL)
        print_literal(text, node);
    else if (node->kind == GLSL_EXPRESSION_VARIABLE)
        print_name(text, node->variable);
    else if (node->kind == GLSL_EXPRESSION_FIELD)
        text_print(text, "%s", node->field->name);
    else if (node->kind == GLSL_EXPRESSION_CALL)
        text_print(text, "%s", node->function->name);
    else if (node->kind == GLSL_EXPRESSION_BUILTIN)
        text_print(text, "%s", glsl_builtin_function_name(node));
    else
        text_print(text, "%s", node->type->name);
}

void glsl_print_expression(Text *text, const GlslExpression *expression) {
    glsl_write_expression(&(Notation){.text = text, .write_word = print_word, .context = text}, expression);
}

static void print_declaration(Text *text, const GlslVariable *variable) {
    static const char *const storages[] = {
        [GLSL_STORAGE_GLOBAL] = "",
        [GLSL_STORAGE_LOCAL] = "",
        [GLSL_STORAGE_TEMPORARY] = "",
        [GLSL_STORAGE_IN_PARAMETER] = "",
        [GLSL_STORAGE_OUT_PARAMETER] = "out ",
        [GLSL_STORAGE_INOUT_PARAMETER] = "inout ",
        [GLSL_STORAGE_UNIFORM] = "uniform ",
        [GLSL_STORAGE_BLOCK] = "block ",
        [GLSL_STORAGE_INPUT] = "input ",
        [GLSL_STORAGE_OUTPUT] = "output ",
    };
    static const char *const interpolations[] = {[GLSL_SMOOTH] = "",
                                                 [GLSL_CENTROID] = "centroid ",
                                                 [GLSL_FLAT] = "flat ",
                                                 [GLSL_AT_SAMPLE] = "sample "};
    if (variable->location != GLSL_NOWHERE)
        text_print(text, "location %u ", variable->location);
    text_print(text, "%s%s%s", variable->is_second_color ? "index 1 " : "",
               variable->is_invariant ? "invariant " : "",
               variable->interpolation & GLSL_NOPERSPECTIVE ? "noperspective " : "");
    text_print(text, "%s%s%s%s ", interpolations[variable->interpolation & ~GLSL_NOPERSPECTIVE],
               variable->is_const ? "const " : "", storages[variable->storage], variable->type->name);
    print_name(text, variable);
}

// One line: a word, an expression, or both.
static void print_line(Text *text, int depth, const char *word, const GlslExpression *expression) {
    text_print(text, "%*s%s%s", 2 * depth, "", word, *word && expression ? " " : "");
    if (expression)
        glsl_print_expression(text, expression);
    text_print(text, "\n");
}

static void print_statements(Text *text, int depth, const GlslStatement *list);

static void print_loop(Text *text, int depth, const GlslLoop *loop) {
    text_print(text, "%*s%s", 2 * depth, "", loop->tests_last ? "do" : "loop");
    if (loop->trips != GLSL_UNKNOWN_TRIPS)
        text_print(text, " %u times", loop->trips);
    text_print(text, "\n");
    print_statements(text, depth + 1, loop->start);
    print_line(text, depth, "while", loop->condition);
    print_statements(text, depth + 1, loop->body);
    if (loop->step)
        print_line(text, depth, "step", loop->step);
}

static void print_statement(Text *text, int depth, const GlslStatement *statement) {
    static const char *const words[] = {
        [GLSL_STATEMENT_EXPRESSION] = "",       [GLSL_STATEMENT_BLOCK] = "block",
        [GLSL_STATEMENT_SWITCH] = "switch",     [GLSL_STATEMENT_BREAK] = "break",
        [GLSL_STATEMENT_CONTINUE] = "continue", [GLSL_STATEMENT_RETURN] = "return",
        [GLSL_STATEMENT_DISCARD] = "discard",
    };
    switch (statement->kind) {
    case GLSL_STATEMENT_DECLARE:
        text_print(text, "%*s", 2 * depth, "");
        print_declaration(text, statement->variable);
        print_line(text, 0, statement->expression ? " =" : "", statement->expression);
        break;
    case GLSL_STATEMENT_IF:
        for (const GlslArm *arm = statement->arms; arm; arm = arm->next) {
            const char *later_word = arm->condition ? "else if" : "else";
            print_line(text, depth, arm == statement->arms ? "if" : later_word, arm->condition);
            print_statements(text, depth + 1, arm->body);
        }
        break;
    case GLSL_STATEMENT_LOOP:
        print_loop(text, depth, statement->loop);
        break;
    case GLSL_STATEMENT_CASE:
        print_line(text, depth, statement->expression ? "case" : "default", statement->expression);
        break;
    default:
        print_line(text, depth, words[statement->kind], statement->expression);
        print_statements(text, depth + 1, statement->body);
    }
}

static void print_statements(Text *text, int depth, const GlslStatement *list) {
    for (const GlslStatement *statement = list; statement; statement = statement->next)
        print_statement(text, depth, statement);
}

static void print_function(Text *text, const GlslFunction *function) {
    text_print(text, "%s %s(", function->result->name, function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        text_print(text, "%s", i ? ", " : "");
        print_declaration(text, function->parameters[i]);
    }
    text_print(text, ")%s\n", function->is_used ? "" : " // unused");
    print_statements(text, 1, function->body);
}

void glsl_print_shader(Text *text, const GlslShader *shader) {
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (variable->storage >= GLSL_STORAGE_UNIFORM) {
            print_declaration(text, variable);
            text_print(text, "%s\n", variable->is_used ? "" : " // unused");
        }
    }
    print_statements(text, 0, shader->globals);
    for (uint32_t id = 0; id < shader->function_count; id++)
        print_function(text, shader->functions[id]);
}

typedef struct Translation {
    Text text;
    const GlslShader *shader;
} Translation;

static void print_translation(void *context) {
    Translation *translation = context;
    glsl_print_shader(&translation->text, translation->shader);
}

const char *glsl_translated_source(Arena *scratch, const GlslShader *shader) {
    Translation translation = {{.arena = scratch}, shader};
    return arena_try(scratch, print_translation, &translation) ? text_string(&translation.text) : NULL;
}

// "uniform vec4 colors[2]: "
static void print_item(Text *text, const char *kind, GlslShape shape, const char *name, uint32_t length) {
    text_print(text, "%s %s %s", kind, glsl_shape_type(shape)->name, name);
    if (length)
        text_print(text, "[%u]", length);
    text_print(text, ": ");
}

static void print_uniform(Text *text, const GlslUniform *uniform) {
    print_item(text, "uniform", uniform->shape, uniform->name, uniform->is_array ? uniform->length : 0);
    if (uniform->block == GLSL_NOWHERE)
        text_print(text, "%s %u", uniform->shape.base == GLSL_SAMPLER ? "sampler" : "word", uniform->offset);
    else
        text_print(text, "block %u, byte %u", uniform->block, uniform->offset);
    if (uniform->array_stride)
        text_print(text, ", stride %u", uniform->array_stride);
    text_print(text, "%s\n", uniform->is_row_major ? ", row-major" : "");
}

static void print_outputs(Text *text, const char *kind, const GlslOutput *outputs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const GlslOutput *output = &outputs[i];
        print_item(text, kind, output->shape, output->name, output->is_array ? output->length : 0);
        text_print(text, "buffer %u\n", output->location);
    }
}

void glsl_print_program(Text *text, const GlslProgram *program) {
    for (uint32_t i = 0; i < program->attribute_count; i++) {
        const GlslAttribute *attribute = &program->attributes[i];
        print_item(text, "attribute", attribute->shape, attribute->name, 0);
        text_print(text, "location %d\n", (int32_t)attribute->location);
    }
    for (uint32_t i = 0; i < program->uniform_count; i++)
        print_uniform(text, &program->uniforms[i]);
    for (uint32_t i = 0; i < program->block_count; i++)
        text_print(text, "block %s: %u bytes\n", program->blocks[i].name, program->blocks[i].size);
    const GlslShader *fragment = program->shaders[GLSL_FRAGMENT];
    for (uint32_t id = 0; id < fragment->variable_count; id++) {
        const GlslVariable *variable = fragment->variables[id];
        uint32_t word = program->linkage->places[GLSL_FRAGMENT][id].offset;
        if (variable->storage == GLSL_STORAGE_INPUT && word != GLSL_NOWHERE)
            text_print(text, "varying %s %s: word %u\n", variable->type->name, variable->name, word);
    }
    print_outputs(text, "capture", program->captures, program->capture_count);
    print_outputs(text, "output", program->outputs, program->output_count);
}
