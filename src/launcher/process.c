// Gives up what a process inherits and neither Landlock nor seccomp takes away: open descriptors, the
// capabilities of root, and the freedom to use any amount of memory.
#include "launcher/launcher.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

// The same on every architecture, and missing from the headers of Linux before 5.9.
#ifndef SYS_close_range
#define SYS_close_range 436
#endif

enum {
    // The standard three, and a page's channel or ffmpeg's notes.
    KEPT_DESCRIPTORS = 4,
    // Each can hold a pipe's worth of the kernel's memory.
    MOST_DESCRIPTORS = 4096,
    // The usual size. Every new thread is given as much, which counts as memory though it is never touched.
    MOST_STACK_BYTES = 8 << 20,
    // Too little for a file. A dump that is piped to a program, such as apport, heeds no limit but this one.
    NO_CORE_DUMP = 1,
};

// Root may need these to reach an installation in another user's home. Landlock holds in spite of them.
#define KEPT_CAPABILITIES (CAP_TO_MASK(CAP_DAC_OVERRIDE) | CAP_TO_MASK(CAP_DAC_READ_SEARCH))

// A limit that is lower already stays.
static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
    limit.rlim_max = limit.rlim_max < most ? limit.rlim_max : most;
    return setrlimit(resource, &limit) == 0;
}

// A core dump would be a file that the page wrote. The usual limit of 0 is raised if it can be.
static bool forbid_core_dumps(void) {
    struct rlimit limit = {NO_CORE_DUMP, NO_CORE_DUMP};
    return setrlimit(RLIMIT_CORE, &limit) == 0 || lower_limit(RLIMIT_CORE, 0);
}

// Under no_new_privs, executing a program gives none of them back.
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capget, &header, held) != 0)
        return false;
    uint32_t mask = held[0].permitted & KEPT_CAPABILITIES;
    struct __user_cap_data_struct kept[_LINUX_CAPABILITY_U32S_3] = {{.effective = mask, .permitted = mask}};
    return syscall(SYS_capset, &header, kept) == 0;
}

bool launcher_confine_process(void) {
    // Node passes on the higher descriptors that its own parent left open, such as a shell's `200>lock`.
    if (syscall(SYS_close_range, KEPT_DESCRIPTORS, ~0U, 0) != 0)
        return false;
    return forbid_core_dumps() && lower_limit(RLIMIT_NOFILE, MOST_DESCRIPTORS) && drop_capabilities();
}

bool launcher_limit_memory(uint64_t bytes) {
    // Should the machine run out first, the kernel is to end this process rather than its parent. Not every
    // container lets that be said.
    int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0) {
        (void)!write(score, "1000", 4);
        close(score);
    }
    return lower_limit(RLIMIT_STACK, MOST_STACK_BYTES) && lower_limit(RLIMIT_DATA, bytes);
}
