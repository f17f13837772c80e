// The CPU device's options, from the environment.
#include "base/os.h"
#include "cpu/cpu.h"

#include <stdio.h>
#include <stdlib.h>

static bool parse_isa(const char *name, Isa *isa, char *error, size_t error_size) {
    char present[64] = "";
    for (Isa i = 0; i < ISA_COUNT; i++) {
        if (!isa_is_present(i))
            continue;
        if (strcmp(name, isa_name(i)) == 0) {
            *isa = i;
            return true;
        }
        size_t length = strlen(present);
        (void)snprintf(present + length, sizeof present - length, "%s%s", length ? ", " : "", isa_name(i));
    }
    (void)snprintf(error, error_size, "RASTRA_ISA is \"%s\", but the choices on this CPU are: %s", name,
                   present);
    return false;
}

static bool parse_threads(const char *text, uint32_t *threads, char *error, size_t error_size) {
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > CPU_MAX_THREADS) {
        (void)snprintf(error, error_size, "RASTRA_THREADS is \"%s\", but must be a whole number from 1 to %d",
                       text, CPU_MAX_THREADS);
        return false;
    }
    *threads = (uint32_t)count;
    return true;
}

bool cpu_default_options(CpuOptions *options, char *error, size_t error_size) {
    *options = (CpuOptions){.isa = isa_best(), .draw_timeout = CPU_DEFAULT_DRAW_TIMEOUT};
    const char *isa = getenv("RASTRA_ISA");
    if (isa && *isa && !parse_isa(isa, &options->isa, error, error_size))
        return false;
    const char *threads = getenv("RASTRA_THREADS");
    if (threads && *threads)
        return parse_threads(threads, &options->threads, error, error_size);
    unsigned cores = os_usable_cores();
    options->threads = MIN(cores, CPU_MAX_THREADS);
    return true;
}
