// The perf map and the dumps that the environment asks for.
#include "jit/harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROOM = 1024
};

static void build_root(IrBuilder *b, const void *context) {
    (void)context;
    ir_store_lanes(b, IN_WAVE(b, lanes[1]), ir_unary(b, IR_FSQRT, ir_load_lanes(b, IN_WAVE(b, lanes[0]))));
}

// Reads the file and removes it.
static size_t take_file(const char *path, char contents[ROOM]) {
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    size_t size = fread(contents, 1, ROOM - 1, file);
    contents[size] = '\0';
    assert_int_equal(fclose(file), 0);
    assert_int_equal(unlink(path), 0);
    return size;
}

static void a_routine_is_named_and_dumped(void **state) {
    (void)state;
    if (isa_best() == ISA_INTERPRETER)
        skip();
    char folder[] = "/tmp/rastra-dump-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(setenv("RASTRA_JIT_DUMP", folder, 1), 0);
    assert_int_equal(setenv("RASTRA_PERF_MAP", "1", 1), 0);
    IrRoutine *routine = compile(build_root, NULL, isa_best());
    uintptr_t entry = (uintptr_t)routine->run;

    char path[ROOM];
    char contents[ROOM];
    (void)snprintf(path, sizeof path, "%s/test-%" PRIxPTR ".ir", folder, entry);
    take_file(path, contents);
    assert_non_null(strstr(contents, "= FSQRT v"));
    (void)snprintf(path, sizeof path, "%s/test-%" PRIxPTR ".bin", folder, entry);
    size_t code_size = take_file(path, contents);
    assert_memory_equal(contents, (const void *)routine->run, code_size);
    assert_int_equal(rmdir(folder), 0);

    char line[ROOM];
    (void)snprintf(line, sizeof line, "%" PRIxPTR " %zx test\n", entry, code_size);
    (void)snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    take_file(path, contents);
    assert_non_null(strstr(contents, line));
    jit_free(routine);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_routine_is_named_and_dumped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
