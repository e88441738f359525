# The math library. The plugin turns it into AIR, which the plugin needs for its own dumps, so the
# same objects are first linked without it, as bare.so.
libcodegen_la_SOURCES += codegen/math/complex-functions.c codegen/math/functions.c

noinst_LTLIBRARIES += bare.la libmathbodies.la
bare_la_SOURCES = $(accel_la_SOURCES) codegen/math/no-bodies.c
bare_la_LIBADD = libanalysis.la libcodegen.la
bare_la_LINK = $(LINK) $(bare_la_LDFLAGS)
bare_la_LDFLAGS = $(accel_la_LDFLAGS) -rpath '$(libdir)'
nodist_libmathbodies_la_SOURCES = math-bodies.c

MATH_LIBRARY = \
    codegen/math/library/arcs.h \
    codegen/math/library/coefficients-double.h \
    codegen/math/library/coefficients-float.h \
    codegen/math/library/complex-arcs.h \
    codegen/math/library/complex-arithmetic.h \
    codegen/math/library/complex-exponential.h \
    codegen/math/library/complex-library.h \
    codegen/math/library/complex-logarithm.h \
    codegen/math/library/exact.h \
    codegen/math/library/exponential.h \
    codegen/math/library/hyperbolic.h \
    codegen/math/library/library.h \
    codegen/math/library/logarithm.h \
    codegen/math/library/pair.h \
    codegen/math/library/point.h \
    codegen/math/library/power.h \
    codegen/math/library/real.h \
    codegen/math/library/special.h \
    codegen/math/library/trigonometric.h

# The user's CFLAGS stay out: the library depends on each rounding.
DUMP_MATH = $(CC) -std=c11 -ffp-contract=off $(WARNINGS) -Wdouble-promotion -I$(srcdir) \
    -fplugin=./.libs/bare.so -fplugin-arg-bare-strict -S -o /dev/null
DUMP_REAL = $(DUMP_MATH) $(srcdir)/codegen/math/loops.c -fplugin-arg-bare-dump=math-dumps/math
DUMP_COMPLEX = $(DUMP_MATH) $(srcdir)/codegen/math/complex-loops.c \
    -fplugin-arg-bare-dump=math-dumps/complex
MATH_LOOPS = codegen/math/complex-loops.c codegen/math/loops.c

math-bodies.c: bare.la codegen/math/embed codegen/math/complex-functions.def \
    codegen/math/functions.def $(MATH_LOOPS) $(MATH_LIBRARY)
	$(AM_V_GEN)rm -rf math-dumps && mkdir math-dumps
	$(AM_V_at)$(DUMP_REAL)-float -DREAL_IS_FLOAT
	$(AM_V_at)$(DUMP_REAL)-double
	$(AM_V_at)$(DUMP_COMPLEX)-float -DREAL_IS_FLOAT
	$(AM_V_at)$(DUMP_COMPLEX)-double
	$(AM_V_at)$(srcdir)/codegen/math/embed math-dumps >$@.new
	$(AM_V_at)rm -r math-dumps && mv $@.new $@

CLEANFILES += math-bodies.c

codegen_tests_SOURCES += \
    testsuite/unit/codegen/complex-math.c \
    testsuite/unit/codegen/math.c \
    testsuite/unit/codegen/portable-double.c \
    testsuite/unit/codegen/portable-float.c \
    testsuite/unit/codegen/samples.c
