/* The counts of `enter` are binary numbers with a set of bytes for each digit, so that strided
   ranges and deep nesting both stay cheap. */
#include "libgomp-offload/ranges/lifetimes.h"

#include "libgomp-offload/support.h"

#include <pthread.h>
#include <sys/param.h>

struct once {
    struct byte_set bytes;
    uint64_t lowest, highest; /* around all that it has ever had, which the program may exit */
    struct once *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct byte_set digits[64];
static unsigned digit_count;
static struct lifetime *blocks;
static struct once *onces;

/* Returns the bytes whose digit was `carrying` before. */
static struct byte_set flip(struct byte_set *digit, const struct byte_set *bytes, bool carrying)
{
    struct byte_set ones = byte_set_common(bytes, digit), zeros = byte_set_without(bytes, &ones);
    byte_set_remove(digit, &ones);
    byte_set_add(digit, &zeros);
    byte_set_free(carrying ? &zeros : &ones);
    return carrying ? ones : zeros;
}

static void count(unsigned digit, const struct byte_set *bytes, bool upwards)
{
    if (bytes->count == 0)
        return;
    digit_count = MAX(digit_count, digit + 1);
    struct byte_set carry = flip(&digits[digit], bytes, upwards);
    count(digit + 1, &carry, upwards);
    byte_set_free(&carry);
}

static void remove_entered(struct byte_set *bytes)
{
    for (unsigned i = 0; i < digit_count; i++)
        byte_set_remove(bytes, &digits[i]);
}

void lifetimes_begin(struct lifetime *block)
{
    pthread_mutex_lock(&lock);
    block->next = blocks;
    blocks = block;
    pthread_mutex_unlock(&lock);
}

void lifetimes_end(const struct lifetime *block)
{
    pthread_mutex_lock(&lock);
    struct lifetime **link = &blocks;
    while (*link != block)
        link = &(*link)->next;
    *link = block->next;
    pthread_mutex_unlock(&lock);
}

void lifetimes_enter(const struct byte_set *bytes)
{
    pthread_mutex_lock(&lock);
    count(0, bytes, true);
    pthread_mutex_unlock(&lock);
}

void lifetimes_exit(const struct byte_set *bytes)
{
    struct byte_set absent = {0};
    byte_set_add(&absent, bytes);
    pthread_mutex_lock(&lock);
    remove_entered(&absent);
    struct byte_set present = byte_set_without(bytes, &absent);
    count(0, &present, false);
    for (struct once *once = onces; once; once = once->next)
        byte_set_remove(&once->bytes, bytes);
    pthread_mutex_unlock(&lock);
    byte_set_free(&absent);
    byte_set_free(&present);
}

bool lifetimes_allow_exit(const struct byte_set *bytes)
{
    struct byte_set absent = {0};
    byte_set_add(&absent, bytes);
    pthread_mutex_lock(&lock);
    remove_entered(&absent);
    for (const struct once *once = onces; once; once = once->next) {
        struct byte_set past = byte_set_of_range(once->lowest, once->highest);
        byte_set_remove(&absent, &past);
        byte_set_free(&past);
    }
    pthread_mutex_unlock(&lock);
    bool is_allowed = absent.count == 0;
    byte_set_free(&absent);
    return is_allowed;
}

static struct once *once_of(struct accel_range *range)
{
    if (!range->state) {
        struct once *once = new_zeroed(1, sizeof *once);
        *once = (struct once){.lowest = UINT64_MAX, .next = onces};
        range->state = onces = once;
    }
    return range->state;
}

void lifetimes_move_once(struct accel_range *range, const struct byte_set *bytes,
                         struct byte_set *lost)
{
    pthread_mutex_lock(&lock);
    struct once *once = once_of(range);
    byte_set_remove(&once->bytes, bytes);
    byte_set_add(lost, &once->bytes);
    byte_set_free(&once->bytes);
    byte_set_add(&once->bytes, bytes);
    if (bytes->count) {
        once->lowest = MIN(once->lowest, byte_set_begin(bytes));
        once->highest = MAX(once->highest, byte_set_end(bytes));
    }
    pthread_mutex_unlock(&lock);
}

void lifetimes_remove_living(struct byte_set *bytes)
{
    pthread_mutex_lock(&lock);
    remove_entered(bytes);
    for (const struct lifetime *block = blocks; block && bytes->count; block = block->next)
        byte_set_remove(bytes, &block->bytes);
    for (const struct once *once = onces; once; once = once->next)
        byte_set_remove(bytes, &once->bytes);
    pthread_mutex_unlock(&lock);
}
