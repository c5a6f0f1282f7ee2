/* `watch`: the daemon. */
#include <libgen.h>
#include <malloc.h>
#include <sys/resource.h>

#include "base/log.h"
#include "cli/service.h"
#include "pool/cpus.h"

/* It stays allowed, since a spool may well have that name. */
static void warn_of_inbox_as_spool(const struct settings *settings)
{
    char path[PATH_MAX];
    stpcpy(path, settings->spool);
    if (*settings->inbox || strcmp(basename(path), "inbox") != 0)
        return;
    stpcpy(path, settings->spool);
    say(LOG_WARNING,
        "%s is taken as the spool, so files belong in a second inbox inside it; to have it be the "
        "inbox itself, run 'sudokud watch %s'",
        settings->spool, dirname(path));
}

/*
 * malloc would give the threads up to eight arenas for each processor, though most of them sleep.
 * Each arena takes 64 MiB of address space, and keeps what has been freed in it from the others.
 */
static void limit_arenas(void)
{
    enum { SPACE_FOR_EACH = 256 << 20 };
    struct rlimit space;
    rlim_t arenas = cpus_available() + 1;
    if (getrlimit(RLIMIT_AS, &space) == 0)
        arenas = MIN(arenas, MAX(space.rlim_cur / SPACE_FOR_EACH, 1));
    (void)mallopt(M_ARENA_MAX, (int)arenas); /* another allocator has no need of it */
}

enum exit_status run_watch(struct invocation *invocation)
{
    warn_of_inbox_as_spool(invocation->settings);
    limit_arenas();
    struct server server;
    bool good = server_open(&server, invocation);
    if (good) {
        const struct spool_options options = server_options(&server, invocation->flags[FLAG_ONCE]);
        const struct service service = server_service(&server);
        good = spool_serve(&options, &service);
    }
    server_close(&server);
    return good ? EXIT_GOOD : EXIT_TROUBLE;
}
