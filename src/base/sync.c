#include "base/sync.h"

#include <errno.h>
#include <signal.h>

#include "base/macros.h"

/* The default of 8 MiB would count against a limit on data; the largest frame is under 100 KiB. */
enum { STACK_BYTES = 2 << 20, GUARD_BYTES = 128 << 10, SIGNAL_STACK_BYTES = 64 << 10 };

/* It lies at the near end of the thread's own stack, which an overflow leaves alone. */
void *with_signal_stack(void *(*run)(void *), void *argument)
{
    char room[SIGNAL_STACK_BYTES];
    stack_t before;
    const bool set = sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, &before) == 0;
    void *result = run(argument);
    if (set)
        must(sigaltstack(&before, NULL));
    return result;
}

struct call {
    void *(*run)(void *);
    void *argument;
};

static void *begin_thread(void *argument)
{
    const struct call call = *(struct call *)argument;
    free(argument);
    return with_signal_stack(call.run, call.argument);
}

static int create_thread(pthread_t *thread, struct call *call)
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
    must(pthread_attr_setguardsize(&attributes, GUARD_BYTES));
    must(pthread_sigmask(SIG_BLOCK, &blocked, &before));
    error = pthread_create(thread, &attributes, begin_thread, call);
    must(pthread_sigmask(SIG_SETMASK, &before, NULL));
    must(pthread_attr_destroy(&attributes));
    return error;
}

int thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    struct call *call = malloc(sizeof *call);
    if (!call)
        return ENOMEM;
    *call = (struct call){run, argument};
    const int error = create_thread(thread, call);
    if (error)
        free(call);
    return error;
}

int background_start(struct background *background, void *(*run)(void *), void *argument)
{
    *background =
        (struct background){.mutex = PTHREAD_MUTEX_INITIALIZER, .woken = PTHREAD_COND_INITIALIZER};
    const int error = thread_start(&background->thread, run, argument);
    background->started = !error;
    return error;
}

bool background_stop(struct background *background)
{
    if (!background->started)
        return false;
    lock(&background->mutex);
    background->stopping = true;
    wake(&background->woken);
    unlock(&background->mutex);
    must(pthread_join(background->thread, NULL));
    return true;
}
