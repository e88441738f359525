#include "testsuite/inputs/disk.h"

#include <err.h>
#include <errno.h>
#include <limits.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

struct disk disk;

static bool is_on_disk(int file)
{
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, disk.folder);
}

static ssize_t pass_on(int file, const void *bytes, size_t size)
{
    return writev(file, &(struct iovec){(void *)bytes, size}, 1);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved.
ssize_t write(int file, const void *bytes, size_t size)
{
    if (!disk.folder || !is_on_disk(file))
        return pass_on(file, bytes, size);
    bool fits = size <= (size_t)disk.room;
    ssize_t written = pass_on(file, bytes, fits ? size : (size_t)disk.room);
    disk.room -= written;
    if (!fits && disk.kills)
        raise(SIGKILL);
    if (fits || written > 0)
        return written;
    errno = ENOSPC;
    return -1;
}

void disk_obey_permissions(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capset, &header, none) != 0)
        err(1, "cannot give up capabilities");
}
