# The CUnit programs. Each folder's Makefile.inc adds the tests of its own code.
EXTRA_PROGRAMS = codegen-tests runtime-tests
CLEANFILES += $(EXTRA_PROGRAMS)

codegen_tests_SOURCES = testsuite/unit/unit.c testsuite/unit/unit.h
codegen_tests_LDADD = libanalysis.la libcodegen.la libmathbodies.la libspirvtools.la \
    libdrivererror.la $(CUNIT_LIBS) $(MPFR_LIBS)

runtime_tests_SOURCES = testsuite/unit/unit.c testsuite/unit/unit.h
runtime_tests_LDADD = libruntime.la $(CUNIT_LIBS)
