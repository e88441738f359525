/* What the sequential loop skips after a match, or for a candidate that loses, would fault. A
   device runs it all the same, and host threads leave it alone. */
/* { dg-do run } */
/* { dg-runs-on any } */
/* { dg-max-bytes 20000 } */
/* { dg-stderr "runs sequentially: host threads might divide by zero" host } */
/* { dg-stderr "runs sequentially: host threads might fault" host } */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 600, LENGTH = 40 };

static int key[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        key[i] = i < 5 ? -7 - i : 0;
    int least = 1, share = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (key[i] < least) {
            share = 1000 / key[i];
            least = key[i];
        }
    printf("%d %d\n", least, share);

    size_t page = (size_t)getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages, page, PROT_READ | PROT_WRITE);
    char *text = memset(pages + page - LENGTH - 1, 'x', LENGTH);
    int length = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (length < 0 && text[i] == 0)
            length = i;
    printf("%d\n", length);
}
