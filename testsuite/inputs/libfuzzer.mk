# Builds the fuzz targets with Clang's libFuzzer, ASan and UBSan. From the top of a build tree:
#     make -f ../testsuite/inputs/libfuzzer.mk
top := $(dir $(lastword $(MAKEFILE_LIST)))../..
CLANG = clang
flags = -std=c11 -g -O1 -D_GNU_SOURCE -DACCEL_VERSION='""' -I$(top) \
    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
    -fno-sanitize-coverage=trace-cmp

vpath %.c $(top) .
codegen = $(shell cd $(top) && find codegen -name '*.c' ! -path 'codegen/math/*' ! -name accel-opt.c) \
    codegen/math/functions.c codegen/math/complex-functions.c math-bodies.c
objects = $(patsubst %.c,libfuzzer/%.o,testsuite/inputs/mutate.c $1 \
    $(patsubst %,libgomp-offload/%.c,$2))

all: libfuzzer/fuzz-air libfuzzer/fuzz-settings

libfuzzer/fuzz-air: $(call objects,testsuite/inputs/fuzz-air.c $(codegen),auto/effort)
libfuzzer/fuzz-settings: $(call objects,testsuite/inputs/fuzz-settings.c,choice support)

libfuzzer/fuzz-air libfuzzer/fuzz-settings:
	$(CLANG) $(flags) -fsanitize=fuzzer -o $@ $^ -lisl -lm

# The C library's obstack macros count from a null pointer.
libfuzzer/codegen/air/arena.o: flags += -fno-sanitize=pointer-overflow

libfuzzer/%.o: %.c
	@mkdir -p $(@D)
	$(CLANG) $(flags) -MMD -c -o $@ $<

-include $(shell find libfuzzer -name '*.d' 2>/dev/null)
