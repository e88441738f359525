include_HEADERS = libgomp-offload/api/accel.h

libruntime_la_SOURCES += \
    libgomp-offload/api/devices.c \
    libgomp-offload/api/native.c
