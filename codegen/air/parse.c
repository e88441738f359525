/* Reads AIR text. A value is defined before it is used, but labels are looked up at the end. */
#include "codegen/air/text.h"

#include "codegen/air/scan.h"
#include "codegen/air/vector.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* A value, whose name starts with %, or a block. */
struct symbol {
    const char *name;
    void *meaning;
};

struct label_use {
    const char *name;
    unsigned line;
    struct air_block **target;
};

struct parser {
    struct air_scanner scanner;
    struct air_function *function;
    void *symbols;
    VECTOR(struct label_use) label_uses;
};

static void parse_body(struct parser *parser, struct air_body *body, unsigned depth);

static int compare_symbols(const void *one, const void *other)
{
    return strcmp(((const struct symbol *)one)->name, ((const struct symbol *)other)->name);
}

static void define(struct parser *parser, const char *name, void *meaning)
{
    struct symbol *symbol = malloc(sizeof *symbol);
    if (!symbol)
        abort();
    *symbol = (struct symbol){name, meaning};
    struct symbol **found = tsearch(symbol, &parser->symbols, compare_symbols);
    if (!found)
        abort();
    if (*found != symbol) {
        free(symbol);
        air_scan_fail(&parser->scanner, "'%s' is defined twice", name);
    }
}

static void *look_up(struct parser *parser, const char *name)
{
    struct symbol **found = tfind(&(struct symbol){name, NULL}, &parser->symbols, compare_symbols);
    if (!found)
        air_scan_fail(&parser->scanner, "'%s' is not defined", name);
    return (*found)->meaning;
}

static const char *parse_value_name(struct air_scanner *scanner)
{
    air_scan_expect(scanner, "%");
    return air_format(scanner->arena, "%%%s", air_scan_word(scanner, "a value's name"));
}

/* AIR_VOID if no other type comes next. */
static enum air_type accept_type(struct air_scanner *scanner)
{
    return AIR_I1 + air_scan_choice(scanner, air_type_spellings + AIR_I1, AIR_TYPE_COUNT - AIR_I1);
}

static enum air_type parse_type(struct air_scanner *scanner)
{
    enum air_type type = accept_type(scanner);
    if (type == AIR_VOID)
        air_scan_fail(scanner, "unknown type '%s'", air_scan_word(scanner, "a type"));
    return type;
}

static enum air_op find_op(struct air_scanner *scanner, const char *word)
{
    for (enum air_op op = 0; op < AIR_OP_COUNT; op++)
        if (strcmp(air_ops[op].spelling, word) == 0)
            return op;
    air_scan_fail(scanner, "unknown operation '%s'", word);
}

/* Null if no operand comes next. */
static struct air_value *accept_operand(struct parser *parser)
{
    struct air_scanner *scanner = &parser->scanner;
    if (air_scan_peek(scanner) == '%')
        return look_up(parser, parse_value_name(scanner));
    enum air_type type = accept_type(scanner);
    if (type == AIR_VOID)
        return NULL;
    return air_constant(parser->function, type, air_scan_constant(scanner, type));
}

static air_values parse_operands(struct parser *parser)
{
    air_values operands = {0};
    do {
        struct air_value *operand = accept_operand(parser);
        if (operand)
            VECTOR_PUSH(parser->scanner.arena, operands, operand);
        else if (operands.count)
            air_scan_fail(&parser->scanner, "expected an operand");
    } while (operands.count && air_scan_accept(&parser->scanner, ","));
    return operands;
}

static unsigned parse_flag(struct air_scanner *scanner)
{
    int bit = air_scan_choice(scanner, air_flag_spellings, AIR_FLAG_COUNT);
    if (bit < 0)
        air_scan_fail(scanner, "unknown flag '%s'", air_scan_word(scanner, "a flag"));
    return 1U << bit;
}

static void parse_attributes(struct parser *parser, struct air_value *value)
{
    struct air_scanner *scanner = &parser->scanner;
    value->position = scanner->line;
    for (;;) {
        char next = air_scan_peek(scanner);
        if (air_scan_accept(scanner, "#"))
            value->number = air_scan_integer(scanner, 64);
        else if (next == '"')
            value->text = air_format(parser->function, "%s", air_scan_string(scanner));
        else if (next >= 'a' && next <= 'z')
            value->flags |= parse_flag(scanner);
        else
            return;
    }
}

static void parse_targets(struct parser *parser, struct air_value *value)
{
    struct air_scanner *scanner = &parser->scanner;
    for (unsigned i = 0; i < air_target_count(value->block); i++) {
        air_scan_expect(scanner, i ? "," : "->");
        struct label_use use = {air_scan_word(scanner, "a label"), scanner->line,
                                &value->targets[i]};
        VECTOR_PUSH(scanner->arena, parser->label_uses, use);
    }
}

/* Reads what follows the operation's name, and adds the instruction to the end of `body`. */
static struct air_value *parse_instruction(struct parser *parser, struct air_body *body,
                                           const char *spelling, enum air_type type)
{
    enum air_op op = find_op(&parser->scanner, spelling);
    if (!body->last)
        air_scan_fail(&parser->scanner, "expected a label before the first instruction");
    air_values operands = parse_operands(parser);
    struct air_value *value =
        air_value_new(parser->function, op, type, operands.count, operands.items);
    air_place(value, body->last, NULL);
    parse_attributes(parser, value);
    parse_targets(parser, value);
    return value;
}

static struct air_value *parse_definition(struct parser *parser, struct air_body *body)
{
    struct air_scanner *scanner = &parser->scanner;
    const char *name = parse_value_name(scanner);
    enum air_type type = air_scan_accept(scanner, ":") ? parse_type(scanner) : AIR_VOID;
    air_scan_expect(scanner, "=");
    struct air_value *value =
        parse_instruction(parser, body, air_scan_word(scanner, "an operation"), type);
    define(parser, name, value);
    return value;
}

static void parse_argument(struct parser *parser, struct air_block *block)
{
    const char *name = parse_value_name(&parser->scanner);
    air_scan_expect(&parser->scanner, ":");
    struct air_value *argument =
        air_value_new(parser->function, AIR_ARG, parse_type(&parser->scanner), 0, NULL);
    air_place(argument, block, NULL);
    parse_attributes(parser, argument);
    define(parser, name, argument);
}

static void parse_label(struct parser *parser, struct air_body *body, const char *name)
{
    struct air_scanner *scanner = &parser->scanner;
    struct air_block *block = air_block_new(parser->function, body, NULL);
    define(parser, name, block);
    if (air_scan_accept(scanner, "(")) {
        do
            parse_argument(parser, block);
        while (air_scan_accept(scanner, ","));
        air_scan_expect(scanner, ")");
    }
    air_scan_expect(scanner, ":");
}

/* Returns the line's instruction, or null for a label. */
static struct air_value *parse_line(struct parser *parser, struct air_body *body)
{
    struct air_scanner *scanner = &parser->scanner;
    if (air_scan_peek(scanner) == '%')
        return parse_definition(parser, body);
    const char *word = air_scan_word(scanner, "an instruction, a label or '}'");
    if (air_scan_peek(scanner) != ':' && air_scan_peek(scanner) != '(')
        return parse_instruction(parser, body, word, AIR_VOID);
    parse_label(parser, body, word);
    return NULL;
}

static void parse_body(struct parser *parser, struct air_body *body, unsigned depth)
{
    struct air_scanner *scanner = &parser->scanner;
    if (depth > AIR_MAX_DEPTH)
        air_scan_fail(scanner, "loops nest more than %d deep", AIR_MAX_DEPTH);
    air_scan_expect(scanner, "{");
    air_scan_line_end(scanner);
    while (!air_scan_accept(scanner, "}")) {
        struct air_value *value = parse_line(parser, body);
        if (value && value->op == AIR_LOOP)
            parse_body(parser, &value->body, depth + 1);
        air_scan_line_end(scanner);
    }
}

static void parse_version(struct air_scanner *scanner)
{
    air_scan_blank_lines(scanner);
    if (!air_scan_accept(scanner, "air"))
        air_scan_fail(scanner, "this is not AIR, which starts with 'air %d'", AIR_VERSION);
    unsigned version = (unsigned)air_scan_integer(scanner, 32);
    if (version == 0)
        air_scan_fail(scanner, "there is no AIR version 0");
    if (version > AIR_VERSION)
        air_scan_fail(scanner, "AIR version %u is newer than this accel, which reads version %d",
                      version, AIR_VERSION);
    air_scan_line_end(scanner);
}

static void parse_heading(struct air_scanner *scanner, struct air_function *function)
{
    function->is_kernel = air_scan_accept(scanner, "kernel");
    if (!function->is_kernel && !air_scan_accept(scanner, "function"))
        air_scan_fail(scanner, "expected 'function' or 'kernel'");
    function->name = air_format(function, "%s", air_scan_string(scanner));
    if (!function->is_kernel)
        return;
    air_scan_expect(scanner, "group");
    for (unsigned axis = 0; axis < 3; axis++)
        function->group[axis] = (unsigned)air_scan_integer(scanner, 32);
}

static bool parse_text(struct parser *parser)
{
    struct air_scanner *scanner = &parser->scanner;
    if (setjmp(scanner->on_error))
        return false;
    if (strnlen(scanner->at, AIR_MAX_BYTES + 1) > AIR_MAX_BYTES)
        air_scan_fail(scanner, "the text is longer than %d MiB", AIR_MAX_BYTES >> 20);
    parse_version(scanner);
    parse_heading(scanner, parser->function);
    parse_body(parser, &parser->function->body, 0);
    air_scan_blank_lines(scanner);
    if (air_scan_peek(scanner))
        air_scan_fail(scanner, "expected nothing after the function");
    VECTOR_EACH(use, parser->label_uses) {
        scanner->line = use->line;
        *use->target = look_up(parser, use->name);
    }
    return true;
}

struct air_function *air_parse(const char *text, char **error)
{
    struct parser parser = {
        .scanner = {.at = text, .line = 1, .arena = air_function_new(""), .error = error},
        .function = air_function_new(""),
    };
    *error = NULL;
    air_block_remove(parser.function->body.first);
    bool is_parsed = parse_text(&parser);
    tdestroy(parser.symbols, free);
    air_function_free(parser.scanner.arena);
    if (is_parsed)
        return parser.function;
    air_function_free(parser.function);
    return NULL;
}
