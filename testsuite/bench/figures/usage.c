/* Samples the resident set from /proc, and the GPU's memory through NVIDIA's management library. */
#include "testsuite/bench/figures/usage.h"

#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { INTERVAL_US = 20000 };

struct gpu_memory {
    unsigned long long total, free, used;
};

static void *gpu;
static int (*ask_gpu)(void *gpu, struct gpu_memory *memory);

static pthread_t watcher;
static _Atomic bool is_watching;
static struct usage peak;

static void find_gpu(void)
{
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (!library)
        return;
    int (*start)(void) = (int (*)(void))dlsym(library, "nvmlInit_v2");
    int (*find)(unsigned, void **) =
        (int (*)(unsigned, void **))dlsym(library, "nvmlDeviceGetHandleByIndex_v2");
    if (start() == 0 && find(0, &gpu) == 0)
        ask_gpu = (int (*)(void *, struct gpu_memory *))dlsym(library, "nvmlDeviceGetMemoryInfo");
}

static long resident_bytes(void)
{
    char line[128], *after_size;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file))
        err(EXIT_FAILURE, "/proc/self/statm");
    fclose(file);
    strtol(line, &after_size, 10);
    return strtol(after_size, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static void take_sample(void)
{
    long host = resident_bytes();
    if (host > peak.host)
        peak.host = host;
    struct gpu_memory memory;
    if (ask_gpu && ask_gpu(gpu, &memory) == 0 && (long)memory.used > peak.device)
        peak.device = (long)memory.used;
}

static void *watch(void *unused)
{
    while (is_watching) {
        usleep(INTERVAL_US);
        take_sample();
    }
    return unused;
}

void start_watching(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_gpu);
    peak = (struct usage){0};
    take_sample();
    is_watching = true;
    if (pthread_create(&watcher, NULL, watch, NULL) != 0)
        errx(EXIT_FAILURE, "cannot start a thread");
}

struct usage stop_watching(void)
{
    is_watching = false;
    pthread_join(watcher, NULL);
    return peak;
}
