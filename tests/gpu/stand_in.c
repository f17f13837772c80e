// Has the linker give tests/cpu's canvases a GPU device, and leaves out the tests that a driver need not
// pass.
#include "gpu/stand_in.h"

#include "base/check.h"
#include "gpu/gpu.h"

#include <stdlib.h>

const CpuOptions REALLY_THE_CPU = {ISA_INTERPRETER, 1, CPU_DEFAULT_DRAW_TIMEOUT};

static const char *const cpu_only[] = {
    // Of the CPU's own guards and bookkeeping.
    "a_draw_that_outlasts_the_timeout_loses_the_device",
    "an_endless_loop_loses_the_device_and_is_named",
    "an_endless_loop_that_is_cleared_away_loses_nothing",
    "a_query_counts_samples_that_pass_even_if_they_are_cleared_away",
    "memory_for_a_heavy_pass_is_given_back_after_light_ones",
    "the_far_end_of_the_largest_cube_can_be_sampled",
    // Of rounding, sample positions and out-of-range values, which the specification leaves open.
    "a_fetch_reads_one_texel_whatever_the_filters",
    "a_triangle_of_any_finite_size_covers_the_picture",
    "any_coordinates_stay_inside_the_texture",
    "each_mipmap_is_the_mean_of_the_level_before",
    "every_mode_and_index_type_draws_what_its_list_would",
    "lines_cover_the_diamonds_that_they_exit",
    "lookups_at_the_centres_of_texels_give_the_same_bits",
    "mipmaps_are_the_means_of_four_texels",
    "multisampled_tiles_match_the_model",
    "one_unit_of_offset_lifts_a_decal_off_a_slope",
    "the_level_of_detail_follows_the_larger_gradient",
    "triangles_and_points_cover_the_samples_inside_them",
    "vertices_that_are_not_finite_draw_nothing",
    "srgb_is_cleared_blended_and_blitted_as_linear_light",
    // Of blits between formats of depth, which no driver does.
    "depth_and_stencil_move_and_are_tested_in_their_new_place",
    // Of features that are not offered on llvmpipe.
    "a_varying_without_perspective_is_linear_in_the_window_even_when_clipped",
    "an_outline_follows_the_clipped_triangle",
};

// NOLINTBEGIN(bugprone-reserved-identifier): these are the linker's names, and the sanitizer's.
Device *__real_cpu_create_device(const CpuOptions *options);
Device *__wrap_cpu_create_device(const CpuOptions *options);
int __real__cmocka_run_group_tests(const char *name, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction setup, CMFixtureFunction teardown);
int __wrap__cmocka_run_group_tests(const char *name, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction setup, CMFixtureFunction teardown);

Device *__wrap_cpu_create_device(const CpuOptions *options) {
    if (options == &REALLY_THE_CPU)
        return __real_cpu_create_device(options);
    char error[256];
    Device *device = gpu_create_device(true, error, sizeof error);
    if (!device)
        fail_msg("%s", error);
    return device;
}

int __wrap__cmocka_run_group_tests(const char *name, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction setup, CMFixtureFunction teardown) {
    struct CMUnitTest *kept = calloc(count, sizeof *kept);
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_kept = true;
        for (size_t k = 0; k < COUNT_OF(cpu_only); k++)
            is_kept &= strcmp(tests[i].name, cpu_only[k]) != 0;
        if (is_kept)
            kept[kept_count++] = tests[i];
    }
    int failures = __real__cmocka_run_group_tests(name, kept, kept_count, setup, teardown);
    free(kept);
    return failures;
}
// NOLINTEND(bugprone-reserved-identifier)
