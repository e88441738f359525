/* File and device names are any bytes, but JSON must be UTF-8. */
#include "libgomp-offload/json.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>

json_t *json_from_bytes(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (string || !text)
        return string;
    char *ascii = new_text("%s", text);
    for (char *at = ascii; *at; at++)
        if (*at & 0x80)
            *at = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}
