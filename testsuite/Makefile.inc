# `make check` and its parts. doc/testing.md describes them.
EXTRA_DIST += \
    testsuite/accel.dg \
    testsuite/bundle.py \
    testsuite/compare.py \
    testsuite/config \
    testsuite/lib \
    testsuite/nests.py \
    testsuite/random \
    testsuite/run \
    testsuite/scenarios.py \
    testsuite/summarize \
    testsuite/tally.py

noinst_SCRIPTS = testsuite/fetch-device testsuite/with-device

RUN_TESTS = CC='$(CC)' PYTHON='$(PYTHON)' ONLY='$(ONLY)' JOBS='$(JOBS)' SEEDS='$(SEEDS)' \
    DEVICES='$(DEVICES)' RANDOM_FLAGS='$(RANDOM_FLAGS)' $(srcdir)/testsuite/run
BUNDLE = bundle
SEEDS = 1-3

.PHONY: bundle check-dejagnu check-random check-unit

if CAN_CHECK
check-local: stage $(EXTRA_PROGRAMS)
	@$(RUN_TESTS) unit dejagnu random bench examples mpi

check-unit: stage $(EXTRA_PROGRAMS)
	@$(RUN_TESTS) unit

check-dejagnu: stage
	@$(RUN_TESTS) dejagnu

check-random: stage
	@$(RUN_TESTS) random

# A test that failed to build is missing from the bundle, which is made all the same.
bundle: stage
	@$(RUN_TESTS) programs; status=$$?; \
	PYTHONPATH=$(srcdir) $(PYTHON) -B -m testsuite.bundle make results/cases stage '$(BUNDLE)' \
	    && exit $$status
else
check-local check-unit check-dejagnu check-random bundle:
	@echo 'The tests need these Debian packages: $(MISSING_FOR_CHECK). Then configure again.'; exit 1
endif
