# One loadable module per API, installed in the folder accel/ beside the runtime.
DRIVER_SOURCES = drivers/driver.h drivers/error.c drivers/error.h drivers/limits.h
DRIVER_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^accel_'

pkglib_LTLIBRARIES += cuda.la
cuda_la_SOURCES = $(DRIVER_SOURCES) \
    drivers/cuda/api.c drivers/cuda/api.def drivers/cuda/api.h \
    drivers/cuda/cuda.c
cuda_la_LIBADD = -ldl
cuda_la_LDFLAGS = $(DRIVER_LDFLAGS)

pkglib_LTLIBRARIES += opencl.la
opencl_la_SOURCES = $(DRIVER_SOURCES) \
    drivers/opencl/api.c drivers/opencl/api.h \
    drivers/opencl/devices.c drivers/opencl/devices.h \
    drivers/opencl/opencl.c \
    drivers/opencl/signals.c drivers/opencl/signals.h
opencl_la_LIBADD = $(OPENCL_LIBS) -lpthread
opencl_la_LDFLAGS = $(DRIVER_LDFLAGS)

runtime_tests_SOURCES += testsuite/unit/runtime/cuda-api.c
