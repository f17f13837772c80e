// Changes a shader a word or a statement at a time. Most changes of bytes only make syntax errors, and these
// far more often leave a shader that compiles.
#include "fuzz/fuzz.h"

#include <ctype.h>
#include <stdio.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

// A word may give way to another of its row.
static const char *const families[] = {
    " float int uint bool vec2 vec3 vec4 ivec2 ivec4 uvec3 bvec2 mat2 mat3 mat4 mat2x3 mat4x2 ",
    " 0 1 2 3 4 31 32 255 1024 4096 65536 2147483647 0x80000000 4294967295u 1u 1e38 1e39 1e-45 ",
    " + - * / % & | ^ < > << >> , == && || = += *= /= %= <<= ",
    " x y z w xy yx xx xyz zyx wzyx ",
    " in out inout const uniform flat centroid invariant attribute varying ",
    " break continue return discard ",
};

// The word goes between the two halves.
static const char *const surroundings[][2] = {
    {"(-", ")"},     {"(++", ")"},      {"(", "--)"},
    {"(0, ", ")"},   {"", "[1]"},       {"", "[int(gl_DepthRange.far)]"},
    {"", ".x"},      {"", ".length()"}, {"int(", ")"},
    {"float(", ")"}, {"vec4(", ")"},    {"abs(", ")"},
};

// And a statement between these.
static const char *const blocks[][2] = {
    {"", ""},
    {"if (gl_DepthRange.far > 0.) {", "}"},
    {"for (int n = 0; n < 3; n++) {", "}"},
    {"for (int n = 0; n < 99; n++) {", "if (gl_DepthRange.near > 0.) break; }"},
    {"do {", "} while (gl_DepthRange.near > 0.);"},
    {"switch (int(gl_DepthRange.diff)) { case 0: default:", "}"},
    {"if (false) {", "}"},
};

typedef struct Span {
    size_t start, end;
} Span;

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_in_statement(char c) {
    return !strchr(";{}`", c);
}

static bool is_in_member(char c) {
    return c != ' ';
}

// A run of characters that belong, or else one other.
static Span any_span(Dice *dice, const char *text, size_t size, bool (*belongs)(char)) {
    size_t start = dice_word(dice) % size, end = start + 1;
    if (!belongs(text[start]))
        return (Span){start, end};
    while (start > 0 && belongs(text[start - 1]))
        start--;
    while (end < size && belongs(text[end]))
        end++;
    return (Span){start, end};
}

static Bytes bytes_of(const char *text, Span span) {
    return (Bytes){text + span.start, span.end - span.start};
}

// Of its family, if it has one, or else of the text.
static Bytes substitute_for(Dice *dice, Bytes word, const char *text, size_t size) {
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %.*s ", (int)word.size, (const char *)word.data);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strstr(families[i], spaced))
            return bytes_of(families[i], any_span(dice, families[i], strlen(families[i]), is_in_member));
    return bytes_of(text, any_span(dice, text, size, is_in_word));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Dice dice = {seed};
    if (size < 2 || dice_one_in(&dice, 3))
        return LLVMFuzzerMutate(data, size, capacity);

    const char *text = (const char *)data;
    Span old = any_span(&dice, text, size, is_in_word);
    Bytes middle = bytes_of(text, old);
    const char *const *around = blocks[0];
    switch (dice_int(&dice, 0, 3)) {
    case 0:
        around = surroundings[dice_word(&dice) % COUNT_OF(surroundings)];
        break;
    case 1: { // A statement is repeated, in front of another.
        Span statement = any_span(&dice, text, size, is_in_statement);
        statement.end += statement.end < size;
        middle = bytes_of(text, statement);
        around = blocks[dice_word(&dice) % COUNT_OF(blocks)];
        old.start = old.end = any_span(&dice, text, size, is_in_statement).start;
        break;
    }
    default:
        middle = substitute_for(&dice, middle, text, size);
    }

    char new[512];
    size_t length = (size_t)snprintf(new, sizeof new, "%s%.*s%s", around[0], (int)middle.size,
                                     (const char *)middle.data, around[1]);
    size_t new_size = size - (old.end - old.start) + length;
    if (old.start == 0 || length >= sizeof new || new_size > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + old.start + length, data + old.end, size - old.end);
    memcpy(data + old.start, new, length);
    return new_size;
}
