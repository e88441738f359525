#include "codegen/plan/link.h"

#include "codegen/air/build.h"
#include "codegen/air/vector.h"
#include "codegen/passes/passes.h"
#include "codegen/plan/outputs.h"
#include "codegen/plan/plan.h"

enum { MOST_VALUES = 1000000 };

struct linker {
    struct air_function *function;
    struct air_builder host;
    air_values objects; /* the regions of the routines' constant objects */
    const char *fault;
};

/* One call. Both arrays go by the ids of the routine's values. */
struct expansion {
    struct linker *linker;
    const struct link_unit *routine;
    struct air_value *call;
    struct air_builder here;
    struct air_value **copies;
    struct air_value **starts; /* where in its region a pointer argument points */
};

static struct air_value *number(const struct linker *linker, int64_t value)
{
    return air_constant(linker->function, AIR_I64, (uint64_t)value);
}

/* The whole object is read, as far as the plan knows. */
static void add_array(struct linker *linker, struct air_value *region, int64_t bytes)
{
    struct air_builder plan = air_before(linker->function, linker->function->body.first->last);
    struct air_value *zero = number(linker, 0), *heading[] = {region, number(linker, -1)};
    air_add(&plan, AIR_ARRAY, AIR_VOID, 2, heading)->text = region->text;
    struct air_value *box[] = {air_constant(linker->function, AIR_I1, 1),
                               zero,
                               zero,
                               number(linker, bytes),
                               number(linker, PLAN_NO_LEVEL),
                               number(linker, 1),
                               zero,
                               number(linker, bytes - 1)};
    struct air_value *touch = air_add(&plan, AIR_TOUCH, AIR_VOID, sizeof box / sizeof *box, box);
    touch->number = 1;
    touch->flags = AIR_IS_EXACT;
}

static struct air_value *object_region(struct expansion *expansion, const struct air_value *extent)
{
    struct linker *linker = expansion->linker;
    const struct air_value *param = air_operand(extent, 0);
    struct air_value *address = number(linker, (int64_t)expansion->routine->slots[param->number]);
    int64_t bytes = (int64_t)air_operand(extent, 2)->number;
    /* Constants may be merged, so that a shorter one starts where a longer one does. */
    VECTOR_EACH(region, linker->objects)
        if (air_operand(*region, 0) == address && (*region)->number == (uint64_t)bytes)
            return *region;
    struct air_value *region = air_add(&linker->host, AIR_BITCAST, AIR_PTR, 1, &address);
    region->number = (uint64_t)bytes;
    region->text = air_format(linker->function, "%s", param->text);
    add_array(linker, region, bytes);
    VECTOR_PUSH(linker->function, linker->objects, region);
    return region;
}

static void pass_pointer(struct expansion *expansion, const struct air_value *param,
                         struct air_value *given)
{
    struct linker *linker = expansion->linker;
    struct air_value **region = &expansion->copies[param->id];
    if (given->op == AIR_LOAD && (given->flags & AIR_IS_LENT)) {
        *region = air_operand(given, 0);
        expansion->starts[param->id] = air_operand(given, 1);
        return;
    }
    if (!air_is_constant(given, 0))
        linker->fault = "it passes a routine a pointer that is loaded or chosen in the loop; "
                        "define that function in the same file";
    *region = air_leaf(&linker->host, AIR_PRIVATE, AIR_PTR, sizeof(uint64_t));
    expansion->starts[param->id] = air_binary(&linker->host, AIR_SUB, number(linker, 0),
                                              air_resize(&linker->host, AIR_I64, false, *region));
}

static void pass_argument(struct expansion *expansion, const struct air_value *param)
{
    unsigned index = (unsigned)param->number - expansion->routine->slot_count;
    struct air_value *given = air_operand(expansion->call, index);
    if (param->type == AIR_PTR)
        pass_pointer(expansion, param, given);
    else
        expansion->copies[param->id] = given;
}

/* Only the host can turn a region into its address. */
static struct air_value *address_of(struct expansion *expansion, const struct air_value *pointer)
{
    struct air_value *start = expansion->starts[pointer->id];
    struct air_value *base =
        air_resize(&expansion->linker->host, AIR_I64, false, expansion->copies[pointer->id]);
    return start ? air_binary(&expansion->here, AIR_ADD, base, start) : base;
}

/* Accesses through a pointer argument count from where that points. */
static void shift_accesses(struct expansion *expansion, const struct air_value *loop)
{
    AIR_EACH_NESTED(access, &loop->body) {
        struct air_value *start =
            access->operand_count > 1 ? expansion->starts[air_operand(access, 0)->id] : NULL;
        if (!start)
            continue;
        struct air_value *copy = expansion->copies[access->id];
        struct air_builder builder = air_before(expansion->linker->function, copy);
        copy->operands[1] = air_binary(&builder, AIR_ADD, start, air_operand(copy, 1));
    }
}

/* In a loop that a team may share out, each thread needs its own of the routine's arrays. */
static unsigned spreading_flag(const struct air_value *call)
{
    unsigned flags = 0;
    for (const struct air_value *loop = call; (loop = air_enclosing_loop(loop));)
        flags |= loop->flags & AIR_IS_DISTINCT;
    return flags;
}

static void expand_value(struct expansion *expansion, const struct air_value *value)
{
    struct air_value **copies = expansion->copies;
    if (value->op == AIR_PARAM) {
        if (value->number >= expansion->routine->slot_count)
            pass_argument(expansion, value);
    } else if (value->op == AIR_EXTENT) {
        copies[air_operand(value, 0)->id] = object_region(expansion, value);
    } else if (value->op == AIR_PRIVATE) {
        air_copy(&expansion->linker->host, value, copies)->flags |= spreading_flag(expansion->call);
    } else if (value->op == AIR_BITCAST && air_operand(value, 0)->type == AIR_PTR) {
        copies[value->id] = address_of(expansion, air_operand(value, 0));
    } else if (value->op == AIR_YIELD) {
        struct air_value *yield = air_copy(&expansion->here, value, copies);
        air_replace(expansion->call, air_operand(yield, 0));
        expansion->here.before = yield->next;
        air_remove(yield);
    } else if (value->op != AIR_IMPORT && value->op != AIR_RETURN) {
        air_copy(&expansion->here, value, copies);
        shift_accesses(expansion, value);
    }
}

static air_values calls_of(struct linker *linker, const struct air_function *function)
{
    air_values calls = {0};
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_CALL)
            VECTOR_PUSH(linker->function, calls, value);
    return calls;
}

static void expand(struct linker *linker, struct air_value *call, const struct link_unit *caller)
{
    if (linker->function->value_count > MOST_VALUES)
        linker->fault = "with the routines that it calls, it is too large; split it";
    if (linker->fault)
        return;
    const struct link_unit *routine = caller->imports[call->number];
    unsigned count = routine->function->value_count;
    struct expansion expansion = {linker,
                                  routine,
                                  call,
                                  air_before(linker->function, call),
                                  air_allocate(linker->function, count, sizeof(void *)),
                                  air_allocate(linker->function, count, sizeof(void *))};
    AIR_EACH_VALUE(value, routine->function->body.first)
        expand_value(&expansion, value);
    air_values calls = calls_of(linker, routine->function);
    VECTOR_EACH(inner, calls)
        expand(linker, expansion.copies[(*inner)->id], routine);
}

/* Removes what only stood for the routines. A call that is still there gives 0. */
static bool remove_stand_ins(struct air_function *function)
{
    bool changed = false;
    AIR_EACH_NESTED(value, &function->body) {
        bool is_stand_in = value->op == AIR_CALL || value->op == AIR_UNKNOWN ||
                           value->op == AIR_IMPORT ||
                           ((value->flags & AIR_IS_LENT) && value->op != AIR_PRIVATE);
        if (is_stand_in && value->type == AIR_VOID)
            air_remove(value);
        else if (is_stand_in)
            air_replace(value, air_constant(function, value->type, 0));
        changed |= is_stand_in;
    }
    pass_prune(function);
    return changed;
}

static const char *fault_of_outputs(struct air_function *function)
{
    AIR_EACH_VALUE(region, function->body.first)
        if ((region->flags & AIR_IS_OUTPUT) && !output_is_set_first(function, region))
            return air_format(function,
                              "a routine may read '%s' before setting it, or leave it unset, so "
                              "each iteration needs it from the one before; declare it in the loop",
                              region->text);
    return NULL;
}

const char *link_routines(struct air_function *function, const struct link_unit *loop)
{
    struct linker linker = {function, .host = air_before(function, air_outer_loop(function))};
    air_values calls = calls_of(&linker, function);
    VECTOR_EACH(call, calls)
        expand(&linker, *call, loop);
    remove_stand_ins(function);
    return linker.fault ? linker.fault : fault_of_outputs(function);
}

bool link_blanks(struct air_function *function)
{
    return remove_stand_ins(function);
}
