/* Reads each line of the input, NAME=VALUE, as the environment. The readers' files are included,
   since a process otherwise reads it only once. */
#include "testsuite/inputs/fuzz.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "libgomp-offload/rank.c"
#include "libgomp-offload/settings.c"
// NOLINTEND(bugprone-suspicious-include)

#include <stdarg.h>

enum { LONGEST_MESSAGE = 512 };

const char *const fuzz_words[] = {
    "auto", "seq", "host",     "gpu", "fpga", "cuda",     "OpenCL", "spirv", "level-zero",
    "off",  "on",  "portable", "k",   "MiB",  "T",        ",",      "=",     ":",
    ".",    "-",   "%p",       "\t",  "\r",   "\xc3\xa9", "f.g=",   NULL};

static unsigned message_count;

void say(const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    FUZZ_REQUIRE(length < LONGEST_MESSAGE && !strpbrk(message, "\r\n"));
    message_count++;
}

/* Whether rules are well formed must not depend on the loop, and a default serves every loop. */
static void check_rules(const char *rules)
{
    struct choice unnamed = {0}, named = {0};
    enum choice_outcome any = choice_find(rules, "", &unnamed);
    enum choice_outcome own = choice_find(rules, "f.g:12", &named);
    FUZZ_REQUIRE((any == CHOICE_MALFORMED) == (own == CHOICE_MALFORMED));
    FUZZ_REQUIRE(any != CHOICE_FOUND || (own == CHOICE_FOUND && !unnamed.is_by_name));
    FUZZ_REQUIRE(named.is_by_name ||
                 (named.kind == unnamed.kind && !strcmp(named.selector, unnamed.selector)));
    FUZZ_REQUIRE(named.kind < CHOICE_KIND_COUNT &&
                 (named.kind >= CHOICE_GPU || !named.selector[0]));
}

static void check_settings(void)
{
    message_count = 0;
    settings = (struct settings){0};
    read_settings();
    read_rank();
    FUZZ_REQUIRE(settings.has_bad_value == (message_count > 0));
    FUZZ_REQUIRE(settings.memory_limit > 0 && settings.cache_limit > 0);
    const char *paths[] = {settings.profile, settings.trace, settings.dump_folder,
                           settings.cache_folder};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (!paths[i] || strcmp(paths[i], "-") == 0)
            continue;
        FUZZ_REQUIRE(paths[i][0] == '/');
        free(expand_process_id(paths[i]));
        free((char *)paths[i]);
    }
    free((char *)settings.device_rules);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    char **usual = environ, **lines = new_zeroed(size + 2, sizeof *lines);
    /* getenv reads past the end of an empty entry. */
    for (char *line, **next = lines; (line = strsep(&rest, "\n"));)
        if (strchr(line, '=')) {
            check_rules(strchr(line, '=') + 1);
            *next++ = line;
        }
    environ = lines;
    check_settings();
    environ = usual;
    free(lines);
    free(text);
    return 0;
}
