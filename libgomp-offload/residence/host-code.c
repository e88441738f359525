/* The entry points of abi-hold.h, but for those in bulk.c. */
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/piecemeal.h"
#include "libgomp-offload/transfer/pins.h"
#include "libgomp-offload/process.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static void run_if_active(void (*action)(const char *place), const char *place)
{
    if (!residence_of_thread()->hold.is_active)
        return;
    PROCESS_VISIT;
    action(place);
}

void accel_hold_release(const char *place)
{
    run_if_active(hold_release, place);
}

void accel_hold_wait(const char *place)
{
    run_if_active(hold_wait, place);
}

static void flush(const char *place)
{
    hold_fetch_due(place, 0, UINT64_MAX);
    residence_of_thread()->is_flushed = true;
}

void accel_hold_flush(const char *place)
{
    run_if_active(flush, place);
}

/* Host loops make a call for each element or row, and most reads need nothing. */
void accel_hold_access(const void *address, uint64_t bytes, int access, const char *place)
{
    /* A limit such as strncmp's may be SIZE_MAX. */
    uint64_t begin = (uintptr_t)address, end = begin + MIN(bytes, UINT64_MAX - begin);
    if (!residence_of_thread()->hold.is_active)
        return;
    bool fetches = (access & ACCEL_READS) && residence_may_have_news(begin, end);
    if (!fetches && !(access & ACCEL_WRITES))
        return;
    PROCESS_VISIT;
    struct byte_set set =
        access & ACCEL_AT_MOST ? hold_find_due(begin, end) : byte_set_of_range(begin, end);
    if (fetches)
        piecemeal_fetch(place, &set);
    if (access & ACCEL_WRITES)
        piecemeal_forget(place, &set);
    byte_set_free(&set);
}

static bool is_kept(const char *byte)
{
    PROCESS_VISIT;
    return byte_set_meets_range(&residence_of_thread()->holdings.kept, (uintptr_t)byte,
                                (uintptr_t)byte + 1);
}

/* A piece never crosses into another page, which might not exist. */
void accel_hold_string(const char *text, const char *place)
{
    enum { PIECE = 256 };
    for (size_t bytes; text && residence_of_thread()->hold.is_active; text += bytes) {
        bytes = PIECE - (uintptr_t)text % PIECE;
        accel_hold_access(text, bytes, ACCEL_READS | (is_kept(text) ? 0 : ACCEL_AT_MOST), place);
        if (strnlen(text, bytes) < bytes)
            return;
    }
}

static bool knows_block_sizes;

/* An allocator that replaces `free` alone would leave the C library to misread its blocks. */
__attribute__((constructor)) static void examine_allocator(void)
{
    Dl_info freeing, measuring;
    knows_block_sizes = dladdr(dlsym(RTLD_DEFAULT, "free"), &freeing) &&
                        dladdr(dlsym(RTLD_DEFAULT, "malloc_usable_size"), &measuring) &&
                        freeing.dli_fbase == measuring.dli_fbase;
}

void accel_hold_block(void *block, int access, const char *place)
{
    if (!block || !residence_of_thread()->hold.is_active)
        return;
    if (!knows_block_sizes) {
        accel_hold_release(place);
        return;
    }
    size_t bytes = malloc_usable_size(block);
    accel_hold_access(block, bytes, access, place);
    PROCESS_VISIT;
    pins_forget((uintptr_t)block, (uintptr_t)block + bytes);
}
