/* A directive's length is limited, since GCC takes quadratic time over a long chain. */
#define TIMES_4(tokens) tokens tokens tokens tokens
#define TIMES_1024(tokens) TIMES_4(TIMES_4(TIMES_4(TIMES_4(TIMES_4(tokens)))))

struct node {
    struct node *next;
    int count;
};

void chains(struct node *list, int *a)
{
#pragma accel parallel if(list TIMES_1024(->next)->count > L'a' + u'b' + U'c')
    for (int i = 0; i < 8; i++)
        a[i] = i;
        /* { dg-error "a directive has at most 4096 tokens" "" { target *-*-* } .+1 } */
#pragma accel parallel if(list TIMES_1024(->next->next)->count)
    for (int i = 0; i < 8; i++)
        a[i] = i;
}
