/* The routines of physics-aux.c and tables-aux.c. */
#include <stdbool.h>

typedef struct {
    double x, y, z;
} vector;

struct sample {
    short kind;
    float weights[3];
    unsigned char flag : 1;
};

#pragma accel routine
double potential(double distance, float depth);
#pragma accel routine
signed char narrow(unsigned char byte, short step, bool negate);
#pragma accel routine
int median_digit(long number);
#pragma accel routine
int ratio(int above, int below);
#pragma accel routine
vector cross(vector one, vector other);
#pragma accel routine
struct sample classify(int number);
#pragma accel routine
void polar(double angle, double *sine, double *cosine);
#pragma accel routine
void rotate(double angle, double *sine, double *cosine, int *steps);
#pragma accel routine
void normalise(vector *direction);
#pragma accel routine
double dot(const double *one, const double *other, int count);
#pragma accel routine
void smooth(int width, double row[width], const double *from);
#pragma accel routine
const int *greatest(const int *begin, const int *end);
#pragma accel routine
double series(double x);
#pragma accel routine
int letter(int position);
