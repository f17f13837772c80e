// The arguments that only OpenGL ES has, and the generated calls of its entry points.
#include "fuzz/arguments.h"
#include "fuzz/entry_points.h"
#include "gl/es.h"
#include "gles/debug.h"
#include "gles/generated/core.h"
#include "gles/gles.h"

#define X(result, name, parameters, arguments) result name parameters;
GLES_CORE_FUNCTIONS(X)
#undef X

enum {
    ATTRIBUTES = 16,
    // With any pixel store state that any_small gives, an image of such sides fits in MEMORY_SIZE.
    LONGEST_SIDE = 16,
};

static Arguments arguments;

static int32_t get_integer(GLenum pname) {
    int32_t value = 0;
    glGetIntegerv(pname, &value);
    return value;
}

static const void *pointer_or_offset(Arguments *a, GLenum binding, const void *pointer) {
    return get_integer(binding) ? gl_offset_as_pointer(any_offset(a)) : pointer;
}

static const void *any_pixels(Arguments *a, GLenum binding, int32_t width, int32_t height, int32_t depth) {
    static uint64_t room[MEMORY_SIZE / sizeof(uint64_t)];
    const void *memory = binding == GL_PIXEL_PACK_BUFFER_BINDING ? room : input(MEMORY_SIZE).data;
    return pointer_or_offset(a, binding, MAX(MAX(width, height), depth) <= LONGEST_SIDE ? memory : NULL);
}

static bool has_client_arrays(void) {
    for (uint32_t i = 0; i < ATTRIBUTES; i++) {
        int32_t is_enabled = 0, buffer = 0;
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &is_enabled);
        if (is_enabled)
            glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
        if (is_enabled && !buffer)
            return true;
    }
    return false;
}

static const void *any_indices(Arguments *a) {
    return pointer_or_offset(a, GL_ELEMENT_ARRAY_BUFFER_BINDING, input(LONGEST_LIST * sizeof(uint32_t)).data);
}

static const void *any_index_lists(Arguments *a) {
    static const void *lists[LONGEST_LIST];
    for (size_t i = 0; i < LONGEST_LIST; i++)
        lists[i] = i < 2 ? any_indices(a) : lists[0];
    return lists;
}

static const int32_t *any_small_numbers(Arguments *a) {
    static const int32_t numbers[2 * LONGEST_LIST] = {3, 0, 4, 1, 6, 2, 9, 3, 3, 1, 0, 5, 2, 4, -1};
    return &numbers[any_small(a) & 7];
}

static const char *const *any_names(Arguments *a) {
    static const char *names[LONGEST_LIST];
    Arguments items = {&(Dice){dice_word(a->dice)}};
    for (size_t i = 0; i < LONGEST_LIST; i++)
        names[i] = any_name(&items);
    return names;
}

static int32_t any_location(Arguments *a, const char *name) {
    uint32_t program = (uint32_t)get_integer(GL_CURRENT_PROGRAM);
    return dice_one_in(a->dice, 8) ? any_number(a) : glGetUniformLocation(program, name);
}

static void on_message(GLenum source, GLenum type, uint32_t id, GLenum severity, int32_t length,
                       const char *message, const void *user) {
    (void)source, (void)type, (void)id, (void)severity, (void)user;
    assert_int_equal(message[length], '\0');
}

#include "fuzz/generated/es_calls.inc"

static void use_program(Arguments *a) {
    bool is_es3 = any_bool(a);
    uint32_t program = glCreateProgram();
    remember(a, OBJECT_PROGRAM, program);
    for (size_t stage = 0; stage < 2; stage++) {
        uint32_t shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        remember(a, OBJECT_SHADER, shader);
        glShaderSource(shader, 1, &rich_sources[is_es3][stage], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glTransformFeedbackVaryings(program, 1, (const char *[]){"v"}, GL_SEPARATE_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
}

// Binds an object of each kind that the other calls seldom get as far as binding, and listens for messages.
static void furnish(Arguments *a) {
    uint32_t name;
    glGenVertexArrays(1, &name);
    glBindVertexArray(any_bool(a) ? name : 0);
    glGenSamplers(1, &name);
    glBindSampler(0, name);
    glGenTransformFeedbacks(1, &name);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, name);
    glGenQueries(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, 1);
    remember(a, OBJECT_SYNC, (uint32_t)(uintptr_t)glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    call_glDebugMessageCallbackKHR(a);
    glEnable(GL_DEBUG_OUTPUT_KHR);
}

void start_es_calls(void) {
    arguments = (Arguments){.format = GL_RGBA, .type = GL_UNSIGNED_BYTE};
}

void call_any_of_es(Dice *dice) {
    arguments.dice = dice;
    uint32_t choice = dice_word(dice) % (COUNT_OF(calls) + 8);
    (choice < COUNT_OF(calls) ? calls[choice] : choice % 2 ? use_program : furnish)(&arguments);
}
