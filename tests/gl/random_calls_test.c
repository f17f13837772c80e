// Seeded runs of calls, right and wrong, with allocations that fail and callbacks that lose the context.
// The recording device asserts that all it is asked is valid, and that nothing leaks.
#include "gl/random_calls.h"

enum {
    OBJECTS = 4 * KINDS * OF_EACH,
    STEPS = 3000,
};

GL_TEST(no_run_of_calls_misuses_the_device) {
    int draws = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        gl = fixture_restart(
            f, (GlAttributes){.alpha = true, .depth = true, .preserve_drawing_buffer = seed & 1});
        Run run = {.gl = gl, .is_es3 = f->version == 2, .dice = {seed}};
        f->device.pixel_limit = 4096;
        populate(&run, OBJECTS);
        for (int step = 0; step < STEPS; step++) {
            f->device.failing_allocation = step % 13 == 0;
            f->loses_on_finding = step >= STEPS - 100;
            call_anything(&run);
        }
        assert_true(gl_is_context_lost(gl));
        assert_int_equal(gl_memory_size(gl), 0);
        draws += f->device.draws;
    }
    assert_true(draws > 2000);
    assert_error(f, GL_CONTEXT_LOST_WEBGL, "");
}

GL_TEST(nor_does_inspecting_them) {
    f->inspect = true;
    for (uint64_t seed = 0; seed < 60; seed++) {
        gl = fixture_restart(f, (GlAttributes){.alpha = true, .depth = true});
        Run run = {.gl = gl, .is_es3 = f->version == 2, .dice = {seed}};
        f->device.pixel_limit = 4096;
        populate(&run, OBJECTS);
        gl_record(gl, seed & 1 ? &(GlRecordOptions){.picture_size = 2, .has_pixel = true} : NULL);
        for (int step = 0; step < STEPS; step++) {
            f->device.failing_allocation = step % 13;
            f->device.passing_samples = step % 3;
            f->loses_on_finding = step >= STEPS - 100;
            gl_number_call(gl, (GlCall)step + 1);
            call_anything(&run);
            if (step % 100 == 0)
                gl_conclude(gl);
        }
        assert_true(gl_is_context_lost(gl));
        assert_int_equal(gl_memory_size(gl), 0);
    }
    assert_error(f, GL_CONTEXT_LOST_WEBGL, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(no_run_of_calls_misuses_the_device),
        GL2_CASE(no_run_of_calls_misuses_the_device),
        GL_CASE(nor_does_inspecting_them),
        GL2_CASE(nor_does_inspecting_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
