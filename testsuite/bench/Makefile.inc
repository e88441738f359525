# The benchmark. doc/performance.md describes it; BENCH_FLAGS takes a step and options.
EXTRA_DIST += \
    testsuite/bench/bench.py \
    testsuite/bench/building.py \
    testsuite/bench/catalog.py \
    testsuite/bench/chart.py \
    testsuite/bench/check \
    testsuite/bench/compile_time.py \
    testsuite/bench/figures \
    testsuite/bench/harness \
    testsuite/bench/implementations.py \
    testsuite/bench/overheads.py \
    testsuite/bench/programs \
    testsuite/bench/relatives \
    testsuite/bench/relatives.py \
    testsuite/bench/report.py \
    testsuite/bench/running.py \
    testsuite/bench/sweep \
    testsuite/bench/sweep.py \
    testsuite/bench/tools.py \
    testsuite/bench/whole.py \
    testsuite/bench/workloads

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
