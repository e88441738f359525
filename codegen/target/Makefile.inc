# AIR as text, the printers for each target, and accel-opt.
libcodegen_la_SOURCES += \
    codegen/air/parse.c \
    codegen/air/print.c \
    codegen/air/scan.c \
    codegen/air/signature.c \
    codegen/air/verify.c \
    codegen/target/opencl.c \
    codegen/target/params.c \
    codegen/target/ptx.c \
    codegen/target/spirv/flow.c \
    codegen/target/spirv/memory.c \
    codegen/target/spirv/module.c \
    codegen/target/spirv/operations.c \
    codegen/target/spirv/spirv.c \
    codegen/target/target.c \
    codegen/target/walk.c \
    codegen/target/writer.c

bin_PROGRAMS += accel-opt
accel_opt_SOURCES = codegen/tools/accel-opt.c codegen/tools/analysed.c
accel_opt_LDADD = libanalysis.la libcodegen.la libmathbodies.la

codegen_tests_SOURCES += \
    testsuite/unit/codegen/accel-opt.c \
    testsuite/unit/codegen/target-kernels.c \
    testsuite/unit/codegen/target-operations.c \
    testsuite/unit/codegen/text.c \
    testsuite/unit/codegen/trial.c \
    testsuite/unit/codegen/verify.c
