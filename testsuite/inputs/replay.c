/* Drives a fuzz target with no libFuzzer: PROGRAM ROUNDS SAMPLE...

   Each sample is tried as it is, and in ROUNDS changed forms, the same in every run. The input that
   is being tried lies in the file `input`, so that it outlasts a crash. */
#include "testsuite/inputs/fuzz.h"

#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { ROOM = 1 << 20, HANG_SECONDS = 60 };

static void try(const uint8_t *data, size_t size)
{
    static int file;
    file = file ? file : creat("input", 0666);
    if (pwrite(file, data, size, 0) < 0 || ftruncate(file, (off_t)size) != 0)
        err(EXIT_FAILURE, "cannot keep the input");
    alarm(HANG_SECONDS);
    LLVMFuzzerTestOneInput(data, size);
}

int main(int argc, char **argv)
{
    static uint8_t sample[ROOM], changed[ROOM];
    if (argc < 3)
        errx(EXIT_FAILURE, "give a number of rounds and some samples");
    unsigned long rounds = strtoul(argv[1], NULL, 10);
    for (int i = 2; i < argc; i++) {
        FILE *file = fopen(argv[i], "r");
        if (!file)
            err(EXIT_FAILURE, "cannot read %s", argv[i]);
        size_t size = fread(sample, 1, ROOM, file);
        fclose(file);
        try(sample, size);
        for (unsigned round = 0; round < rounds; round++)
            try(changed, LLVMFuzzerCustomMutator(memcpy(changed, sample, size), size, ROOM,
                                                 round * 2654435761U));
    }
}
