/* The plugin defines __ACCEL__, also when macros go into the debug information. */
/* { dg-additional-options "-g3" } */
#if __ACCEL__ == 1
#warning the macro is 1 /* { dg-warning "the macro is 1" } */
#endif
