#include "spool/client/drop.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "base/sync.h"
#include "spool/disk/durable.h"
#include "spool/status/report.h"

/* How long a daemon is given to take an earlier file of the same name; to start; and to restart. */
#define NAME_PATIENCE (1 * SECOND)
#define START_PATIENCE (3 * SECOND)
#define RESTART_PATIENCE (60 * SECOND)
#define CHECK_PERIOD (1 * SECOND)

int copy_contents(int from, int to)
{
    char buffer[64 << 10];
    for (;;) {
        const ssize_t got = TEMP_FAILURE_RETRY(read(from, buffer, sizeof buffer));
        const int error = got < 0 ? errno : write_all(to, (struct span){buffer, (size_t)got});
        if (got == 0 || error)
            return error;
    }
}

/* The exact time tells this copy from a later one that is given the same inode. */
static int fill(int fd, int input, struct stamp *stamp)
{
    const int error = copy_contents(input, fd);
    const struct timespec now = timespec_of(clock_read(CLOCK_REALTIME));
    struct stat status;
    if (error)
        return error;
    (void)futimens(fd, (struct timespec[]){now, now});
    if (fsync(fd) != 0 || fstat(fd, &status) != 0)
        return errno;
    *stamp = stamp_of(&status);
    return 0;
}

static int move_in(const struct sender *sender, const char *temporary, const char *path,
                   struct drop *drop)
{
    struct parent to;
    int error = sender_open_parent(sender, path, &to);
    if (error)
        return error;
    stpcpy(drop->path, path);
    const nanos start = clock_now();
    while ((error = rename_to_new(sender->inbox, temporary, to.fd, to.name)) == EEXIST &&
           clock_now() - start < NAME_PATIENCE && sender_sees_daemon(sender))
        sender_pause(start);
    while (error == EEXIST)
        error = rename_to_numbered(sender->inbox, temporary, to.fd, to.name, &(uint64_t){0},
                                   drop->path + (to.name - path));
    parent_close(&to);
    if (!error && (error = parent_open(&to, sender->inbox, path, WALK_SYNCING)) == 0)
        parent_close(&to);
    return error;
}

/* The name is synced apart from the contents, which may take long and so come first. */
static int name_and_close(const struct sender *sender, struct new_file *copy)
{
    int error = sender_name(sender, copy);
    if (!error && fsync(copy->fd) != 0)
        error = errno;
    if (close(copy->fd) != 0 && !error)
        error = errno;
    copy->fd = -1;
    return error;
}

static int hand_over(const struct sender *sender, struct new_file *copy, const char *path,
                     bool will_wait, struct drop *drop)
{
    file_name ticket;
    ticket_name(TICKET_WAIT, drop->stamp, ticket);
    int error = name_and_close(sender, copy);
    if (!error && will_wait)
        error = sender_post_ticket(sender, ticket, "");
    if (!error && (error = move_in(sender, copy->name, path, drop)))
        (void)sender_take_ticket(sender, ticket, NULL);
    return error;
}

int drop_file(const struct sender *sender, int input, const char *path, bool will_wait,
              struct drop *drop)
{
    *drop = (struct drop){0};
    struct stat source;
    struct new_file copy;
    if (fstat(input, &source) != 0)
        return errno;
    int error = sender_create(sender, S_ISREG(source.st_mode) ? source.st_mode : 0644, &copy);
    if (error)
        return error;
    error = fill(copy.fd, input, &drop->stamp);

    /* Ctrl-C has to wait while the copy has a hidden name, which is for about a second at most. */
    sigset_t all, before;
    must(sigfillset(&all));
    must(pthread_sigmask(SIG_BLOCK, &all, &before));
    if (!error)
        error = hand_over(sender, &copy, path, will_wait, drop);
    close_quietly(&copy.fd);
    if (error)
        (void)unlinkat(sender->inbox, copy.name, 0);
    must(pthread_sigmask(SIG_SETMASK, &before, NULL));
    return error;
}

struct inode_search {
    uint64_t inode;
    bool found;
};

static void match_inode(struct stamp stamp, void *context)
{
    struct inode_search *search = context;
    search->found |= stamp.inode == search->inode;
}

static bool has_vanished(const struct sender *sender, const struct drop *drop)
{
    struct inode_search search = {.inode = drop->stamp.inode};
    return sender_find(sender, drop->path, match_inode, &search) == 0 && !search.found;
}

/* Returns NULL once the result has been published, or else why it will not be. */
static const char *await_publication(const struct sender *sender, const struct drop *drop)
{
    file_name ticket;
    ticket_name(TICKET_WAIT, drop->stamp, ticket);
    const nanos start = clock_now();
    nanos give_up_at = start + START_PATIENCE, check_at = start;
    for (; sender_has_ticket(sender, ticket); sender_pause(start)) {
        const nanos now = clock_now();
        if (now < check_at)
            continue;
        check_at = now + CHECK_PERIOD;
        if (sender_sees_daemon(sender))
            give_up_at = now + RESTART_PATIENCE;
        else if (now >= give_up_at)
            return "no daemon is serving the spool; the file stays there, for the next to answer";
        if (now - start >= CHECK_PERIOD && has_vanished(sender, drop) &&
            sender_has_ticket(sender, ticket))
            return "it has left the spool, and the daemon has not said which result is its own";
    }
    return NULL;
}

static int open_if_same(int folder, const char *name, struct stamp result)
{
    int fd = open_untrusted(folder, name);
    struct stat status;
    if (fd >= 0 && (fstat(fd, &status) != 0 || status.st_ino != result.inode ||
                    !stamps_agree(stamp_of(&status), result)))
        close_quietly(&fd);
    return fd;
}

/* A later drop may have moved it aside, once; a listing begun after that is sure to show it. */
static int open_result(int folder, const char *plain_name, struct stamp result)
{
    int fd = open_if_same(folder, plain_name, result);
    DIR *listing = fd < 0 ? list_subfolder(folder, ".") : NULL;
    if (!listing)
        return fd;
    for (const struct dirent *entry; fd < 0 && (entry = next_entry(listing));) {
        struct stat status;
        if (fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            status.st_ino == result.inode)
            fd = open_if_same(folder, entry->d_name, result);
    }
    (void)closedir(listing);
    return fd;
}

static int follow_receipt(const struct sender *sender, struct span receipt, struct drop *drop)
{
    struct stamp result;
    drop->exit_status = (uint8_t)status_take_number(&receipt);
    result.inode = status_take_number(&receipt);
    result.size = status_take_number(&receipt);
    result.modified = (nanos)status_take_number(&receipt);
    const struct span word = span_cut(&receipt, ' ');
    (void)snprintf(drop->extension, sizeof drop->extension, "%.*s", (int)word.length,
                   word.data ? word.data : "");
    text_add_span(&drop->summary, receipt);

    file_name name;
    name_of_result(basename(drop->path), drop->extension, name);
    struct parent parent = {0};
    int outbox = layout_find(&sender->layout, FOLDER_OUTBOX), fd = -1;
    if (outbox >= 0 && parent_open(&parent, outbox, drop->path, WALK_EXISTING) == 0)
        fd = open_result(parent.fd, name, result);
    parent_close(&parent);
    close_quietly(&outbox);
    if (fd < 0)
        say(LOG_ERR, "%s has been answered, but its result has left %s or may not be read",
            drop->path, sender->layout.path[FOLDER_OUTBOX].data);
    return fd;
}

int drop_await(const struct sender *sender, struct drop *drop)
{
    file_name name;
    ticket_name(TICKET_RECEIPT, drop->stamp, name);
    struct text receipt = {0};
    const char *failure = await_publication(sender, drop);
    if (!failure && sender_take_ticket(sender, name, &receipt) != 0)
        failure = "the daemon could not say which result is its own; look in the outbox";
    if (failure)
        say(LOG_ERR, "%s: %s", drop->path, failure);
    const int fd = failure ? -1 : follow_receipt(sender, span_of(text_string(&receipt)), drop);
    text_free(&receipt);
    return fd;
}

void drop_forget(const struct sender *sender, struct drop *drop)
{
    file_name ticket;
    ticket_name(TICKET_WAIT, drop->stamp, ticket);
    (void)sender_take_ticket(sender, ticket, NULL);
    text_free(&drop->summary);
}
