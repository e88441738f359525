# The passes that map a loop nest on a device.
libcodegen_la_SOURCES += \
    codegen/plan/accumulator.c \
    codegen/plan/reduction.c \
    codegen/schedule/accumulate.c \
    codegen/schedule/addresses.c \
    codegen/schedule/arguments.c \
    codegen/schedule/assertions.c \
    codegen/schedule/atomics.c \
    codegen/schedule/axes.c \
    codegen/schedule/bins.c \
    codegen/schedule/blocking/blocking.c \
    codegen/schedule/blocking/choose.c \
    codegen/schedule/blocking/jam.c \
    codegen/schedule/blocking/lanes.c \
    codegen/schedule/blocking/matrices.c \
    codegen/schedule/blocking/offsets.c \
    codegen/schedule/blocking/panels.c \
    codegen/schedule/blocking/products.c \
    codegen/schedule/blocking/runs.c \
    codegen/schedule/blocking/seal.c \
    codegen/schedule/blocking/slices.c \
    codegen/schedule/blocking/slopes.c \
    codegen/schedule/blocking/streams.c \
    codegen/schedule/blocking/transposes.c \
    codegen/schedule/blocking/triangles.c \
    codegen/schedule/blocking/variation.c \
    codegen/schedule/blocking/windows.c \
    codegen/schedule/divide.c \
    codegen/schedule/early-loads.c \
    codegen/schedule/extract.c \
    codegen/schedule/fuse.c \
    codegen/schedule/gather.c \
    codegen/schedule/grid.c \
    codegen/schedule/loops.c \
    codegen/schedule/map.c \
    codegen/schedule/math.c \
    codegen/schedule/merge.c \
    codegen/schedule/narrow.c \
    codegen/schedule/nest.c \
    codegen/schedule/readonly.c \
    codegen/schedule/reduce.c \
    codegen/schedule/refuse.c \
    codegen/schedule/regions.c \
    codegen/schedule/registers.c \
    codegen/schedule/rows.c \
    codegen/schedule/schedule.c \
    codegen/schedule/scratch.c \
    codegen/schedule/shape.c \
    codegen/schedule/sharing.c \
    codegen/schedule/strides.c \
    codegen/schedule/study.c \
    codegen/schedule/teams/barriers.c \
    codegen/schedule/teams/choose.c \
    codegen/schedule/teams/phases.c \
    codegen/schedule/teams/spread.c \
    codegen/schedule/teams/team.c \
    codegen/schedule/totals.c \
    codegen/schedule/unroll.c \
    codegen/schedule/variant.c \
    codegen/schedule/work.c

codegen_tests_SOURCES += \
    testsuite/unit/codegen/lanes.c \
    testsuite/unit/codegen/reduction.c \
    testsuite/unit/codegen/schedule.c \
    testsuite/unit/codegen/shape.c \
    testsuite/unit/codegen/simulate.c
