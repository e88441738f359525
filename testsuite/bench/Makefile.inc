# The benchmark.
EXTRA_DIST +=
