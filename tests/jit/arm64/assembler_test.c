// The arm64 encoder against GNU as, on any machine: both are given the same instructions.
#include "jit/arm64/encoder.h"
#include "jit/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Listing {
    Arena arena;
    JitCode code;
    FILE *source;
} Listing;

// Says what the encoder should have written.
static PRINTF_LIKE(2, 3) void expect(Listing *listing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(listing->source, format, arguments);
    va_end(arguments);
    (void)fputc('\n', listing->source);
}

// The state is a function that is given a Listing.
static void check(void **state) {
    char object[] = "/tmp/rastra-arm64-XXXXXX";
    close(mkstemp(object));
    char command[256];
    (void)snprintf(command, sizeof command,
                   "aarch64-linux-gnu-as -march=armv8-a -o %s && aarch64-linux-gnu-objcopy -O binary %s",
                   object, object);
    Listing listing = {.code.arena = &listing.arena, .source = popen(command, "w")}; // NOLINT(cert-env33-c)
    assert_non_null(listing.source);
    expect(&listing, "start:");
    assert_true(arena_try(&listing.arena, (void (*)(void *)) * state, &listing));
    assert_int_equal(pclose(listing.source), 0);

    FILE *assembled = fopen(object, "rbe");
    assert_non_null(assembled);
    unlink(object);
    size_t at = 0;
    for (uint32_t expected; fread(&expected, sizeof expected, 1, assembled) == 1; at += sizeof expected) {
        uint32_t written = 0;
        assert_true(at < listing.code.size);
        memcpy(&written, listing.code.bytes + at, sizeof written);
        if (written != expected)
            fail_msg("instruction %zu is %#x, not %#x", at / sizeof expected, written, expected);
    }
    assert_int_equal(at, listing.code.size);
    (void)fclose(assembled);
    arena_free(&listing.arena);
}

typedef struct Row {
    Arm64Opcode opcode;
    const char *text;
} Row;

static void every_opcode_is_what_its_row_says(void *context) {
    Listing *l = context;
#define X(name, bits, text) {ARM64_##name, text},
    static const Row threes[] = {ARM64_THREE_REGISTERS(X)};
    static const Row twos[] = {ARM64_TWO_REGISTERS(X)};
    static const Row shifts[] = {ARM64_SHIFTS(X)};
    static const Row lanes[] = {ARM64_LANE_ACCESSES(X)};
    static const Row accesses[] = {ARM64_ACCESSES(X)};
    static const Row pairs[] = {ARM64_PAIR_ACCESSES(X)};
#undef X
#define WRITE_ALL(rows, write, ...)                                                                          \
    for (size_t i = 0; i < COUNT_OF(rows); i++) {                                                            \
        write(&l->code, (rows)[i].opcode, 1, __VA_ARGS__);                                                   \
        expect(l, "%s", (rows)[i].text);                                                                     \
    }
    WRITE_ALL(threes, arm64_three, 2, 3)
    WRITE_ALL(twos, arm64_two, 2)
    WRITE_ALL(shifts, arm64_shift, 2, 3)
    WRITE_ALL(lanes, arm64_access_lane, 8, 2)
    WRITE_ALL(accesses, arm64_access, ((Arm64Address){2, 32}))
    WRITE_ALL(pairs, arm64_access_pair, 32)
}

static void every_lane_and_count(void *context) {
    Listing *l = context;
    for (uint32_t lane = 0; lane < 4; lane++) {
        arm64_repeat_lane(&l->code, 31, 17, lane);
        arm64_access_lane(&l->code, ARM64_LD1_S, 31, 4 * lane, 30);
        expect(l, "dup v31.4s, v17.s[%u]; ld1 {v31.s}[%u], [x30]", lane, lane);
        assert_false(arm64_multiply_by_lane(&l->code, ARM64_FMUL, 1, 2, 31));
        static const Row products[] = {{ARM64_FMUL, "fmul"}, {ARM64_FMLA, "fmla"}, {ARM64_FMLS, "fmls"}};
        for (size_t i = 0; i < COUNT_OF(products); i++) {
            arm64_repeat_lane(&l->code, 3, 17, lane);
            assert_true(arm64_multiply_by_lane(&l->code, products[i].opcode, 1, 2, 3));
            expect(l, "%s v1.4s, v2.4s, v17.s[%u]", products[i].text, lane);
        }
    }
    for (uint32_t count = 0; count < 32; count++) {
        arm64_shift(&l->code, ARM64_SHL, count, 0, count);
        arm64_shift(&l->code, ARM64_SSHR, 0, count, count + 1);
        expect(l, "shl v%u.4s, v0.4s, #%u; sshr v0.4s, v%u.4s, #%u", count, count, count, count + 1);
    }
}

static void numbers_take_as_few_instructions_as_hold_them(void *context) {
    static const struct {
        int32_t number;
        const char *add, *load;
    } cases[] = {
        {0, "add x1, x2, #0", "ldr q1, [x2]"},
        {4, "add x1, x2, #4", "ldur q1, [x2, #4]"},
        {-256, "sub x1, x2, #256", "ldur q1, [x2, #-256]"},
        {4095, "add x1, x2, #4095", "movz w17, #4095; ldr q1, [x2, x17]"},
        {65520, "add x1, x2, #15, lsl #12; add x1, x1, #4080", "ldr q1, [x2, #65520]"},
        {65536, "add x1, x2, #16, lsl #12", "movz w17, #0; movk w17, #1, lsl #16; ldr q1, [x2, x17]"},
        {-0x1000010, "movn x17, #15; movk x17, #0xfeff, lsl #16; add x1, x2, x17",
         "movn x17, #15; movk x17, #0xfeff, lsl #16; ldr q1, [x2, x17]"},
    };
    Listing *l = context;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        arm64_add(&l->code, 1, 2, cases[i].number);
        arm64_access(&l->code, ARM64_LDR_Q, 1, (Arm64Address){2, cases[i].number});
        expect(l, "%s; %s", cases[i].add, cases[i].load);
    }
}

static void simple_words_need_no_load(void *context) {
    static const struct {
        uint32_t word;
        const char *text;
    } cases[] = {
        {0, "movi v5.2d, #0"},
        {0x00ff00ff, "movi v5.2d, #0x00ff00ff00ff00ff"},
        {0x00000020, "movi v5.4s, #0x20"},
        {0xcf000000, "movi v5.4s, #0xcf, lsl #24"},
        {0x7fffffff, "mvni v5.4s, #0x80, lsl #24"},
        {0x00800080, "movi v5.8h, #0x80"},
        {0x12001200, "movi v5.8h, #0x12, lsl #8"},
        {0x3f800000, "fmov v5.4s, #1.0"},
        {0x3e080000, "fmov v5.4s, #0.1328125"},
        {0xc1f80000, "fmov v5.4s, #-31.0"},
        {0x42080000, "ldr q5, start - 16"},
        {0x3f840000, "ldr q5, start - 32"},
    };
    Listing *l = context;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        arm64_repeat_word(&l->code, 5, cases[i].word);
        expect(l, "%s", cases[i].text);
    }
}

static void jumps_reach_past_a_megabyte(void *context) {
    const uint32_t megabyte = 1 << 18; // In instructions.
    Listing *l = context;
    uint32_t list = 0;
    arm64_compare(&l->code, 3, 7);
    arm64_jump_back(&l->code, ARM64_IF_BELOW, 0);
    arm64_jump_forward(&l->code, ARM64_IF_EQUAL, &list);
    arm64_jump_forward(&l->code, ARM64_ALWAYS, &list);
    expect(l, "cmp x3, #7; b.lo start; b.ne . + 8; b end; b end");
    for (uint32_t i = 0; i < megabyte; i++)
        arm64_emit(&l->code, 0);
    expect(l, ".fill %u, 4, 0", megabyte);
    arm64_jump_back(&l->code, ARM64_IF_BELOW, 0);
    arm64_call(&l->code, 16);
    arm64_land(&l->code, list);
    arm64_return(&l->code);
    expect(l, "b.hs . + 8; b start; blr x16; end: ret");
}

#define LISTING(write)                                                                                       \
    { .name = #write, .test_func = check, .initial_state = (void *)(write) }

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTING(every_opcode_is_what_its_row_says),
        LISTING(every_lane_and_count),
        LISTING(numbers_take_as_few_instructions_as_hold_them),
        LISTING(simple_words_need_no_load),
        LISTING(jumps_reach_past_a_megabyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
