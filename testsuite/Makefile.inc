# `make check` and its parts. doc/testing.md describes them.
noinst_SCRIPTS = testsuite/fetch-device testsuite/with-device
noinst_DATA = testsuite/pretend.so
CLEANFILES += testsuite/pretend.so

testsuite/pretend.so: testsuite/pretend.c
	$(AM_V_CCLD)$(COMPILE) $(LDFLAGS) -shared -fPIC -o $@ $(srcdir)/testsuite/pretend.c -ldl

RUN_TESTS = CC='$(CC)' PYTHON='$(PYTHON)' ONLY='$(ONLY)' JOBS='$(JOBS)' SEEDS='$(SEEDS)' \
    DEVICES='$(DEVICES)' RANDOM_FLAGS='$(RANDOM_FLAGS)' $(srcdir)/testsuite/run
PARTS = unit dejagnu random ocloc bench mpi faults modules sanitizers inputs usage manual install
BUNDLE = bundle
SEEDS = 1-3

include testsuite/sanitizers/Makefile.inc

.PHONY: bundle check-dejagnu check-ocloc check-random check-unit

if CAN_CHECK
check-local: stage $(EXTRA_PROGRAMS)
	@$(RUN_TESTS) $(PARTS)

check-unit: stage $(EXTRA_PROGRAMS)
	@$(RUN_TESTS) unit

check-dejagnu: stage
	@$(RUN_TESTS) dejagnu

check-ocloc: stage
	@$(RUN_TESTS) ocloc

check-random: stage
	@$(RUN_TESTS) random

# A test that failed to build is missing from the bundle, which is made all the same.
bundle: stage
	@$(RUN_TESTS) programs; status=$$?; \
	PYTHONPATH=$(srcdir) $(PYTHON) -B -m testsuite.bundle make results/cases stage '$(BUNDLE)' \
	    && exit $$status
else
check-local check-unit check-dejagnu check-ocloc check-random bundle:
	@echo 'The tests need these Debian packages: $(MISSING_FOR_CHECK). Then configure again.'; exit 1
endif
