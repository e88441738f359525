/* Reads the environment, once. A set-user-id program sees none of it. */
#include "libgomp-offload/settings.h"

#include "libgomp-offload/choice.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/support.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_CACHE_BYTES = 256 << 20, MOST_SHOWN_BYTES = 200 };

static struct settings settings;

static bool is_keyword(const char *value, const char *keyword)
{
    char word[16];
    return copy_keyword(word, sizeof word, value, strlen(value)) && strcmp(word, keyword) == 0;
}

/* A blank value counts as unset. */
static const char *read_variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && !is_keyword(value, "") ? value : NULL;
}

/* The message stays one short line, whatever the value holds. */
static void refuse(const char *name, const char *value, const char *advice)
{
    int shown = 0;
    while (shown < MOST_SHOWN_BYTES && (unsigned char)value[shown] >= ' ')
        shown++;
    say("%s='%.*s%s' is not understood; %s", name, shown, value, value[shown] ? "..." : "", advice);
    settings.has_bad_value = true;
}

static bool read_switch(const char *name, const char *on, const char *off, bool by_default)
{
    const char *value = read_variable(name);
    if (!value)
        return by_default;
    if (is_keyword(value, on) || is_keyword(value, off))
        return is_keyword(value, on);
    char *advice = new_text("use %s or %s", on, off);
    refuse(name, value, advice);
    free(advice);
    return by_default;
}

static const char *read_device_rules(void)
{
    const char *value = read_variable("ACCEL_DEVICE");
    struct choice choice;
    if (choice_find(value, "", &choice) != CHOICE_MALFORMED)
        return value ? new_text("%s", value) : NULL;
    refuse("ACCEL_DEVICE", value, choice_syntax);
    return NULL;
}

static const char *read_path(const char *name)
{
    const char *path = read_variable(name);
    if (!path)
        return NULL;
    if (strlen(path) >= PATH_MAX) {
        refuse(name, path, "use a shorter path");
        return NULL;
    }
    char *here = path[0] == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = here ? new_text("%s/%s", here, path) : new_text("%s", path);
    free(here);
    return absolute;
}

static bool is_set_to(const char *name, const char *keyword)
{
    const char *value = read_variable(name);
    return value && is_keyword(value, keyword);
}

/* A missing home is not made: services are given one such as /nonexistent on purpose. */
static const char *read_cache_folder(void)
{
    if (is_set_to("ACCEL_CACHE_DIR", "off"))
        return NULL;
    const char *chosen = read_path("ACCEL_CACHE_DIR");
    if (chosen)
        return chosen;
    const char *caches = read_variable("XDG_CACHE_HOME"), *home = read_variable("HOME");
    if (caches && caches[0] == '/')
        return new_text("%s/accel", caches);
    bool has_home = home && home[0] == '/' && access(home, F_OK) == 0;
    return has_home ? new_text("%s/.cache/accel", home) : NULL;
}

/* Such as 512M, 1.5 GiB or 4096. Returns 0 for anything else. */
static uint64_t parse_size(const char *text)
{
    static const char prefixes[] = "kmgt";
    double number = 0, scale = 1;
    for (; isdigit((unsigned char)*text); text++)
        number = number * 10 + (*text - '0');
    for (text += *text == '.'; isdigit((unsigned char)*text); text++) {
        number = number * 10 + (*text - '0');
        scale *= 10;
    }
    text += strspn(text, " ");
    const char *prefix = *text ? strchr(prefixes, *text) : NULL;
    if (prefix) {
        number = ldexp(number, 10 * (int)(prefix - prefixes + 1));
        text += text[1] == 'i' ? 2 : 1;
    }
    return text[*text == 'b'] ? 0 : (uint64_t)fmin(number / scale, 0x1p63);
}

static uint64_t read_size(const char *name, uint64_t by_default)
{
    const char *value = read_variable(name);
    if (!value)
        return by_default;
    char size[32];
    uint64_t bytes = copy_keyword(size, sizeof size, value, strlen(value)) ? parse_size(size) : 0;
    if (bytes > 0)
        return bytes;
    refuse(name, value,
           "use a number of bytes above 0, alone or with K, M, G or T, such as 512M or 2G");
    return by_default;
}

static void read_settings(void)
{
    settings.profile = is_set_to("ACCEL_PROFILE", "-") ? "-" : read_path("ACCEL_PROFILE");
    settings.trace = read_path("ACCEL_TRACE");
    settings.device_rules = read_device_rules();
    settings.dump_folder = read_path("ACCEL_DUMP");
    settings.cache_folder = read_cache_folder();
    settings.cache_limit = read_size("ACCEL_CACHE_LIMIT", DEFAULT_CACHE_BYTES);
    settings.memory_limit = read_size("ACCEL_MEMORY_LIMIT", UINT64_MAX);
    settings.fallback = read_switch("ACCEL_FALLBACK", "on", "off", true);
    settings.debug = read_switch("ACCEL_DEBUG", "1", "0", false);
    settings.verify = read_switch("ACCEL_VERIFY", "1", "0", false);
    settings.portable_math = read_switch("ACCEL_MATH", "portable", "device", false);
    settings.gpu_schedule = read_switch("ACCEL_SCHEDULE", "gpu", "device", false);
}

const struct settings *settings_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &settings;
}
