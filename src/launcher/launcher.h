// The two halves of a page's confinement. Each binds the calling thread and all that it later starts or
// executes, and neither can be undone. Both need PR_SET_NO_NEW_PRIVS, and set errno when they return false.
#pragma once

#include "base/basics.h"

// A file, or a folder with all that is under it, which stays readable.
typedef struct LauncherGrant {
    const char *path;
    bool executable;
} LauncherGrant;

// Leaves no file writable, and none readable but those granted. A path that cannot be reached grants nothing.
bool launcher_confine_files(const LauncherGrant *grants, size_t count);

// Leaves the system calls with which a process computes, reads files and uses the descriptors that it has.
bool launcher_confine_syscalls(void);
