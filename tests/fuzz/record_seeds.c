// Stands in front of glsl_compile in a test, and writes each source to SEED_FOLDER as an input of fuzz_glsl.
// A fragment shader that follows a vertex shader is paired with it.
#include "base/map.h"
#include "fuzz/fuzz.h"
#include "glsl/glsl.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LONGEST_SOURCE = 2000
};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
__typeof__(glsl_compile) __real_glsl_compile, __wrap_glsl_compile;

static void record(GlslStage stage, Bytes source, const GlslOptions *options) {
    static char vertex[LONGEST_SOURCE + 1];
    char seed[2 * LONGEST_SOURCE + 3], path[sizeof SEED_FOLDER + 20];
    int flags = '0' | (options->es3 ? FUZZ_GLSL_ES3 : 0) | (options->webgl ? FUZZ_GLSL_WEBGL : 0) |
                (options->extensions ? FUZZ_GLSL_EXTENSIONS : 0);
    int length = (int)source.size;
    if (stage == GLSL_VERTEX) {
        snprintf(vertex, sizeof vertex, "%.*s", length, (const char *)source.data);
        snprintf(seed, sizeof seed, "%c%s", flags, vertex);
    } else {
        snprintf(seed, sizeof seed, "%c%s%c%.*s", flags, vertex, FUZZ_GLSL_SEPARATOR, length,
                 (const char *)source.data);
        vertex[0] = '\0';
    }
    snprintf(path, sizeof path, SEED_FOLDER "/%016" PRIx64,
             (uint64_t)hash_bytes((Bytes){seed, strlen(seed)}));
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(seed, file);
    fclose(file);
}

GlslShader *__wrap_glsl_compile(Arena *scratch, GlslStage stage, Bytes source, const GlslOptions *options,
                                const char **log) {
    if (source.size && source.size <= LONGEST_SOURCE)
        record(stage, source, options);
    return __real_glsl_compile(scratch, stage, source, options, log);
}
// NOLINTEND(bugprone-reserved-identifier)
