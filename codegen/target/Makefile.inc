# AIR as text, the printers for each target, and accel-opt.
libcodegen_la_SOURCES +=

# bin_PROGRAMS += accel-opt
# accel_opt_SOURCES = codegen/tools/accel-opt.c
# accel_opt_LDADD = libanalysis.la libcodegen.la

codegen_tests_SOURCES +=
