# libcodegen serves the plugin and the runtime. libanalysis alone uses isl, so the runtime omits it.
noinst_LTLIBRARIES += libcodegen.la libanalysis.la

libcodegen_la_SOURCES = \
    codegen/air/arena.c \
    codegen/air/atomic.c \
    codegen/air/block.c \
    codegen/air/build.c \
    codegen/air/copy.c \
    codegen/air/evaluate.c \
    codegen/air/factor.c \
    codegen/air/fold.c \
    codegen/air/form.c \
    codegen/air/graph.c \
    codegen/air/value.c \
    codegen/passes/arguments.c \
    codegen/passes/flatten.c \
    codegen/passes/flow.c \
    codegen/passes/fold.c \
    codegen/passes/hoist.c \
    codegen/passes/promote.c \
    codegen/passes/prune.c \
    codegen/passes/simplify.c \
    codegen/passes/structure.c \
    codegen/plan/evaluation.c \
    codegen/plan/extents.c \
    codegen/plan/folds.c \
    codegen/plan/inputs.c \
    codegen/plan/interval.c \
    codegen/plan/link.c \
    codegen/plan/outputs.c \
    codegen/plan/part.c \
    codegen/plan/payload.c \
    codegen/plan/plan.c \
    codegen/plan/rows.c \
    codegen/plan/scan.c \
    codegen/plan/survey.c
libcodegen_la_LIBADD = -lm

libanalysis_la_SOURCES = \
    codegen/analysis/accesses.c \
    codegen/analysis/allocations.c \
    codegen/analysis/alternation.c \
    codegen/analysis/analysis.c \
    codegen/analysis/arms.c \
    codegen/analysis/assertions.c \
    codegen/analysis/atomics.c \
    codegen/analysis/boundless.c \
    codegen/analysis/choice.c \
    codegen/analysis/conditions.c \
    codegen/analysis/count.c \
    codegen/analysis/counters.c \
    codegen/analysis/definitions.c \
    codegen/analysis/dependence.c \
    codegen/analysis/divisions.c \
    codegen/analysis/else-if.c \
    codegen/analysis/exit-tests.c \
    codegen/analysis/filling.c \
    codegen/analysis/footprints.c \
    codegen/analysis/freedom.c \
    codegen/analysis/growth.c \
    codegen/analysis/guesses.c \
    codegen/analysis/held.c \
    codegen/analysis/host-loop.c \
    codegen/analysis/host-touches.c \
    codegen/analysis/hull.c \
    codegen/analysis/induction.c \
    codegen/analysis/inputs.c \
    codegen/analysis/invariants.c \
    codegen/analysis/last-value.c \
    codegen/analysis/lengths.c \
    codegen/analysis/linear.c \
    codegen/analysis/lists.c \
    codegen/analysis/loans.c \
    codegen/analysis/merges.c \
    codegen/analysis/model.c \
    codegen/analysis/nest.c \
    codegen/analysis/origins.c \
    codegen/analysis/poly.c \
    codegen/analysis/progression.c \
    codegen/analysis/ranges.c \
    codegen/analysis/reals.c \
    codegen/analysis/reductions.c \
    codegen/analysis/regions.c \
    codegen/analysis/report.c \
    codegen/analysis/retries.c \
    codegen/analysis/roundings.c \
    codegen/analysis/routine.c \
    codegen/analysis/rows.c \
    codegen/analysis/scalars.c \
    codegen/analysis/scans.c \
    codegen/analysis/skipped.c \
    codegen/analysis/split.c \
    codegen/analysis/spread.c \
    codegen/analysis/starts.c \
    codegen/analysis/subscripts.c \
    codegen/analysis/sums.c \
    codegen/analysis/supposition.c \
    codegen/analysis/sway.c \
    codegen/analysis/tables.c \
    codegen/analysis/tickets.c \
    codegen/analysis/truth.c \
    codegen/analysis/unwritten.c \
    codegen/analysis/updates.c \
    codegen/analysis/waits.c \
    codegen/analysis/watchdog.c \
    codegen/analysis/web.c \
    codegen/analysis/work-copies.c \
    codegen/analysis/work.c \
    codegen/analysis/wraps.c
libanalysis_la_LIBADD = $(ISL_LIBS)

codegen_tests_SOURCES += \
    testsuite/unit/codegen/analysis.c \
    testsuite/unit/codegen/examples.c \
    testsuite/unit/codegen/fold.c \
    testsuite/unit/codegen/form.c \
    testsuite/unit/codegen/interval.c \
    testsuite/unit/codegen/passes.c \
    testsuite/unit/codegen/watchdog.c

# The fuzz targets, for testsuite/inputs/check.py.
EXTRA_PROGRAMS += fuzz-air fuzz-settings
FUZZ_DRIVER = testsuite/inputs/mutate.c testsuite/inputs/replay.c
fuzz_air_SOURCES = testsuite/inputs/fuzz-air.c $(FUZZ_DRIVER)
fuzz_air_LDADD = libanalysis.la libruntime.la
fuzz_settings_SOURCES = testsuite/inputs/fuzz-settings.c $(FUZZ_DRIVER)
fuzz_settings_LDADD = libruntime.la
