/* Writes AIR as text. Every instruction has the same form, so no operation is special here.
   Malformed functions print too, since that is how they get debugged. */
#include "codegen/air/text.h"

#include "codegen/air/evaluate.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

struct printer {
    FILE *out;
    const struct air_function *function;
    struct air_function *arena;
    const char **value_names, **block_names; /* by id */
};

/* Loops, loads and `mma` may have no type, and give their values through `result` or `part`. */
static bool is_named(const struct air_value *value)
{
    return value->type != AIR_VOID || value->op == AIR_LOOP || value->op == AIR_LOAD ||
           value->op == AIR_MMA;
}

static struct printer start_printer(FILE *out, const struct air_function *function)
{
    struct air_function *arena = air_function_new("");
    struct printer printer = {out, function, arena,
                              air_allocate(arena, function->value_count, sizeof(char *)),
                              air_allocate(arena, function->block_count, sizeof(char *))};
    unsigned values = 0, blocks = 0;
    AIR_EACH_NESTED(value, &function->body) {
        if (!value->previous)
            printer.block_names[value->block->id] = air_format(arena, "b%u", blocks++);
        if (is_named(value))
            printer.value_names[value->id] = air_format(arena, "%%%u", values++);
    }
    return printer;
}

static const char *value_name(const struct printer *printer, const struct air_value *value)
{
    bool is_known = value->id < printer->function->value_count && printer->value_names[value->id];
    return is_known ? printer->value_names[value->id] : "%?";
}

static const char *block_name(const struct printer *printer, const struct air_block *block)
{
    bool is_known = block->id < printer->function->block_count && printer->block_names[block->id];
    return is_known ? printer->block_names[block->id] : "b?";
}

void air_print_string(FILE *out, const char *text)
{
    fputc('"', out);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (*byte == '"' || *byte == '\\')
            fprintf(out, "\\%c", *byte);
        else if (*byte < ' ' || *byte > '~')
            fprintf(out, "\\x%02x", *byte);
        else
            fputc(*byte, out);
    }
    fputc('"', out);
}

/* Decimal only where that is exact, so that the reader's rounding mode cannot matter. */
static void print_float(FILE *out, const struct air_value *constant)
{
    double number = air_to_double(constant->type, constant->number);
    if (isnan(number)) {
        fprintf(out, "nan(0x%" PRIx64 ")", constant->number);
        return;
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), users = uselocale(plain);
    bool is_short = fabs(number) < 1e7 && number * 1024 == (double)(int64_t)(number * 1024);
    fprintf(out, is_short ? "%.17g" : "%a", number);
    uselocale(users);
    freelocale(plain);
}

static void print_operand(const struct printer *printer, const struct air_value *operand)
{
    if (operand->op != AIR_CONST) {
        fputs(value_name(printer, operand), printer->out);
        return;
    }
    fprintf(printer->out, "%s ", air_type_spellings[operand->type]);
    if (air_type_is_float(operand->type))
        print_float(printer->out, operand);
    else
        fprintf(printer->out, "%" PRId64, air_signed(operand->type, operand->number));
}

static void print_definition(const struct printer *printer, const struct air_value *value)
{
    fputs(value_name(printer, value), printer->out);
    if (value->type != AIR_VOID)
        fprintf(printer->out, ": %s", air_type_spellings[value->type]);
}

static void print_attributes(FILE *out, const struct air_value *value)
{
    if (value->number)
        fprintf(out, " #%" PRIu64, value->number);
    for (unsigned bit = 0; bit < AIR_FLAG_COUNT; bit++)
        if (value->flags & 1U << bit)
            fprintf(out, " %s", air_flag_spellings[bit]);
    if (value->text) {
        fputc(' ', out);
        air_print_string(out, value->text);
    }
}

static void print_instruction(const struct printer *printer, const struct air_value *value)
{
    FILE *out = printer->out;
    if (printer->value_names[value->id]) {
        print_definition(printer, value);
        fputs(" = ", out);
    }
    fputs(air_ops[value->op].spelling, out);
    for (unsigned i = 0; i < value->operand_count; i++) {
        fputs(i ? ", " : " ", out);
        if (value->operands[i])
            print_operand(printer, air_operand(value, i));
        else
            fputs("%?", out);
    }
    print_attributes(out, value);
    for (unsigned i = 0; i < 2 && value->targets[i]; i++)
        if (value->op == AIR_BRANCH || (value->op == AIR_JUMP && i == 0))
            fprintf(out, "%s%s", i ? ", " : " -> ", block_name(printer, value->targets[i]));
}

static void print_label(const struct printer *printer, const struct air_block *block, int indent)
{
    const struct air_value *end = air_after_arguments(block);
    fprintf(printer->out, "%*s%s", indent, "", block_name(printer, block));
    for (const struct air_value *value = block->first; value != end; value = value->next) {
        fputs(value->previous ? ", " : "(", printer->out);
        print_definition(printer, value);
        print_attributes(printer->out, value);
    }
    fputs(block->first != end ? "):\n" : ":\n", printer->out);
}

static void print_body(const struct printer *printer, const struct air_body *body, int indent)
{
    fputs(" {\n", printer->out);
    AIR_EACH_BLOCK(block, body) {
        print_label(printer, block, indent);
        for (struct air_value *value = air_after_arguments(block); value; value = value->next) {
            fprintf(printer->out, "%*s", indent + 4, "");
            print_instruction(printer, value);
            if (value->op == AIR_LOOP)
                print_body(printer, &value->body, indent + 4);
            else
                fputc('\n', printer->out);
        }
    }
    fprintf(printer->out, "%*s}\n", indent, "");
}

void air_print_value(FILE *out, const struct air_function *function, const struct air_value *value)
{
    struct printer printer = start_printer(out, function);
    print_instruction(&printer, value);
    air_function_free(printer.arena);
}

char *air_print(const struct air_function *function)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    fprintf(out, "air %d\n%s ", AIR_VERSION, function->is_kernel ? "kernel" : "function");
    air_print_string(out, function->name);
    if (function->is_kernel)
        fprintf(out, " group %u %u %u", function->group[0], function->group[1], function->group[2]);
    struct printer printer = start_printer(out, function);
    print_body(&printer, &function->body, 0);
    air_function_free(printer.arena);
    if (fclose(out))
        abort();
    return text;
}
