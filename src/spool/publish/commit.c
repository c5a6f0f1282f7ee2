#include "spool/publish/commit.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "spool/claim/tickets.h"
#include "spool/disk/durable.h"
#include "spool/publish/journal.h"
#include "spool/publish/placing.h"

/* One syncfs is far cheaper than many fsyncs, but waits for everyone else's writes as well. */
enum { MOST_SYNCED_SINGLY = 16 };

enum syncing { SYNC_NOTHING, SYNC_SINGLY, SYNC_TOGETHER };

struct commit {
    struct publishing *publishing;
    struct layout *layout;
    struct claim_list *group;
    uint64_t number;
    bool keep_inputs;
    enum syncing syncing;
    int staging, tickets, folder[FOLDER_COUNT]; /* -1 until they are opened */
    int error;                                  /* of a step taken for the whole group */
};

typedef int step(struct commit *commit, struct claim *claim);

static void take_step(struct commit *commit, enum stage stage, step *take, const char *doing)
{
    struct claim *claim;
    TAILQ_FOREACH (claim, commit->group, link)
        if (claim->stage == stage && !claim->trouble.error)
            claim->trouble =
                (struct trouble){commit->error ? commit->error : take(commit, claim), doing};
    commit->error = 0;
}

static void sync_file_system(struct commit *commit, int fd)
{
    if (syncfs(fd) == 0)
        return;
    commit->error = errno;
    commit->publishing->syncfs_failed = clock_now();
}

/*
 * syncfs flushes the files of later groups too, and reports an error only once, to whoever asks
 * first. So each file is asked for its own. A file forgets that if it leaves the cache, so none is
 * trusted that was begun before our last failure.
 */
static int sync_staged(struct commit *commit, struct claim *claim)
{
    if (commit->syncing == SYNC_SINGLY)
        return sync_file(commit->staging, claim->staged);
    if (commit->syncing == SYNC_NOTHING)
        return 0;
    return claim->started <= commit->publishing->syncfs_failed
               ? EIO
               : collect_write_error(commit->staging, claim->staged);
}

/* A sender that opened the file just before it was claimed may have written to it since. */
static int check_input(struct commit *commit, struct claim *claim)
{
    if (claim->refused)
        return 0;
    int fd;
    struct stat now;
    const int error = claim_open_input(commit->layout, claim, &fd, &now);
    close_quietly(&fd);
    const bool changed =
        error ? error == STILL_BEING_WRITTEN : !stamps_agree(stamp_of(&now), claim->input);
    return changed ? STILL_BEING_WRITTEN : 0;
}

static void unstage(const struct commit *commit, struct claim *claim)
{
    (void)unlinkat(commit->staging, claim->staged, 0);
    claim->stage = STAGE_CLAIMED;
}

/* A result that has not been published gives way to one that says "cancelled". */
static void withdraw_cancelled(struct commit *commit)
{
    struct claim *claim;
    TAILQ_FOREACH (claim, commit->group, link) {
        if (!claim->cancelled || claim->refused || claim->stage >= STAGE_PUBLISHED)
            continue;
        const int error = claim->journal ? journal_strike(commit->layout, claim) : 0;
        claim->trouble = (struct trouble){error, "write the journal"};
        if (!error)
            unstage(commit, claim);
    }
}

/* After a failed sync the data may be gone, though a second sync would succeed: so answer again. */
static void secure_results(struct commit *commit)
{
    if (commit->syncing == SYNC_TOGETHER)
        sync_file_system(commit, commit->staging);
    if (commit->syncing == SYNC_SINGLY && commit->layout->outbox_is_foreign &&
        !(commit->error = sync_folder(commit->staging)))
        commit->error = sync_folder(commit->folder[FOLDER_OUTBOX]);
    take_step(commit, STAGE_STAGED, sync_staged, "sync the result");
    take_step(commit, STAGE_STAGED, check_input, "read the input");
    struct claim *claim;
    TAILQ_FOREACH (claim, commit->group, link)
        if (claim->stage == STAGE_STAGED && claim->trouble.error)
            unstage(commit, claim);
        else if (claim->stage == STAGE_STAGED && commit->tickets >= 0)
            ticket_write_receipt(commit->tickets, commit->staging, claim);
}

/* The staged results may themselves have filled the disk, so half are given up at each failure. */
static void write_journal(struct commit *commit)
{
    for (int error; (error = journal_write(commit->layout, commit->group));) {
        bool given_up = false;
        struct claim *claim;
        TAILQ_FOREACH_REVERSE (claim, commit->group, claim_list, link)
            if (claim->stage == STAGE_STAGED && (given_up = !given_up)) {
                claim->trouble = (struct trouble){error, "write the journal"};
                unstage(commit, claim);
            }
    }
}

/* Its `folder` is -1, with errno set, if it cannot be opened. */
static struct target target_of(struct commit *commit, enum folder folder)
{
    if (commit->folder[folder] < 0)
        commit->folder[folder] = layout_open(commit->layout, folder);
    return (struct target){commit->publishing->claims, commit->number, commit->folder[folder],
                           &commit->publishing->last_number[folder]};
}

static bool is_gone(int folder, const char *name)
{
    return faccessat(folder, name, F_OK, 0) != 0 && errno == ENOENT;
}

static int publish_result(struct commit *commit, struct claim *claim)
{
    const struct target outbox = target_of(commit, FOLDER_OUTBOX);
    const int error = place_result(&outbox, commit->staging, claim);
    if (!error) {
        claim->stage = STAGE_PUBLISHED;
    } else if (error == EXDEV || is_gone(commit->staging, claim->staged)) {
        /* The outbox has been replaced, or mounted over. */
        commit->layout->outbox_is_foreign |= error == EXDEV;
        if (journal_revoke(commit->layout, claim) == 0)
            (void)unlinkat(commit->staging, claim->staged, 0);
    }
    return error;
}

static int sync_names(struct commit *commit, struct claim *claim)
{
    if (commit->syncing != SYNC_SINGLY)
        return 0;
    struct parent parent;
    int error = parent_open(&parent, commit->folder[FOLDER_OUTBOX], claim->path, WALK_SYNCING);
    parent_close(&parent);
    if (error == ENOENT) /* a consumer has taken the whole folder away */
        error = 0;
    if (!error && commit->keep_inputs &&
        !(error = claim_open_parent(commit->layout, claim, &parent)))
        error = sync_file(parent.fd, parent.name);
    parent_close(&parent);
    const bool unreadable = error == EACCES || error == ELOOP || error == EINVAL || error == ENOENT;
    return unreadable ? 0 : error;
}

static int move_input(struct commit *commit, struct claim *claim, const struct parent *from)
{
    if (!commit->keep_inputs && claim->reply.usable)
        return unlinkat(from->fd, from->name, 0) == 0 ? 0 : errno;
    const struct target archive =
        target_of(commit, claim->reply.usable ? FOLDER_DONE : FOLDER_FAILED);
    return archive.folder < 0 ? errno : place_input(&archive, from, claim);
}

static int archive_input(struct commit *commit, struct claim *claim)
{
    if (commit->tickets >= 0)
        ticket_close(commit->tickets, TICKET_WAIT, claim);
    struct parent from;
    int error = claim_open_parent(commit->layout, claim, &from);
    if (!error && (error = move_input(commit, claim, &from)) == ENOENT &&
        !is_gone(from.fd, from.name))
        error = EAGAIN;
    parent_close(&from);
    if (error && error != ENOENT) /* someone may have deleted the input to be rid of it */
        return error;
    claim->stage = STAGE_ARCHIVED;
    if (commit->tickets >= 0)
        ticket_close(commit->tickets, TICKET_CANCEL, claim);
    journal_release(commit->layout, claim, true);
    return 0;
}

static void take_steps(struct commit *commit)
{
    secure_results(commit);
    write_journal(commit);
    take_step(commit, STAGE_JOURNALED, publish_result, "move the result into the outbox");

    if (commit->syncing == SYNC_TOGETHER)
        sync_file_system(commit, commit->folder[FOLDER_OUTBOX]);
    if (commit->syncing == SYNC_TOGETHER && commit->layout->outbox_is_foreign)
        sync_file_system(commit, commit->layout->work);
    take_step(commit, STAGE_PUBLISHED, sync_names, "sync the outbox");

    take_step(commit, STAGE_PUBLISHED, archive_input, "archive the input");
}

static enum syncing choose_syncing(const struct commit *commit)
{
    if (!commit->publishing->durable)
        return SYNC_NOTHING;
    const bool many_small =
        claim_list_length(commit->group) > MOST_SYNCED_SINGLY && !TAILQ_FIRST(commit->group)->bulky;
    return many_small && syncfs_is_enough(commit->staging) && syncfs_is_enough(commit->layout->work)
               ? SYNC_TOGETHER
               : SYNC_SINGLY;
}

void commit_group(struct publishing *publishing, struct claim_list *group)
{
    struct commit commit = {
        .publishing = publishing,
        .layout = publishing->layout,
        .group = group,
        .number = ++publishing->commits,
        .keep_inputs = publishing->keep_inputs,
        .staging = -1,
        .tickets = tickets_open(publishing->layout),
    };
    for (enum folder folder = 0; folder < FOLDER_COUNT; folder++)
        commit.folder[folder] = -1;
    if (target_of(&commit, FOLDER_OUTBOX).folder >= 0)
        commit.staging = layout_open_staging(commit.layout);
    const int error = errno;
    withdraw_cancelled(&commit);
    if (commit.staging >= 0) {
        commit.syncing = choose_syncing(&commit);
        take_steps(&commit);
    } else {
        struct claim *claim;
        TAILQ_FOREACH (claim, group, link)
            claim->trouble = (struct trouble){error, "open the outbox"};
    }
    close_quietly(&commit.staging);
    close_quietly(&commit.tickets);
    for (enum folder folder = 0; folder < FOLDER_COUNT; folder++)
        close_quietly(&commit.folder[folder]);
}
