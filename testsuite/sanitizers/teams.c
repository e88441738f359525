/* ThreadSanitizer cannot see how libgomp starts and joins a team, so this tells it. */
#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

struct team {
    void (*work)(void *);
    void *data;
    char has_ended;
};

/* It reads the team before it can say that this is safe. */
__attribute__((no_sanitize("thread"))) static void run_member(void *argument)
{
    struct team *team = argument;
    __tsan_acquire(team);
    team->work(team->data);
    __tsan_release(&team->has_ended);
}

// NOLINTNEXTLINE(readability-identifier-naming): libgomp's.
void GOMP_parallel(void (*work)(void *), void *data, unsigned threads, unsigned flags)
{
    __typeof__(GOMP_parallel) *real = dlsym(dlopen("libgomp.so.1", RTLD_NOW), "GOMP_parallel");
    struct team team = {work, data, 0};
    __tsan_release(&team);
    real(run_member, &team, threads, flags);
    __tsan_acquire(&team.has_ended);
}
