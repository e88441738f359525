/* Elements lie in the low bytes of 64-bit numbers here, as on any little-endian host. */
#include "libgomp-offload/sums.h"

#include "codegen/air/evaluate.h"
#include "libgomp-offload/footprint.h"

#include <string.h>
#include <sys/param.h>

/* Copies keep their alignment, and two chunks share hardly a cache line. */
enum { ALIGNMENT = 64, MOST_BYTES = 1 << 30 };

static bool is_copied(const struct accumulator *accumulator)
{
    return accumulator_is_shared(accumulator, 1) && !accumulator_is_flag(accumulator);
}

static uint64_t room_for(const struct accumulator *accumulator)
{
    uint64_t bytes = accumulator->begin % ALIGNMENT + accumulator_copy_bytes(accumulator);
    return is_copied(accumulator) ? roundup(bytes, ALIGNMENT) : 0;
}

uint64_t sums_bytes(const struct plan *plan)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        bytes += room_for(&plan->accumulators[i]);
    return bytes;
}

unsigned sums_limit_chunks(const struct plan *plan, unsigned threads)
{
    uint64_t bytes = sums_bytes(plan);
    return bytes ? (unsigned)MIN(1 + MOST_BYTES / bytes, threads) : threads;
}

bool sums_check(const struct plan *plan, struct setback *setback)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        const struct accumulator *accumulator = &plan->accumulators[i];
        const char *name = accumulator->operation.name;
        if (!is_copied(accumulator))
            continue;
        if (!displacement_is_clear(plan, &plan->arrays[accumulator->array], accumulator->region,
                                   accumulator->begin, accumulator->end))
            return setback_note(
                setback, "update its members one by one, or use a GPU",
                "each thread would need its own '%s' to update, but whole elements are copied",
                name);
        if (sums_bytes(plan) > MOST_BYTES || footprint_find_misaligned(plan))
            return setback_note(
                setback, "align its elements, or use a GPU",
                "each thread would need its own '%s' to update, which is too large or misaligned",
                name);
    }
    return true;
}

static void fill(char *elements, uint64_t width, unsigned bytes, uint64_t bits)
{
    memcpy(elements, &bits, bytes);
    for (uint64_t done = bytes; done < width; done *= 2)
        memcpy(elements + done, elements, MIN(done, width - done));
}

void sums_start_chunk(const struct plan *plan, char *copies, struct displacement *displacements)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        const struct accumulator *accumulator = &plan->accumulators[i];
        if (!is_copied(accumulator))
            continue;
        char *copy = copies + accumulator->begin % ALIGNMENT;
        uint64_t width = accumulator->end - accumulator->begin;
        fill(copy, width, accumulator->bytes, accumulator_identity(accumulator));
        if (accumulator_marking(accumulator) != MARKS_NOTHING)
            fill(copy + width, width, accumulator->bytes, ACCUMULATOR_UNMARKED);
        displacements[i] = displacement_to((uintptr_t)copy, accumulator->begin, accumulator->end);
        displacements[plan->accumulator_count + i] =
            displacement_to((uintptr_t)copy + width, accumulator->begin, accumulator->end);
        copies += room_for(accumulator);
    }
}

/* The code that a device would merge with, for the host to evaluate. Its params are the earlier
   value, the later one and whether that is marked. */
struct merger {
    const struct accumulator *accumulator;
    struct air_function *function;
    struct air_value *params[3], *result;
    uint64_t *values;
};

static struct merger new_merger(const struct accumulator *accumulator)
{
    struct merger merger = {accumulator, .function = air_function_new("")};
    struct air_builder builder = air_at_end(merger.function, merger.function->body.first);
    for (unsigned i = 0; i < 3; i++)
        merger.params[i] =
            air_leaf(&builder, AIR_PARAM, i < 2 ? accumulator->operation.type : AIR_I1, i);
    merger.result = accumulator_build_merge(&builder, accumulator, merger.params[0],
                                            merger.params[1], merger.params[2]);
    merger.values = air_allocate(merger.function, merger.function->value_count, sizeof(uint64_t));
    return merger;
}

static uint64_t evaluate(const struct merger *merger, const uint64_t *params)
{
    AIR_EACH_VALUE(value, merger->function->body.first) {
        uint64_t operands[3];
        bool overflowed = false;
        for (unsigned i = 0; i < value->operand_count; i++) {
            const struct air_value *operand = air_operand(value, i);
            operands[i] = operand->op == AIR_CONST ? operand->number : merger->values[operand->id];
        }
        merger->values[value->id] = value->op == AIR_PARAM
                                        ? params[value->number]
                                        : air_evaluate(value, operands, &overflowed);
    }
    return merger->values[merger->result->id];
}

/* Sums are common and large enough to deserve a direct way. */
static uint64_t merge_element(const struct merger *merger, uint64_t earlier, uint64_t later,
                              bool is_marked)
{
    enum air_type type = merger->accumulator->operation.type;
    if (merger->accumulator->operation.kind != REDUCE_ADD)
        return evaluate(merger, (uint64_t[]){earlier, later, is_marked});
    if (!air_type_is_float(type))
        return earlier + later;
    return air_from_double(type, air_to_double(type, earlier) + air_to_double(type, later));
}

/* Inlined for each size, so that every memcpy is one move. */
__attribute__((always_inline)) static inline void merge_elements(const struct merger *merger,
                                                                 const char *copy, uint64_t from,
                                                                 uint64_t to, size_t bytes)
{
    const struct accumulator *accumulator = merger->accumulator;
    char *array = (char *)(uintptr_t)accumulator->begin;
    uint64_t identity = accumulator_identity(accumulator);
    bool has_marks = accumulator_marking(accumulator) != MARKS_NOTHING;
    for (uint64_t at = from * bytes; at < to * bytes; at += bytes) {
        uint64_t total = 0, later = 0, mark = ACCUMULATOR_UNMARKED;
        memcpy(&later, copy + at, bytes);
        if (has_marks)
            memcpy(&mark, copy + (accumulator->end - accumulator->begin) + at, bytes);
        if (later == identity && mark == ACCUMULATOR_UNMARKED)
            continue;
        memcpy(&total, array + at, bytes);
        total = merge_element(merger, total, later, mark != ACCUMULATOR_UNMARKED);
        memcpy(array + at, &total, bytes);
    }
}

static void merge_copy(const struct merger *merger, const char *copy, uint64_t from, uint64_t to)
{
    switch (merger->accumulator->bytes) {
    case sizeof(uint8_t):
        return merge_elements(merger, copy, from, to, sizeof(uint8_t));
    case sizeof(uint16_t):
        return merge_elements(merger, copy, from, to, sizeof(uint16_t));
    case sizeof(uint32_t):
        return merge_elements(merger, copy, from, to, sizeof(uint32_t));
    default:
        return merge_elements(merger, copy, from, to, sizeof(uint64_t));
    }
}

void sums_merge(const struct plan *plan, const char *copies, unsigned count, unsigned part,
                unsigned parts)
{
    uint64_t pitch = sums_bytes(plan);
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        const struct accumulator *accumulator = &plan->accumulators[i];
        if (!is_copied(accumulator))
            continue;
        struct merger merger = new_merger(accumulator);
        uint64_t elements = (accumulator->end - accumulator->begin) / accumulator->bytes;
        for (unsigned chunk = 0; chunk < count; chunk++)
            merge_copy(&merger, copies + chunk * pitch + accumulator->begin % ALIGNMENT,
                       elements * part / parts, elements * (part + 1) / parts);
        air_function_free(merger.function);
        copies += room_for(accumulator);
    }
}
