/* A typo in a clause is an error that offers the right word. */
/* { dg-do compile } */
int sum(const int *a, int n)
{
    int total = 0;
#pragma accel parallel reducton(+ : total) /* { dg-error "'reduction'" } */
    for (int i = 0; i < n; i++)
        total += a[i];
    return total;
}

int main(void)
{
    return sum((int[]){0}, 1);
}
