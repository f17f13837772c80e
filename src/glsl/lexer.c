// The lexer. Like C's, it is generous: a number is any run that starts like one, and a character outside the
// language is a token too. Neither is an error unless it is still there after preprocessing.
#include "glsl/lexer.h"

#include <stdio.h>
#include <stdlib.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_line_end(char character) {
    return character == '\n' || character == '\r';
}

// LF, CR or CR LF; 0 if none starts here.
static size_t newline_length(const char *at) {
    return is_line_end(at[0]) + (at[0] == '\r' && at[1] == '\n');
}

Lexer glsl_lexer(Compiler *c) {
    char *text = arena_string(c->scratch, c->source.data, c->source.size);
    const char *source_end = text + c->source.size;
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);

    ARRAY(const char *) splices = {0};
    char *kept = text;
    for (const char *from = text; from < source_end;) {
        const char *backslash = memchr(from, '\\', (size_t)(source_end - from));
        size_t run = (size_t)((backslash ? backslash + 1 : source_end) - from);
        memmove(kept, from, run);
        kept += run;
        from += run;
        if (backslash && is_line_end(*from)) {
            from += newline_length(from);
            kept--;
            ARRAY_PUSH(c->scratch, &splices, kept);
        }
    }
    *kept = '\0';
    ARRAY_PUSH(c->scratch, &splices, kept + 1);
    return (Lexer){.c = c, .at = text, .end = kept, .splices = splices.items, .line = 1};
}

Name *glsl_intern(Compiler *c, const char *text, size_t length) {
    void **slot = map_slot(c->scratch, &c->names, (Bytes){text, length});
    if (!*slot) {
        Name *name = arena_allocate(c->scratch, sizeof *name + length + 1);
        memcpy(name->text, text, length);
        name->length = (uint32_t)length;
        name->keyword = glsl_find_keyword(name->text);
        *slot = name;
    }
    return *slot;
}

static const char *skip_block_comment(Lexer *lexer, const char *at) {
    uint32_t first_line = lexer->line;
    for (at += 2; at[0] != '*' || at[1] != '/'; at++) {
        if (at == lexer->end)
            glsl_fatal(lexer->c, first_line, "/*", "this comment is never closed with */");
        lexer->line += newline_length(at) == 1;
    }
    return at + 2;
}

// Stops at a newline that is outside any block comment.
static const char *skip_space(Lexer *lexer, const char *at) {
    for (;;) {
        if (*at == ' ' || *at == '\t' || *at == '\v' || *at == '\f') {
            at++;
        } else if (at[0] == '/' && at[1] == '*') {
            at = skip_block_comment(lexer, at);
        } else if (at[0] == '/' && at[1] == '/') {
            while (at < lexer->end && !is_line_end(*at))
                at++;
        } else {
            return at;
        }
    }
}

Bytes glsl_skip_line(Lexer *lexer) {
    const char *start = skip_space(lexer, lexer->at);
    const char *at = start;
    const char *last = start;
    while (at < lexer->end && !is_line_end(*at)) {
        last = at + 1;
        at = *last == '/' ? skip_space(lexer, last) : last;
    }
    lexer->at = at;
    while (last > start && last[-1] == ' ')
        last--;
    return (Bytes){start, (size_t)(last - start)};
}

bool glsl_skip_to_directive(Lexer *lexer) {
    for (;;) {
        lexer->at = skip_space(lexer, lexer->at);
        if (*lexer->at == '#') {
            lexer->at++;
            return true;
        }
        glsl_skip_line(lexer);
        if (lexer->at == lexer->end)
            return false;
        lexer->at += newline_length(lexer->at);
        lexer->line++;
    }
}

// The punctuators that start with one character: by itself, before =, doubled, and doubled before =.
typedef struct Punctuation {
    uint8_t alone, with_equal, doubled, doubled_with_equal;
} Punctuation;

static const Punctuation punctuation[256] = {
    ['('] = {.alone = TOKEN_OPEN_PARENTHESIS},
    [')'] = {.alone = TOKEN_CLOSE_PARENTHESIS},
    ['['] = {.alone = TOKEN_OPEN_BRACKET},
    [']'] = {.alone = TOKEN_CLOSE_BRACKET},
    ['{'] = {.alone = TOKEN_OPEN_BRACE},
    ['}'] = {.alone = TOKEN_CLOSE_BRACE},
    ['.'] = {.alone = TOKEN_DOT},
    [','] = {.alone = TOKEN_COMMA},
    [':'] = {.alone = TOKEN_COLON},
    [';'] = {.alone = TOKEN_SEMICOLON},
    ['?'] = {.alone = TOKEN_QUESTION},
    ['#'] = {.alone = TOKEN_HASH},
    ['~'] = {.alone = TOKEN_TILDE},
    ['!'] = {TOKEN_BANG, TOKEN_NOT_EQUAL, 0, 0},
    ['='] = {TOKEN_ASSIGN, TOKEN_EQUAL, 0, 0},
    ['*'] = {TOKEN_STAR, TOKEN_STAR_ASSIGN, 0, 0},
    ['/'] = {TOKEN_SLASH, TOKEN_SLASH_ASSIGN, 0, 0},
    ['%'] = {TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN, 0, 0},
    ['+'] = {TOKEN_PLUS, TOKEN_PLUS_ASSIGN, TOKEN_INCREMENT, 0},
    ['-'] = {TOKEN_MINUS, TOKEN_MINUS_ASSIGN, TOKEN_DECREMENT, 0},
    ['&'] = {TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN, TOKEN_AND, 0},
    ['|'] = {TOKEN_BAR, TOKEN_BAR_ASSIGN, TOKEN_OR, 0},
    ['^'] = {TOKEN_CARET, TOKEN_CARET_ASSIGN, TOKEN_XOR, 0},
    ['<'] = {TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN},
    ['>'] = {TOKEN_GREATER, TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN},
};

static size_t scan_punctuator(const char *at, uint8_t *kind) {
    Punctuation forms = punctuation[(uint8_t)at[0]];
    if (forms.doubled && at[1] == at[0]) {
        bool has_equal = forms.doubled_with_equal && at[2] == '=';
        *kind = has_equal ? forms.doubled_with_equal : forms.doubled;
        return 2 + has_equal;
    }
    bool has_equal = forms.with_equal && at[1] == '=';
    *kind = has_equal ? forms.with_equal : forms.alone;
    return 1 + has_equal;
}

static size_t scan_word(const char *at) {
    size_t length = 1;
    while (glsl_is_word_character(at[length]))
        length++;
    return length;
}

static bool is_hexadecimal(const char *at) {
    return at[0] == '0' && (at[1] | ' ') == 'x';
}

static size_t scan_number(const char *at) {
    for (size_t length = 1;; length++) {
        bool is_exponent_sign =
            (at[length] == '+' || at[length] == '-') && (at[length - 1] | ' ') == 'e' && !is_hexadecimal(at);
        if (!glsl_is_word_character(at[length]) && at[length] != '.' && !is_exponent_sign)
            return length;
    }
}

// One character of UTF-8.
static size_t scan_stray(const char *at) {
    size_t length = 1;
    while (length < 4 && (uint8_t)at[0] >= 0xC0 && ((uint8_t)at[length] & 0xC0) == 0x80)
        length++;
    return length;
}

static Name *intern_token(Lexer *lexer, const char *at, size_t length) {
    Compiler *c = lexer->c;
    size_t limit = glsl_is_webgl1(c) ? GLSL_WEBGL_TOKEN_LENGTH : GLSL_MAX_TOKEN_LENGTH;
    if (length > limit)
        glsl_fatal(c, lexer->line, arena_string(c->scratch, at, limit),
                   "this token has %zu characters; the limit is %zu", length, limit);
    return glsl_intern(c, at, length);
}

Token glsl_lex(Lexer *lexer) {
    const char *at = skip_space(lexer, lexer->at);
    for (; *lexer->splices <= at; lexer->splices++)
        lexer->line++;

    Token token = {
        .follows_space = at != lexer->at,
        .source = (uint16_t)lexer->c->source_number,
        .line = lexer->line,
    };
    size_t length = 0;
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        token.kind = TOKEN_NUMBER;
        length = scan_number(at);
        token.name = intern_token(lexer, at, length);
    } else if (punctuation[(uint8_t)at[0]].alone) {
        length = scan_punctuator(at, &token.kind);
    } else if (glsl_is_word_character(at[0])) {
        token.kind = TOKEN_IDENTIFIER;
        length = scan_word(at);
        token.name = intern_token(lexer, at, length);
    } else if (is_line_end(at[0])) {
        token.kind = TOKEN_NEWLINE;
        length = newline_length(at);
        lexer->line++;
    } else if (at < lexer->end) {
        token.kind = TOKEN_STRAY;
        length = scan_stray(at);
        token.name = intern_token(lexer, at, length);
    }
    lexer->at = at + length;
    return token;
}

void glsl_stray_error(Compiler *c, const Token *token) {
    const Name *name = token->name;
    uint32_t code = (uint8_t)name->text[0];
    if (code > ' ' && code <= '~')
        glsl_fatal(c, token->line, name->text, "invalid character: GLSL allows it only in comments");
    if (name->length == 1)
        glsl_fatal(c, token->line, "", "invalid %s byte 0x%02X: GLSL allows it only in comments",
                   code < 0x80 ? "control" : "non-ASCII", code);

    code &= 0x7FU >> name->length;
    for (uint32_t i = 1; i < name->length; i++)
        code = code << 6 | ((uint8_t)name->text[i] & 0x3F);
    uint32_t narrow = code - 0xFF01 + '!'; // Unicode repeats ASCII's visible characters from U+FF01.
    if (narrow >= '!' && narrow <= '~')
        glsl_fatal(c, token->line, name->text, "invalid full-width character U+%04X: write the ASCII '%c'",
                   code, (char)narrow);
    glsl_fatal(c, token->line, name->text,
               "invalid non-ASCII character U+%04X: GLSL allows it only in comments", code);
}

static unsigned digit_value(char character) {
    return is_digit(character) ? (unsigned)(character - '0') : (unsigned)((character | ' ') - 'a' + 10);
}

// Gives the first character that is no part of the integer.
static const char *read_integer(const char *at, Number *number) {
    unsigned radix = at[0] == '0' ? 8 : 10;
    if (is_hexadecimal(at) && digit_value(at[2]) < 16) {
        radix = 16;
        at += 2;
    }
    uint64_t value = 0;
    for (; glsl_is_word_character(*at) && digit_value(*at) < radix; at++)
        value = MIN(value * radix + digit_value(*at), (uint64_t)UINT32_MAX + 1);
    *number = (Number){GLSL_INT, {.u = (uint32_t)MIN(value, UINT32_MAX)}, value > UINT32_MAX};
    return at;
}

// The point is folded into the exponent, so that strtof's result does not depend on the locale.
static const char *read_float(const char *at, Number *number) {
    enum {
        HUGE_EXPONENT = 100000
    };
    char digits[GLSL_MAX_TOKEN_LENGTH + 16];
    size_t count = 0;
    int exponent = 0;
    while (is_digit(*at))
        digits[count++] = *at++;
    if (*at == '.')
        for (at++; is_digit(*at); exponent--)
            digits[count++] = *at++;

    if ((*at | ' ') == 'e' && is_digit(at[1 + (at[1] == '+' || at[1] == '-')])) {
        char *end;
        long written = strtol(at + 1, &end, 10);
        exponent += (int)CLAMP(written, -HUGE_EXPONENT, HUGE_EXPONENT);
        at = end;
    }
    (void)snprintf(digits + count, sizeof digits - count, "e%d", exponent);
    *number = (Number){GLSL_FLOAT, {.f = strtof(digits, NULL)}, false};
    return at;
}

Number glsl_read_number(Compiler *c, const Token *token) {
    const char *text = token->name->text;
    Number number;
    bool is_float = !is_hexadecimal(text) && strpbrk(text, ".eE");
    const char *rest = is_float ? read_float(text, &number) : read_integer(text, &number);
    if (!*rest)
        return number;

    int suffix = rest[1] ? 0 : *rest | ' ';
    if (c->dialect == DIALECT_300 && suffix == (is_float ? 'f' : 'u')) {
        number.base = is_float ? GLSL_FLOAT : GLSL_UINT;
        return number;
    }
    if (c->dialect == DIALECT_300 && suffix == 'f')
        glsl_error(c, token->line, text, "invalid number: a float needs a point, as in %.*s.0",
                   (int)(rest - text), text);
    if (c->dialect == DIALECT_100 && (suffix == 'f' || suffix == 'u'))
        glsl_error(c, token->line, text, "GLSL ES 1.00 has no suffix '%s' on numbers: write %.*s", rest,
                   (int)(rest - text), text);
    if (is_digit(*rest))
        glsl_error(c, token->line, text, "invalid number: a leading 0 makes it octal, which has no digit %c",
                   *rest);
    glsl_error(c, token->line, text, "invalid number (and a name cannot start with a digit)");
}
