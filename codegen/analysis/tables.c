/* In `const double *from[] = {a, b, c}`, the element from[k] is a choice among pointers that the
   loop knows. Reading every element and selecting one lets the table become plain values. */
#include "codegen/analysis/state.h"

#include "codegen/passes/passes.h"

enum { POINTER_BYTES = 8, LONGEST_TABLE = 16 };

static bool is_look_up(const struct air_value *value)
{
    if (value->op != AIR_LOAD || value->type != AIR_PTR)
        return false;
    const struct air_value *table = air_operand(value, 0);
    return table->op == AIR_PRIVATE && table->number <= (uint64_t)LONGEST_TABLE * POINTER_BYTES &&
           air_operand(value, 1)->op != AIR_CONST;
}

/* Whether it holds only pointers, each stored at a fixed place, and is reached by name alone. */
static bool is_plain_table(const struct air_function *function, const struct air_value *table)
{
    AIR_EACH_NESTED(user, &function->body)
        for (unsigned i = 0; i < user->operand_count; i++) {
            if (air_operand(user, i) != table)
                continue;
            bool fills = user->op == AIR_STORE && air_operand(user, 1)->op == AIR_CONST &&
                         air_operand(user, 2)->type == AIR_PTR;
            bool reads = user->op == AIR_LOAD && user->type == AIR_PTR;
            if (i > 0 || !(fills || reads || user->op == AIR_FORGET))
                return false;
        }
    return true;
}

static void select_element(struct air_function *function, struct air_value *load)
{
    struct air_builder builder = air_before(function, load);
    struct air_value *table = air_operand(load, 0), *chosen = NULL;
    for (uint64_t offset = 0; offset < table->number; offset += POINTER_BYTES) {
        struct air_value *place = air_constant(function, AIR_I64, offset);
        struct air_value *element = air_load(&builder, AIR_PTR, POINTER_BYTES, table, place);
        struct air_value *is_meant = air_binary(&builder, AIR_EQ, air_operand(load, 1), place);
        element->text = load->text;
        chosen = chosen ? air_select(&builder, is_meant, element, chosen) : element;
    }
    air_replace(load, chosen);
}

bool open_tables(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    bool changed = false;
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (is_look_up(value) && is_plain_table(function, air_operand(value, 0))) {
            select_element(function, value);
            changed = true;
        }
    while (changed && pass_promote(function))
        pass_simplify(function);
    return true;
}
