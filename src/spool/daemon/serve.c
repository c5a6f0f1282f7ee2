/* The daemon's start, its recovery of an earlier run, and its end. */
#include <errno.h>
#include <signal.h>
#include <sys/signalfd.h>

#include "base/io.h"
#include "base/log.h"
#include "base/sync.h"
#include "spool/daemon/daemon.h"
#include "spool/daemon/intake.h"
#include "spool/disk/nesting.h"
#include "spool/publish/journal.h"
#include "spool/status/notify.h"

static int catch_signals(struct daemon *daemon)
{
    /* SIGIO announces that a lease is wanted; SIGXFSZ and SIGPIPE are better had as errors. */
    static const int ignored[] = {SIGIO, SIGXFSZ, SIGPIPE}, caught[] = {SIGTERM, SIGINT, SIGHUP};
    sigset_t set;
    must(sigemptyset(&set));
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        must(sigaddset(&set, caught[i]));
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        must(signal(ignored[i], SIG_IGN) == SIG_ERR);
    must(pthread_sigmask(SIG_BLOCK, &set, NULL));
    daemon->signals = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
    return daemon->signals < 0 ? errno : 0;
}

static int resume_earlier_run(struct daemon *daemon)
{
    int error = claims_load(&daemon->claims);
    if (error || (error = journal_recover(&daemon->claims)))
        return error;
    daemon->last_recovered_folder = daemon->claims.last_id;
    if (daemon->claims.count)
        say(LOG_NOTICE, "resuming %zu unfinished%s", daemon->claims.count,
            daemon->runner.suspects.crashes.count ? ", one at a time after a crash" : "");
    struct claim_list claims = TAILQ_HEAD_INITIALIZER(claims);
    struct claim *claim;
    TAILQ_FOREACH (claim, &daemon->claims.all, link_of_all)
        TAILQ_INSERT_TAIL(&claims, claim, link);
    daemon_route(daemon, &claims);
    return 0;
}

void spool_report_thread_error(int error)
{
    say(LOG_ERR, "cannot start a thread: %s%s", strerror(error),
        error == EAGAIN ? "; check the limits on processes and memory (ulimit -u and -v, TasksMax)"
                        : "");
}

static bool start_threads(struct daemon *daemon)
{
    int error = publisher_start(&daemon->quick, &daemon->publishing, &daemon->published);
    if (!error &&
        !(error = publisher_start(&daemon->slow, &daemon->publishing, &daemon->published)))
        error = saver_start(&daemon->runner.saver, &daemon->layout);
    if (!error)
        error = page_start(&daemon->page, &daemon->layout, &daemon->options, daemon->service);
    if (error)
        spool_report_thread_error(error);
    return !error;
}

/* These give false, having said why, on failure. */
static bool succeeds(const struct daemon *daemon, int error)
{
    if (error)
        say(LOG_ERR, "cannot start on %s: %s", daemon->options.root, strerror(error));
    return !error;
}

static bool take_folders(struct daemon *daemon)
{
    if (!layout_acquire(&daemon->layout) || !folders_lie_apart(&daemon->layout))
        return false;
    if (!(daemon->inbox = inbox_create(&daemon->layout, &daemon->options, intake_advice(daemon))))
        return succeeds(daemon, ENOMEM);
    const char *failure = inbox_failure(daemon->inbox);
    if (failure)
        say(LOG_ERR, "%s: %s", daemon->layout.path[FOLDER_INBOX].data, failure);
    return !failure;
}

static int open_runner(struct daemon *daemon)
{
    const int error = mailbox_open(&daemon->published);
    return error ? error
                 : runner_open(&daemon->runner, &daemon->claims, daemon->service, &daemon->options);
}

static bool start(struct daemon *daemon)
{
    if (!succeeds(daemon, layout_init(&daemon->layout, &daemon->options) ? catch_signals(daemon)
                                                                         : ENOMEM) ||
        !take_folders(daemon) || !succeeds(daemon, open_runner(daemon)) || !start_threads(daemon) ||
        !succeeds(daemon, resume_earlier_run(daemon)))
        return false;
    notify_open();
    daemon->watchdog_period = notify_watchdog_period();
    daemon->watchdog_due = daemon->watchdog_period == FOREVER ? FOREVER : 0;
    ignore_write(&daemon->layout, daemon->options.ignore);
    status_init(&daemon->status, &daemon->layout);
    daemon_write_status(daemon);
    say(LOG_INFO, "watching %s", daemon->layout.path[FOLDER_INBOX].data);
    notify("READY=1");
    return true;
}

static void clean_up(struct daemon *daemon)
{
    page_stop(&daemon->page);
    status_free(&daemon->status);
    background_stop(&daemon->quick.background);
    background_stop(&daemon->slow.background);
    background_stop(&daemon->runner.saver.background);
    struct claim *claim;
    TAILQ_FOREACH (claim, &daemon->claims.all, link_of_all)
        journal_release(&daemon->layout, claim, false);
    claims_free(&daemon->claims);
    inbox_destroy(daemon->inbox);
    runner_close(&daemon->runner);
    mailbox_close(&daemon->published);
    close_quietly(&daemon->signals);
    text_free(&daemon->reload_error);
    layout_close(&daemon->layout);
}

static void *serve(void *argument)
{
    daemon_loop(argument);
    return NULL;
}

bool spool_serve(const struct spool_options *options, const struct service *service)
{
    struct daemon *daemon = calloc(1, sizeof *daemon);
    if (!daemon) {
        say(LOG_ERR, "cannot start: %s", strerror(errno));
        return false;
    }
    daemon->options = *options;
    daemon->service = service;
    daemon->signals = daemon->published.event_fd = -1;
    daemon->publishing = (struct publishing){.layout = &daemon->layout, .claims = &daemon->claims};
    daemon_apply_options(daemon);
    claims_init(&daemon->claims, &daemon->layout);
    retries_init(&daemon->retries);
    const bool started = start(daemon);
    if (started)
        (void)with_signal_stack(serve, daemon);
    const bool good = started && !daemon->failed;
    clean_up(daemon);
    free(daemon);
    return good;
}
