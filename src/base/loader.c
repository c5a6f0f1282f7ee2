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
    if (atomic_load_explicit(&library->loaded, memory_order_acquire))
        return NULL;
    lock(&mutex);
    void *handle = library->loaded ? NULL : dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
    const bool loaded = library->loaded || (handle && find_functions(library, handle));
    if (!loaded && !library->failure[0]) /* written once, since others may be reading it */
        (void)snprintf(library->failure, sizeof library->failure,
                       "this needs %s to be installed (%s)", library->file, dlerror());
    library->loaded = loaded;
    unlock(&mutex);
    return loaded ? NULL : library->failure;
}
