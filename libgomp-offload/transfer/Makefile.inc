libruntime_la_SOURCES += \
    libgomp-offload/transfer/transfer.c
