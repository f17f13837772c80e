// Calls of OpenGL ES on two contexts that share, through EGL and on the CPU device.
#include "egl/random_calls.h"
#include "fuzz/fuzz.h"

enum {
    BYTES_PER_CALL = 12 // About.
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *fixture;
    fixture_set_up(&fixture);
    make_random_calls(fixture, make_pbuffer(fixture), dice_from_input(data, size), size / BYTES_PER_CALL);
    return fixture_tear_down(&fixture);
}
