/* Counts are binary numbers with a set of bytes for each digit, so that strided ranges and deep
   nesting both stay cheap. */
#include "libgomp-offload/ranges/lifetimes.h"

#include "libgomp-offload/support.h"

#include <pthread.h>
#include <sys/param.h>

struct counts {
    struct byte_set digits[64];
    unsigned digit_count;
};

struct once {
    struct byte_set bytes;
    uint64_t lowest, highest; /* around all that it has ever had, which the program may exit */
    struct once *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct counts counts[LIFETIME_COUNT];
static struct once *onces;

/* Returns the bytes whose digit was `carrying` before. */
static struct byte_set flip(struct byte_set *digit, const struct byte_set *bytes, bool carrying)
{
    struct byte_set ones = byte_set_common(bytes, digit), zeros = byte_set_without(bytes, &ones);
    byte_set_remove(digit, &ones);
    if (zeros.count)
        byte_set_add(digit, &zeros);
    byte_set_free(carrying ? &zeros : &ones);
    return carrying ? ones : zeros;
}

static void count(struct counts *number, unsigned digit, const struct byte_set *bytes, bool upwards)
{
    if (bytes->count == 0)
        return;
    number->digit_count = MAX(number->digit_count, digit + 1);
    struct byte_set carry = flip(&number->digits[digit], bytes, upwards);
    count(number, digit + 1, &carry, upwards);
    byte_set_free(&carry);
}

static void remove_counted(struct byte_set *bytes, const struct counts *number)
{
    for (unsigned i = 0; i < number->digit_count; i++)
        byte_set_remove(bytes, &number->digits[i]);
}

void lifetimes_add(enum lifetime lifetime, const struct byte_set *bytes)
{
    pthread_mutex_lock(&lock);
    count(&counts[lifetime], 0, bytes, true);
    pthread_mutex_unlock(&lock);
}

static void end_entered(const struct byte_set *bytes)
{
    struct byte_set absent = {0};
    byte_set_add(&absent, bytes);
    remove_counted(&absent, &counts[LIFETIME_ENTER]);
    struct byte_set present = byte_set_without(bytes, &absent);
    count(&counts[LIFETIME_ENTER], 0, &present, false);
    for (struct once *once = onces; once; once = once->next)
        byte_set_remove(&once->bytes, bytes);
    byte_set_free(&absent);
    byte_set_free(&present);
}

void lifetimes_end(enum lifetime lifetime, const struct byte_set *bytes)
{
    pthread_mutex_lock(&lock);
    if (lifetime == LIFETIME_ENTER)
        end_entered(bytes);
    else
        count(&counts[lifetime], 0, bytes, false);
    pthread_mutex_unlock(&lock);
}

bool lifetimes_allow_exit(const struct byte_set *bytes)
{
    struct byte_set absent = {0};
    byte_set_add(&absent, bytes);
    pthread_mutex_lock(&lock);
    remove_counted(&absent, &counts[LIFETIME_ENTER]);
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
    if (once->bytes.count)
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
    for (unsigned lifetime = 0; lifetime < LIFETIME_COUNT; lifetime++)
        remove_counted(bytes, &counts[lifetime]);
    for (const struct once *once = onces; once; once = once->next)
        byte_set_remove(bytes, &once->bytes);
    pthread_mutex_unlock(&lock);
}
