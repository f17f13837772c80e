// Text is always terminated, because it only grows into an arena's zeroed memory.
#include "base/text.h"

#include "base/array.h"

#include <stdio.h>

static char *extend(Text *text, size_t length) {
    while (text->capacity - text->length <= length)
        text->characters = array_grow_in_arena(text->arena, text->characters, &text->capacity, 1);
    text->length += length;
    return text->characters + text->length - length;
}

void text_append(Text *text, const char *characters, size_t length) {
    if (length)
        memcpy(extend(text, length), characters, length);
}

void text_print_list(Text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length > 0)
        (void)vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_print(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_print_list(text, format, arguments);
    va_end(arguments);
}
