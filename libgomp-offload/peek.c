/* The kernel does the reading, so a bad address is an error code instead of a signal. */
#include "libgomp-offload/peek.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

/* Through this thread's id, since the process's first thread may have ended. */
static ssize_t read_prefix(void *to, uint64_t address, size_t bytes)
{
    struct iovec target = {to, bytes}, source = {(void *)(uintptr_t)address, bytes};
    return process_vm_readv(gettid(), &target, 1, &source, 1, 0);
}

bool peek(void *to, uint64_t address, size_t bytes)
{
    return read_prefix(to, address, bytes) == (ssize_t)bytes;
}

bool peek_pages(void *to, uint64_t address, size_t bytes)
{
    size_t page = (size_t)getpagesize();
    for (size_t done = 0; done < bytes;) {
        char *target = (char *)to + done;
        ssize_t count = read_prefix(target, address + done, bytes - done);
        if (count <= 0) {
            /* The call may fail whole for a page further on, so try the first by itself. */
            size_t to_boundary = page - (address + done) % page;
            count = (ssize_t)(to_boundary < bytes - done ? to_boundary : bytes - done);
            if (!peek(target, address + done, (size_t)count)) {
                if (errno != EFAULT)
                    return false;
                memset(target, 0, (size_t)count);
            }
        }
        done += (size_t)count;
    }
    return true;
}
