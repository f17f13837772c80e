// Random shaders, checked against themselves: on every instruction set, among other lanes, and folded.
#include "cpu/shader/random_shaders.h"

enum {
    SHADERS = 400
};

static void bits_depend_on_neither_instruction_set_nor_wave_mates(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SHADERS; seed++)
        check_shader_anywhere((Dice){seed});
}

static void varyings_uniforms_and_constants_give_the_same(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SHADERS / 3; seed++)
        check_shader_folded((Dice){seed});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_depend_on_neither_instruction_set_nor_wave_mates),
        cmocka_unit_test(varyings_uniforms_and_constants_give_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
