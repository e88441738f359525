# The runtime. Its code is in libruntime, so that the unit tests reach what the library hides.
noinst_LTLIBRARIES += libruntime.la
libruntime_la_SOURCES = \
    libgomp-offload/auto/automatic.c \
    libgomp-offload/auto/effort.c \
    libgomp-offload/auto/forecast.c \
    libgomp-offload/auto/gpu.c \
    libgomp-offload/auto/parts.c \
    libgomp-offload/auto/race.c \
    libgomp-offload/auto/speeds.c \
    libgomp-offload/box.c \
    libgomp-offload/brief.c \
    libgomp-offload/cache.c \
    libgomp-offload/checks.c \
    libgomp-offload/choice.c \
    libgomp-offload/chunks.c \
    libgomp-offload/compiled.c \
    libgomp-offload/copies.c \
    libgomp-offload/device.c \
    libgomp-offload/displacements.c \
    libgomp-offload/encore.c \
    libgomp-offload/entry.c \
    libgomp-offload/estimates.c \
    libgomp-offload/footprint.c \
    libgomp-offload/host.c \
    libgomp-offload/independence.c \
    libgomp-offload/inventory.c \
    libgomp-offload/json.c \
    libgomp-offload/launch.c \
    libgomp-offload/linear.c \
    libgomp-offload/loop.c \
    libgomp-offload/message.c \
    libgomp-offload/offload.c \
    libgomp-offload/peek.c \
    libgomp-offload/pool.c \
    libgomp-offload/preparation.c \
    libgomp-offload/process.c \
    libgomp-offload/profile.c \
    libgomp-offload/program.c \
    libgomp-offload/rank.c \
    libgomp-offload/recall.c \
    libgomp-offload/rounding.c \
    libgomp-offload/routines.c \
    libgomp-offload/row-overlaps.c \
    libgomp-offload/rows.c \
    libgomp-offload/settings.c \
    libgomp-offload/shapes.c \
    libgomp-offload/snapshot.c \
    libgomp-offload/stack.c \
    libgomp-offload/sums.c \
    libgomp-offload/support.c \
    libgomp-offload/thread.c \
    libgomp-offload/tolerance.c \
    libgomp-offload/verify.c \
    libgomp-offload/work.c
libruntime_la_LIBADD = libcodegen.la libmathbodies.la $(JANSSON_LIBS) -lgomp -lm -ldl -lpthread

# Never unloaded, since drivers' threads and the profile outlast a library that holds loops.
lib_LTLIBRARIES += libgomp-offload.la
libgomp_offload_la_SOURCES =
libgomp_offload_la_LIBADD = libruntime.la
libgomp_offload_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete \
    -Wl,--version-script=$(srcdir)/libgomp-offload/exports.map
EXTRA_libgomp_offload_la_DEPENDENCIES = libgomp-offload/exports.map

bin_PROGRAMS += accel-info
accel_info_SOURCES = libgomp-offload/accel-info.c
accel_info_LDADD = libgomp-offload.la $(JANSSON_LIBS)
accel_info_LDFLAGS = -Wl,-rpath,'$$ORIGIN/../lib'

runtime_tests_SOURCES += \
    testsuite/inputs/disk.c \
    testsuite/unit/runtime/cache.c \
    testsuite/unit/runtime/fixtures.c \
    testsuite/unit/runtime/host.c \
    testsuite/unit/runtime/independence.c \
    testsuite/unit/runtime/launch.c \
    testsuite/unit/runtime/pool.c \
    testsuite/unit/runtime/forecast.c \
    testsuite/unit/runtime/race.c \
    testsuite/unit/runtime/rounding.c \
    testsuite/unit/runtime/row-overlaps.c \
    testsuite/unit/runtime/scratch.c \
    testsuite/unit/runtime/settings.c \
    testsuite/unit/runtime/verify.c
