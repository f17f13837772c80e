// Makes, filters and hands over debug messages.
#include "gl/choice.h"
#include "gles/calls.h"

#include <stdio.h>
#include <stdlib.h>

// The values are indices and bits of the filters.
static const GlChoice source_rows[GLES_SOURCES] = {
    {GL_DEBUG_SOURCE_API_KHR, 0},
    {GL_DEBUG_SOURCE_WINDOW_SYSTEM_KHR, 1},
    {GL_DEBUG_SOURCE_SHADER_COMPILER_KHR, 2},
    {GL_DEBUG_SOURCE_THIRD_PARTY_KHR, 3},
    {GL_DEBUG_SOURCE_APPLICATION_KHR, 4},
    {GL_DEBUG_SOURCE_OTHER_KHR, 5},
};
static const GlChoices sources = GL_CHOICES("a source of messages", source_rows);

static const GlChoice type_rows[GLES_MESSAGE_TYPES] = {
    {GL_DEBUG_TYPE_ERROR_KHR, 0},
    {GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR_KHR, 1},
    {GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR_KHR, 2},
    {GL_DEBUG_TYPE_PORTABILITY_KHR, 3},
    {GL_DEBUG_TYPE_PERFORMANCE_KHR, 4},
    {GL_DEBUG_TYPE_OTHER_KHR, 5},
    {GL_DEBUG_TYPE_MARKER_KHR, 6},
    {GL_DEBUG_TYPE_PUSH_GROUP_KHR, 7},
    {GL_DEBUG_TYPE_POP_GROUP_KHR, 8},
};
static const GlChoices types = GL_CHOICES("a type of message", type_rows);

enum {
    LOW_SEVERITY = 1 << 2,
    EVERY_SEVERITY = 0xf,
};

static const GlChoice severity_rows[] = {
    {GL_DEBUG_SEVERITY_HIGH_KHR, 1 << 0},
    {GL_DEBUG_SEVERITY_MEDIUM_KHR, 1 << 1},
    {GL_DEBUG_SEVERITY_LOW_KHR, LOW_SEVERITY},
    {GL_DEBUG_SEVERITY_NOTIFICATION_KHR, 1 << 3},
};
static const GlChoices severities = GL_CHOICES("a severity", severity_rows);

void gles_init_debug(GlesDebug *debug) {
    memset(debug->groups[0].severities, EVERY_SEVERITY & ~LOW_SEVERITY, sizeof debug->groups[0].severities);
}

static void free_messages(GlesMessages messages) {
    for (size_t i = 0; i < messages.count; i++)
        free(messages.items[i].text);
    free(messages.items);
}

static void free_group(GlesDebugGroup *group) {
    free(group->opening.text);
    free(group->filters.items);
}

void gles_free_debug(GlesDebug *debug) {
    free_messages(debug->pending);
    free_messages(debug->log);
    for (uint32_t i = 0; i <= debug->depth; i++)
        free_group(&debug->groups[i]);
}

// ---- Filters ----

static GlesIdFilter *find_filter(const GlesDebugGroup *group, GlesIdFilter wanted) {
    for (size_t i = 0; i < group->filters.count; i++) {
        GlesIdFilter *filter = &group->filters.items[i];
        if (filter->id == wanted.id && filter->source == wanted.source && filter->type == wanted.type)
            return filter;
    }
    return NULL;
}

static bool passes(const GlesDebug *debug, const GlesMessage *message) {
    const GlesDebugGroup *group = &debug->groups[debug->depth];
    uint8_t source = gl_find_choice(&sources, message->source)->value;
    uint8_t type = gl_find_choice(&types, message->type)->value;
    const GlesIdFilter *filter = find_filter(group, (GlesIdFilter){message->id, source, type});
    return (filter ? filter->severities : group->severities[source][type]) &
           gl_find_choice(&severities, message->severity)->value;
}

static void control_ids(GlesContext *es, GlesIdFilter wanted, int32_t count, const uint32_t *ids) {
    GlesDebugGroup *group = &es->debug.groups[es->debug.depth];
    if (!ARRAY_RESERVE(&group->filters, (size_t)count)) {
        gl_memory_error(es->gl, "the ids");
        return;
    }
    for (int32_t i = 0; ids && i < count; i++) {
        wanted.id = ids[i];
        GlesIdFilter *filter = find_filter(group, wanted);
        *(filter ? filter : &group->filters.items[group->filters.count++]) = wanted;
    }
}

// NULL stands for DONT_CARE.
static bool matches(const GlChoice *choice, size_t value) {
    return !choice || choice->value == value;
}

static void control_all(GlesDebugGroup *group, const GlChoice *source, const GlChoice *type, uint8_t chosen,
                        bool enabled) {
    uint8_t kept = (uint8_t)~chosen, added = enabled ? chosen : 0;
    for (size_t i = 0; i < GLES_SOURCES; i++)
        for (size_t j = 0; j < GLES_MESSAGE_TYPES; j++)
            if (matches(source, i) && matches(type, j))
                group->severities[i][j] = (group->severities[i][j] & kept) | added;
    for (size_t i = 0; i < group->filters.count; i++) {
        GlesIdFilter *filter = &group->filters.items[i];
        if (matches(source, filter->source) && matches(type, filter->type))
            filter->severities = (filter->severities & kept) | added;
    }
}

static bool check_optional(GlContext *gl, const GlChoices *choices, GLenum name, const GlChoice **choice) {
    *choice = name == GL_DONT_CARE ? NULL : gl_choice_or_error(gl, choices, name);
    return *choice || name == GL_DONT_CARE;
}

void gles_debug_message_control(GlesContext *es, GLenum source, GLenum type, GLenum severity, int32_t count,
                                const uint32_t *ids, bool enabled) {
    const GlChoice *from, *kind, *level;
    if (!check_optional(es->gl, &sources, source, &from) || !check_optional(es->gl, &types, type, &kind) ||
        !check_optional(es->gl, &severities, severity, &level))
        return;
    if (!count)
        control_all(&es->debug.groups[es->debug.depth], from, kind, level ? level->value : EVERY_SEVERITY,
                    enabled);
    else if (from && kind && !level)
        control_ids(es, (GlesIdFilter){0, from->value, kind->value, enabled ? EVERY_SEVERITY : 0}, count,
                    ids);
    else
        gl_error(es->gl, GL_INVALID_OPERATION, "ids need one source, one type and the severity DONT_CARE");
}

// ---- Messages ----

// Without memory, a message is dropped as it is when the log is full.
static void send_message(GlesDebug *debug, GlesMessage message, Bytes text) {
    GlesMessages *queue = debug->callback ? &debug->pending : &debug->log;
    if (!debug->is_on || !passes(debug, &message) || queue->count == GLES_MAX_LOGGED_MESSAGES ||
        !ARRAY_RESERVE(queue, 1))
        return;
    message.text = strndup(text.data, MIN(text.size, GLES_MAX_MESSAGE_LENGTH - 1));
    if (message.text)
        queue->items[queue->count++] = message;
}

// The callback may add to the queue, or even destroy the context.
void gles_deliver_messages(GlesDebug *debug) {
    GlesMessages messages = debug->pending;
    GlesDebugCallback *callback = debug->callback;
    const void *user = debug->user;
    debug->pending = (GlesMessages){0};
    for (size_t i = 0; i < messages.count; i++) {
        const GlesMessage *message = &messages.items[i];
        callback(message->source, message->type, message->id, message->severity,
                 (int32_t)strlen(message->text), message->text, user);
    }
    free_messages(messages);
}

static void report(GlesContext *es, GlesMessage message, const char *cause, const char *fix) {
    char *text;
    if (asprintf(&text, "%s: %s%s%s", es->call, cause, fix ? "; " : "", fix ? fix : "") < 0)
        return;
    if (es->options.prints_findings)
        (void)fprintf(stderr, "rastra: %s\n", text);
    send_message(&es->debug, message, gles_text(text));
    free(text);
}

void gles_report_finding(void *context, const GlFinding *finding) {
    GlesMessage message = {GL_DEBUG_SOURCE_API_KHR, GL_DEBUG_TYPE_ERROR_KHR, finding->error,
                           GL_DEBUG_SEVERITY_HIGH_KHR};
    if (strcmp(finding->kind, "compile") == 0 || strcmp(finding->kind, "link") == 0) {
        message.source = GL_DEBUG_SOURCE_SHADER_COMPILER_KHR;
    } else if (!finding->error) {
        bool is_defined = strcmp(finding->kind, "incomplete-texture") == 0;
        message.type = is_defined ? GL_DEBUG_TYPE_OTHER_KHR : GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR_KHR;
        message.severity = GL_DEBUG_SEVERITY_MEDIUM_KHR;
    }
    // It starts with WebGL's name for the call.
    const char *colon = strstr(finding->message, ": ");
    report(context, message, colon ? colon + 2 : finding->message, finding->fix);
}

void gles_report_loss(void *context, bool requested, const char *reason) {
    (void)requested;
    GlesMessage message = {GL_DEBUG_SOURCE_API_KHR, GL_DEBUG_TYPE_ERROR_KHR, GL_CONTEXT_LOST,
                           GL_DEBUG_SEVERITY_HIGH_KHR};
    report(context, message, "the context is lost", reason);
}

// ---- The program's own ----

bool gles_check_debug_text(GlContext *gl, int32_t length, const char *characters, size_t limit, Bytes *text) {
    *text = length < 0 || !characters ? gles_text(characters) : (Bytes){characters, (size_t)length};
    return text->size < limit ||
           gl_error(gl, GL_INVALID_VALUE, "the text has %zu characters, and must have fewer than %zu",
                    text->size, limit);
}

static bool check_own_source(GlContext *gl, GLenum source) {
    return source == GL_DEBUG_SOURCE_APPLICATION_KHR || source == GL_DEBUG_SOURCE_THIRD_PARTY_KHR ||
           gl_enum_error(gl, source, "DEBUG_SOURCE_APPLICATION or DEBUG_SOURCE_THIRD_PARTY");
}

void gles_debug_message_insert(GlesContext *es, GLenum source, GLenum type, uint32_t id, GLenum severity,
                               int32_t length, const char *text) {
    Bytes checked;
    if (check_own_source(es->gl, source) && gl_choice_or_error(es->gl, &types, type) &&
        gl_choice_or_error(es->gl, &severities, severity) &&
        gles_check_debug_text(es->gl, length, text, GLES_MAX_MESSAGE_LENGTH, &checked))
        send_message(&es->debug, (GlesMessage){source, type, id, severity}, checked);
}

void gles_push_debug_group(GlesContext *es, GLenum source, uint32_t id, int32_t length, const char *text) {
    GlesDebug *debug = &es->debug;
    Bytes checked;
    if (!check_own_source(es->gl, source) ||
        !gles_check_debug_text(es->gl, length, text, GLES_MAX_MESSAGE_LENGTH, &checked))
        return;
    if (debug->depth + 1 == GLES_MAX_GROUP_DEPTH) {
        gl_error(es->gl, GL_STACK_OVERFLOW_KHR, "groups nest %d deep at most", GLES_MAX_GROUP_DEPTH);
        return;
    }
    const GlesDebugGroup *outer = &debug->groups[debug->depth];
    GlesDebugGroup inner = {{source, GL_DEBUG_TYPE_PUSH_GROUP_KHR, id, GL_DEBUG_SEVERITY_NOTIFICATION_KHR,
                             strndup(checked.data, checked.size)}};
    if (!inner.opening.text || !ARRAY_RESERVE(&inner.filters, outer->filters.count)) {
        free_group(&inner);
        gl_memory_error(es->gl, "a debug group");
        return;
    }
    memcpy(inner.severities, outer->severities, sizeof inner.severities);
    for (; inner.filters.count < outer->filters.count; inner.filters.count++)
        inner.filters.items[inner.filters.count] = outer->filters.items[inner.filters.count];
    debug->groups[++debug->depth] = inner;
    send_message(debug, inner.opening, checked);
}

void gles_pop_debug_group(GlesContext *es) {
    GlesDebug *debug = &es->debug;
    if (!debug->depth) {
        gl_error(es->gl, GL_STACK_UNDERFLOW_KHR, "no debug group is open");
        return;
    }
    GlesDebugGroup *group = &debug->groups[debug->depth--];
    group->opening.type = GL_DEBUG_TYPE_POP_GROUP_KHR;
    send_message(debug, group->opening, gles_text(group->opening.text));
    free_group(group);
}

// ---- Receiving ----

void gles_debug_message_callback(GlesContext *es, GlesDebugCallback *callback, const void *user) {
    es->debug.callback = callback;
    es->debug.user = user;
}

void gles_get_pointerv(GlesContext *es, GLenum pname, void **pointer) {
    if (pname != GL_DEBUG_CALLBACK_FUNCTION_KHR && pname != GL_DEBUG_CALLBACK_USER_PARAM_KHR)
        gl_enum_error(es->gl, pname, "DEBUG_CALLBACK_FUNCTION or DEBUG_CALLBACK_USER_PARAM");
    else if (pointer)
        *pointer =
            pname == GL_DEBUG_CALLBACK_FUNCTION_KHR ? (void *)es->debug.callback : (void *)es->debug.user;
}

static void put(uint32_t *list, uint32_t index, uint32_t value) {
    if (list)
        list[index] = value;
}

uint32_t gles_get_debug_message_log(GlesContext *es, uint32_t count, int32_t size, GLenum *sources_of,
                                    GLenum *types_of, uint32_t *ids, GLenum *severities_of, int32_t *lengths,
                                    char *texts) {
    GlesMessages *log = &es->debug.log;
    if (texts && !gles_check_count(es, size, "bufSize"))
        return 0;
    uint32_t taken = 0;
    for (size_t used = 0; taken < MIN(count, log->count); taken++) {
        const GlesMessage *message = &log->items[taken];
        size_t length = strlen(message->text) + 1;
        if (texts && used + length > (size_t)size)
            break;
        if (texts)
            memcpy(texts + used, message->text, length);
        used += length;
        put(sources_of, taken, message->source);
        put(types_of, taken, message->type);
        put(ids, taken, message->id);
        put(severities_of, taken, message->severity);
        put((uint32_t *)lengths, taken, (uint32_t)length);
        free(message->text);
    }
    log->count -= taken;
    if (taken)
        memmove(log->items, log->items + taken, log->count * sizeof *log->items);
    return taken;
}
