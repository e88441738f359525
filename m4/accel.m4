dnl Checks for what accel needs. Each failure names the Debian package that cures it.

dnl ACCEL_MISSING(WHAT, PACKAGE)
AC_DEFUN([ACCEL_MISSING], [AC_MSG_ERROR([$1 not found; on Debian or Ubuntu, install $2])])

dnl ACCEL_LIBRARY(PREFIX, MODULE, PACKAGE) sets PREFIX_CFLAGS and PREFIX_LIBS.
AC_DEFUN([ACCEL_LIBRARY], [PKG_CHECK_MODULES([$1], [$2], [], [ACCEL_MISSING([$2], [$3])])])

dnl ACCEL_TEST_PROGRAM(VARIABLE, PROGRAM, PACKAGE) adds PACKAGE to MISSING_FOR_CHECK if need be.
AC_DEFUN([ACCEL_TEST_PROGRAM], [
AC_CHECK_PROG([$1], [$2], [$2])
AS_IF([test -z "$$1"], [AS_VAR_APPEND([MISSING_FOR_CHECK], [" $3"])])
])

dnl ACCEL_GCC finds CC, and sets GCC_VERSION and accel_gcc_major to its version.
AC_DEFUN([ACCEL_GCC], [
AC_CHECK_PROG([CC], [gcc], [gcc])
AS_IF([test -z "$CC"], [ACCEL_MISSING([gcc], [gcc])])
AC_MSG_CHECKING([which GCC $CC is])
dnl Clang defines __GNUC__ too.
accel_gcc_major=$(echo '__clang__ __GNUC__' | $CC -E -P - | sed -n 's/^__clang__ //p')
AC_MSG_RESULT([${accel_gcc_major:-none}])
AS_IF([test "$accel_gcc_major" -ge 12 2>/dev/null], [],
      [AC_MSG_ERROR([accel needs GCC 12 or later; on Debian or Ubuntu, install gcc-12 and g++-12, and configure with CC=gcc-12 CXX=g++-12])])
AC_SUBST([GCC_VERSION], ["$($CC -dumpfullversion)"])
])

dnl ACCEL_PLUGIN_HEADERS sets GCC_PLUGIN_INCLUDE. A plugin loads only into the GCC whose headers it
dnl was built with, so they are those of CC, whichever version CXX is.
AC_DEFUN([ACCEL_PLUGIN_HEADERS], [
AC_SUBST([GCC_PLUGIN_INCLUDE], ["$($CC -print-file-name=plugin)/include"])
AC_LANG_PUSH([C++])
AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <vector>])], [], [ACCEL_MISSING([A C++ compiler], [g++])])
AC_CHECK_HEADER([gmp.h], [], [ACCEL_MISSING([gmp.h], [libgmp-dev])])
AC_LANG_POP([C++])
AC_MSG_CHECKING([for the plugin headers of $CC])
AS_IF([test -f "$GCC_PLUGIN_INCLUDE/gcc-plugin.h"], [AC_MSG_RESULT([$GCC_PLUGIN_INCLUDE])],
      [AC_MSG_RESULT([no])
       ACCEL_MISSING([gcc-plugin.h], [gcc-$accel_gcc_major-plugin-dev])])
])
