# A Level Zero driver for tests. Without -rpath, libtool would make an archive of it.
noinst_LTLIBRARIES += testsuite/level-zero/ze-test-driver.la
testsuite_level_zero_ze_test_driver_la_SOURCES = \
    drivers/opencl/spirv.c \
    testsuite/level-zero/devices.c \
    testsuite/level-zero/kernels.c \
    testsuite/level-zero/lists.c \
    testsuite/level-zero/memory.c \
    testsuite/level-zero/modules.c \
    testsuite/level-zero/needs.c \
    testsuite/level-zero/order.c \
    testsuite/level-zero/test-driver.c
testsuite_level_zero_ze_test_driver_la_LIBADD = libopencl.la libspirvtools.la
testsuite_level_zero_ze_test_driver_la_LDFLAGS = $(MODULE_LDFLAGS) -rpath $(pkglibdir) \
    -export-symbols-regex 'ProcAddrTable$$'

noinst_DATA += testsuite/level-zero/ze-test-driver.so
CLEANFILES += $(noinst_DATA)

testsuite/level-zero/ze-test-driver.so: testsuite/level-zero/ze-test-driver.la
	$(AM_V_GEN)$(LN_S) -f .libs/ze-test-driver.so $@

# Run with `testsuite/with-device level-zero`.
EXTRA_PROGRAMS += level-zero-tests
level_zero_tests_SOURCES = testsuite/level-zero/tests.c testsuite/unit/unit.c
level_zero_tests_LDADD = liblevelzero.la libcodegen.la libmathbodies.la $(CUNIT_LIBS) -lm
