/* Loads each module that it is given, calls it and unloads it. It does not link the runtime. */
#include "../accel.dg/show.h"

#include <dlfcn.h>
#include <err.h>

static unsigned values[40000];

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        void *module = dlopen(argv[i], RTLD_NOW);
        void (*advance)(unsigned *, int, int) = module ? dlsym(module, "advance") : NULL;
        if (!advance)
            errx(1, "%s", dlerror());
        advance(values, i == 1, i == argc - 1);
        if (dlclose(module) != 0 || dlopen(argv[i], RTLD_NOW | RTLD_NOLOAD))
            errx(1, "%s is still loaded", argv[i]);
    }
    SHOW(values);
}
