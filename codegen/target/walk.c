/* Each value is a variable, and a block's arguments are assigned by whatever jumps to it. A loop
   has one way back and its test at the bottom, the shape that compilers know how to unroll:

           index = 0; carried = initial
           if (count == 0) goto done
       head:
           ...                  `next` and `break` assign to carried, and go to latch or done
       latch:
           index = index + 1
           if (index < count) goto head
       done:
           result = carried */
#include "codegen/target/walk.h"

/* A label gets its name from the first jump to it, so one that nothing needs is left out. */
struct label {
    const char *name;
};

struct walk {
    struct writer *writer;
    struct label *labels; /* by block id */
    unsigned label_count;
    bool *is_used; /* by value id */
};

struct loop_labels {
    struct label latch, done;
};

static void walk_body(struct walk *walk, const struct air_body *body, struct loop_labels *loop);

/* ---- Statements that stand for no instruction ---- */

static const char *label_name(struct walk *walk, struct label *label)
{
    if (!label->name)
        label->name = air_format(walk->writer->arena, "L%u", walk->label_count++);
    return label->name;
}

static void place_label(struct walk *walk, const struct label *label)
{
    if (!label->name)
        return;
    write_pattern(walk->writer, walk->writer->dialect->label, NULL, label->name);
    fputc('\n', walk->writer->out);
}

static void jump(struct walk *walk, struct label *label)
{
    write_statement(walk->writer, walk->writer->dialect->jump, NULL, label_name(walk, label));
}

static void jump_when(struct walk *walk, struct air_value *condition, bool holds,
                      struct label *label)
{
    const struct dialect *dialect = walk->writer->dialect;
    struct air_value branch = {.op = AIR_BRANCH, .operand_count = 1, .operands = &condition};
    write_statement(walk->writer, holds ? dialect->jump_if : dialect->jump_unless, &branch,
                    label_name(walk, label));
}

static void copy(struct walk *walk, const struct air_value *to, struct air_value *from)
{
    struct air_value assignment = {
        .op = AIR_BITCAST, .type = to->type, .id = to->id, .operand_count = 1, .operands = &from};
    if (to != from)
        write_statement(walk->writer, walk->writer->dialect->copy, &assignment, NULL);
}

static void compute(struct walk *walk, const struct air_value *to, enum air_op op,
                    struct air_value *left, struct air_value *right)
{
    struct air_value *operands[] = {left, right};
    struct air_value assignment = {
        .op = op, .type = to->type, .id = to->id, .operand_count = 2, .operands = operands};
    write_statement(walk->writer, walk->writer->dialect->pattern(&assignment), &assignment, NULL);
}

/* ---- Arguments ---- */

static bool is_overwritten(const struct air_value *source, const struct air_value *argument)
{
    return source->op == AIR_ARG && source->block == argument->block && source != argument;
}

/* Assigns the operands of `sender`, from `skipped` on, to `first` and the arguments after it, as
   if all at once. */
static void pass_arguments(struct walk *walk, const struct air_value *sender, unsigned skipped,
                           const struct air_value *first)
{
    const struct air_value *argument = first;
    for (unsigned i = skipped; i < sender->operand_count; i++, argument = argument->next) {
        struct air_value saved = writer_temporary(walk->writer, argument, argument->type);
        if (is_overwritten(air_operand(sender, i), argument))
            copy(walk, &saved, air_operand(sender, i));
    }
    argument = first;
    for (unsigned i = skipped; i < sender->operand_count; i++, argument = argument->next) {
        struct air_value saved = writer_temporary(walk->writer, argument, argument->type);
        struct air_value *source = air_operand(sender, i);
        copy(walk, argument, is_overwritten(source, argument) ? &saved : source);
    }
}

/* ---- Loops ---- */

static bool needs_index(const struct walk *walk, const struct air_value *loop)
{
    return air_loop_is_counted(loop) || walk->is_used[air_loop_index(loop)->id];
}

static void enter_loop(struct walk *walk, const struct air_value *loop, struct label *done)
{
    struct air_value *count = air_operand(loop, 0), *index = air_loop_index(loop);
    struct air_value zero = {.op = AIR_CONST, .type = count->type};
    if (needs_index(walk, loop))
        copy(walk, index, &zero);
    pass_arguments(walk, loop, 1, index->next);
    if (count->op == AIR_CONST && count->number != 0)
        return;
    struct air_value is_empty = writer_temporary(walk->writer, loop, AIR_I1);
    compute(walk, &is_empty, AIR_EQ, count, &zero);
    jump_when(walk, &is_empty, true, done);
}

static void repeat_loop(struct walk *walk, const struct air_value *loop, struct label *head)
{
    struct air_value *index = air_loop_index(loop);
    struct air_value one = {.op = AIR_CONST, .type = index->type, .number = 1};
    if (needs_index(walk, loop))
        compute(walk, index, AIR_ADD, index, &one);
    if (!air_loop_is_counted(loop)) {
        jump(walk, head);
        return;
    }
    struct air_value goes_on = writer_temporary(walk->writer, loop, AIR_I1);
    compute(walk, &goes_on, AIR_ULT, index, air_operand(loop, 0));
    jump_when(walk, &goes_on, true, head);
}

static void walk_loop(struct walk *walk, const struct air_value *loop)
{
    struct loop_labels labels = {0};
    struct label *head = &walk->labels[loop->body.first->id];
    enter_loop(walk, loop, &labels.done);
    label_name(walk, head);
    walk_body(walk, &loop->body, &labels);
    place_label(walk, &labels.latch);
    repeat_loop(walk, loop, head);
    place_label(walk, &labels.done);
}

static void end_iteration(struct walk *walk, const struct air_value *value,
                          struct loop_labels *loop)
{
    pass_arguments(walk, value, 0, air_loop_index(air_enclosing_loop(value))->next);
    if (value->op == AIR_BREAK)
        jump(walk, &loop->done);
    else if (value->block->next)
        jump(walk, &loop->latch);
}

/* ---- Blocks ---- */

static void go_to(struct walk *walk, const struct air_block *from, const struct air_block *to)
{
    if (to != from->next)
        jump(walk, &walk->labels[to->id]);
}

static void walk_branch(struct walk *walk, const struct air_value *branch)
{
    bool falls_if_true = branch->targets[0] == branch->block->next;
    jump_when(walk, air_operand(branch, 0), !falls_if_true,
              &walk->labels[branch->targets[falls_if_true]->id]);
    go_to(walk, branch->block, branch->targets[!falls_if_true]);
}

static void walk_value(struct walk *walk, const struct air_value *value, struct loop_labels *loop)
{
    const char *pattern;
    switch (value->op) {
    case AIR_LOOP:
        walk_loop(walk, value);
        break;
    case AIR_RESULT:
        copy(walk, value, air_loop_carried(air_operand(value, 0), (unsigned)value->number));
        break;
    case AIR_NEXT:
    case AIR_BREAK:
        end_iteration(walk, value, loop);
        break;
    case AIR_JUMP:
        pass_arguments(walk, value, 0, value->targets[0]->first);
        go_to(walk, value->block, value->targets[0]);
        break;
    case AIR_BRANCH:
        walk_branch(walk, value);
        break;
    default:
        pattern = walk->writer->dialect->pattern(value);
        if (pattern)
            write_statement(walk->writer, pattern, value, NULL);
    }
}

static void walk_body(struct walk *walk, const struct air_body *body, struct loop_labels *loop)
{
    AIR_EACH_BLOCK(block, body) {
        place_label(walk, &walk->labels[block->id]);
        for (struct air_value *value = air_after_arguments(block); value; value = value->next)
            walk_value(walk, value, loop);
    }
}

void walk_kernel(struct writer *writer)
{
    const struct air_function *kernel = writer->kernel;
    struct walk walk = {
        .writer = writer,
        .labels = air_allocate(writer->arena, kernel->block_count, sizeof(struct label)),
        .is_used = air_allocate(writer->arena, kernel->value_count, sizeof(bool)),
    };
    AIR_EACH_NESTED(value, &kernel->body)
        for (unsigned i = 0; i < value->operand_count; i++)
            walk.is_used[air_operand(value, i)->id] = true;
    walk_body(&walk, &kernel->body, &(struct loop_labels){0});
}
