// The generator expands patterns at random. A type is one character:
//
//   f float   2 3 4 vectors   m mat2   M mat3   i int   I ivec2   b bool   B bvec2   s a structure
//   u uint    U uvec3   n mat2x3   A float[3]   (these four only in GLSL ES 3.00)
//
// and in a pattern
//
//   $t  is an expression of type t; T stands for the type being made, and V for some vector type
//   $$  is the name of the type being made
//   @t  is a variable, and ~t any l-value
//   #n  is an index below n, where n is a hexadecimal digit
//
// W(x) wraps a number back into a small range. Side effects occur only where their order is defined.
#include "cpu/shader/generator.h"

#include <stdio.h>

enum {
    MAX_VARIABLES = 256,
    MAX_FUNCTIONS = 4,
    EXPRESSION_DEPTH = 3,
    STATEMENT_DEPTH = 3,
    TYPES_IN_100 = 11,
};

static const char types[] = "f234mMiIbBsuUnA";
static const char all_but_arrays[] = "f234mMiIbBsuUn";
static const char *const type_names[] = {"float", "vec2", "vec3",  "vec4",   "mat2",
                                         "mat3",  "int",  "ivec2", "bool",   "bvec2",
                                         "S",     "uint", "uvec3", "mat2x3", "float[3]"};

typedef struct Pattern {
    const char *types; // Those that it can make.
    const char *text;
} Pattern;

// clang-format off
static const Pattern places[] = {
    {"f", "@4.w"}, {"f", "@3[#3]"}, {"f", "@4.wxz[#3]"}, {"f", "@M[#3][#3]"}, {"f", "@s.f"},
    {"f", "many[#c]"}, {"f", "few[#3].y"}, {"f", "items[#a].v[#2]"}, {"2", "@4.zx"}, {"2", "@3.zyx.yx"},
    {"2", "few[#3]"}, {"2", "@m[#2]"}, {"2", "items[#a].v.yx"}, {"3", "@4.ywx"}, {"3", "@M[#3]"},
    {"i", "@I[#2]"}, {"i", "@s.i"}, {"b", "@B[#2]"}, {"b", "@s.on"}, {"b", "items[#a].on"},
    {"s", "items[#a]"},
};

static const Pattern exact_expressions[] = {
    {"f234mMiI", "($T + $T)"}, {"f234mMiI", "($T - $T)"}, {"f234mMiI", "(-$T)"}, {"234mM", "($f - $T)"},
    {"f234mM", "W($T * $T)"}, {"f234", "W($T * $f + $T)"}, {"f234", "W($T - $T * $T)"},
    {"f234", "W($T * $T - $f)"}, {"f234", "floor($T / 4.)"}, {"f234", "ceil($T * .25)"},
    {"f234", "(fract($T * .25) * 4.)"}, {"f234", "abs($T)"}, {"f234", "sign($T)"}, {"f234", "min($T, $T)"},
    {"f234", "max($T, $f)"}, {"f234", "clamp($T, -3., 4.)"}, {"f234", "step($f, $T)"},
    {"f234", "W(mix($T, $T, $f))"}, {"f234", "faceforward($T, $T, $T)"}, {"f234", "W(reflect($T, sign($T)))"},
    {"f", "W(dot($V, $V))"}, {"f", "$4[#4]"}, {"f", "$s.f"}, {"f", "float($i)"}, {"f", "float($b)"},
    {"2", "W($m * $2)"}, {"3", "W($3 * $M)"}, {"3", "W(cross($3, $3))"}, {"2", "vec2($B)"}, {"2", "$4.wy"},
    {"3", "vec3($f, $I)"}, {"3", "vec3($4)"}, {"4", "vec4($m)"}, {"4", "vec4($2, $b, $f)"},
    {"234mM", "$$($f)"}, {"m", "mat2($M)"}, {"m", "mat2($2, $2)"}, {"M", "mat3($m)"},
    {"M", "mat3($3, $3, $3)"}, {"mM", "W(matrixCompMult($T, $T))"},
    {"iI", "W($T * $T)"}, {"iI", "($T / 3)"}, {"i", "int($f * .5)"}, {"i", "int($b)"}, {"I", "ivec2($3)"},
    {"b", "($f < $f)"}, {"b", "($f >= $f)"}, {"b", "($i > $i)"}, {"b", "($i <= $i)"}, {"b", "($b && $b)"},
    {"b", "($b || $b)"}, {"b", "($b ^^ $b)"}, {"b", "(!$b)"}, {"b", "any($B)"}, {"b", "all($B)"},
    {"b", "($V != $V)"}, {"b", "($B == $B)"}, {"b", "($s == $s)"}, {"b", "bool($i)"},
    {"B", "lessThan($2, $2)"}, {"B", "lessThanEqual($I, $I)"}, {"B", "greaterThan($I, $I)"},
    {"B", "greaterThanEqual($2, $2)"}, {"B", "equal($B, $B)"}, {"B", "notEqual($2, $2)"}, {"B", "not($B)"},
    {"B", "bvec2($f, $i)"}, {"s", "S(W($f), W($2), $b, W($i))"}, {all_but_arrays, "($b ? $T : $T)"},
};

static const Pattern inexact_expressions[] = {
    {"f234", "radians($T)"}, {"f234", "degrees($T)"}, {"f234", "sin($T)"}, {"f234", "cos($T)"},
    {"f234", "tan($T)"}, {"f234", "asin($T * .1)"}, {"f234", "acos($T * .1)"}, {"f234", "atan($T)"},
    {"f234", "atan($T, $T)"}, {"f234", "pow($T, $T)"}, {"f234", "pow(abs($T), $$(2.5))"}, {"f234", "exp($T)"},
    {"f234", "log(abs($T))"}, {"f234", "exp2($T)"}, {"f234", "log2($T)"}, {"f234", "sqrt(abs($T))"},
    {"f234", "inversesqrt($T)"}, {"f234", "mod($T, $f)"}, {"f234", "smoothstep($f, $f, $T)"},
    {"f234", "normalize($T)"}, {"f234", "refract($T, $T, $f)"}, {"f234mM", "($T / $f)"},
    {"f234iI", "($T / $T)"}, {"f234", "dFdx($T)"}, {"f234", "dFdy($T)"}, {"f234", "fwidth($T)"},
    {"f", "length($V)"}, {"f", "distance($V, $V)"}, {"4", "texture2D(maps[2], $2)"},
    {"4", "texture2DProj(maps[1], $4, $f)"}, {"4", "textureCube(sky, $3)"},
    {"4", "texture2DGradEXT(maps[0], $2, $2, $2)"},
};

static const Pattern assignments[] = {
    {types, "~T = W($T)"}, {types, "~T = W($T)"}, {"f234mMiI", "~T += W($T)"}, {"f234", "~T -= W($T) * 2."},
    {"fiI", "~T++"}, {"f2m", "--~T"}, {"234", "~T *= sign($f)"}, {"2", "~T *= mat2(0, 1, -1, 0)"},
};

static const Pattern places_300[] = {
    {"f", "@A[#3]"}, {"f", "@n[#2][#3]"}, {"3", "@n[#2]"}, {"u", "@U[#3]"}, {"U", "@U.zxy"},
};

static const Pattern exact_expressions_300[] = {
    {"uUn", "($T + $T)"}, {"uUn", "($T - $T)"}, {"uU", "($T * $T * 2654435769u)"}, {"uU", "($T / ($T | 1u))"},
    {"uU", "($T % ($u | 2u))"}, {"uU", "($T / 8u + $T % 4u)"}, {"uU", "($T << ($i & 31))"},
    {"uUiI", "($T >> ($u & 31u))"}, {"uUiI", "($T ^ $T)"}, {"uUiI", "($T & $T)"}, {"uUiI", "($T | $T)"},
    {"uUiI", "min($T, $T)"}, {"uUiI", "max($T, $T)"}, {"uU", "clamp($T, 3u, 0x90000000u)"},
    {"iI", "(abs($T) % (abs($i) + 1))"}, {"iI", "($T / 4)"}, {"iI", "sign($T)"}, {"i", "int($u % 11u)"},
    {"u", "uint($i)"}, {"u", "uint(abs(W($f)) * 268435456.)"}, {"u", "floatBitsToUint(abs($f) + 1.)"},
    {"u", "packHalf2x16($2 + .5)"}, {"u", "packSnorm2x16(sign($2))"}, {"u", "packUnorm2x16($2)"},
    {"U", "uvec3($u, $I)"}, {"f", "floor(float($u & 0xffff0000u) / 536870912.)"},
    {"f234", "trunc($T * .5)"}, {"f234", "roundEven($T * .5)"}, {"2", "mix($2, $2, $B)"},
    {"2", "floor(unpackUnorm2x16($u | 0xffffu))"}, {"3", "vec3($U & 7u)"}, {"3", "W($n * $2)"},
    {"2", "W($3 * $n)"}, {"n", "W(outerProduct($3, $2))"}, {"n", "W($M * $n * $m)"}, {"n", "mat2x3($M)"},
    {"m", "W(transpose($n) * $n)"}, {"mM", "transpose($T)"}, {"f", "W(determinant(W($M)))"},
    {"f", "TABLE[#c]"}, {"f", "$A[#3]"}, {"A", "float[]($f, $f, $f)"}, {"A", "block.list"},
    {"b", "($A == $A)"}, {"b", "($u < $u)"}, {"b", "($u >= $u)"}, {"b", "any(greaterThan($U, $U))"},
    {"f", "block.list[#3]"}, {"f", "block.rows[#2][#3]"}, {"n", "block.rows"}, {"3", "block.rows[#2].zxy"},
    {"m", "block.parts[#3].m"}, {"2", "block.parts[#3].m[#2]"}, {"M", "block.columns"}, {"3", "block.parts[#3].v"},
};

static const Pattern inexact_expressions_300[] = {
    {"f234", "sinh($T)"}, {"f234", "cosh($T)"}, {"f234", "tanh($T)"}, {"f234", "asinh($T)"},
    {"f234", "acosh($T)"}, {"f234", "atanh($T * .1)"}, {"f234", "round($T)"}, {"mM", "inverse($T)"},
    {"uUiI", "($T / $T)"}, {"uUiI", "($T % $T)"}, {"uUiI", "($T << $T)"}, {"u", "uint($f)"},
    {"f", "uintBitsToFloat($u)"}, {"2", "unpackSnorm2x16($u)"}, {"2", "unpackHalf2x16($u)"}, {"B", "isnan($2)"},
    {"b", "isinf($f)"}, {"f", "textureProj(shadows, $4)"}, {"4", "textureOffset(maps[0], $2, ivec2(1), $f)"},
};

static const Pattern assignments_300[] = {
    {"uU", "~T ^= $T"}, {"uU", "~T >>= 3"}, {"uU", "~T *= $u"}, {"uU", "~T--"}, {"iI", "~T &= W($T)"},
    {"f234", "modf(W($T) * .5, ~T)"},
};

static const char *const loop_headers[] = {
    "int %s = 0; %s < 3; %s++", "int %s = 5; %s >= -2; %s -= 3", "int %s = 0; %s < 0; ++%s",
    "int %s = -8; %s != 9; %s++", "int %s = 0; %s < 2; %s += 1",
    "int %s = 0; %s < int(b.y) - 3; %s++",
};
// clang-format on

typedef struct Variable {
    char type;
    bool is_writable;
    char name[8];
} Variable;

// A pure function writes only its own variables. Any other has an out or inout parameter last.
typedef struct Function {
    char result, parameters[2];
    bool is_pure;
} Function;

typedef struct Generator {
    FILE *text;
    Dice dice;
    GeneratorMode mode;
    bool is_300;
    Variable variables[MAX_VARIABLES];
    uint32_t variable_count, serial;
    Function functions[MAX_FUNCTIONS];
    uint32_t function_count;
    const Function *function; // The one being written; NULL for main.
    int loops, switches, calls_left;
} Generator;

static uint32_t below(Generator *g, size_t count) {
    return (uint32_t)(dice_word(&g->dice) * (uint64_t)count >> 32);
}

static size_t type_count(const Generator *g) {
    return g->is_300 ? strlen(types) : TYPES_IN_100;
}

static char any_type(Generator *g) {
    return types[below(g, type_count(g))];
}

static const char *type_name(char type) {
    return type_names[strchr(types, type) - types];
}

// NULL if none makes the type.
static const char *pick(Generator *g, const Pattern *patterns, size_t count, char type) {
    const char *text = NULL;
    size_t seen = 0;
    for (size_t i = 0; i < count; i++)
        if (strchr(patterns[i].types, type) && below(g, ++seen) == 0)
            text = patterns[i].text;
    return text;
}

// From a table and its additions in GLSL ES 3.00.
static const char *pick_either(Generator *g, const char *old, const char *added) {
    return g->is_300 && added && (!old || below(g, 2)) ? added : old;
}

#define PICK(g, table, type)                                                                                 \
    pick_either(g, pick(g, table, COUNT_OF(table), type), pick(g, table##_300, COUNT_OF(table##_300), type))

static Variable new_variable(Generator *g, char type, bool is_writable) {
    Variable variable = {type, is_writable, ""};
    snprintf(variable.name, sizeof variable.name, "v%u", (uint16_t)g->serial++);
    return variable;
}

static void bring_into_scope(Generator *g, Variable variable) {
    if (g->variable_count < MAX_VARIABLES)
        g->variables[g->variable_count++] = variable;
}

// Expressions

static void expand(Generator *g, const char *pattern, char type, int depth, bool writes);

// Recent variables are likelier. There is always one of each type that may be written.
static void variable(Generator *g, char type, bool writes) {
    const Variable *chosen = NULL;
    for (uint32_t i = 0; i < g->variable_count; i++) {
        const Variable *v = &g->variables[i];
        if (v->type == type && (v->is_writable || !writes) && (!chosen || below(g, 2)))
            chosen = v;
    }
    fprintf(g->text, "%s", chosen ? chosen->name : "");
}

static bool is_pure(const Generator *g) {
    return g->function && g->function->is_pure;
}

static void place(Generator *g, char type, int depth, bool writes) {
    const char *pattern = depth >= 0 && below(g, 2) ? PICK(g, places, type) : NULL;
    if (pattern && (pattern[0] == '@' || !writes || !is_pure(g)))
        expand(g, pattern, type, depth, writes);
    else
        variable(g, type, writes);
}

static bool call(Generator *g, char type, bool pure, int depth) {
    for (uint32_t i = g->function_count; i-- > 0;) {
        const Function *f = &g->functions[i];
        if (f->result != type || f->is_pure != pure || g->calls_left <= 0)
            continue;
        g->calls_left--;
        fprintf(g->text, "f%u(", i);
        expand(g, "W($T), ", f->parameters[0], depth, false);
        expand(g, pure ? "W($T))" : "~T)", f->parameters[1], depth, false);
        return true;
    }
    return false;
}

static void expression(Generator *g, char type, int depth) {
    uint32_t choice = below(g, 10);
    if (depth > 0 && choice < 3 && call(g, type, true, depth - 1))
        return;
    if (depth > 0 && choice < 8) {
        bool is_inexact = g->mode == GENERATE_ANYTHING && below(g, 3) == 0;
        const char *pattern = is_inexact ? PICK(g, inexact_expressions, type) : NULL;
        expand(g, pattern ? pattern : PICK(g, exact_expressions, type), type, depth - 1, false);
    } else if (choice == 9 && type != 's' && type != 'A') {
        fprintf(g->text, "%s(%d)", type_name(type), (int)below(g, 7) - 3);
    } else {
        // Compound assignments let variables grow.
        fprintf(g->text, "W(");
        place(g, type, depth - 1, false);
        fprintf(g->text, ")");
    }
}

static void index_below(Generator *g, uint32_t count, int depth) {
    if (below(g, 3) == 0) {
        fprintf(g->text, "%u", below(g, count));
        return;
    }
    expand(g, "INDEX($i, ", 'i', MIN(depth, 1), false);
    fprintf(g->text, "%u.)", count);
}

static void expand(Generator *g, const char *pattern, char type, int depth, bool writes) {
    char vector = "234"[below(g, 3)];
    for (const char *c = pattern; *c; c++) {
        if (!strchr("$@~#", *c)) {
            fputc(*c, g->text);
            continue;
        }
        char sign = *c++;
        char wanted = *c;
        if (wanted == 'T')
            wanted = type;
        else if (wanted == 'V')
            wanted = vector;

        if (sign == '#')
            index_below(g, wanted <= '9' ? wanted - '0' : wanted - 'a' + 10, depth);
        else if (wanted == '$')
            fprintf(g->text, "%s", type_name(type));
        else if (sign == '$')
            expression(g, wanted, depth);
        else if (sign == '@')
            variable(g, wanted, writes);
        else
            place(g, wanted, 1, true);
    }
}

// Statements

static void statements(Generator *g, int depth);

static void print(Generator *g, const char *pattern, char type) {
    expand(g, pattern, type, (int)below(g, EXPRESSION_DEPTH) + 1, false);
}

static void declaration(Generator *g, char type) {
    Variable declared = new_variable(g, type, below(g, 4) != 0);
    fprintf(g->text, "%s %s = ", type_name(type), declared.name);
    print(g, "W($T);\n", type);
    bring_into_scope(g, declared);
}

// A call with side effects if there is one to make, and otherwise any expression.
static void effect(Generator *g, char type) {
    if (is_pure(g) || !call(g, type, false, 1))
        print(g, "W($T)", type);
}

static void condition(Generator *g) {
    print(g, "$b", 'b');
    if (below(g, 4) == 0) {
        print(g, below(g, 2) ? " && (" : " || (", 'b');
        expand(g, PICK(g, assignments, 'f'), 'f', 1, false);
        print(g, ", ", 'b');
        effect(g, 'b');
        print(g, ")", 'b');
    }
}

static void block(Generator *g, int depth) {
    uint32_t outer_count = g->variable_count;
    fprintf(g->text, "{\n");
    statements(g, depth);
    fprintf(g->text, "}\n");
    g->variable_count = outer_count;
}

static void branch(Generator *g, int depth) {
    fprintf(g->text, "if (");
    condition(g);
    fprintf(g->text, ") ");
    block(g, depth);
    uint32_t choice = below(g, 4);
    if (choice < 2)
        fprintf(g->text, "else ");
    if (choice == 0)
        branch(g, depth);
    else if (choice == 1)
        block(g, depth);
}

// Each counts its trips, so it ends.
static void loop(Generator *g, int depth) {
    uint32_t outer_count = g->variable_count;
    Variable counter = new_variable(g, 'i', false);
    const char *name = counter.name;
    bring_into_scope(g, counter);
    uint32_t form = below(g, 6);
    if (form == 0) {
        fprintf(g->text, "int %s = 0;\ndo ", name);
    } else if (form == 1) {
        fprintf(g->text, "int %s = 0;\nwhile (%s++ < 4 && (", name, name);
        condition(g);
        fprintf(g->text, ")) ");
    } else if (form == 2) {
        fprintf(g->text, "for (int %s = int(a.x); %s < 3; %s += 3) ", name, name, name);
    } else {
        fprintf(g->text, "for (");
        fprintf(g->text, loop_headers[below(g, COUNT_OF(loop_headers))], name, name, name);
        fprintf(g->text, ") ");
    }
    g->loops++;
    block(g, depth);
    g->loops--;
    if (form == 0) {
        fprintf(g->text, "while (++%s < 3 && ", name);
        print(g, "$b);\n", 'b');
    }
    g->variable_count = outer_count;
}

// Some runs fall through, and the default stands anywhere.
static void choice_of_cases(Generator *g, int depth) {
    print(g, "switch ($i & 3) {\n", 'i');
    uint32_t count = 1 + below(g, 4);
    uint32_t first = below(g, 4);
    uint32_t fallback = below(g, count + 1);
    g->switches++;
    for (uint32_t i = 0; i < count; i++) {
        fprintf(g->text, i == fallback ? "default:\n" : "case %u:\n", (first + i) % 4);
        if (i + 1 < count && below(g, 4) == 0)
            continue;
        uint32_t outer_count = g->variable_count;
        statements(g, MIN(depth, 1));
        g->variable_count = outer_count;
        if (below(g, 2))
            fprintf(g->text, "break;\n");
    }
    g->switches--;
    fprintf(g->text, "}\n");
}

static void result(Generator *g) {
    if (g->function)
        print(g, "return W($T);\n", g->function->result);
    else
        fprintf(g->text, "color += summary();\nreturn;\n");
}

static void jump(Generator *g) {
    print(g, below(g, 2) ? "if ($b && $f > 2.) {\n" : "if (W(@f + @4[#4]) > 4.) {\n", 'b');
    uint32_t choice = below(g, 12);
    if ((g->loops && choice < 8) || (g->switches && choice < 5))
        fprintf(g->text, choice < 5 ? "break;\n" : "continue;\n");
    else if (choice == 11 && !is_pure(g))
        fprintf(g->text, "discard;\n");
    else
        result(g);
    fprintf(g->text, "}\n");
}

static void statement(Generator *g, int depth) {
    char type = any_type(g);
    uint32_t choice = below(g, depth > 0 ? 16 : 10);
    if (choice < 2) {
        declaration(g, type);
    } else if (choice < 7) {
        print(g, PICK(g, assignments, type), type);
        print(g, ";\n", type);
    } else if (choice < 8) {
        if (g->function_count)
            type = g->functions[below(g, g->function_count)].result;
        if (type == 'A') // The choice between arrays is optional in the language.
            type = 'f';
        expand(g, "@T = $b ? ", type, 0, true);
        effect(g, type);
        print(g, " : W($T);\n", type);
    } else if (choice < 10) {
        jump(g);
    } else if (choice < 11 && g->is_300) {
        choice_of_cases(g, depth - 1);
    } else if (choice < 13 || g->loops == 2) {
        branch(g, depth - 1);
    } else {
        loop(g, depth - 1);
    }
}

static void statements(Generator *g, int depth) {
    for (uint32_t count = 2 + below(g, 3); count > 0; count--)
        statement(g, depth);
    if (!is_pure(g))
        print(g, "trace = W(trace.yzwx + $4);\n", '4');
}

// The shader

static void variable_of_each_type(Generator *g, bool is_global) {
    for (const char *type = types; type < types + type_count(g); type++) {
        Variable declared = new_variable(g, *type, true);
        fprintf(g->text, "%s %s", type_name(*type), declared.name);
        if (is_global)
            fprintf(g->text, ";\n");
        else
            expand(g, " = W($T);\n", *type, 0, false);
        bring_into_scope(g, declared);
    }
}

static void function(Generator *g) {
    Function *f = &g->functions[g->function_count];
    f->result = any_type(g);
    f->is_pure = below(g, 2);
    Generator outer = *g;
    g->function = f;
    g->calls_left = 2;
    for (uint32_t i = 0; i < g->variable_count; i++)
        g->variables[i].is_writable &= !f->is_pure;

    Variable parameters[2];
    for (int i = 0; i < 2; i++) {
        f->parameters[i] = any_type(g);
        parameters[i] = new_variable(g, f->parameters[i], true);
    }
    bool is_out = !f->is_pure && below(g, 2);
    const char *direction = is_out ? "out" : "inout";
    fprintf(g->text, "%s f%u(%s %s, %s %s %s) {\n", type_name(f->result), g->function_count,
            type_name(parameters[0].type), parameters[0].name, f->is_pure ? "in" : direction,
            type_name(parameters[1].type), parameters[1].name);
    bring_into_scope(g, parameters[0]);
    if (is_out) {
        fprintf(g->text, "%s", parameters[1].name);
        print(g, " = W($T);\n", parameters[1].type);
    }
    if (f->is_pure)
        variable_of_each_type(g, false);
    bring_into_scope(g, parameters[1]);
    statements(g, STATEMENT_DEPTH - 1);
    result(g);
    fprintf(g->text, "}\n");

    memcpy(g->variables, outer.variables, sizeof g->variables);
    g->variable_count = outer.variable_count;
    g->function = NULL;
    g->function_count++;
}

static const char header_100[] = "#extension GL_OES_standard_derivatives : enable\n"
                                 "#extension GL_EXT_shader_texture_lod : enable\n"
                                 "#define color gl_FragColor\n";

static const char header_300[] =
    "#version 300 es\n"
    "#define varying in\n#define texture2D texture\n#define textureCube texture\n"
    "#define texture2DProj textureProj\n#define texture2DGradEXT textureGrad\n"
    "precision highp float;\n"
    "out vec4 color;\n"
    "const float TABLE[] = float[](3., -1., 4., 1., -5., 7., 2., -6., 5., 0., -8., 6.);\n"
    "struct Part { vec3 v; mat2 m; };\n"
    "layout(std140, row_major) uniform Block {\n"
    "float list[3]; mat2x3 rows; Part parts[3]; layout(column_major) mat3 columns; } block;\n";

static const char header[] = "precision highp float;\n"
                             "precision highp int;\n"
                             "struct S { float f; vec2 v; bool on; int i; };\n"
                             "float many[12]; vec2 few[3]; S items[10]; vec4 trace;\n";

static const char anything_goes[] = "uniform sampler2D maps[3]; uniform samplerCube sky;\n"
                                    "#define W(x) (x)\n"
                                    "#define INDEX(i, n) (i + int(a.w))\n";

static const char wrappers[] = "#define WRAP(T) T W(T x) { return mod(x + 8., 16.) - 8.; }\n"
                               "#define KEEP(T) T W(T x) { return x; }\n"
                               "WRAP(float) WRAP(vec2) WRAP(vec3) WRAP(vec4) KEEP(bool) KEEP(bvec2)\n"
                               "int W(int x) { return int(W(float(x))); }\n"
                               "ivec2 W(ivec2 x) { return ivec2(W(vec2(x))); }\n"
                               "mat2 W(mat2 x) { return mat2(W(x[0]), W(x[1])); }\n"
                               "mat3 W(mat3 x) { return mat3(W(x[0]), W(x[1]), W(x[2])); }\n"
                               "S W(S x) { return S(W(x.f), W(x.v), x.on, W(x.i)); }\n"
                               "#define INDEX(i, n) int(mod(float(i) + .5, n))\n";

static const char wrappers_300[] = "KEEP(uint) KEEP(uvec3)\n"
                                   "mat2x3 W(mat2x3 x) { return mat2x3(W(x[0]), W(x[1])); }\n"
                                   "float[3] W(float[3] x) { return float[](W(x[0]), W(x[1]), W(x[2])); }\n";

// The globals v0 to v14 have the types in their order.
static const char start_and_summary_300[] =
    "void start_more() {\n"
    "v11 = uint(int(a.y)); v12 = uvec3(ivec3(b)); v13 = mat2x3(a, b.xy); v14 = float[](a.z, b.x, b.w);\n"
    "}\n"
    "vec4 more() {\n"
    "return vec4(uvec4(v12, v11) % 251u) + vec4(v13 * vec2(1, 2), v14[0] - v14[1] + 2. * v14[2]);\n"
    "}\n";

static const char start_and_summary[] =
    "void start() {\n"
    "v0 = a.x; v1 = a.yz; v2 = b.xyz; v3 = b.wzyx; v4 = mat2(a); v5 = mat3(a, b, 1); v6 = int(a.w);\n"
    "v7 = ivec2(b); v8 = a.y < b.y; v9 = lessThan(a.zw, b.zw); v10 = S(b.x, a.wx, a.z > 0., int(b.z));\n"
    "for (int i = 0; i < 12; i++) many[i] = a.x - float(i);\n"
    "for (int i = 0; i < 3; i++) few[i] = vec2(a[i], b[i]);\n"
    "for (int i = 0; i < 10; i++) items[i] = S(b.y, a.zy + float(i), b.w < float(i), i);\n"
    "trace = a; color = vec4(0); start_more();\n"
    "}\n"
    "vec4 digest(S s) { return vec4(s.v, s.f + float(s.on), s.i); }\n"
    "vec4 summary() {\n"
    "vec4 sum = trace * 3. + vec4(v0, v2) + vec4(v1, v7) + v3 + vec4(v4) + digest(v10);\n"
    "sum += vec4(v5 * vec3(1, 2, 3), v6) + vec4(v8, v9, 0) + vec4(few[0] + few[2], few[1]);\n"
    "for (int i = 0; i < 10; i++) sum = sum.yzwx + digest(items[i]) + vec4(many[i], many[i + 2], 0, 0);\n"
    "return sum + more();\n"
    "}\n";

char *generate_shader(Dice dice, int version, GeneratorMode mode, const char *inputs) {
    char *source;
    size_t length;
    FILE *text = open_memstream(&source, &length);
    dice.state *= 0x9e3779b97f4a7c15U; // Neighbouring seeds would begin alike.
    Generator g = {.text = text, .dice = dice, .mode = mode, .is_300 = version == 300};
    fprintf(text, "%s%s%s\n%s", g.is_300 ? header_300 : header_100, header, inputs,
            mode == GENERATE_EXACT ? wrappers : anything_goes);
    if (g.is_300)
        fprintf(text, "%s",
                mode == GENERATE_EXACT ? wrappers_300 : "uniform highp sampler2DShadow shadows;\n");
    bring_into_scope(&g, (Variable){'4', false, "a"});
    bring_into_scope(&g, (Variable){'4', false, "b"});
    variable_of_each_type(&g, true);
    fprintf(text, "%s%s", g.is_300 ? start_and_summary_300 : "#define start_more()\n#define more() 0.\n",
            start_and_summary);
    for (uint32_t count = below(&g, MAX_FUNCTIONS + 1); count > 0; count--)
        function(&g);

    fprintf(text, "void main() {\nstart();\n");
    g.calls_left = 5;
    statements(&g, STATEMENT_DEPTH);
    statements(&g, STATEMENT_DEPTH - 1);
    fprintf(text, "color += summary();\n}\n");
    fclose(text);
    return source;
}
