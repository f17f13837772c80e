// The perf map and the dumps.
#include "jit/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void write_file(const Text *path, const char *mode, Bytes contents) {
    FILE *file = fopen(text_string(path), mode);
    if (file) {
        (void)fwrite(contents.data, 1, contents.size, file);
        (void)fclose(file);
    }
}

static void add_to_perf_map(const Jit *jit, const IrRoutine *routine, const char *name) {
    Text path = {.arena = jit->out.arena};
    Text line = path;
    text_print(&path, "/tmp/perf-%d.map", (int)getpid());
    text_print(&line, "%" PRIxPTR " %zx %s\n", (uintptr_t)routine->run, jit->out.size, name);
    write_file(&path, "ae", (Bytes){line.characters, line.length});
}

static void dump(const Jit *jit, const JitStages *stages, const Text *stem) {
    Text listing = {.arena = jit->out.arena};
    for (size_t i = 0; i < stages->count; i++) {
        const JitStage *stage = &stages->items[i];
        text_print(&listing, "stage at %#x\n", stage->code_offset);
        ir_print_range(&listing, jit->code, stage->first, stage->end);
    }
    Text path = {.arena = jit->out.arena};
    text_print(&path, "%s.ir", text_string(stem));
    write_file(&path, "we", (Bytes){text_string(&listing), listing.length});
    path = (Text){.arena = jit->out.arena};
    text_print(&path, "%s.bin", text_string(stem));
    write_file(&path, "we", (Bytes){jit->out.bytes, jit->out.size});
}

void jit_report(const Jit *jit, const JitStages *stages, const IrRoutine *routine, const char *name) {
    if (secure_getenv("RASTRA_PERF_MAP"))
        add_to_perf_map(jit, routine, name);
    const char *folder = secure_getenv("RASTRA_JIT_DUMP");
    if (folder) {
        Text stem = {.arena = jit->out.arena};
        text_print(&stem, "%s/%s-%" PRIxPTR, folder, name, (uintptr_t)routine->run);
        dump(jit, stages, &stem);
    }
}
