#include "base/sync.h"

#include <signal.h>

#include "base/macros.h"

/* The default of 8 MiB would count against a limit on data; the largest frame is under 100 KiB. */
enum { STACK_BYTES = 2 << 20 };

int thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGPIPE};
    sigset_t blocked, before;
    must(sigfillset(&blocked));
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        must(sigdelset(&blocked, faults[i]));

    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    must(pthread_attr_setstacksize(&attributes, STACK_BYTES));
    must(pthread_sigmask(SIG_BLOCK, &blocked, &before));
    error = pthread_create(thread, &attributes, run, argument);
    must(pthread_sigmask(SIG_SETMASK, &before, NULL));
    must(pthread_attr_destroy(&attributes));
    return error;
}
