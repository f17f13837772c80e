// The table of names, against a plain array.
#include "base/check.h"
#include "gles/names.h"

#include <stdlib.h>

enum {
    NAMES = 300
};

static void names_are_found_after_any_adding_and_removing(void **state) {
    (void)state;
    for (uint32_t stride = 1; stride < 1 << 23; stride *= 8) {
        GlesNames names = {0};
        GlName model[NAMES] = {0};
        Dice dice = {stride};
        for (GlName step = 1; step < 3000; step++) {
            uint32_t chosen = (uint32_t)dice_int(&dice, 1, NAMES - 1);
            if (model[chosen])
                gles_remove_name(&names, chosen * stride);
            else
                assert_true(gles_add_name(&names, chosen * stride, step));
            model[chosen] = model[chosen] ? 0 : step;
            for (uint32_t i = 0; i < NAMES; i++)
                assert_int_equal(gles_find_name(&names, i * stride), model[i]);
            assert_int_equal(gles_find_name(&names, gles_unused_name(&names)), 0);
        }
        free(names.slots);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_are_found_after_any_adding_and_removing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
