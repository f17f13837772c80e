// The two halves of a page's confinement. Each binds the calling thread and all that it later starts or
// executes, and neither can be undone. Both need PR_SET_NO_NEW_PRIVS, and set errno when they return false.
#pragma once

#include "base/basics.h"

// Each is the letter of its option.
typedef enum LauncherAccess {
    LAUNCHER_READ = 'r',
    LAUNCHER_EXECUTE = 'x', // And read.
    LAUNCHER_LIST = 'l',    // A folder's names, and none of its files.
    LAUNCHER_GPU = 'g',     // Read and write a GPU's device file.
} LauncherAccess;

// A file, or a folder with all that is under it, which stays within reach.
typedef struct LauncherGrant {
    const char *path;
    LauncherAccess access;
} LauncherGrant;

// Leaves no access to files but what is granted. A path that cannot be reached grants nothing.
bool launcher_confine_files(const LauncherGrant *grants, size_t count);

// Leaves the system calls with which a process computes, reads files and uses the descriptors that it has;
// and with `has_gpu`, those with which a driver commands a GPU.
bool launcher_confine_syscalls(bool has_gpu);
