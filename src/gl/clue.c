// What an error can tell beyond its message: the earlier failure that it follows from, the place in a shader,
// and the name that was meant.
#include "gl/context.h"
#include "glsl/log.h"
#include "glsl/tree.h"

#include <stdio.h>
#include <stdlib.h>

// A call that fails leaves its topic's state unset, which later calls then miss.
static const struct {
    const char *prefix;
    GlTopic topic;
} topics[] = {
    {"useProgram", GL_TOPIC_PROGRAM},
    {"vertexAttrib", GL_TOPIC_ATTRIBUTE},
    {"enableVertexAttribArray", GL_TOPIC_ATTRIBUTE},
    {"bindBuffer", GL_TOPIC_BUFFER},
    {"buffer", GL_TOPIC_BUFFER},
    {"uniform", GL_TOPIC_UNIFORM},
    {"activeTexture", GL_TOPIC_TEXTURE},
    {"bindTexture", GL_TOPIC_TEXTURE},
    {"tex", GL_TOPIC_TEXTURE},
    {"compressedTex", GL_TOPIC_TEXTURE},
    {"generateMipmap", GL_TOPIC_TEXTURE},
    {"framebuffer", GL_TOPIC_FRAMEBUFFER},
    {"renderbuffer", GL_TOPIC_FRAMEBUFFER},
    {"drawArrays", GL_TOPIC_DRAW},
    {"drawElements", GL_TOPIC_DRAW},
    {"drawRange", GL_TOPIC_DRAW},
    {"multiDraw", GL_TOPIC_DRAW},
};

void gl_note_failure(GlContext *gl, uint32_t root) {
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (strncmp(gl->call, topics[i].prefix, strlen(topics[i].prefix)) == 0)
            gl->failures[topics[i].topic] = root;
}

void gl_follows_from(GlContext *gl, GlTopic topic) {
    if (!gl->clue.cause)
        gl->clue.cause = gl->failures[topic];
}

void gl_relate(GlFinding *finding, GlCall call, const char *note) {
    size_t i = 0;
    while (i < GL_MAX_RELATED && finding->related[i].call)
        i++;
    if (i < GL_MAX_RELATED)
        finding->related[i] = (GlRelatedCall){call, note};
}

void gl_blame(GlContext *gl, GlCall call, const char *note) {
    if (!call)
        return;
    gl->clue.blamed = call;
    gl_relate(&gl->clue, gl->call_number, note);
}

// ---- Shaders ----

static Bytes find_line(Bytes source, uint32_t number) {
    const char *start = source.data, *end = start + source.size;
    for (uint32_t line = 1; start < end; line++) {
        const char *stop = start;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        if (line == number)
            return (Bytes){start, (size_t)(stop - start)};
        if (stop == end)
            break;
        start = stop + 1 + (stop + 1 < end && stop[0] == '\r' && stop[1] == '\n');
    }
    return (Bytes){"", 0};
}

// In code points from 1. 0 unless the subject stands in the line.
static uint32_t find_column(Bytes line, const char *subject, size_t length) {
    const char *text = line.data;
    uint32_t column = 0;
    for (size_t at = 0; length && at + length <= line.size; at++) {
        column += (text[at] & 0xC0) != 0x80;
        bool is_inside = glsl_is_word_character(*subject) &&
                         ((at && glsl_is_word_character(text[at - 1])) ||
                          (at + length < line.size && glsl_is_word_character(text[at + length])));
        if (!is_inside && memcmp(text + at, subject, length) == 0)
            return column;
    }
    return 0;
}

// The log's lines are "ERROR: 0:12: 'subject' : cause".
GlShaderPlace gl_place_in_shader(const GlShader *shader, const char *log) {
    static const char prefix[] = "ERROR: 0:";
    const char *first = log ? strstr(log, prefix) : NULL;
    if (!first || !shader || !shader->source)
        return (GlShaderPlace){0};
    char *rest;
    GlShaderPlace place = {shader->stage,
                           {shader->source, shader->source_size},
                           (uint32_t)strtoul(first + strlen(prefix), &rest, 10)};
    const char *subject = strchr(rest, '\''), *end = subject ? strstr(subject + 1, "' : ") : NULL;
    if (end)
        place.column =
            find_column(find_line(place.source, place.line), subject + 1, (size_t)(end - subject - 1));
    return place;
}

const char *gl_advice_on_source(Bytes source) {
    static const struct {
        const char *start, *advice;
    } starts[] = {
        {"undefined", "the source is JavaScript's undefined: check the variable that shaderSource is given"},
        {"null", "the source is JavaScript's null: check the variable that shaderSource is given"},
        {"[object Promise]", "the source is a promise: await it before shaderSource"},
        {"[object Response]",
         "the source is a response: give shaderSource the result of await response.text()"},
        {"[object ", "the source is an object: give shaderSource its text, such as an element's textContent"},
        {"<", "the source is HTML: check the file's name, or give shaderSource the element's textContent"},
    };
    const char *text = source.data;
    if (!source.size)
        return "the source is empty: call shaderSource with the shader's text before compileShader";
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (source.size >= strlen(starts[i].start) &&
            memcmp(text, starts[i].start, strlen(starts[i].start)) == 0)
            return starts[i].advice;
    if (find_line(source, 1).size + 2 >= source.size && memmem(text, source.size, "//", 2))
        return "the source is all one line, so its // comment hides all that follows: end each line with \\n";
    return NULL;
}

// ---- Attributes ----

void gl_note_missing_attribute(GlContext *gl, const GlProgram *program, Bytes name) {
    GlMissedAttribute *missed = &gl->missed_attribute;
    const GlslShader *shader = program->executable.glsl->shaders[GLSL_VERTEX];
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)name.size, name.size ? (const char *)name.data : "");
    Suggestion suggestion = {.word = wanted};
    bool is_declared = false;
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        if (shader->variables[id]->storage != GLSL_STORAGE_INPUT)
            continue;
        is_declared |= strcmp(shader->variables[id]->name, wanted) == 0;
        glsl_suggest(&suggestion, shader->variables[id]->name);
    }
    *missed = (GlMissedAttribute){gl->call_number};
    if (is_declared)
        (void)snprintf(missed->reason, sizeof missed->reason,
                       "the vertex shader declares the attribute '%s' but never uses it", wanted);
    else if (suggestion.best)
        (void)snprintf(missed->reason, sizeof missed->reason,
                       "the vertex shader has no attribute '%s'; did you mean '%s'?", wanted,
                       suggestion.best);
    else
        (void)snprintf(missed->reason, sizeof missed->reason, "the vertex shader has no attribute '%s'",
                       wanted);
    if (gl->inspector)
        gl_inspect_missing_attribute(gl, program, name);
}
