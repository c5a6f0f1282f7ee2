/* The daemon's loop: moves each claim on to whoever handles its stage, and sleeps when none can
 * move. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "base/sync.h"
#include "spool/inbox.h"
#include "spool/journal.h"
#include "spool/notify.h"
#include "spool/publisher.h"
#include "spool/retry.h"
#include "spool/status.h"

enum {
    /* Scans stop short of the limit, so that a file renamed in can pass a long queue. */
    MAX_CLAIMS = 4096,
    MAX_CLAIMS_BY_SCAN = MAX_CLAIMS - 512,
    CLAIMS_A_TURN = MAX_RUNNING,
    FAILURES_BEFORE_LEAVING = 4, /* with --once */
};

#define TIME_TO_STOP (1500 * MILLISECOND)
#define CLAIMING_REST (500 * MILLISECOND)

struct daemon {
    struct spool_options options;
    const struct service *service;
    struct layout layout;
    struct inbox *inbox;
    struct claims claims;
    struct runner runner;
    struct retries retries;
    struct publishing publishing;
    struct publisher quick, bulky; /* so that the sync of a large result delays no small one */
    struct mailbox published;
    struct status_writer status;
    int signals;
    size_t with_publishers, given_up;
    uint64_t last_recovered_folder;
    unsigned claiming_failures;
    nanos claiming_resumes, watchdog_period, watchdog_due;
    nanos stop_by; /* 0 until it is told to stop */
    bool failed;
};

static void log_reply(const struct claim *claim)
{
    const char *name = basename(claim->path);
    file_name result;
    name_of_result(name, claim->reply.extension, result);
    say(claim->reply.usable ? LOG_INFO : LOG_WARNING, "%s -> %.*s%s: %s%s", claim->path,
        (int)(name - claim->path), claim->path, claim->result ? *claim->result : result,
        claim->reply.summary, claim->reply.usable ? "" : "; the input is in failed/");
}

static void route(struct daemon *daemon, struct claim_list *claims)
{
    struct claim_list quick = TAILQ_HEAD_INITIALIZER(quick), bulky = TAILQ_HEAD_INITIALIZER(bulky);
    for (struct claim *claim; (claim = TAILQ_FIRST(claims));) {
        TAILQ_REMOVE(claims, claim, link);
        status_touch(&daemon->status);
        if (claim->trouble.error && daemon->options.once &&
            claim->failures == FAILURES_BEFORE_LEAVING) {
            daemon->given_up++;
            daemon->failed = true;
        } else if (claim->trouble.error) {
            retries_add(&daemon->retries, claim);
        } else if (claim->stage == STAGE_CLAIMED) {
            runner_add(&daemon->runner, claim);
        } else if (claim->stage == STAGE_ARCHIVED) {
            log_reply(claim);
            daemon->status.answered++;
            retries_note_success(&daemon->retries, claim);
            claims_remove(&daemon->claims, claim);
        } else {
            daemon->with_publishers++;
            TAILQ_INSERT_TAIL(claim->bulky ? &bulky : &quick, claim, link);
        }
    }
    mailbox_post(&daemon->quick.in, &quick);
    mailbox_post(&daemon->bulky.in, &bulky);
}

static void stop(struct daemon *daemon)
{
    if (daemon->stop_by)
        return;
    daemon->stop_by = clock_now() + TIME_TO_STOP;
    runner_stop(&daemon->runner);
    notify("STOPPING=1");
}

static bool may_claim(const struct daemon *daemon)
{
    return !daemon->stop_by && daemon->claims.count < MAX_CLAIMS && !daemon->claiming_resumes;
}

static bool may_scan(const struct daemon *daemon)
{
    return daemon->claims.count < MAX_CLAIMS_BY_SCAN;
}

static void note_failed_claim(struct daemon *daemon, const char *path, int error)
{
    if (error == EACCES || error == EPERM) {
        inbox_report(daemon->inbox, path,
                     "sudokud may not move it; let its group write to the folder (chmod g+w)");
    } else if (error == EXDEV || error == EBUSY) {
        inbox_report(daemon->inbox, path, "it is on another mount");
    } else {
        retries_report(&daemon->retries, path, (struct trouble){error, "move the file into .work"});
        daemon->claiming_resumes = clock_now() + CLAIMING_REST;
        inbox_scan_by(daemon->inbox, daemon->claiming_resumes);
        status_touch(&daemon->status);
        if (!daemon->options.once || ++daemon->claiming_failures < FAILURES_BEFORE_LEAVING)
            return;
        stop(daemon);
    }
    daemon->failed |= daemon->options.once;
}

static void claim_files(struct daemon *daemon, struct claim_list *claims)
{
    if (daemon->claiming_resumes && clock_now() >= daemon->claiming_resumes)
        daemon->claiming_resumes = 0;
    struct arrival arrival;
    for (int i = 0; i < CLAIMS_A_TURN && may_claim(daemon) &&
                    inbox_next(daemon->inbox, may_scan(daemon), &arrival);
         i++) {
        struct claim *claim;
        const int error = claims_take(&daemon->claims, &arrival, &claim);
        if (!error)
            TAILQ_INSERT_TAIL(claims, claim, link);
        else if (error != ENOENT)
            note_failed_claim(daemon, arrival.path, error);
    }
    claims_close_folder(&daemon->claims);
}

static void advance(struct daemon *daemon)
{
    struct claim_list claims = TAILQ_HEAD_INITIALIZER(claims);
    mailbox_collect(&daemon->published, &claims);
    daemon->with_publishers -= claim_list_length(&claims);
    runner_collect(&daemon->runner, &claims);
    if (!daemon->stop_by)
        retries_collect(&daemon->retries, &claims);
    route(daemon, &claims);

    claim_files(daemon, &claims);
    route(daemon, &claims);
    if (!daemon->stop_by)
        runner_start(&daemon->runner, &claims);
    route(daemon, &claims);

    const struct claim *oldest = TAILQ_FIRST(&daemon->claims.all);
    if (!oldest || oldest->folder->id > daemon->last_recovered_folder)
        crashes_forget(&daemon->runner.crashes);
}

static void apply_options(struct daemon *daemon)
{
    daemon->publishing.durable = daemon->options.durable;
    daemon->publishing.keep_inputs = daemon->options.keep_inputs;
}

static void take_signals(struct daemon *daemon)
{
    struct signalfd_siginfo signal;
    while (read(daemon->signals, &signal, sizeof signal) == sizeof signal) {
        if (signal.ssi_signo != SIGHUP) {
            stop(daemon);
        } else if (!daemon->stop_by) {
            notify("RELOADING=1\nMONOTONIC_USEC=%lld", (long long)(clock_now() / MICROSECOND));
            daemon->service->reload(daemon->service->context, &daemon->options);
            apply_options(daemon);
            inbox_scan_by(daemon->inbox, clock_now());
            notify("READY=1");
        }
    }
}

static nanos next_deadline(const struct daemon *daemon)
{
    nanos deadline = MIN(daemon->status.due, daemon->watchdog_due);
    if (daemon->stop_by)
        return MIN(deadline, daemon->stop_by);
    const nanos others[] = {
        daemon->retries.due,
        runner_due(&daemon->runner),
        daemon->claiming_resumes ? daemon->claiming_resumes : FOREVER,
        may_claim(daemon) ? inbox_due(daemon->inbox, may_scan(daemon)) : FOREVER,
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        deadline = MIN(deadline, others[i]);
    return deadline;
}

static void wait_for_news(struct daemon *daemon)
{
    struct pollfd sources[] = {
        {.fd = daemon->signals, .events = POLLIN},
        {.fd = daemon->runner.finished.event_fd, .events = POLLIN},
        {.fd = daemon->published.event_fd, .events = POLLIN},
        {.fd = may_claim(daemon) ? inbox_event_fd(daemon->inbox) : -1, .events = POLLIN},
    };
    const nanos left = next_deadline(daemon) - clock_now();
    const struct timespec timeout = timespec_of(MAX(left, 0));
    if (ppoll(sources, COUNT_OF(sources), &timeout, NULL) < 0 && errno != EINTR) {
        say(LOG_ERR, "cannot wait for events: %s", strerror(errno));
        daemon->failed = true;
        stop(daemon);
    }
    if (sources[0].revents)
        take_signals(daemon);
}

static void report_state(struct daemon *daemon)
{
    if (clock_now() >= daemon->watchdog_due) {
        notify("WATCHDOG=1");
        daemon->watchdog_due = clock_now() + daemon->watchdog_period;
    }
    if (daemon->runner.running_count)
        status_touch(&daemon->status);
    status_write(&daemon->status, &daemon->runner, daemon->retries.trouble);
    if (!daemon->stop_by && !layout_still_has(&daemon->layout, FOLDER_WORK, daemon->layout.work)) {
        say(LOG_ERR, "%s has been deleted or moved", daemon->layout.path[FOLDER_WORK].data);
        daemon->failed = true;
        stop(daemon);
    }
}

static bool is_finished(const struct daemon *daemon)
{
    if (daemon->stop_by)
        return daemon->runner.running_count == 0 && daemon->with_publishers == 0;
    const bool stuck = daemon->given_up >= MAX_CLAIMS_BY_SCAN;
    return daemon->options.once && daemon->claims.count == daemon->given_up &&
           (stuck || inbox_is_drained(daemon->inbox));
}

static void serve(struct daemon *daemon)
{
    for (;;) {
        advance(daemon);
        report_state(daemon);
        if (is_finished(daemon))
            break;
        if (daemon->stop_by && clock_now() >= daemon->stop_by) {
            say(LOG_WARNING, "stopped without waiting for the disk; the next start will finish");
            _exit(daemon->failed ? 2 : 0);
        }
        wait_for_news(daemon);
    }
    say(daemon->claims.count ? LOG_NOTICE : LOG_INFO,
        daemon->claims.count ? "stopped; %zu unfinished will run at the next start" : "stopped",
        daemon->claims.count);
}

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
            daemon->runner.crashes.count ? ", one at a time after a crash" : "");
    struct claim_list claims = TAILQ_HEAD_INITIALIZER(claims);
    struct claim *claim;
    TAILQ_FOREACH (claim, &daemon->claims.all, link_of_all)
        TAILQ_INSERT_TAIL(&claims, claim, link);
    route(daemon, &claims);
    return 0;
}

static bool start(struct daemon *daemon)
{
    int error = layout_init(&daemon->layout, &daemon->options) ? catch_signals(daemon) : ENOMEM;
    if (!error && !layout_acquire(&daemon->layout))
        return false;
    if (!error && !(error = mailbox_open(&daemon->published)) &&
        !(error = runner_open(&daemon->runner, &daemon->claims, daemon->service)) &&
        !(error = publisher_start(&daemon->quick, &daemon->publishing, &daemon->published)) &&
        !(error = publisher_start(&daemon->bulky, &daemon->publishing, &daemon->published)))
        error = (daemon->inbox = inbox_create(&daemon->layout, &daemon->options))
                    ? resume_earlier_run(daemon)
                    : ENOMEM;
    if (error) {
        say(LOG_ERR, "cannot start on %s: %s", daemon->options.root, strerror(error));
        return false;
    }
    daemon->watchdog_period = notify_watchdog_period();
    daemon->watchdog_due = daemon->watchdog_period == FOREVER ? FOREVER : 0;
    daemon->status.due = 0;
    status_write(&daemon->status, &daemon->runner, "");
    say(LOG_INFO, "watching %s", daemon->layout.path[FOLDER_INBOX].data);
    notify("READY=1");
    return true;
}

static void clean_up(struct daemon *daemon)
{
    publisher_stop(&daemon->quick);
    publisher_stop(&daemon->bulky);
    struct claim *claim;
    TAILQ_FOREACH (claim, &daemon->claims.all, link_of_all)
        journal_release(&daemon->layout, claim, false);
    claims_free(&daemon->claims);
    inbox_destroy(daemon->inbox);
    runner_close(&daemon->runner);
    mailbox_close(&daemon->published);
    close_quietly(&daemon->signals);
    layout_close(&daemon->layout);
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
    daemon->publishing =
        (struct publishing){.layout = &daemon->layout, .naming = PTHREAD_MUTEX_INITIALIZER};
    apply_options(daemon);
    claims_init(&daemon->claims, &daemon->layout);
    retries_init(&daemon->retries);
    const bool started = start(daemon);
    if (started)
        serve(daemon);
    const bool good = started && !daemon->failed;
    clean_up(daemon);
    free(daemon);
    return good;
}
