// GL on the CPU device, with every allocation watched. The linker sends Rastra's calls of the allocator here
// (CMakeLists.txt), where they are counted, made to fail, and given memory that is full of rubbish.
#include "gl/fixture.h"
#include "gl/scene.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    MOST_BLOCKS = 4096,
    RUBBISH = 0xa5,
    THREADS = 2,
};

// ---- The allocator ----

static struct {
    pthread_mutex_t lock;
    Bytes blocks[MOST_BLOCKS];
    size_t count, size;
    atomic_size_t requests;
    atomic_size_t first_failure, end_of_failures; // Among the requests.
} held = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void fail_requests(size_t first, size_t end) {
    held.requests = 0;
    held.first_failure = first;
    held.end_of_failures = end;
}

static bool is_refused(void) {
    size_t request = held.requests++;
    if (request < held.first_failure || request >= held.end_of_failures)
        return false;
    errno = ENOMEM;
    return true;
}

static void *hold(void *block, size_t size) {
    pthread_mutex_lock(&held.lock);
    assert_in_range(held.count, 0, MOST_BLOCKS - 1);
    held.blocks[held.count++] = (Bytes){block, size};
    held.size += size;
    pthread_mutex_unlock(&held.lock);
    return block;
}

// The C library's own blocks, such as asprintf's, were never held.
static void let_go(const void *block) {
    pthread_mutex_lock(&held.lock);
    for (size_t i = held.count; i-- > 0;) {
        if (held.blocks[i].data == block) {
            held.size -= held.blocks[i].size;
            held.blocks[i] = held.blocks[--held.count];
            break;
        }
    }
    pthread_mutex_unlock(&held.lock);
}

// Defines what the linker calls in place of a function, in which real_NAME is the function itself.
#define WRAP(Result, name, ...)                                                                              \
    Result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                \
    Result wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) {
    return is_refused() ? NULL : memset(hold(real_malloc(size), size), RUBBISH, size);
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size) {
    return is_refused() ? NULL : memset(hold(real_aligned_alloc(alignment, size), size), RUBBISH, size);
}

WRAP(void *, calloc, size_t count, size_t size) {
    return is_refused() ? NULL : hold(real_calloc(count, size), count * size);
}

WRAP(void *, reallocarray, void *block, size_t count, size_t size) {
    if (is_refused())
        return NULL;
    let_go(block);
    return hold(real_reallocarray(block, count, size), count * size);
}

WRAP(char *, strdup, const char *string) {
    return is_refused() ? NULL : hold(real_strdup(string), strlen(string) + 1);
}

WRAP(void, free, void *block) {
    let_go(block);
    real_free(block);
}

WRAP(void *, mmap, void *at, size_t size, int access, int flags, int file, off_t offset) {
    return is_refused() ? MAP_FAILED : hold(real_mmap(at, size, access, flags, file, offset), size);
}

WRAP(int, munmap, void *pages, size_t size) {
    let_go(pages);
    return real_munmap(pages, size);
}

WRAP(int, mprotect, void *pages, size_t size, int access) {
    return is_refused() ? -1 : real_mprotect(pages, size, access);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *),
     void *with) {
    return is_refused() ? EAGAIN : real_pthread_create(thread, options, run, with);
}

// ---- Failures ----

static ScenePicture expected, picture;

static GlContext *create_context(void) {
    return scene_create_context(isa_best(), THREADS, (GlCallbacks){0});
}

static bool draws_the_scene(GlContext *gl) {
    scene_draw(gl, &picture);
    return memcmp(&picture, &expected, sizeof picture) == 0;
}

static int draw_expected(void **state) {
    (void)state;
    GlContext *gl = create_context();
    scene_draw(gl, &expected);
    GLenum error = gl_get_error(gl);
    gl_destroy(gl);
    return (int)error;
}

// Each request in turn is the first of `count` that fail. The first error is then OUT_OF_MEMORY, or else
// there is none and the picture is right.
static void fail_each_request(size_t count) {
    size_t errors = 0;
    for (size_t first = 0, requests = 1; first < requests; first++) {
        fail_requests(first, first + count);
        GlContext *gl = create_context();
        bool is_right = gl && draws_the_scene(gl);
        requests = held.requests;
        fail_requests(0, 0);
        if (gl) {
            GLenum error = gl_get_error(gl);
            bool has_shrunk = gl_drawing_buffer_width(gl) < SCENE_SIDE;
            if (error != GL_OUT_OF_MEMORY && !has_shrunk && (error || !is_right))
                fail_msg("the failure of request %zu gave the error 0x%X and a wrong picture", first, error);
            errors += error == GL_OUT_OF_MEMORY;
            while (gl_get_error(gl)) {
            }
            gl_resize(gl, SCENE_SIDE, SCENE_SIDE);
            if (!draws_the_scene(gl) || gl_get_error(gl))
                fail_msg("the context is not whole after the failure of request %zu", first);
            gl_destroy(gl);
        }
        requests = MAX(requests, gl ? 0 : first + 2);
        assert_int_equal(held.count, 0);
    }
    assert_in_range(errors, 50, 1000);
}

static void a_context_outlives_any_one_failed_allocation(void **state) {
    (void)state;
    fail_each_request(1);
}

static void a_context_outlives_running_out_of_memory_at_any_point(void **state) {
    (void)state;
    fail_each_request(INT32_MAX);
}

// ---- Leaks ----

// Caches fill in the first tenth of the rounds. After that, the most that is held does not grow.
static void expect_flat(void (*step)(GlContext *gl, uint32_t round), uint32_t rounds) {
    GlContext *gl = scene_create_context(isa_best(), 1, (GlCallbacks){0});
    size_t most = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        step(gl, round);
        if (round < rounds / 10)
            most = MAX(most, held.size);
        assert_in_range(held.size, 0, most);
    }
    assert_int_equal(gl_get_error(gl), GL_NO_ERROR);
    gl_destroy(gl);
    assert_int_equal(held.count, 0);
}

static void make_a_context(GlContext *gl, uint32_t round) {
    (void)round;
    Device *device = cpu_create_device(&(CpuOptions){isa_best(), 1, CPU_DEFAULT_DRAW_TIMEOUT});
    gl = gl_create(device, &(GlOptions){1, 1, .webgl = true});
    make_buffer(gl, GL_ARRAY_BUFFER, "kept", 4);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    gl_destroy(gl);
}

static void resize(GlContext *gl, uint32_t round) {
    gl_resize(gl, 1 + round % 200, 1 + round % 125);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    if (round % 100 == 0)
        gl_finish(gl);
}

// Half are deleted, and half only dropped.
static void link_a_program(GlContext *gl, uint32_t round) {
    GlName program = gl_create_program(gl);
    GlName shaders[] = {make_shader(gl, GL_VERTEX_SHADER, "void main() {}"),
                        make_shader(gl, GL_FRAGMENT_SHADER, "void main() {}")};
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        gl_attach_shader(gl, program, shaders[i]);
        gl_forget_object(gl, shaders[i]);
    }
    gl_link_program(gl, program);
    gl_use_program(gl, program);
    if (round % 2)
        gl_delete_program(gl, program);
    gl_forget_object(gl, program);
}

static void draw_a_frame(GlContext *gl, uint32_t round) {
    static const float corners[] = {0, 0, 0.1F, 0, 0, 0.1F};
    if (round == 0)
        use_sampling_program(gl);
    GlName objects[] = {make_buffer(gl, GL_ARRAY_BUFFER, corners, sizeof corners),
                        make_texture(gl, GL_TEXTURE_2D)};
    fill_level(gl, GL_TEXTURE_2D, 0, 1, 1, round);
    gl_enable_vertex_attrib_array(gl, 0);
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 0, 0);
    gl_draw_arrays(gl, GL_TRIANGLES, 0, 3);
    gl_present(gl);
    if (round % 4 == 0)
        gl_finish(gl);
    gl_forget_object(gl, objects[0]);
    gl_forget_object(gl, objects[1]);
}

static void memory_is_flat_over_contexts_resizes_programs_and_frames(void **state) {
    (void)state;
    expect_flat(make_a_context, 10000);
    expect_flat(resize, 10000);
    expect_flat(link_a_program, 10000);
    expect_flat(draw_a_frame, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_outlives_any_one_failed_allocation),
        cmocka_unit_test(a_context_outlives_running_out_of_memory_at_any_point),
        cmocka_unit_test(memory_is_flat_over_contexts_resizes_programs_and_frames),
    };
    return cmocka_run_group_tests(tests, draw_expected, NULL);
}
