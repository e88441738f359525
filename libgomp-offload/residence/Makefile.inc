libruntime_la_SOURCES += \
    libgomp-offload/residence/bulk.c \
    libgomp-offload/residence/byte-set.c \
    libgomp-offload/residence/hold.c \
    libgomp-offload/residence/host-code.c \
    libgomp-offload/residence/host-run.c \
    libgomp-offload/residence/mapping.c \
    libgomp-offload/residence/mirror.c \
    libgomp-offload/residence/parcels.c \
    libgomp-offload/residence/piecemeal.c \
    libgomp-offload/residence/placement.c \
    libgomp-offload/residence/residence.c \
    libgomp-offload/residence/scanning.c \
    libgomp-offload/residence/sight.c \
    libgomp-offload/residence/undo.c

runtime_tests_SOURCES += \
    testsuite/unit/runtime/byte-set.c \
    testsuite/unit/runtime/mapping.c \
    testsuite/unit/runtime/piecemeal.c \
    testsuite/unit/runtime/residence.c
