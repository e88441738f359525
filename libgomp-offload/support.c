/* Memory, text, time and folders, for the rest of the runtime. */
#include "libgomp-offload/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static _Noreturn void out_of_memory(void)
{
    fputs("accel: out of memory\n", stderr);
    abort();
}

void *new_zeroed(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        out_of_memory();
    return memory;
}

void *make_room(void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return items;
    items = reallocarray(items, count ? 2 * count : 1, size);
    if (!items)
        out_of_memory();
    return items;
}

char *new_text(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    return text;
}

char *expand_process_id(const char *pattern)
{
    const char *mark = strstr(pattern, "%p");
    if (!mark)
        return new_text("%s", pattern);
    char *rest = expand_process_id(mark + 2);
    char *path = new_text("%.*s%ld%s", (int)(mark - pattern), pattern, (long)getpid(), rest);
    free(rest);
    return path;
}

bool copy_keyword(char *to, size_t size, const char *text, size_t length)
{
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        length--;
    for (; length > 0 && strchr(" \t\r\n", *text); length--)
        text++;
    if (length >= size)
        return false;
    for (size_t i = 0; i < length; i++)
        to[i] = text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i];
    to[length] = '\0';
    return true;
}

bool is_numeral(const char *text)
{
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0';
}

/* FNV-1a. */
uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void make_folder(const char *path, unsigned mode)
{
    char *prefix = new_text("%s/", path);
    for (char *slash = strchr(prefix, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(prefix, mode);
        *slash = '/';
    }
    free(prefix);
}

bool write_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    bool is_written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && is_written;
}
