# `make check` and its parts. doc/testing.md describes them.
EXTRA_DIST += \
    testsuite/accel.dg \
    testsuite/compare.py \
    testsuite/config \
    testsuite/lib \
    testsuite/run \
    testsuite/summarize

RUN_TESTS = CC='$(CC)' PYTHON='$(PYTHON)' ONLY='$(ONLY)' JOBS='$(JOBS)' $(srcdir)/testsuite/run
BUNDLE = bundle

.PHONY: bundle check-dejagnu check-unit

if CAN_CHECK
check-local: stage $(EXTRA_PROGRAMS)
	@$(RUN_TESTS) unit dejagnu bench

check-unit: stage $(EXTRA_PROGRAMS)
	@$(RUN_TESTS) unit

check-dejagnu: stage
	@$(RUN_TESTS) dejagnu

# A test that failed to build is missing from the bundle, which is made all the same.
bundle: stage
	@$(RUN_TESTS) programs; status=$$?; \
	$(PYTHON) $(srcdir)/testsuite/compare.py bundle results/cases stage '$(BUNDLE)' && exit $$status
else
check-local check-unit check-dejagnu bundle:
	@echo 'The tests need these Debian packages: $(MISSING_FOR_CHECK). Then configure again.'; exit 1
endif
