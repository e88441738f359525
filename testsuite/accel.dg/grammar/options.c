/* Unknown and malformed plugin options are errors. */
/* { dg-additional-options "-fplugin-arg-accel-reprot -fplugin-arg-accel-dump" } */
/* { dg-additional-options "-fplugin-arg-accel-strict=1" } */
/* { dg-error "unknown option .* did you mean 'report'" "misspelt" { target *-*-* } 0 } */
/* { dg-error "dump. needs a directory" "no value" { target *-*-* } 0 } */
/* { dg-error "strict. takes no value" "a value" { target *-*-* } 0 } */
int unused;
