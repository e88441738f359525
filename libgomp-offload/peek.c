/* The kernel does the reading, so a bad address is an error code instead of a signal. */
#include "libgomp-offload/peek.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { ROWS_IN_A_CALL = 256 };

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

/* Returns how many of the first rows it has read whole. */
static size_t read_leading_rows(void *to, uint64_t address, size_t width, size_t rows,
                                uint64_t pitch)
{
    struct iovec sources[ROWS_IN_A_CALL];
    size_t count = rows < ROWS_IN_A_CALL ? rows : ROWS_IN_A_CALL;
    for (size_t i = 0; i < count; i++)
        sources[i] = (struct iovec){(void *)(uintptr_t)(address + i * pitch), width};
    ssize_t bytes =
        process_vm_readv(gettid(), &(struct iovec){to, count * width}, 1, sources, count, 0);
    return bytes > 0 ? (size_t)bytes / width : 0;
}

bool peek_rows(char *to, uint64_t address, size_t width, size_t rows, uint64_t pitch)
{
    for (size_t row = 0, count; row < rows; row += count ? count : 1) {
        count =
            read_leading_rows(to + row * width, address + row * pitch, width, rows - row, pitch);
        if (count == 0 && !peek_pages(to + row * width, address + row * pitch, width))
            return false;
    }
    return true;
}
