// Linux's side of os.h.
#include "base/os.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

size_t os_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

void *os_map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void os_unmap_pages(void *pages, size_t size) {
    munmap(pages, size);
}

void os_prefer_large_pages(void *pages, size_t size) {
    madvise(pages, size, MADV_HUGEPAGE);
}

void os_discard(void *memory, size_t size) {
    size_t page = os_page_size(), skipped = -(uintptr_t)memory % page;
    if (size >= skipped + page)
        madvise((char *)memory + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

// On arm64, instructions are not fetched through the data cache, so the caches are brought into line, on
// every core. No core can have run ahead into the pages, since they were not executable.
bool os_seal_code(void *pages, size_t size) {
    __builtin___clear_cache((char *)pages, (char *)pages + size);
    return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0;
}

uint64_t os_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

// The rest of the file's first line that starts with `prefix`, or an empty string.
static void read_line(const char *path, const char *prefix, char *line, size_t size) {
    size_t skipped = strlen(prefix);
    bool found = false;
    FILE *file = fopen(path, "re");
    if (file) {
        while (!found && fgets(line, (int)size, file))
            found = strncmp(line, prefix, skipped) == 0;
        (void)fclose(file);
    }
    size_t length = found ? strcspn(line, "\n") - skipped : 0;
    memmove(line, line + skipped, length);
    line[length] = '\0';
}

// The cores' worth of time that a control group allows. No quota is written "max" or "-1".
static unsigned cores_in_quota(const char *quota, const char *period) {
    long time = strtol(quota, NULL, 10);
    long span = strtol(period, NULL, 10);
    return time > 0 && span > 0 ? (unsigned)divide_up((size_t)time, (size_t)span) : UINT_MAX;
}

static unsigned cores_in_cgroup_v1(void) {
    char quota[64];
    char period[64];
    read_line("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "", quota, sizeof quota);
    read_line("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "", period, sizeof period);
    return cores_in_quota(quota, period);
}

// A group is bound by its ancestors' quotas too.
static unsigned cores_in_cgroup_v2(void) {
    char group[PATH_MAX];
    read_line("/proc/self/cgroup", "0::", group, sizeof group);
    unsigned cores = UINT_MAX;
    for (;;) {
        char path[PATH_MAX + 32];
        char limit[64];
        (void)snprintf(path, sizeof path, "/sys/fs/cgroup%s/cpu.max", group);
        read_line(path, "", limit, sizeof limit);
        cores = MIN(cores, cores_in_quota(limit, limit + strcspn(limit, " ")));
        char *last_step = strrchr(group, '/');
        if (!last_step)
            return cores;
        *last_step = '\0';
    }
}

unsigned os_usable_cores(void) {
    cpu_set_t allowed;
    unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
    unsigned v1 = cores_in_cgroup_v1();
    unsigned v2 = cores_in_cgroup_v2();
    return MIN(cores, MIN(v1, v2));
}
