/* The start of every generated program: its data, its memory and its output. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* For the code around a nest, which would take most of the time to compile. */
#define UNOPTIMIZED __attribute__((optimize("O0")))

static unsigned long state, sum;

/* The program's arguments name the nests to run. With none, all run. */
static UNOPTIMIZED int is_wanted(const char *nest, char **arguments)
{
    for (char **name = arguments + 1; *name; name++)
        if (strcmp(*name, nest) == 0)
            return 1;
    return !arguments[1];
}

static void seed(unsigned long value)
{
    state = value;
}

static unsigned long draw(void)
{
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return state ^ state >> 32;
}

/* Small numbers make tests go both ways, and the rest reach each type's limits. */
static unsigned long draw_integer(void)
{
    switch (draw() % 4) {
    case 0:
        return draw();
    case 1:
        return (1UL << ((8 << draw() % 4) - 1)) - draw() % 2;
    default:
        return draw() % 16 - 4;
    }
}

static double draw_quarters(void)
{
    return (double)(draw() % 513) / 4 - 64;
}

/* Memory that starts or ends at a page that cannot be read. */
static void *fenced(size_t bytes, int at_end)
{
    size_t page = (size_t)getpagesize(), room = (bytes + page - 1) / page * page;
    char *fence = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (fence == MAP_FAILED || mprotect(fence + page, room, PROT_READ | PROT_WRITE) != 0)
        abort();
    return fence + page + (at_end ? room - bytes : 0);
}

static void digest(unsigned long value)
{
    sum = (sum ^ value) * 1099511628211UL;
    sum ^= sum >> 29;
}

/* The sign of a zero is lost, since fmin and fmax may give either. */
static void digest_quarters(double value)
{
    digest((unsigned long)(long)(value * 1024));
}

static void begin(const char *function, int call)
{
    printf("%s, call %d:", function, call);
}

static void show(const char *name)
{
    printf(" %s=%lu", name, sum % 1000000007);
    sum = 0;
}

/* Flushed, so that the output shows which call a crash was in. */
static void end(void)
{
    putchar('\n');
    fflush(stdout);
}
