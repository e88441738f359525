# The benchmark. doc/performance.md describes it; BENCH_FLAGS takes a step and options.
.PHONY: bench
bench: stage
	@CC='$(CC)' PKG_CONFIG_PATH='$(STAGE)/lib/pkgconfig' \
	    $(PYTHON) -B $(srcdir)/testsuite/bench/bench.py --folder bench $(BENCH_FLAGS)

.PHONY: bench-compile
bench-compile: stage
	@CC='$(CC)' PKG_CONFIG_PATH='$(STAGE)/lib/pkgconfig' \
	    $(PYTHON) -B $(srcdir)/testsuite/bench/compile_time.py

.PHONY: check-bench
check-bench: stage
	@$(RUN_TESTS) bench
