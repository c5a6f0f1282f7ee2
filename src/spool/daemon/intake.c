#include "spool/daemon/intake.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"
#include "spool/claim/tickets.h"

enum {
    /* Scans stop short of the limit, so that a file renamed in can pass a long queue. */
    MAX_CLAIMS = 4096,
    MAX_CLAIMS_BY_SCAN = MAX_CLAIMS - 512,
    /* So many more may be slow or in trouble, or they would keep other files in the inbox. */
    MAX_QUEUED_CLAIMS = 200000,
    CLAIMS_A_TURN = MAX_RUNNING,
};

#define INTAKE_REST (500 * MILLISECOND)
#define LONGEST_SECOND_LOOK (1 * SECOND)
#define TICKET_PERIOD (50 * MILLISECOND)
#define SWEEP_PERIOD (600 * SECOND)

static size_t counted_claims(const struct daemon *daemon)
{
    const struct tiers *tiers = &daemon->runner.tiers;
    const size_t queued = tiers_are_crowded(tiers) ? tiers->waiting : 0;
    const size_t set_aside = MIN(queued + daemon->retries.troubled, MAX_QUEUED_CLAIMS);
    return daemon->claims.count - MIN(set_aside, daemon->claims.count);
}

static bool is_held_back(void *context, const char *path)
{
    return retries_hold_back(&((const struct daemon *)context)->retries, path);
}

/* After a crash no file is read before it is claimed, since a second could not be attributed. */
static bool is_cut_short(void *context, const char *path, int fd, uint64_t size)
{
    const struct daemon *daemon = context;
    return !daemon->runner.suspects.crashes.count &&
           daemon->service->is_cut_short(daemon->service->context, path, fd, size);
}

struct gate_advice intake_advice(struct daemon *daemon)
{
    return (struct gate_advice){daemon, is_held_back, is_cut_short};
}

bool intake_has_room(const struct daemon *daemon)
{
    return !daemon->stop_by && counted_claims(daemon) < MAX_CLAIMS && !daemon->intake_resumes;
}

bool intake_may_scan(const struct daemon *daemon)
{
    return counted_claims(daemon) < MAX_CLAIMS_BY_SCAN;
}

static void note_failure(struct daemon *daemon, const char *path, int error)
{
    if (error == EACCES || error == EPERM) {
        inbox_report(daemon->inbox, path,
                     "sudokud may not move it; let its group write to the folder (chmod g+w)");
    } else if (error == EXDEV || error == EBUSY) {
        inbox_report(daemon->inbox, path, "it is on another mount");
    } else {
        retries_report(&daemon->retries, path, (struct trouble){error, "move the file into .work"});
        daemon->intake_resumes = clock_now() + INTAKE_REST;
        inbox_scan_by(daemon->inbox, daemon->intake_resumes);
        status_touch(&daemon->status);
        if (++daemon->intake_failures < FAILURES_BEFORE_LEAVING)
            return;
    }
    daemon->failed |= daemon->options.once;
}

/* NULL if it could not be taken. */
static struct claim *take(struct daemon *daemon, const struct arrival *arrival)
{
    struct claim *claim = NULL;
    const int error = claims_take(&daemon->claims, arrival, &claim);
    if (error && error != ENOENT)
        note_failure(daemon, arrival->path, error);
    return claim;
}

struct cancelling {
    struct daemon *daemon;
    struct claim_list *taken;
};

/* While no daemon ran, the file may have been deleted, and its inode given to a new drop. */
static bool is_younger(const struct parent *file, nanos time)
{
    struct statx status;
    return statx(file->fd, file->name, AT_SYMLINK_NOFOLLOW, STATX_BTIME, &status) == 0 &&
           status.stx_mask & STATX_BTIME &&
           status.stx_btime.tv_sec * SECOND + status.stx_btime.tv_nsec > time;
}

static bool cancel_in_inbox(const struct cancelling *cancelling, const struct cancel_ticket *ticket)
{
    const char *path = ticket->path;
    struct daemon *daemon = cancelling->daemon;
    int inbox = layout_find(&daemon->layout, FOLDER_INBOX);
    struct parent parent = {0};
    struct arrival arrival = {.path = path};
    const bool there = inbox >= 0 && parent_open(&parent, inbox, path, WALK_EXISTING) == 0 &&
                       fstatat(parent.fd, parent.name, &arrival.status, AT_SYMLINK_NOFOLLOW) == 0 &&
                       S_ISREG(arrival.status.st_mode) && arrival.status.st_ino == ticket->inode &&
                       !is_younger(&parent, ticket->posted);
    arrival.folder = parent.fd;
    arrival.name = parent.name;
    struct claim *claim = there ? take(daemon, &arrival) : NULL;
    if (claim) {
        claim->cancelled = true;
        TAILQ_INSERT_TAIL(cancelling->taken, claim, link);
    }
    parent_close(&parent);
    close_quietly(&inbox);
    return there;
}

static bool cancel_file(void *context, const struct cancel_ticket *ticket)
{
    struct daemon *daemon = ((struct cancelling *)context)->daemon;
    struct claim *claim = claims_newest(&daemon->claims, ticket->path);
    while (claim && claim->inode != ticket->inode)
        claim = claim->older;
    if (!claim)
        return cancel_in_inbox(context, ticket);
    if (!claim->cancelled) {
        runner_cancel(&daemon->runner, claim);
        retries_hasten(&daemon->retries, claim);
    }
    return true;
}

/* Whatever woke the daemon may have been a ticket; and while it is full, no event wakes it. */
static void read_tickets(struct daemon *daemon, struct claim_list *claims)
{
    const nanos now = clock_now();
    if (now < daemon->tickets_read + TICKET_PERIOD) {
        daemon->tickets_due = daemon->tickets_read + TICKET_PERIOD;
        return;
    }
    const bool sweep = now >= daemon->sweep_due;
    if (sweep)
        daemon->sweep_due = now + SWEEP_PERIOD;
    tickets_read(&daemon->layout, sweep, cancel_file, &(struct cancelling){daemon, claims});
    daemon->tickets_read = clock_now();
    daemon->tickets_due = intake_has_room(daemon) ? FOREVER : now + INTAKE_REST;
}

bool intake_take_files(struct daemon *daemon, struct claim_list *claims)
{
    if (daemon->stop_by)
        return true;
    if (daemon->intake_resumes && clock_now() >= daemon->intake_resumes)
        daemon->intake_resumes = 0;
    read_tickets(daemon, claims);
    struct arrival arrival;
    for (int i = 0; i < CLAIMS_A_TURN && intake_has_room(daemon) &&
                    inbox_next(daemon->inbox, intake_may_scan(daemon), &arrival);
         i++) {
        struct claim *claim = take(daemon, &arrival);
        /* With no lease to show a sender that has just opened it, it must settle once more. */
        if (claim && arrival.unproven && daemon->options.settle)
            retries_postpone(&daemon->retries, claim,
                             MIN(daemon->options.settle, LONGEST_SECOND_LOOK));
        else if (claim)
            TAILQ_INSERT_TAIL(claims, claim, link);
    }
    claims_close_folder(&daemon->claims);
    /* A file that could not be taken may have been withdrawn, and then no success would follow. */
    if (*daemon->retries.trouble && !daemon->claims.count && inbox_is_drained(daemon->inbox)) {
        retries_clear(&daemon->retries);
        status_touch(&daemon->status);
    }
    return !daemon->options.once || daemon->intake_failures < FAILURES_BEFORE_LEAVING;
}

nanos intake_due(const struct daemon *daemon)
{
    const nanos files = daemon->intake_resumes ? daemon->intake_resumes
                        : intake_has_room(daemon)
                            ? inbox_due(daemon->inbox, intake_may_scan(daemon))
                            : FOREVER;
    return MIN(files, daemon->tickets_due);
}
