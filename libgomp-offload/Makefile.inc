# The runtime. Its code is in libruntime, so that the unit tests reach what the library hides.
noinst_LTLIBRARIES += libruntime.la
libruntime_la_SOURCES =
libruntime_la_LIBADD = libcodegen.la $(JANSSON_LIBS) -lgomp -ldl -lpthread

lib_LTLIBRARIES += libgomp-offload.la
libgomp_offload_la_SOURCES =
libgomp_offload_la_LIBADD = libruntime.la
libgomp_offload_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^accel_'

# bin_PROGRAMS += accel-info
# accel_info_SOURCES = libgomp-offload/accel-info.c
# accel_info_LDADD = libgomp-offload.la $(JANSSON_LIBS)
# accel_info_LDFLAGS = -Wl,-rpath,'$$ORIGIN/../lib'

runtime_tests_SOURCES +=
