# One loadable module per API, installed in the folder accel/ beside the runtime.

# pkglib_LTLIBRARIES += cuda.la
# cuda_la_SOURCES = drivers/cuda.c
# cuda_la_LIBADD = -ldl
# cuda_la_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^accel_'

# pkglib_LTLIBRARIES += opencl.la
# opencl_la_SOURCES = drivers/opencl.c
# opencl_la_LIBADD = $(OPENCL_LIBS)
# opencl_la_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^accel_'
