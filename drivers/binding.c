#include "drivers/binding.h"

#include "drivers/error.h"

#include <dlfcn.h>

bool driver_bind(const char *file, const char *title, const struct binding *bindings, size_t count)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return driver_fail("%s is not installed (%s)", title, dlerror());
    for (size_t i = 0; i < count; i++) {
        *bindings[i].address = dlsym(library, bindings[i].name);
        if (!*bindings[i].address)
            return driver_fail("%s is too old to have %s", title, bindings[i].name);
    }
    return true;
}
