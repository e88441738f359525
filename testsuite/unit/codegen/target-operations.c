/* Devices must compute what air_evaluate does, for each pure operation of ops.def at each type
   that the verifier allows. A thread takes one pair of edge values through all of them. */
#include "codegen/air/build.h"
#include "codegen/air/evaluate.h"
#include "codegen/air/signature.h"
#include "codegen/air/text.h"
#include "codegen/air/vector.h"
#include "testsuite/unit/codegen/trial.h"
#include "testsuite/unit/unit.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EDGES = 28, THREADS = EDGES * EDGES, MAX_OPERANDS = 3, CELL = sizeof(uint64_t) };

// clang-format off
static const uint64_t integer_edges[EDGES] = {
    0, 1, 2, 3, 7, 31, 32, 33, 63, 64, 65, 127, 128, 255, 0x8000, 0x1000001, 0x7fffffff,
    0x80000000, 0xffffffff, 0x100000001, 0x20000000000001, 0x1000001000000001, INT64_MAX,
    (uint64_t)INT64_MIN, 0x8000008000000001, (uint64_t)-7, (uint64_t)-2, (uint64_t)-1};
static const double float_edges[EDGES] = {
    0.0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, -1.0 / 3, 3, 0x1p-149, -0x1.8p-127, 0x1p-126,
    0x1p-1074, -0x1p-1022, 0x1.fffffep127, 0x1.fffffffffffffp1023, 0x1.fffffep22, 0x1.fffffffcp30,
    -0x1p31, 0x1.fffffep31, -0x1p63, 0x1.fffffep63, INFINITY, -INFINITY, NAN};
// clang-format on

/* Memory is a table with a row for each input and result, and a cell in it for each thread. */
struct table {
    struct air_builder builder;
    struct air_value *region, *column;
    struct air_value *inputs[AIR_TYPE_COUNT][MAX_OPERANDS];
    air_values rows;
    unsigned input_rows;
    unsigned constant_operands; /* a bit for each operand that is to be a constant */
    unsigned next_edge;
};

static uint64_t edge(enum air_type type, unsigned index)
{
    if (air_type_is_float(type))
        return air_from_double(type, float_edges[index % EDGES]);
    return air_truncate(type, integer_edges[index % EDGES]);
}

/* ---- Building the kernel. Nothing is folded, so that constants reach the targets. ---- */

static struct air_value *binary(struct table *table, enum air_op op, enum air_type type,
                                struct air_value *left, struct air_value *right)
{
    return air_add(&table->builder, op, type, 2, (struct air_value *[]){left, right});
}

static struct air_value *next_cell(struct table *table)
{
    return air_binary_constant(&table->builder, AIR_ADD, table->column,
                               (int64_t)table->rows.count * THREADS * CELL);
}

static void add_input(struct table *table, enum air_type type, unsigned position)
{
    struct air_builder *builder = &table->builder;
    enum air_type held = type == AIR_I1 ? AIR_I32 : type;
    struct air_value *input =
        air_load(builder, held, air_type_bits(held) / 8, table->region, next_cell(table));
    if (type == AIR_I1)
        input = binary(table, AIR_NE, AIR_I1, input, air_constant(builder->function, held, 0));
    table->inputs[type][position] = input;
    VECTOR_PUSH(builder->function, table->rows, input);
}

static void add_result(struct table *table, struct air_value *result)
{
    struct air_value *held = result;
    if (result->type == AIR_I1)
        held = air_add(&table->builder, AIR_ZEXT, AIR_I32, 1, &result);
    air_store(&table->builder, air_type_bits(held->type) / 8, table->region, next_cell(table),
              held);
    VECTOR_PUSH(table->builder.function, table->rows, result);
}

/* The divisor, or 3 where it is 0 or -1. */
static struct air_value *safe_divisor(struct table *table, struct air_value *divisor)
{
    struct air_builder *builder = &table->builder;
    struct air_value *is_unsafe =
        air_binary_constant(builder, AIR_ULE, air_binary_constant(builder, AIR_ADD, divisor, 1), 1);
    return air_select(builder, is_unsafe, air_constant(builder->function, divisor->type, 3),
                      divisor);
}

static void add_if_valid(struct table *table, const struct air_value *model)
{
    struct air_function *kernel = table->builder.function;
    if (air_signature_fault(model, kernel))
        return;
    struct air_value *operands[MAX_OPERANDS];
    for (unsigned i = 0; i < model->operand_count; i++) {
        enum air_type type = model->operands[i]->type;
        operands[i] = table->constant_operands & 1U << i
                          ? air_constant(kernel, type, edge(type, table->next_edge += 5))
                          : model->operands[i];
        /* PoCL drops a whole kernel that has rint of a huge constant. Folding leaves it none. */
        if (model->op == AIR_RINT && operands[i]->op == AIR_CONST)
            operands[i] = air_float_constant(kernel, type, 2.5);
        if (i == 1 && air_has(model, AIR_TRAPS))
            operands[i] = safe_divisor(table, operands[i]);
    }
    struct air_value *result =
        air_add(&table->builder, model->op, model->type, model->operand_count, operands);
    result->number = model->number;
    add_result(table, result);
}

static void add_at_types(struct table *table, enum air_op op, enum air_type type,
                         enum air_type from)
{
    static const unsigned widths[] = {1, 8, 16, 31, 32, 33, 64};
    struct air_value *operands[] = {table->inputs[op == AIR_SELECT ? AIR_I1 : from][0],
                                    table->inputs[from][1], table->inputs[from][2]};
    struct air_value model = {.op = op,
                              .type = type,
                              .operand_count = (unsigned)strlen(air_ops[op].signature) - 2,
                              .operands = operands};
    if (op != AIR_SWRAP && op != AIR_UWRAP) {
        add_if_valid(table, &model);
        return;
    }
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        model.number = widths[i];
        add_if_valid(table, &model);
    }
}

static void add_operation(struct table *table, enum air_op op)
{
    unsigned before = table->rows.count;
    for (enum air_type type = AIR_I1; type <= AIR_F64; type++)
        for (enum air_type from = AIR_I1; from <= AIR_F64; from++)
            add_at_types(table, op, type, from);
    CU_ASSERT(table->rows.count > before);
}

static void build(struct table *table, struct air_function *kernel)
{
    struct air_builder *builder = &table->builder;
    kernel->is_kernel = true;
    kernel->group[0] = kernel->group[1] = kernel->group[2] = 1;
    *builder = air_at_end(kernel, kernel->body.first);
    table->region = air_leaf(builder, AIR_PARAM, AIR_PTR, 0);
    struct air_value *group = air_leaf(builder, AIR_GROUP, AIR_I32, 0);
    table->column =
        air_binary_constant(builder, AIR_MUL, air_resize(builder, AIR_I64, false, group), CELL);
    for (enum air_type type = AIR_I1; type <= AIR_F64; type++)
        for (unsigned position = 0; position < MAX_OPERANDS; position++)
            add_input(table, type, position);
    table->input_rows = table->rows.count;
    for (enum air_op op = 0; op < AIR_OP_COUNT; op++)
        if ((air_ops[op].traits & (AIR_PURE | AIR_PINNED | AIR_KERNEL)) == AIR_PURE &&
            op != AIR_CONST && op != AIR_OFFSET && op != AIR_MATH && op != AIR_COMPLEX)
            add_operation(table, op);
    air_add(builder, AIR_RETURN, AIR_VOID, 0, NULL);
}

/* ---- Judging the results ---- */

static uint64_t input_bits(const struct table *table, unsigned row, unsigned thread)
{
    unsigned indexes[] = {thread / EDGES, thread % EDGES, thread / EDGES * 3 + thread * 5};
    return edge(table->rows.items[row]->type, indexes[row % MAX_OPERANDS]);
}

static uint64_t expect(const struct table *table, const struct air_value *value, unsigned thread)
{
    for (unsigned row = 0; row < table->input_rows; row++)
        if (table->rows.items[row] == value)
            return input_bits(table, row, thread);
    uint64_t operands[MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = expect(table, air_operand(value, i), thread);
    return air_evaluate(value, operands, &(bool){false});
}

static bool is_out_of_range(const struct table *table, const struct air_value *value,
                            unsigned thread)
{
    if (value->op != AIR_FTOSI && value->op != AIR_FTOUI)
        return false;
    const struct air_value *operand = air_operand(value, 0);
    double whole = trunc(air_to_double(operand->type, expect(table, operand, thread)));
    double span = ldexp(1, (int)air_type_bits(value->type));
    double least = value->op == AIR_FTOSI ? -span / 2 : 0;
    return !(whole >= least && whole < least + span);
}

/* The bits of a computed NaN are unspecified, and so is the least or greatest of 0 and -0. */
static bool are_alike(const struct air_value *value, uint64_t one, uint64_t other)
{
    if (one == other || !air_type_is_float(value->type) || value->op == AIR_BITCAST)
        return one == other;
    double left = air_to_double(value->type, one), right = air_to_double(value->type, other);
    return (isnan(left) && isnan(right)) ||
           (left == right && (value->op == AIR_FMIN || value->op == AIR_FMAX));
}

static bool is_row_right(const struct table *table, const struct air_value *value,
                         const uint64_t *cells)
{
    for (unsigned thread = 0; thread < THREADS; thread++) {
        uint64_t expected = expect(table, value, thread);
        if (are_alike(value, cells[thread], expected) || is_out_of_range(table, value, thread))
            continue;
        air_print_value(stdout, table->builder.function, value);
        printf(" is 0x%" PRIx64 ", not 0x%" PRIx64 ", for", cells[thread], expected);
        for (unsigned i = 0; i < value->operand_count; i++)
            printf(" 0x%" PRIx64, expect(table, air_operand(value, i), thread));
        putchar('\n');
        return false;
    }
    return true;
}

static bool is_table_right(const struct trial *trial, const void *outcome)
{
    const struct table *table = trial->expected;
    const uint64_t(*cells)[THREADS] = (const uint64_t(*)[THREADS])outcome;
    bool is_right = true;
    for (unsigned row = table->input_rows; row < table->rows.count; row++)
        is_right &= is_row_right(table, table->rows.items[row], cells[row]);
    return is_right;
}

static void check_operations(const char *name, unsigned constant_operands)
{
    struct air_function *kernel = air_function_new(name);
    struct table table = {.constant_operands = constant_operands};
    build(&table, kernel);
    uint64_t(*cells)[THREADS] = air_allocate(kernel, table.rows.count, sizeof *cells);
    for (unsigned row = 0; row < table.input_rows; row++)
        for (unsigned thread = 0; thread < THREADS; thread++)
            cells[row][thread] = input_bits(&table, row, thread);
    trial_run(&(struct trial){kernel,
                              {THREADS},
                              1,
                              &(struct driver_argument){0},
                              cells,
                              table.rows.count * sizeof *cells,
                              is_table_right,
                              &table});
    air_function_free(kernel);
}

UNIT_TEST(operations_on_variables)
{
    check_operations("variables", 0);
}

UNIT_TEST(operations_with_the_first_operand_constant)
{
    check_operations("first_constant", 1);
}

UNIT_TEST(operations_with_the_other_operands_constant)
{
    check_operations("others_constant", 6);
}
