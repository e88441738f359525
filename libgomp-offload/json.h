/* Jansson, for text that comes from outside. */
#ifndef ACCEL_JSON_H
#define ACCEL_JSON_H

#include <jansson.h>

/* A JSON string, or JSON's null for null. Text that is not UTF-8 keeps only its ASCII. */
json_t *json_from_bytes(const char *text);

#endif
