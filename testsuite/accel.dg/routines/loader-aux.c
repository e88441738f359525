/* Runs the program of linking.exp as a module, twice, unloading it each time. */
#include <dlfcn.h>

int main(void)
{
    for (int round = 0; round < 2; round++) {
        void *module = dlopen("./module.so", RTLD_LAZY);
        if (!module || ((int (*)(void))dlsym(module, "run"))() != 0)
            return 1;
        dlclose(module);
    }
    return 0;
}
