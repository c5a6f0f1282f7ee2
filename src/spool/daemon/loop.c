/* The daemon's loop: moves each claim on as far as it can, and sleeps when none can move. */
#include "spool/daemon/daemon.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/log.h"
#include "spool/claim/tickets.h"
#include "spool/daemon/intake.h"
#include "spool/run/checkpoint.h"
#include "spool/status/notify.h"

#define TIME_TO_STOP (1500 * MILLISECOND)
#define FIRST_WAIT_FOR_WRITER (20 * MILLISECOND)

static void report_result(struct daemon *daemon, struct claim *claim, struct text *log)
{
    struct reply *reply = &claim->reply;
    const char *name = basename(claim->path), *summary = text_string(&reply->summary);
    char result[PATH_MAX + NAME_MAX]; /* within the outbox */
    char *result_name = mempcpy(result, claim->path, (size_t)(name - claim->path));
    if (claim->numbered_result)
        stpcpy(result_name, claim->numbered_result);
    else
        name_of_result(name, reply->extension, result_name);
    say_later(log, reply->usable && !reply->flawed ? LOG_INFO : LOG_WARNING, "%s -> %s: %s%s",
              claim->path, result, summary, reply->usable ? "" : "; the input is in failed/");

    const char *told = reply->usable ? summary : summary + MIN(reply->cause_at, strlen(summary));
    status_note_result(
        &daemon->status,
        &(struct answered){.time = clock_read(CLOCK_REALTIME),
                           .failed = !reply->usable,
                           .path = claim->path,
                           .result = result,
                           .summary = claim->is_private ? "private: see its result" : told});
}

static void conclude(struct daemon *daemon, struct claim *claim, struct text *log)
{
    report_result(daemon, claim, log);
    if (log->length >= PIPE_BUF || daemon->retries.said_count) /* so that lines stay in order */
        say_now(log);
    if (retries_note_success(&daemon->retries, claim))
        inbox_scan_by(daemon->inbox, clock_now());
    checkpoint_delete(&daemon->layout, claim);
    claims_remove(&daemon->claims, claim);
}

static void note_trouble(struct daemon *daemon, struct claim *claim)
{
    if (claim->cancelled)
        ticket_answer_early(&daemon->layout, claim);
    if (daemon->options.once && claim->failures == FAILURES_BEFORE_LEAVING) {
        daemon->given_up++;
        daemon->failed = true;
    } else {
        retries_add(&daemon->retries, claim);
    }
}

static void wait_for_writer(struct daemon *daemon, struct claim *claim)
{
    enum { MOST_DOUBLINGS = 5, LONG_WAIT = 8 }; /* which is after about 2.5 s */
    if (claim->postponements == LONG_WAIT)
        say(LOG_NOTICE, "%s: still waiting: it was opened as it was taken, and is being written",
            claim->path);
    if (claim->postponements == LONG_WAIT && daemon->options.once)
        daemon->given_up++;
    else
        retries_postpone(&daemon->retries, claim,
                         FIRST_WAIT_FOR_WRITER << MIN(claim->postponements, MOST_DOUBLINGS));
    claim->postponements++;
}

void daemon_route(struct daemon *daemon, struct claim_list *claims)
{
    struct claim_list quick = TAILQ_HEAD_INITIALIZER(quick), slow = TAILQ_HEAD_INITIALIZER(slow);
    struct text log = {0};
    for (struct claim *claim; (claim = TAILQ_FIRST(claims));) {
        TAILQ_REMOVE(claims, claim, link);
        status_touch(&daemon->status);
        if (claim->trouble.error == STILL_BEING_WRITTEN) {
            wait_for_writer(daemon, claim);
        } else if (claim->trouble.error) {
            note_trouble(daemon, claim);
        } else if (claim->stage == STAGE_CLAIMED) {
            runner_add(&daemon->runner, claim);
        } else if (claim->stage == STAGE_ARCHIVED) {
            conclude(daemon, claim, &log);
        } else {
            daemon->with_publishers++;
            TAILQ_INSERT_TAIL(claim->bulky || claim->failures ? &slow : &quick, claim, link);
        }
    }
    publisher_post(&daemon->quick, &quick);
    publisher_post(&daemon->slow, &slow);
    say_now(&log);
}

static void stop(struct daemon *daemon)
{
    if (daemon->stop_by)
        return;
    daemon->stop_by = clock_now() + TIME_TO_STOP;
    runner_stop(&daemon->runner);
    notify("STOPPING=1");
}

static void advance(struct daemon *daemon)
{
    struct claim_list claims = TAILQ_HEAD_INITIALIZER(claims);
    mailbox_collect(&daemon->published, &claims);
    daemon->with_publishers -= claim_list_length(&claims);
    runner_collect(&daemon->runner, &claims);
    if (!daemon->stop_by)
        retries_collect(&daemon->retries, &claims);
    daemon_route(daemon, &claims);

    if (!intake_take_files(daemon, &claims))
        stop(daemon);
    daemon_route(daemon, &claims);
    if (!daemon->stop_by)
        runner_start(&daemon->runner, &claims);
    daemon_route(daemon, &claims);

    const struct claim *oldest = TAILQ_FIRST(&daemon->claims.all);
    if (!oldest || oldest->folder->id > daemon->last_recovered_folder)
        crashes_forget(&daemon->runner.suspects.crashes);
}

void daemon_apply_options(struct daemon *daemon)
{
    daemon->publishing.durable = daemon->options.durable;
    daemon->publishing.keep_inputs = daemon->options.keep_inputs;
}

static void add_trouble(struct text *troubles, const char *what, const char *why)
{
    if (!why || !*why)
        return;
    text_format(troubles, "%s%s", troubles->length ? "; " : "", what);
    escape_plain(troubles, span_of(why));
}

void daemon_write_status(struct daemon *daemon)
{
    struct text troubles = {0};
    add_trouble(&troubles, "", daemon->retries.trouble);
    add_trouble(&troubles, "cannot open the inbox: ", inbox_failure(daemon->inbox));
    add_trouble(&troubles, "a reload was rejected: ", text_string(&daemon->reload_error));
    status_write(&daemon->status, &daemon->runner, text_string(&troubles));
    page_touch(&daemon->page);
    text_free(&troubles);
}

static void reload(struct daemon *daemon)
{
    notify("RELOADING=1\nMONOTONIC_USEC=%lld", (long long)(clock_now() / MICROSECOND));
    text_free(&daemon->reload_error);
    const bool accepted =
        daemon->service->reload(daemon->service->context, &daemon->options, &daemon->reload_error);
    if (accepted) {
        text_free(&daemon->reload_error);
        daemon_apply_options(daemon);
        ignore_write(&daemon->layout, daemon->options.ignore);
        inbox_make_folders(daemon->inbox);
        inbox_scan_by(daemon->inbox, clock_now());
    }
    daemon_write_status(daemon);
    if (accepted)
        say(LOG_NOTICE, "configuration reloaded");
    else
        say(LOG_ERR, "%s; the old configuration stays in force",
            text_string(&daemon->reload_error));
    notify("READY=1");
}

static void take_signals(struct daemon *daemon)
{
    struct signalfd_siginfo signal;
    while (read(daemon->signals, &signal, sizeof signal) == sizeof signal) {
        if (signal.ssi_signo != SIGHUP)
            stop(daemon);
        else if (!daemon->stop_by)
            reload(daemon);
    }
}

static nanos next_deadline(const struct daemon *daemon)
{
    const struct runner *runner = &daemon->runner;
    const nanos reports = MIN(daemon->status.due, daemon->watchdog_due);
    if (daemon->stop_by) {
        const nanos jobs = runner->running_count ? runner_due(runner) : FOREVER;
        return MIN(reports, MIN(jobs, daemon->stop_by));
    }
    const nanos jobs = runner_due(runner), files = intake_due(daemon);
    return MIN(MIN(reports, daemon->retries.due), MIN(jobs, files));
}

static void wait_for_news(struct daemon *daemon)
{
    struct pollfd sources[] = {
        {.fd = daemon->signals, .events = POLLIN},
        {.fd = daemon->runner.finished.event_fd, .events = POLLIN},
        {.fd = daemon->published.event_fd, .events = POLLIN},
        {.fd = intake_has_room(daemon) ? inbox_event_fd(daemon->inbox) : -1, .events = POLLIN},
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
    if (inbox_take_news(daemon->inbox) || daemon->runner.running_count)
        status_touch(&daemon->status);
    if (clock_now() >= daemon->status.due)
        daemon_write_status(daemon);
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
    return daemon->options.once && daemon->claims.count == daemon->given_up &&
           (!intake_may_scan(daemon) || inbox_is_drained(daemon->inbox));
}

void daemon_loop(struct daemon *daemon)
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
    daemon_write_status(daemon);
    say(daemon->claims.count ? LOG_NOTICE : LOG_INFO,
        daemon->claims.count ? "stopped; %zu unfinished will run at the next start" : "stopped",
        daemon->claims.count);
}
