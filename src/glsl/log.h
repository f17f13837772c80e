// The log of one compile or link, in the form that browsers use:
//
//     ERROR: 0:12: 'subject' : cause
#pragma once

#include "base/text.h"
#include "glsl/glsl.h"
#include "glsl/limits.h"

enum {
    LOG_MAX_ERRORS = 10,
    LOG_MAX_WARNINGS = 10,
};

#define LOG_OUT_OF_MEMORY "ERROR: 0:0: '' : out of memory (the limit for one shader or program is 256 MB)\n"
static_assert(GLSL_MAX_MEMORY_BYTES == 256 << 20, "the message states the limit");

typedef struct Log {
    Text text;
    unsigned errors, warnings;
} Log;

typedef struct LogPlace {
    uint32_t source; // 0, unless #line said otherwise.
    uint32_t line;
} LogPlace;

void glsl_log_error(Log *log, LogPlace place, const char *subject, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);
void glsl_log_warning(Log *log, LogPlace place, const char *subject, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);

// Runs work(context), which allocates from the log's arena and from `result`, each within
// GLSL_MAX_MEMORY_BYTES, and may abandon the log's arena after an error. Gives the text in *text. True if
// the work ended without errors.
bool glsl_log_run(Log *log, Arena *result, void (*work)(void *context), void *context, const char **text);

// Finds, among the names offered to it, the one that `word` most looks like a misspelling of.
typedef struct Suggestion {
    const char *word;
    const char *best; // NULL while none is close.
    unsigned distance;
} Suggestion;

void glsl_suggest(Suggestion *suggestion, const char *candidate);
// "; did you mean 'best'?", or "".
const char *glsl_suggestion_text(Log *log, const Suggestion *suggestion);
