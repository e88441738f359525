/* Reads the environment, once. A set-user-id program sees none of it. */
#include "libgomp-offload/settings.h"

#include "libgomp-offload/choice.h"
#include "libgomp-offload/message.h"
#include "libgomp-offload/support.h"

#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static bool read_switch(const char *name, const char *on, const char *off, bool by_default)
{
    const char *value = read_variable(name);
    if (!value)
        return by_default;
    if (is_keyword(value, on) || is_keyword(value, off))
        return is_keyword(value, on);
    say("%s='%s' is not understood; use %s or %s", name, value, on, off);
    settings.has_bad_value = true;
    return by_default;
}

static const char *read_device_rules(void)
{
    const char *value = read_variable("ACCEL_DEVICE");
    struct choice choice;
    if (choice_find(value, "", &choice) != CHOICE_MALFORMED)
        return value ? new_text("%s", value) : NULL;
    say("ACCEL_DEVICE='%s' is not understood; %s", value, choice_syntax);
    settings.has_bad_value = true;
    return NULL;
}

static const char *make_absolute(const char *path)
{
    if (!path)
        return NULL;
    char *here = path[0] == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = here ? new_text("%s/%s", here, path) : new_text("%s", path);
    free(here);
    return absolute;
}

static const char *read_cache_folder(void)
{
    const char *value = read_variable("ACCEL_CACHE_DIR");
    if (value)
        return is_keyword(value, "off") ? NULL : make_absolute(value);
    const char *caches = read_variable("XDG_CACHE_HOME"), *home = read_variable("HOME");
    if (caches && caches[0] == '/')
        return new_text("%s/accel", caches);
    return home ? new_text("%s/.cache/accel", home) : NULL;
}

/* Such as 512M, 1.5 GiB or 4096. Returns 0 for anything else. */
static uint64_t parse_size(const char *text)
{
    static const char prefixes[] = "kmgt";
    double number = 0, scale = 1;
    for (; isdigit((unsigned char)*text); text++)
        number = number * 10 + (*text - '0');
    for (text += *text == '.'; isdigit((unsigned char)*text); text++)
        number += (*text - '0') * (scale /= 10);
    text += strspn(text, " ");
    const char *prefix = *text ? strchr(prefixes, *text) : NULL;
    if (prefix) {
        number = ldexp(number, 10 * (int)(prefix - prefixes + 1));
        text += text[1] == 'i' ? 2 : 1;
    }
    return text[*text == 'b'] ? 0 : (uint64_t)fmin(number, 0x1p63);
}

static uint64_t read_memory_limit(void)
{
    const char *value = read_variable("ACCEL_MEMORY_LIMIT");
    if (!value)
        return UINT64_MAX;
    char size[32];
    uint64_t bytes = copy_keyword(size, sizeof size, value, strlen(value)) ? parse_size(size) : 0;
    if (bytes > 0)
        return bytes;
    say("ACCEL_MEMORY_LIMIT='%s' is not understood; use a number of bytes above 0, alone or with "
        "K, M, G or T, such as 512M or 2G",
        value);
    settings.has_bad_value = true;
    return UINT64_MAX;
}

static void read_settings(void)
{
    const char *profile = read_variable("ACCEL_PROFILE");
    settings.profile = profile && is_keyword(profile, "-") ? "-" : make_absolute(profile);
    settings.trace = make_absolute(read_variable("ACCEL_TRACE"));
    settings.device_rules = read_device_rules();
    settings.dump_folder = make_absolute(read_variable("ACCEL_DUMP"));
    settings.cache_folder = read_cache_folder();
    settings.memory_limit = read_memory_limit();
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
