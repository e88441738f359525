/* The proof for a work array must give up on sets whose divisions take isl minutes. */

unsigned long multiply(int n, unsigned long *a)
{
    unsigned long product = 1;
#pragma accel parallel
    for (int i = 1073741815; i <= 1073741814 + n; i += 7) /* { dg-warning "may depend" } */
        for (unsigned char j = 118 + (i - 1073741814); j < 121 + (i - 1073741814); j++) {
            int place = (i - 1073741814) * 16 + (n - 4 - (j - 118));
            a[place] += j; /* { dg-message "writes|reads" } */
            product *= j - 118 + n >= 0 ? a[place] : 1;
        }
    return product;
}
