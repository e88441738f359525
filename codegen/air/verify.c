/* Checks a function in two walks. The first makes sure that its blocks and jumps can be followed
   at all. The second, with dominators to hand, checks each instruction in program order.

   Each check returns what is wrong, or null. */
#include "codegen/air/verify.h"

#include "codegen/air/graph.h"
#include "codegen/air/signature.h"
#include "codegen/air/text.h"

#include <stdlib.h>
#include <string.h>

struct verifier {
    const struct air_function *function;
    bool is_raw;
    struct air_function *arena;
    const struct air_block_facts *flow;
    const struct air_value **seen; /* by id: the values met so far */
    unsigned param_count;
    bool *has_param;                 /* by number, in a kernel */
    const struct air_value *culprit; /* what is being checked, if it is an instruction */
};

/* ---- Blocks ---- */

static const char *block_fault(const struct air_block *block)
{
    if (!block->last)
        return "a block is empty";
    if (!air_has(block->last, AIR_ENDS_BLOCK))
        return "nothing ends the block after this";
    for (unsigned i = 0; i < air_target_count(block); i++) {
        const struct air_block *target = block->last->targets[i];
        if (!target || target->body != block->body)
            return "the target is not a block of the same body";
    }
    return NULL;
}

static const char *body_fault(struct verifier *verifier, const struct air_body *body,
                              unsigned depth)
{
    verifier->culprit = body->loop;
    if (depth > AIR_MAX_DEPTH)
        return "loops nest too deeply for the text to be read again";
    if (!body->first)
        return "the body has no blocks";
    AIR_EACH_BLOCK(block, body) {
        verifier->culprit = block->last;
        const char *fault = block_fault(block);
        for (const struct air_value *value = block->first; value && !fault; value = value->next) {
            verifier->param_count += value->op == AIR_PARAM;
            if (value->op == AIR_LOOP)
                fault = body_fault(verifier, &value->body, depth + 1);
        }
        if (fault)
            return fault;
    }
    return NULL;
}

/* ---- Operands ---- */

static bool is_reached(const struct verifier *verifier, const struct air_block *block)
{
    return block == verifier->function->body.first || verifier->flow[block->id].dominator;
}

static const char *reach_fault(const struct verifier *verifier, const struct air_value *operand,
                               const struct air_value *user)
{
    if (operand->block == user->block || operand->op == AIR_PARAM || operand->op == AIR_PRIVATE)
        return NULL;
    if (verifier->is_raw)
        return "comes from another block before loops are found";
    const struct air_value *loop = air_enclosing_loop(operand);
    if (loop && !air_is_inside(user, loop))
        return "is used outside its loop";
    bool dominates = !is_reached(verifier, user->block) ||
                     air_dominates(verifier->flow, operand->block, user->block);
    return dominates ? NULL : "is not defined on every path to here";
}

static const char *operand_fault(struct verifier *verifier, const struct air_value *user,
                                 unsigned index)
{
    if (!user->operands[index])
        return "is missing";
    const struct air_value *operand = air_operand(user, index);
    bool is_in_range = operand->id < verifier->function->value_count;
    if (is_in_range && operand->op == AIR_CONST && !verifier->seen[operand->id])
        verifier->seen[operand->id] = operand;
    if (!is_in_range || verifier->seen[operand->id] != operand)
        return "is not an earlier value of this function";
    bool is_region = index == 0 && air_is_access(user);
    if (verifier->function->is_kernel && operand->type == AIR_PTR &&
        (!is_region || operand->op == AIR_CONST))
        return "is a ptr, which a kernel may use only as a region";
    return operand->op == AIR_CONST ? NULL : reach_fault(verifier, operand, user);
}

static const char *operands_fault(struct verifier *verifier, const struct air_value *value)
{
    for (unsigned i = 0; i < value->operand_count; i++) {
        const char *fault = operand_fault(verifier, value, i);
        if (fault)
            return air_format(verifier->arena, "operand %u %s", i + 1, fault);
    }
    return air_signature_fault(value, verifier->arena);
}

/* ---- Control flow ---- */

/* Whether the operands of `sender` match `argument` and the arguments after it. */
static bool passes_arguments(const struct air_value *sender, const struct air_value *argument)
{
    for (unsigned i = 0; i < sender->operand_count; i++, argument = argument->next)
        if (argument->op != AIR_ARG || argument->type != air_operand(sender, i)->type)
            return false;
    return argument->op != AIR_ARG;
}

static const char *edge_fault(const struct verifier *verifier, const struct air_value *value,
                              const struct air_block *target)
{
    if (target == target->body->first)
        return "the target is the first block";
    if (!verifier->is_raw &&
        verifier->flow[target->id].order <= verifier->flow[value->block->id].order)
        return "the target is not a later block";
    if (value->op == AIR_BRANCH)
        return target->first->op == AIR_ARG ? "the target of a branch has arguments" : NULL;
    return passes_arguments(value, target->first) ? NULL
                                                  : "the operands do not match the arguments";
}

static const char *control_fault(struct verifier *verifier, const struct air_value *value)
{
    const struct air_value *loop = air_enclosing_loop(value);
    const char *fault = NULL;
    switch (value->op) {
    case AIR_LOOP:
        return passes_arguments(value, air_loop_index(value))
                   ? NULL
                   : "the first block must take the index and the carried values";
    case AIR_NEXT:
    case AIR_BREAK:
        if (!loop)
            return "stands outside a loop";
        return passes_arguments(value, air_loop_index(loop)->next)
                   ? NULL
                   : "the operands do not match the carried values";
    case AIR_RETURN:
        return loop ? "stands inside a loop" : NULL;
    case AIR_JUMP:
    case AIR_BRANCH:
        for (unsigned i = 0; i < air_target_count(value->block) && !fault; i++)
            fault = edge_fault(verifier, value, value->targets[i]);
        return fault;
    default:
        return NULL;
    }
}

/* ---- What may stand where ---- */

static bool follows_its_loop(const struct air_value *result)
{
    const struct air_value *previous = result->previous;
    if (previous && previous->op == AIR_RESULT)
        previous = air_operand(previous, 0);
    return previous == air_operand(result, 0);
}

/* Before loops are found, only the first block and those that return are sure to lie in none. */
static bool is_at_top_level(const struct verifier *verifier, const struct air_value *value)
{
    if (!verifier->is_raw)
        return !air_enclosing_loop(value);
    return value->block == verifier->function->body.first || value->block->last->op == AIR_RETURN;
}

static const char *place_fault(struct verifier *verifier, const struct air_value *value)
{
    bool is_in_entry = value->block == verifier->function->body.first;
    if (air_has(value, AIR_ENDS_BLOCK) && value->next)
        return "ends its block, but more follows";
    if (verifier->is_raw && (value->op == AIR_ARG || value->op == AIR_LOOP))
        return "cannot appear before loops are found";
    switch (value->op) {
    case AIR_CONST:
        return "a constant lies in no block";
    case AIR_ARG:
        if (is_in_entry)
            return "the function's first block takes no arguments";
        return !value->previous || value->previous->op == AIR_ARG ? NULL
                                                                  : "must come first in its block";
    case AIR_PARAM:
    case AIR_PRIVATE:
    case AIR_ROWS:
    case AIR_LOCAL:
        return is_in_entry ? NULL : "belongs in the function's first block";
    case AIR_RESULT:
        return follows_its_loop(value) ? NULL : "must directly follow its loop";
    default:
        return air_has(value, AIR_PLAN) && !is_at_top_level(verifier, value)
                   ? "belongs at the top level"
                   : NULL;
    }
}

static const char *kernel_param_fault(struct verifier *verifier, const struct air_value *param)
{
    if (param->type == AIR_I1)
        return "a kernel takes no i1";
    if (param->number >= verifier->param_count || verifier->has_param[param->number])
        return "a kernel's params are numbered from 0, each once";
    verifier->has_param[param->number] = true;
    return NULL;
}

static const char *kernel_fault(struct verifier *verifier, const struct air_value *value)
{
    if (!verifier->function->is_kernel)
        return air_has(value, AIR_KERNEL) ? "belongs in a kernel" : NULL;
    if (air_has(value, AIR_PLAN) || value->op == AIR_MARK)
        return "does not belong in a kernel";
    if (value->op == AIR_PARAM)
        return kernel_param_fault(verifier, value);
    if (value->type == AIR_PTR && value->op != AIR_PRIVATE && value->op != AIR_LOCAL)
        return "the only ptr values in a kernel are regions";
    return NULL;
}

/* ---- The whole ---- */

static const char *heading_fault(const struct air_function *function)
{
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *name = function->name;
    if (!function->is_kernel)
        return NULL;
    if (name[0] <= '9' || name[strspn(name, allowed)])
        return "a kernel's name must be an identifier";
    if (!function->group[0] || !function->group[1] || !function->group[2])
        return "a kernel's group must be at least 1 along each axis";
    return NULL;
}

static const char *values_fault(struct verifier *verifier)
{
    /* Each may rely on those before it. */
    static const char *(*const checks[])(struct verifier *, const struct air_value *) = {
        operands_fault, place_fault, control_fault, kernel_fault};
    AIR_EACH_NESTED(value, &verifier->function->body) {
        verifier->culprit = value;
        for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
            const char *fault = checks[i](verifier, value);
            if (fault)
                return fault;
        }
        verifier->seen[value->id] = value;
    }
    return NULL;
}

static const char *function_fault(struct verifier *verifier)
{
    const struct air_function *function = verifier->function;
    const char *fault = heading_fault(function);
    if (!fault)
        fault = body_fault(verifier, &function->body, 0);
    if (fault)
        return fault;
    verifier->flow = air_find_flow(function, verifier->arena);
    verifier->seen = air_allocate(verifier->arena, function->value_count, sizeof(void *));
    verifier->has_param = air_allocate(verifier->arena, verifier->param_count, sizeof(bool));
    return values_fault(verifier);
}

static char *describe(const struct verifier *verifier, const char *fault)
{
    char *message;
    size_t size;
    FILE *out = open_memstream(&message, &size);
    if (!out)
        abort();
    if (verifier->culprit) {
        fputc('`', out);
        air_print_value(out, verifier->function, verifier->culprit);
        fputs("`: ", out);
    }
    fputs(fault, out);
    if (fclose(out))
        abort();
    return message;
}

static char *verify(const struct air_function *function, bool is_raw)
{
    struct verifier verifier = {
        .function = function, .is_raw = is_raw, .arena = air_function_new("")};
    const char *fault = function_fault(&verifier);
    char *message = fault ? describe(&verifier, fault) : NULL;
    air_function_free(verifier.arena);
    return message;
}

char *air_verify(const struct air_function *function)
{
    return verify(function, false);
}

char *air_verify_raw(const struct air_function *function)
{
    return verify(function, true);
}
