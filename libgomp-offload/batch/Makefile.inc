libruntime_la_SOURCES += \
    libgomp-offload/batch/batch.c \
    libgomp-offload/batch/cut.c \
    libgomp-offload/batch/demand.c \
    libgomp-offload/batch/pipeline.c \
    libgomp-offload/batch/progress.c \
    libgomp-offload/batch/sequence.c
