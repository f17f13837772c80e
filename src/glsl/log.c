// Writes the lines of a log, keeps failures of memory from escaping, and guesses at misspelt names.
#include "glsl/log.h"

enum {
    LONGEST_SUBJECT = 300, // A runaway token is cut here.
    LONGEST_SUGGESTION = 40,
};

static void add_line(Log *log, const char *severity, LogPlace place, const char *subject, const char *format,
                     va_list arguments) PRINTF_LIKE(5, 0);

static void add_line(Log *log, const char *severity, LogPlace place, const char *subject, const char *format,
                     va_list arguments) {
    text_print(&log->text, "%s: %u:%u: '%.*s' : ", severity, place.source, place.line, LONGEST_SUBJECT,
               subject);
    text_print_list(&log->text, format, arguments);
    text_append(&log->text, "\n", 1);
}

void glsl_log_error(Log *log, LogPlace place, const char *subject, const char *format, va_list arguments) {
    add_line(log, "ERROR", place, subject, format, arguments);
    log->errors++;
}

void glsl_log_warning(Log *log, LogPlace place, const char *subject, const char *format, va_list arguments) {
    if (log->warnings++ < LOG_MAX_WARNINGS)
        add_line(log, "WARNING", place, subject, format, arguments);
}

typedef struct Job {
    Arena *result;
    void (*work)(void *context);
    void *context;
    bool finished;
} Job;

static void run_job(void *context) {
    Job *job = context;
    job->finished = arena_try(job->result, job->work, job->context);
}

bool glsl_log_run(Log *log, Arena *result, void (*work)(void *context), void *context, const char **text) {
    Arena *scratch = log->text.arena;
    size_t callers_limit = scratch->limit;
    if (!callers_limit)
        scratch->limit = scratch->size + GLSL_MAX_MEMORY_BYTES;
    if (!result->limit)
        result->limit = GLSL_MAX_MEMORY_BYTES;

    Job job = {result, work, context, false};
    arena_try(scratch, run_job, &job);
    scratch->limit = callers_limit;
    result->escape = NULL; // Abandoning the scratch arena jumps over the other's arena_try.

    *text = job.finished || log->errors ? text_string(&log->text) : LOG_OUT_OF_MEMORY;
    return job.finished && !log->errors;
}

static bool same_letter(char a, char b) {
    return (a | ' ') == (b | ' ');
}

// Insertions, deletions, replacements and swaps of neighbours. Case costs nothing.
static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned)(i + j);
                continue;
            }
            unsigned best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void glsl_suggest(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->word);
    size_t candidate_length = strlen(candidate);
    size_t allowed = MIN(length / 4, 2);
    size_t longer = MAX(length, candidate_length);
    if (longer > LONGEST_SUGGESTION || longer - MIN(length, candidate_length) > allowed ||
        strcmp(suggestion->word, candidate) == 0)
        return;
    unsigned distance = edit_distance(suggestion->word, length, candidate, candidate_length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *glsl_suggestion_text(Log *log, const Suggestion *suggestion) {
    Text text = {.arena = log->text.arena};
    if (suggestion->best)
        text_print(&text, "; did you mean '%s'?", suggestion->best);
    return text_string(&text);
}
