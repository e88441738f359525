/* accel-info [--json]: the devices that a program would find here. */
#include "libgomp-offload/inventory.h"

#include <err.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: accel-info [--json]\n"
                            "Lists the devices that ACCEL_DEVICE can name.\n";

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void print_device(const json_t *device)
{
    printf("%c %-10s  %s (%s)\n", json_is_true(json_object_get(device, "default")) ? '*' : ' ',
           text_of(device, "name"), text_of(device, "hardware"), text_of(device, "kind"));
    if (text_of(device, "software"))
        printf("%14s%s\n", "", text_of(device, "software"));
    const char *key;
    json_t *limit;
    json_object_foreach(json_object_get(device, "limits"), key, limit) {
        printf("%14s%-22s", "", key);
        json_dumpf(limit, stdout, JSON_ENCODE_ANY);
        putchar('\n');
    }
}

static void print_table(const char *text)
{
    json_t *inventory = json_loads(text, 0, NULL), *item;
    size_t index;
    json_array_foreach(json_object_get(inventory, "devices"), index, item)
        print_device(item);
    json_array_foreach(json_object_get(inventory, "absent"), index, item)
        printf("  %-10s  absent: %s\n", text_of(item, "name"), text_of(item, "cause"));
    bool is_auto = strcmp(text_of(inventory, "default"), "auto") == 0;
    printf("\n* The default%s.\n", is_auto ? " for the largest loops: auto places each by its size"
                                           : ", from ACCEL_DEVICE");
    json_decref(inventory);
}

int main(int argc, char **argv)
{
    const char *option = argc == 2 ? argv[1] : "";
    bool wants_help = strcmp(option, "--help") == 0, wants_json = strcmp(option, "--json") == 0;
    if (argc > 1 && !wants_json) {
        fputs(usage, wants_help ? stdout : stderr);
        return wants_help ? EXIT_SUCCESS : 2;
    }
    char *text = accel_inventory();
    if (!text)
        errx(EXIT_FAILURE, "out of memory");
    if (wants_json)
        puts(text);
    else
        print_table(text);
    free(text);
    if (fflush(stdout) != 0)
        err(EXIT_FAILURE, "cannot write");
    return EXIT_SUCCESS;
}
