// Confines system calls with a seccomp filter. The filter lists what is allowed, so a call that a later
// kernel adds is refused too. Absent on purpose: sockets, new processes, ptrace, io_uring (whose operations
// pass no filter), and every call that changes a file's size, mode, owner or times, which Landlock's first
// ABI does not see. A refused call fails with ENOSYS, since libraries then take their older way: clone for
// clone3 and openat for openat2, whose arguments a filter can read.
#include "launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#error "The launcher knows the system calls of x86-64 and arm64 only."
#endif

// clang-format off
static const uint32_t ALWAYS_ALLOWED[] = {
    // Threads and memory.
    SYS_futex, SYS_mprotect, SYS_munmap, SYS_madvise, SYS_mremap, SYS_brk, SYS_membarrier,
    SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect, SYS_rseq, SYS_set_robust_list, SYS_set_tid_address,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu, SYS_exit, SYS_exit_group,
    // Descriptors that are already open.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_dup, SYS_dup3,
    SYS_fstat, SYS_getdents64, SYS_getsockname, SYS_getsockopt, SYS_shutdown,
    // Looking files up. Landlock decides which may be opened.
    SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getcwd,
    // Waiting and time.
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_pipe2, SYS_ppoll, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_restart_syscall,
    // The process itself.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_getpid, SYS_gettid, SYS_getuid,
    SYS_geteuid, SYS_getgid, SYS_getegid, SYS_capget, SYS_getrusage, SYS_getrandom, SYS_sysinfo, SYS_uname,
#ifdef __x86_64__
    // Older forms of the above, which arm64 never had.
    SYS_arch_prctl, SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_epoll_wait,
    SYS_time,
#endif
};
// clang-format on

// Allows a call when `(its argument & mask) == value`. The kernel reads only 32 bits of each argument here.
typedef struct Condition {
    uint32_t call, argument, mask, value;
} Condition;

#define WHOLE UINT32_MAX
#define NAMESPACES                                                                                           \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |            \
     CLONE_NEWNET)

// RLIMIT_DATA does not count stacks, nor does the parent's measure count huge pages.
#define UNCOUNTED (MAP_GROWSDOWN | MAP_HUGETLB)

static const Condition CONDITIONS[] = {
    // Memory that is shared, and is no file's, can be kept out of both.
    {SYS_mmap, 3, UNCOUNTED | MAP_SHARED, 0},
    {SYS_mmap, 3, UNCOUNTED | MAP_ANONYMOUS, 0},
    // O_TRUNC empties even a file that is opened for reading. O_WRONLY and O_RDWR together open any file or
    // device for ioctl alone, to which Landlock has no objection.
    {SYS_openat, 2, O_TRUNC | O_WRONLY, 0},
    {SYS_openat, 2, O_TRUNC | O_RDWR, 0},
#ifdef __x86_64__
    {SYS_open, 1, O_TRUNC | O_WRONLY, 0},
    {SYS_open, 1, O_TRUNC | O_RDWR, 0},
#endif
    {SYS_clone, 0, CLONE_THREAD | NAMESPACES, CLONE_THREAD},
    // Not F_SETOWN, which would signal another process, nor locks and leases, which would stall one.
    {SYS_fcntl, 1, WHOLE, F_GETFD},
    {SYS_fcntl, 1, WHOLE, F_SETFD},
    {SYS_fcntl, 1, WHOLE, F_GETFL},
    {SYS_fcntl, 1, WHOLE, F_SETFL},
    {SYS_fcntl, 1, WHOLE, F_DUPFD_CLOEXEC},
    {SYS_ioctl, 1, WHOLE, FIONBIO},
    {SYS_ioctl, 1, WHOLE, FIOCLEX},
    {SYS_prctl, 0, WHOLE, PR_SET_NAME},
    {SYS_prctl, 0, WHOLE, PR_GET_NAME},
    // Process 0 is the caller.
    {SYS_prlimit64, 0, WHOLE, 0},
};

// An ioctl's second byte tells which kind of driver it is for.
#define IOCTLS_OF(kind)                                                                                      \
    { SYS_ioctl, 1, 0xff00, (kind) << 8 }

static const Condition GPU_CONDITIONS[] = {
    IOCTLS_OF('d'), // DRM
    IOCTLS_OF('F'), // NVIDIA
    IOCTLS_OF('>'), // Fences
    // Memory that a driver maps twice. ftruncate needs a descriptor for writing, which no file on disk gives.
    {SYS_memfd_create, 0, 0, 0},
    {SYS_mmap, 3, UNCOUNTED, 0},
    {SYS_ftruncate, 0, 0, 0},
};

// These name a process in their first argument, and are allowed when it is this one.
static const uint32_t SIGNALS[] = {SYS_kill, SYS_tgkill};

typedef struct Filter {
    // Six instructions are the most that a rule takes; three more rules' room holds the rest.
    struct sock_filter code[6 * (COUNT_OF(ALWAYS_ALLOWED) + COUNT_OF(CONDITIONS) + COUNT_OF(GPU_CONDITIONS) +
                                 COUNT_OF(SIGNALS) + 3)];
    unsigned short length;
} Filter;

static void emit(Filter *filter, uint16_t operation, uint32_t operand) {
    filter->code[filter->length++] = (struct sock_filter)BPF_STMT(operation, operand);
}

static void load(Filter *filter, size_t offset) {
    emit(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset);
}

// Skips `if_equal` instructions when the loaded word is `value`, and `otherwise` when it is not.
static void skip(Filter *filter, uint32_t value, uint8_t if_equal, uint8_t otherwise) {
    filter->code[filter->length++] =
        (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, if_equal, otherwise);
}

// Both architectures are little-endian, so an argument's low half comes first.
static void load_argument(Filter *filter, size_t index) {
    load(filter, offsetof(struct seccomp_data, args) + index * sizeof(uint64_t));
}

static void allow_if(Filter *filter, Condition condition) {
    load(filter, offsetof(struct seccomp_data, nr));
    skip(filter, condition.call, 0, 4);
    load_argument(filter, condition.argument);
    emit(filter, BPF_ALU | BPF_AND | BPF_K, condition.mask);
    skip(filter, condition.value, 0, 1);
    emit(filter, BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
}

// The key goes in the three arguments that execve does not use. Were the call open to all, a second thread
// could execute Node anew, and so be rid of the signal that ends it with its parent.
static void allow_execve_with(Filter *filter, LauncherKey key) {
    const size_t count = COUNT_OF(key.words);
    load(filter, offsetof(struct seccomp_data, nr));
    skip(filter, SYS_execve, 0, (uint8_t)(2 * count + 1));
    for (size_t i = 0; i < count; i++) {
        load_argument(filter, 3 + i);
        skip(filter, key.words[i], 0, (uint8_t)(2 * (count - i) - 1));
    }
    emit(filter, BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
}

void launcher_execute(char **argv, LauncherKey key) {
    syscall(SYS_execve, argv[0], argv, environ, (long)key.words[0], (long)key.words[1], (long)key.words[2]);
}

bool launcher_confine_syscalls(bool has_gpu, LauncherKey *key) {
    if (getrandom(key, sizeof *key, 0) != sizeof *key)
        return false;
    Filter filter = {.length = 0};

    // Another architecture's entry, such as int 0x80, numbers the calls differently.
    load(&filter, offsetof(struct seccomp_data, arch));
    skip(&filter, NATIVE_ARCH, 1, 0);
    emit(&filter, BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS);

    load(&filter, offsetof(struct seccomp_data, nr));
    for (size_t i = 0; i < COUNT_OF(ALWAYS_ALLOWED); i++) {
        skip(&filter, ALWAYS_ALLOWED[i], 0, 1);
        emit(&filter, BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    }
    for (size_t i = 0; i < COUNT_OF(CONDITIONS); i++)
        allow_if(&filter, CONDITIONS[i]);
    for (size_t i = 0; has_gpu && i < COUNT_OF(GPU_CONDITIONS); i++)
        allow_if(&filter, GPU_CONDITIONS[i]);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        allow_if(&filter, (Condition){SIGNALS[i], 0, WHOLE, (uint32_t)getpid()});
    allow_execve_with(&filter, *key);
    emit(&filter, BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS);

    // Without SPEC_ALLOW, kernels before 5.16 turn off speculative store bypass, which slows rendering.
    struct sock_fprog program = {.len = filter.length, .filter = filter.code};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0;
}
