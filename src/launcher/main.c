// rastra-confine starts the process in which a page runs:
//
//     rastra-confine [--read|--execute|--list|--gpu PATH]... [--memory BYTES] [--unconfined]
//         -- PROGRAM [ARGUMENT]...
//
// Landlock and seccomp bind only the calling thread, and Node has several before its first script runs. So
// they are applied here, in a process of one thread, which then becomes PROGRAM. Confined or not, PROGRAM
// ends when its parent does. The exit statuses of a failure here are those of env(1).
#include "launcher/launcher.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2,
    EXIT_CANNOT_CONFINE = 125,
    EXIT_CANNOT_EXECUTE = 126,
};

static const struct option OPTIONS[] = {
    {"read", required_argument, NULL, LAUNCHER_READ},
    {"execute", required_argument, NULL, LAUNCHER_EXECUTE},
    {"list", required_argument, NULL, LAUNCHER_LIST},
    {"gpu", required_argument, NULL, LAUNCHER_GPU},
    {"memory", required_argument, NULL, 'm'},
    {"unconfined", no_argument, NULL, 'u'},
    {0},
};

static int fail(int status, const char *what) {
    perror(what);
    return status;
}

static int confine(const LauncherGrant *grants, size_t count, LauncherKey *key) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return fail(EXIT_CANNOT_CONFINE, "no_new_privs");
    if (!launcher_confine_files(grants, count))
        return fail(EXIT_CANNOT_CONFINE, "Landlock");
    if (!launcher_confine_process())
        return fail(EXIT_CANNOT_CONFINE, "descriptors and capabilities");
    bool has_gpu = false;
    for (size_t i = 0; i < count; i++)
        has_gpu |= grants[i].access == LAUNCHER_GPU;
    if (!launcher_confine_syscalls(has_gpu, key))
        return fail(EXIT_CANNOT_CONFINE, "seccomp");
    return EXIT_SUCCESS;
}

// `grants` has room for one grant an argument. Returns only on failure.
static int launch(int argc, char **argv, LauncherGrant *grants) {
    size_t count = 0;
    bool confined = true;
    uint64_t memory = 0;
    for (int option; (option = getopt_long(argc, argv, "+", OPTIONS, NULL)) != -1;) {
        if (option == '?')
            return EXIT_USAGE;
        if (option == 'u')
            confined = false;
        else if (option == 'm')
            memory = strtoull(optarg, NULL, 10);
        else
            grants[count++] = (LauncherGrant){.path = optarg, .access = option};
    }
    if (optind == argc) {
        errno = EINVAL;
        return fail(EXIT_USAGE, "no program to start");
    }

    prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    if (memory && !launcher_limit_memory(memory))
        return fail(EXIT_FAILURE, "RLIMIT_DATA");
    LauncherKey key = {0};
    int status = confined ? confine(grants, count, &key) : EXIT_SUCCESS;
    if (status != EXIT_SUCCESS)
        return status;
    launcher_execute(argv + optind, key);
    return fail(EXIT_CANNOT_EXECUTE, argv[optind]);
}

int main(int argc, char **argv) {
    LauncherGrant *grants = calloc((size_t)argc, sizeof *grants);
    if (!grants)
        return fail(EXIT_FAILURE, "rastra-confine");
    int status = launch(argc, argv, grants);
    free(grants);
    return status;
}
