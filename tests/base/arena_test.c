// Arenas, and the arrays, maps and text that live in them.
#include "base/array.h"
#include "base/check.h"
#include "base/map.h"
#include "base/text.h"

static void memory_is_zeroed_even_after_a_reset(void **state) {
    (void)state;
    Arena arena = {0};
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 3 << 20; size *= 7) {
            uint8_t *bytes = arena_allocate(&arena, size);
            assert_int_equal((uintptr_t)bytes % 16, 0);
            assert_int_equal(bytes[0] | bytes[size / 2] | bytes[size - 1], 0);
            memset(bytes, 0xff, size);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static void allocate_forever(void *arena) {
    for (;;)
        assert_non_null(arena_allocate(arena, 1000));
}

static void a_failure_gives_null_or_abandons_the_work(void **state) {
    (void)state;
    Arena arena = {.limit = 1 << 16};
    assert_false(arena_try(&arena, allocate_forever, &arena));
    assert_null(arena_allocate(&arena, 1 << 16));
    assert_null(arena_allocate_array(&arena, SIZE_MAX / 2, 4));
    arena_reset(&arena);
    assert_non_null(arena_allocate(&arena, 1000));
    arena_free(&arena);
}

static void fill_containers(void *arena) {
    ARRAY(int) numbers = {0};
    Text text = {.arena = arena};
    for (int i = 0; i < 1000; i++) {
        ARRAY_PUSH(arena, &numbers, i * i);
        text_print(&text, "%03d", i);
    }
    assert_int_equal(text.length, 3000);
    assert_string_equal(text_string(&text) + 2994, "998999");

    Map map = {0};
    for (size_t i = 0; i < numbers.count; i++)
        *map_slot(arena, &map, (Bytes){text_string(&text) + 3 * i, 3}) = &numbers.items[i];
    assert_int_equal(map.count, 1000);
    assert_int_equal(*(int *)map_get(&map, (Bytes){"012", 3}), 144);
    assert_null(map_get(&map, (Bytes){"01", 2}));
}

static void containers_keep_their_items_as_they_grow(void **state) {
    (void)state;
    Arena arena = {0};
    assert_true(arena_try(&arena, fill_containers, &arena));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_zeroed_even_after_a_reset),
        cmocka_unit_test(a_failure_gives_null_or_abandons_the_work),
        cmocka_unit_test(containers_keep_their_items_as_they_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
