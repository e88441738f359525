# One loadable module per API, installed in the folder accel/ beside the runtime.
DRIVER_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^accel_'

noinst_LTLIBRARIES += libdrivererror.la
libdrivererror_la_SOURCES = drivers/error.c

noinst_LTLIBRARIES += libdriverbinding.la
libdriverbinding_la_SOURCES = drivers/binding.c
libdriverbinding_la_LIBADD = -ldl

pkglib_LTLIBRARIES += cuda.la
cuda_la_SOURCES = \
    drivers/cuda/api.c \
    drivers/cuda/copy.c \
    drivers/cuda/cuda.c \
    drivers/cuda/events.c \
    drivers/cuda/pinned.c \
    drivers/cuda/replay.c \
    drivers/cuda/timers.c
cuda_la_LIBADD = libdriverbinding.la libdrivererror.la
cuda_la_LDFLAGS = $(DRIVER_LDFLAGS)

noinst_LTLIBRARIES += libopencl.la
libopencl_la_SOURCES = \
    drivers/opencl/api.c \
    drivers/opencl/copy.c \
    drivers/opencl/devices.c \
    drivers/opencl/events.c \
    drivers/opencl/opencl.c \
    drivers/opencl/queue.c \
    drivers/opencl/shield.c \
    drivers/opencl/timers.c
libopencl_la_LIBADD = libdrivererror.la $(OPENCL_LIBS) -lpthread

noinst_LTLIBRARIES += libspirvtools.la
libspirvtools_la_SOURCES = drivers/spirv/tools.c
libspirvtools_la_LIBADD = $(SPIRV_TOOLS_LIBS) -lstdc++ -lm

pkglib_LTLIBRARIES += opencl.la
opencl_la_SOURCES = drivers/opencl/source.c
opencl_la_LIBADD = libopencl.la
opencl_la_LDFLAGS = $(DRIVER_LDFLAGS)

pkglib_LTLIBRARIES += spirv.la
spirv_la_SOURCES = drivers/opencl/spirv.c
spirv_la_LIBADD = libopencl.la libspirvtools.la
spirv_la_LDFLAGS = $(DRIVER_LDFLAGS)

noinst_LTLIBRARIES += liblevelzero.la
liblevelzero_la_SOURCES = \
    drivers/level-zero/api.c \
    drivers/level-zero/copy.c \
    drivers/level-zero/devices.c \
    drivers/level-zero/kernels.c \
    drivers/level-zero/marks.c \
    drivers/level-zero/memory.c \
    drivers/level-zero/queue.c \
    drivers/level-zero/timers.c
liblevelzero_la_LIBADD = libdriverbinding.la libdrivererror.la libspirvtools.la -lpthread

pkglib_LTLIBRARIES += level-zero.la
level_zero_la_SOURCES = drivers/level-zero/level-zero.c
level_zero_la_LIBADD = liblevelzero.la
level_zero_la_LDFLAGS = $(DRIVER_LDFLAGS)

runtime_tests_SOURCES += testsuite/unit/runtime/cuda-api.c testsuite/unit/runtime/drivers.c
