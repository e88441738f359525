/* The directive stands before something that is not a for loop. */
/* { dg-do compile } */
int main(void)
{
    int x = 0;
#pragma accel parallel /* { dg-error "for" } */
    x++;
    return x - 1;
}
