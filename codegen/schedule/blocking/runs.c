/* The elements of a run are packed into words, the first one lowest. */
#include "codegen/schedule/blocking/ways.h"
#include "codegen/schedule/loops.h"

#include <sys/param.h>

enum { WORD_BYTES = 4, MOST_WORDS = AIR_WIDE_BYTES / WORD_BYTES };

struct run {
    const struct air_value *access;
    unsigned first_copy, length;
    unsigned bytes, word_count; /* of the whole */
};

static bool is_aligned(const struct jam *jam, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    if (region->op != AIR_PARAM || (access->flags & (AIR_IS_ATOMIC | AIR_IS_ADDS)) ||
        (jam->variation[air_operand(access, 1)->id] & (VARIES_0 | IS_OWNERS)) != VARIES_0)
        return false;
    struct kernel_argument argument = jam->draft->kernel->arguments[region->number];
    return argument.kind == KERNEL_ARRAY && argument.index < 8 * sizeof(uint16_t) &&
           (jam->blocking->aligned_arrays >> argument.index & 1);
}

/* Adds the load or the store, with `count` operands after the offset. */
static struct air_value *add_access(struct jam *jam, struct air_builder *builder,
                                    const struct run *run, unsigned count,
                                    struct air_value *const *words)
{
    const struct air_value *model = run->access;
    struct air_value *operands[] = {air_operand(model, 0),
                                    jam_copy_of(jam, air_operand(model, 1), run->first_copy)};
    enum air_type type = count || run->word_count == MOST_WORDS ? AIR_VOID
                         : run->word_count == 1                 ? AIR_I32
                                                                : AIR_I64;
    struct air_value *access = air_add(builder, model->op, type, 2, operands);
    for (unsigned i = 0; i < count; i++)
        air_append_operand(jam->function, access, words[i]);
    access->number = run->bytes;
    access->flags = model->flags;
    access->text = model->text;
    return access;
}

static struct air_value *half_of(struct air_builder *builder, struct air_value *pair, unsigned half)
{
    return air_resize(builder, AIR_I32, false,
                      air_binary_constant(builder, AIR_LSHR, pair, 32 * half));
}

static struct air_value *pair_of(struct air_builder *builder, struct air_value *const *halves)
{
    struct air_value *high = air_resize(builder, AIR_I64, false, halves[1]);
    return air_binary(builder, AIR_OR, air_resize(builder, AIR_I64, false, halves[0]),
                      air_binary_constant(builder, AIR_SHL, high, 32));
}

static void load_words(struct jam *jam, struct air_builder *builder, const struct run *run,
                       struct air_value **words)
{
    struct air_value *load = add_access(jam, builder, run, 0, NULL);
    for (unsigned i = 0; i < run->word_count; i++) {
        if (load->type == AIR_VOID)
            (words[i] = air_add(builder, AIR_PART, AIR_I32, 1, &load))->number = i;
        else
            words[i] = load->type == AIR_I64 ? half_of(builder, load, i) : load;
    }
}

static struct air_value *unpack(struct air_builder *builder, const struct air_value *load,
                                struct air_value *const *words, unsigned index)
{
    unsigned bytes = (unsigned)load->number, start = index * bytes;
    struct air_value *const *word = &words[start / WORD_BYTES];
    if (bytes >= WORD_BYTES)
        return air_convert(builder, AIR_BITCAST, load->type,
                           bytes > WORD_BYTES ? pair_of(builder, word) : *word);
    return air_wrap(builder, false, 8 * bytes,
                    air_binary_constant(builder, AIR_LSHR, *word, 8 * (start % WORD_BYTES)));
}

static void pack(struct air_builder *builder, unsigned bytes, struct air_value *element,
                 struct air_value **words, unsigned index)
{
    unsigned start = index * bytes;
    struct air_value **word = &words[start / WORD_BYTES];
    element = air_convert(builder, AIR_BITCAST, bytes > WORD_BYTES ? AIR_I64 : AIR_I32, element);
    if (bytes < WORD_BYTES)
        element =
            air_binary_constant(builder, AIR_SHL, air_wrap(builder, false, 8 * bytes, element),
                                8 * (start % WORD_BYTES));
    if (bytes <= WORD_BYTES)
        *word = air_binary(builder, AIR_OR, *word, element);
    for (unsigned half = 0; bytes > WORD_BYTES && half < 2; half++)
        word[half] = half_of(builder, element, half);
}

static void store_words(struct jam *jam, struct air_builder *builder, const struct run *run,
                        struct air_value **words)
{
    for (unsigned i = 0; i < run->length; i++)
        pack(builder, (unsigned)run->access->number,
             jam_copy_of(jam, air_operand(run->access, 2), run->first_copy + i), words, i);
    if (run->word_count == 2)
        words[0] = pair_of(builder, words);
    add_access(jam, builder, run, run->word_count == MOST_WORDS ? MOST_WORDS : 1, words);
}

/* All of a run is the thread's own, or none of it. */
static void write_run(struct jam *jam, const struct run *run)
{
    struct air_value *zero = air_constant(jam->function, AIR_I32, 0);
    struct air_value *words[MOST_WORDS] = {zero, zero, zero, zero};
    unsigned loaded = run->access->op == AIR_LOAD ? run->word_count : 0;
    struct air_value *guard = loop_if(&jam->builder,
                                      jam->variation[run->access->id] & IS_GUARDED
                                          ? jam_is_own(jam, run->first_copy)
                                          : air_constant(jam->function, AIR_I1, 1),
                                      loaded, words);
    struct air_builder inside = air_at_end(jam->function, guard->body.first);
    (loaded ? load_words : store_words)(jam, &inside, run, words);
    air_add(&inside, AIR_NEXT, AIR_VOID, loaded, words);
    for (unsigned i = 0; i < loaded; i++)
        words[i] = air_loop_result(jam->function, guard, i);
    for (unsigned i = 0; loaded && i < run->length; i++)
        jam_set(jam, run->access, run->first_copy + i,
                unpack(&jam->builder, run->access, words, i));
}

bool write_access_in_runs(struct jam *jam, struct air_value *value)
{
    if (!air_is_access(value) || !is_aligned(jam, value))
        return false;
    unsigned length = jam->blocking->run[0], bytes = length * (unsigned)value->number;
    for (unsigned first = 0; first < jam->copy_count; first += length)
        write_run(jam, &(struct run){value, first, length, bytes, howmany(bytes, WORD_BYTES)});
    return true;
}
