/* Reads device rules, such as "blur.red=opencl:1,blur=cuda,host". Allocates nothing, since a
   `device` clause is read at each launch. */
#include "libgomp-offload/choice.h"

#include "libgomp-offload/support.h"

#include <string.h>

const char *const choice_spellings[CHOICE_KIND_COUNT] = {
    [CHOICE_AUTO] = "auto",     [CHOICE_SEQ] = "seq",     [CHOICE_HOST] = "host",
    [CHOICE_GPU] = "gpu",       [CHOICE_FPGA] = "fpga",   [CHOICE_CUDA] = "cuda",
    [CHOICE_OPENCL] = "opencl", [CHOICE_SPIRV] = "spirv", [CHOICE_LEVEL_ZERO] = "level-zero",
};

const char choice_syntax[] = "use auto, host, seq, gpu, fpga, cuda, opencl, spirv or level-zero, "
                             "as in cuda:1, opencl:nvidia or LOOP=cuda,host";

static const char spaces[] = " \t\r\n";

struct rule {
    const char *name;
    size_t name_length; /* 0 for a device on its own */
    struct choice choice;
};

static bool parse_device(const char *text, size_t length, struct choice *choice)
{
    const char *colon = memchr(text, ':', length);
    size_t word_length = colon ? (size_t)(colon - text) : length;
    char word[16];
    if (!copy_keyword(word, sizeof word, text, word_length))
        return false;
    *choice = (struct choice){0};
    while (strcmp(word, choice_spellings[choice->kind]) != 0)
        if (++choice->kind == CHOICE_KIND_COUNT)
            return false;
    if (!colon)
        return true;
    return choice->kind >= CHOICE_GPU &&
           copy_keyword(choice->selector, sizeof choice->selector, colon + 1,
                        length - word_length - 1) &&
           choice->selector[0] != '\0' && !strchr(choice->selector, '=');
}

/* A rule for a name that no loop can have, such as "host blur" or "blur*", would go unnoticed. */
static bool is_loop_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)name[i], lower = byte | ('a' - 'A');
        if (byte < 0x80 && (lower < 'a' || lower > 'z') && !strchr("0123456789_$.:", byte))
            return false;
    }
    return length > 0;
}

static bool parse_rule(const char *text, const char *end, struct rule *rule)
{
    const char *equals = memchr(text, '=', (size_t)(end - text));
    const char *device = equals ? equals + 1 : text;
    rule->name = text + strspn(text, spaces);
    rule->name_length = equals ? (size_t)(equals - rule->name) : 0;
    while (rule->name_length > 0 && strchr(spaces, rule->name[rule->name_length - 1]))
        rule->name_length--;
    return (!equals || is_loop_name(rule->name, rule->name_length)) &&
           parse_device(device, (size_t)(end - device), &rule->choice);
}

/* "blur" covers "blur.red", a task of that graph, and "blur:12", a loop of that function. */
static bool covers(const struct rule *rule, const char *name)
{
    return rule->name_length == 0 || (strncmp(rule->name, name, rule->name_length) == 0 &&
                                      strchr(".:", name[rule->name_length]));
}

enum choice_outcome choice_find(const char *rules, const char *name, struct choice *choice)
{
    if (!rules || rules[strspn(rules, spaces)] == '\0')
        return CHOICE_NONE;
    struct rule rule, best = {0};
    unsigned defaults = 0;
    for (const char *text = rules, *last = strchr(rules, '\0'), *end; text <= last;
         text = end + 1) {
        end = text + strcspn(text, ",");
        if (!parse_rule(text, end, &rule) || (rule.name_length == 0 && ++defaults > 1))
            return CHOICE_MALFORMED;
        if (covers(&rule, name) && (!best.name || rule.name_length > best.name_length))
            best = rule;
    }
    if (!best.name)
        return CHOICE_NONE;
    *choice = best.choice;
    choice->is_by_name = best.name_length > 0;
    return CHOICE_FOUND;
}

bool choice_is_binding(const struct choice *choice)
{
    return choice->kind >= CHOICE_HOST;
}
