// The parts of a page's confinement. Each binds the calling thread and all that it later starts or executes,
// and none can be undone. Those that confine need PR_SET_NO_NEW_PRIVS. All set errno when they return false.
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

// A secret that opens the filter's one way to execute a program. It is lost with the memory of its holder.
typedef struct LauncherKey {
    uint32_t words[3];
} LauncherKey;

// Makes allocations fail once the process has so many bytes of private, writable memory, touched or not.
bool launcher_limit_memory(uint64_t bytes);

// Leaves descriptors 0 to 3, no core dumps, and of root's capabilities only those that pass over file modes.
bool launcher_confine_process(void);

// Leaves no access to files but what is granted. A path that cannot be reached grants nothing.
bool launcher_confine_files(const LauncherGrant *grants, size_t count);

// Leaves the system calls with which a process computes, reads files and uses the descriptors that it has;
// and with `has_gpu`, those with which a driver commands a GPU. Makes the key.
bool launcher_confine_syscalls(bool has_gpu, LauncherKey *key);

// Becomes the program argv[0], which can then become no other. Returns only on failure.
void launcher_execute(char **argv, LauncherKey key);
