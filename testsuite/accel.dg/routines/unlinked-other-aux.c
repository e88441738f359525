/* The third file of unlinked.c. */
#define ROUTINE _Pragma("accel routine")
ROUTINE int is_even(int x);

static int calls;

ROUTINE int counts(int x) { return x + calls++; }

ROUTINE int is_odd(int x) { return x != 0 && is_even(x - 1); }

int replaced(int x) { return 100 * x; }
