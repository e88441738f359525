/* Looking at a string fetches that string, and leaves the arrays on the device. */
/* { dg-do run } */
/* { dg-max-bytes 36000 } */
#include "steps.h"

#include <string.h>
#include <strings.h>

enum { LETTERS = 15 };

static void spell(char *word, int step)
{
#pragma accel parallel
    for (int i = 0; i < LETTERS; i++)
        word[i] = (char)('a' + (i + step) % LETTERS);
}

int main(void)
{
    unsigned *a = new_array();
    char *word = calloc(LETTERS + 1, 1), copy[8] = "";
    for (int step = 0; step < STEPS; step++) {
        advance(a, a, N);
        spell(word, step);
        printf("%d %td ", !strncmp(word, "cde", 3), strchr(word, 'b') - word);
        spell(word, step + 1);
        printf("%td %zu ", (char *)memchr(word, 'k', LETTERS) - word, strcspn(word, "fg"));
        spell(word, step + 2);
        printf("%s %d ", strncpy(copy, word, sizeof copy - 1), !strncasecmp(word, "DE", 2));
        spell(word, step + 3);
        printf("%d %zu\n", strstr(word, "def") != NULL, strnlen(word, 9));
    }
    print_hash("a", a, N);
    free(word);
    free(a);
}
