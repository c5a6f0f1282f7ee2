#include "base/loader.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "base/sync.h"

static bool find_functions(const struct library *library, void *handle)
{
    char *pointer = library->pointers;
    for (const char *name = library->names; *name; name += strlen(name) + 1) {
        void *address = dlsym(handle, name);
        if (!address)
            return false;
        pointer = mempcpy(pointer, &address, sizeof address);
    }
    return true;
}

const char *library_load(struct library *library)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    if (!atomic_load_explicit(&library->tried, memory_order_acquire)) {
        lock(&mutex);
        if (!library->tried) {
            void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
            if (!handle || !find_functions(library, handle))
                (void)snprintf(library->failure, sizeof library->failure,
                               "this needs %s to be installed (%s)", library->file, dlerror());
            library->tried = true;
        }
        unlock(&mutex);
    }
    return library->failure[0] ? library->failure : NULL;
}
