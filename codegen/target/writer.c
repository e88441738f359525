/* Names variables and fills in patterns. */
#include "codegen/target/writer.h"

#include "codegen/air/text.h"
#include "codegen/target/walk.h"

#include <inttypes.h>
#include <stdlib.h>

const char *writer_name(struct writer *writer, const struct air_value *value)
{
    writer->mentions[value->type] = true;
    if (value->op == AIR_CONST)
        return writer->dialect->constant(writer, value);
    const char **name = &writer->names[value->id];
    if (!*name)
        *name = air_format(writer->arena, "%s%u", writer->dialect->prefixes[value->type],
                           writer->variable_counts[value->type]++);
    return *name;
}

struct air_value writer_temporary(const struct writer *writer, const struct air_value *owner,
                                  enum air_type type)
{
    return (struct air_value){
        .op = AIR_ARG, .type = type, .id = writer->kernel->value_count + owner->id};
}

static const char *field_text(struct writer *writer, const struct air_value *value, char letter)
{
    if (letter == 'd')
        return writer_name(writer, value);
    if (letter == '#')
        return air_format(writer->arena, "%" PRIu64, value->number);
    if (letter == 'z')
        return air_format(writer->arena, "%" PRIu64, value->number ? value->number : 1);
    if (letter >= '0' && letter <= '9')
        return writer_name(writer, air_operand(value, (unsigned)(letter - '0')));
    return writer->dialect->field(writer, value, letter);
}

void write_pattern(struct writer *writer, const char *pattern, const struct air_value *value,
                   const char *label)
{
    for (const char *at = pattern; *at; at++) {
        if (*at == '\n')
            fputs("\n    ", writer->out);
        else if (*at != '$')
            fputc(*at, writer->out);
        else if (*++at == 'l')
            fputs(label, writer->out);
        else
            fputs(field_text(writer, value, *at), writer->out);
    }
}

void write_statement(struct writer *writer, const char *pattern, const struct air_value *value,
                     const char *label)
{
    fputs("    ", writer->out);
    write_pattern(writer, pattern, value, label);
    if (value && value->text) {
        /* The closing quote keeps a final backslash from joining the next line to this one. */
        fputs(" // ", writer->out);
        air_print_string(writer->out, value->text);
    }
    fputc('\n', writer->out);
}

static char *capture(struct writer *writer, void (*write)(struct writer *))
{
    char *text;
    size_t size;
    writer->out = open_memstream(&text, &size);
    if (!writer->out)
        abort();
    write(writer);
    if (fclose(writer->out))
        abort();
    return text;
}

char *write_kernel(const struct dialect *dialect, const struct air_function *kernel)
{
    struct writer writer = {.dialect = dialect, .kernel = kernel, .arena = air_function_new("")};
    writer.names = air_allocate(writer.arena, 2 * (size_t)kernel->value_count, sizeof(char *));
    char *statements = capture(&writer, walk_kernel);
    char *opening = capture(&writer, dialect->open);
    char *text;
    if (asprintf(&text, "%s\n%s}\n", opening, statements) < 0)
        abort();
    free(opening);
    free(statements);
    air_function_free(writer.arena);
    return text;
}
