// Calls of OpenGL ES on two contexts that share, or calls of EGL itself, on the CPU device.
#include "chooser/chooser.h"
#include "egl/random_calls.h"
#include "fuzz/entry_points.h"
#include "fuzz/fuzz.h"
#include "fuzz/small_device.h"

enum {
    BYTES_PER_CALL = 12 // About.
};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
__typeof__(chooser_create_device) __real_chooser_create_device, __wrap_chooser_create_device;

Device *__wrap_chooser_create_device(ChooserOptions *options, char *error, size_t error_size) {
    options->kind = CHOOSER_CPU;
    return shrink_device(__real_chooser_create_device(options, error, error_size));
}
// NOLINTEND(bugprone-reserved-identifier)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Dice dice = dice_from_input(data, size);
    start_es_calls();
    if (dice.state % 4 == 0) {
        make_egl_calls(&dice);
        return 0;
    }
    void *fixture;
    fixture_set_up(&fixture);
    make_random_calls(fixture, make_pbuffer(fixture), dice, size / BYTES_PER_CALL, call_any_of_es);
    return fixture_tear_down(&fixture);
}
