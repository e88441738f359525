/* The start of every generated program: its data, its memory and its output. */
#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdatomic.h>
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

static double complex draw_complex(void)
{
    double real = draw_quarters();
    return CMPLX(real, draw_quarters());
}

static void digest(unsigned long value)
{
    sum = (sum ^ value) * 1099511628211UL;
    sum ^= sum >> 29;
}

/* The sign of a zero is lost, since fmin and fmax may give either. */
static void digest_number(double complex value)
{
    digest((unsigned long)(long)(creal(value) * 1024));
    digest((unsigned long)(long)(cimag(value) * 1024));
}

static UNOPTIMIZED void show(const char *name)
{
    printf(" %s=%lu", name, sum % 1000000007);
    sum = 0;
}

static UNOPTIMIZED void show_integer(const char *name, unsigned long value)
{
    digest(value);
    show(name);
}

static UNOPTIMIZED void show_number(const char *name, double value)
{
    digest_number(value);
    show(name);
}

/* Gives what an array starts with at a subscript. An array with no formula starts at random. */
typedef long formula(int e);

struct element {
    size_t size;
    void (*set)(void *element, formula *contents, int subscript);
    void (*digest)(const void *element);
};

#define ELEMENT(name, type, draw_one, digest_one)                                                  \
    static UNOPTIMIZED void set_##name(void *element, formula *contents, int subscript)            \
    {                                                                                              \
        *(type *)element = contents ? (type)contents(subscript) : (type)draw_one();                \
    }                                                                                              \
    static UNOPTIMIZED void digest_##name(const void *element)                                     \
    {                                                                                              \
        digest_one(*(const type *)element);                                                        \
    }                                                                                              \
    static const struct element of_##name = {sizeof(type), set_##name, digest_##name};

ELEMENT(_Bool, _Bool, draw_integer, digest)
ELEMENT(signed_char, signed char, draw_integer, digest)
ELEMENT(unsigned_char, unsigned char, draw_integer, digest)
ELEMENT(short, short, draw_integer, digest)
ELEMENT(unsigned_short, unsigned short, draw_integer, digest)
ELEMENT(int, int, draw_integer, digest)
ELEMENT(unsigned, unsigned, draw_integer, digest)
ELEMENT(long, long, draw_integer, digest)
ELEMENT(unsigned_long, unsigned long, draw_integer, digest)
ELEMENT(float, float, draw_quarters, digest_number)
ELEMENT(double, double, draw_quarters, digest_number)
ELEMENT(float_complex, float complex, draw_complex, digest_number)
ELEMENT(double_complex, double complex, draw_complex, digest_number)

/* The memory that the present call was given, to be printed after it. */
static struct block {
    const char *name;
    const struct element *element;
    char *start;
    int count;
} blocks[4096], *blocks_end = blocks;

enum place { AFTER_FENCE, BEFORE_FENCE, ON_HEAP };

/* A fence is a page that cannot be read. */
static UNOPTIMIZED void *allocate(size_t bytes, enum place place)
{
    if (place == ON_HEAP)
        return calloc(bytes, 1);
    size_t page = (size_t)getpagesize(), room = (bytes + page - 1) / page * page;
    char *fence = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (fence == MAP_FAILED || mprotect(fence + page, room, PROT_READ | PROT_WRITE) != 0)
        abort();
    return fence + page + (place == BEFORE_FENCE ? room - bytes : 0);
}

/* Fills the elements from subscript `first` on, which are at `start`. Returns where 0 is. */
static UNOPTIMIZED void *fill(const char *name, const struct element *element, formula *contents,
                              int first, int count, void *start)
{
    *blocks_end++ = (struct block){name, element, start, count};
    for (int i = 0; i < count; i++)
        element->set((char *)start + i * element->size, contents, first + i);
    return (char *)start - first * (long)element->size;
}

static UNOPTIMIZED void *make(const char *name, const struct element *element, formula *contents,
                              int first, int count, enum place place)
{
    return fill(name, element, contents, first, count, allocate(count * element->size, place));
}

/* An array of pointers, or of structs that end in one. */
struct rows {
    size_t holder_size;
    int count;
    enum place place;
    const int *lengths; /* 0 for a null pointer */
    const int *offsets; /* in a block, unless each row is made by itself */
};

static UNOPTIMIZED void *make_rows(const char *name, const struct element *element,
                                   formula *contents, const struct rows *rows, char *block)
{
    char *holders = allocate(rows->count * rows->holder_size, rows->place);
    for (int r = 0; r < rows->count; r++) {
        void *row = NULL;
        if (rows->lengths[r])
            row = block ? block + rows->offsets[r] * element->size
                        : make(name, element, contents, 0, rows->lengths[r], rows->place);
        memcpy(holders + (r + 1) * rows->holder_size - sizeof row, &row, sizeof row);
    }
    return holders;
}

static UNOPTIMIZED void begin(const char *function, int call)
{
    printf("%s, call %d:", function, call);
}

/* Flushes, so that the output shows which call a crash was in. */
static UNOPTIMIZED void end(void)
{
    for (const struct block *block = blocks; block < blocks_end; block++) {
        for (int i = 0; i < block->count; i++)
            block->element->digest(block->start + i * block->element->size);
        if (block + 1 == blocks_end || strcmp(block[1].name, block->name) != 0)
            show(block->name);
    }
    blocks_end = blocks;
    putchar('\n');
    fflush(stdout);
}
