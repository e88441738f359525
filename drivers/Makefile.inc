# One loadable module per API, installed in the folder accel/ beside the runtime.
DRIVER_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^accel_'

pkglib_LTLIBRARIES += cuda.la
cuda_la_SOURCES = \
    drivers/error.c \
    drivers/cuda/api.c \
    drivers/cuda/copy.c \
    drivers/cuda/cuda.c \
    drivers/cuda/events.c \
    drivers/cuda/pinned.c \
    drivers/cuda/replay.c \
    drivers/cuda/timers.c
cuda_la_LIBADD = -ldl
cuda_la_LDFLAGS = $(DRIVER_LDFLAGS)

pkglib_LTLIBRARIES += opencl.la
opencl_la_SOURCES = \
    drivers/error.c \
    drivers/opencl/api.c \
    drivers/opencl/copy.c \
    drivers/opencl/devices.c \
    drivers/opencl/events.c \
    drivers/opencl/opencl.c \
    drivers/opencl/queue.c \
    drivers/opencl/signals.c \
    drivers/opencl/timers.c
opencl_la_LIBADD = $(OPENCL_LIBS) -lpthread
opencl_la_LDFLAGS = $(DRIVER_LDFLAGS)

runtime_tests_SOURCES += testsuite/unit/runtime/cuda-api.c testsuite/unit/runtime/drivers.c
