#ifndef ROUTINE_H
#define ROUTINE_H

#pragma accel routine
double scaled(int value);

#endif
