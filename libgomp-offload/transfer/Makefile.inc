libruntime_la_SOURCES += \
    libgomp-offload/transfer/changes.c \
    libgomp-offload/transfer/crew.c \
    libgomp-offload/transfer/inbox.c \
    libgomp-offload/transfer/packing.c \
    libgomp-offload/transfer/pieces.c \
    libgomp-offload/transfer/pins.c \
    libgomp-offload/transfer/retry.c \
    libgomp-offload/transfer/slots.c \
    libgomp-offload/transfer/staging.c \
    libgomp-offload/transfer/transfer.c

runtime_tests_SOURCES += testsuite/unit/runtime/transfer.c
