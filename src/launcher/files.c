// Confines file access with Landlock. Only the rights of its first ABI (Linux 5.13) are used, so a page is
// confined alike on every kernel; what later ABIs added (truncation, ioctl, sockets) is left to syscalls.c.
#include "launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// The first ABI's rights are the bits up to and including this one.
#define EVERY_RIGHT ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)

static void close_keeping_errno(int descriptor) {
    int error = errno;
    close(descriptor);
    errno = error;
}

static bool add_grant(int ruleset, LauncherGrant grant) {
    int descriptor = open(grant.path, O_PATH | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT || errno == ENOTDIR || errno == EACCES;

    struct landlock_path_beneath_attr rule = {
        .allowed_access = grant.access == LAUNCHER_LIST ? 0 : LANDLOCK_ACCESS_FS_READ_FILE,
        .parent_fd = descriptor,
    };
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode))
        rule.allowed_access |= LANDLOCK_ACCESS_FS_READ_DIR;
    if (grant.access == LAUNCHER_EXECUTE)
        rule.allowed_access |= LANDLOCK_ACCESS_FS_EXECUTE;
    if (grant.access == LAUNCHER_GPU)
        rule.allowed_access |= LANDLOCK_ACCESS_FS_WRITE_FILE;

    bool added = syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close_keeping_errno(descriptor);
    return added;
}

bool launcher_confine_files(const LauncherGrant *grants, size_t count) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_RIGHT};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return false;

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_grant(ruleset, grants[i]);
    ok = ok && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    close_keeping_errno(ruleset);
    return ok;
}
