AC_PREREQ([2.69])
AC_INIT([accel], [0.1.0])
AC_CONFIG_SRCDIR([codegen/air/air.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects nostdinc tar-pax -Wall])
AM_SILENT_RULES([yes])

ACCEL_GCC
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_LN_S
LT_INIT([disable-static])
ACCEL_PLUGIN_HEADERS

PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [ACCEL_MISSING([pkg-config], [pkg-config])])
ACCEL_LIBRARY([ISL], [isl], [libisl-dev])
ACCEL_LIBRARY([JANSSON], [jansson], [libjansson-dev])
ACCEL_LIBRARY([LEVEL_ZERO], [level-zero], [libze-dev])
ACCEL_LIBRARY([OPENCL], [OpenCL], [ocl-icd-opencl-dev])
ACCEL_LIBRARY([SPIRV_HEADERS], [SPIRV-Headers], [spirv-headers])
ACCEL_LIBRARY([SPIRV_TOOLS], [SPIRV-Tools], [spirv-tools])

# Only `make check` needs these, and it names the ones that are missing.
PKG_CHECK_MODULES([CUNIT], [cunit], [], [AS_VAR_APPEND([MISSING_FOR_CHECK], [" libcunit1-dev"])])
PKG_CHECK_MODULES([MPFR], [mpfr], [], [AS_VAR_APPEND([MISSING_FOR_CHECK], [" libmpfr-dev"])])
ACCEL_TEST_PROGRAM([DEJAGNU_RUNTEST], [runtest], [dejagnu])
ACCEL_TEST_PROGRAM([PYTHON], [python3], [python3])
AC_SUBST([MISSING_FOR_CHECK])
AM_CONDITIONAL([CAN_CHECK], [test -z "$MISSING_FOR_CHECK"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AC_SUBST([WARNINGS], ["-Wall -Wextra -Wformat-security"])
AS_IF([test "$enable_werror" = yes], [AS_VAR_APPEND([WARNINGS], [" -Werror"])])

AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([testsuite/fetch-device], [chmod +x testsuite/fetch-device])
AC_CONFIG_FILES([testsuite/with-device], [chmod +x testsuite/with-device])
AC_OUTPUT
