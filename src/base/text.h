// A string that grows in an arena, inside arena_try. Start with (Text){.arena = arena}.
#pragma once

#include "base/arena.h"

#include <stdarg.h>

typedef struct Text {
    Arena *arena;
    char *characters;
    size_t length, capacity;
} Text;

void text_append(Text *text, const char *characters, size_t length);
void text_print(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_print_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Terminated, and valid until the text next grows.
static inline const char *text_string(const Text *text) {
    return text->characters ? text->characters : "";
}
