#include "spool/client/cancel.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"

#define PATIENCE (30 * SECOND)

struct cancellation {
    const struct sender *sender;
    const char *path;
    size_t count;
    struct stamp *drops;
    int error;
};

static void post_ticket(struct stamp stamp, void *context)
{
    struct cancellation *cancellation = context;
    struct stamp *drops = reallocarray(cancellation->drops, cancellation->count + 1, sizeof stamp);
    file_name name;
    ticket_name(TICKET_CANCEL, stamp, name);
    const int error =
        drops ? sender_post_ticket(cancellation->sender, name, cancellation->path) : ENOMEM;
    if (error)
        cancellation->error = error;
    if (drops) {
        cancellation->drops = drops;
        drops[cancellation->count++] = stamp;
    }
}

/* CANCEL_DONE here means only that the daemon is done with every ticket. */
static enum cancel_outcome await_daemon(const struct cancellation *cancellation)
{
    const nanos start = clock_now();
    bool delayed = false;
    for (size_t i = 0; i < cancellation->count; i++) {
        file_name name;
        ticket_name(TICKET_CANCEL, cancellation->drops[i], name);
        for (; sender_has_ticket(cancellation->sender, name); sender_pause(start))
            if (clock_now() - start > PATIENCE || !sender_sees_daemon(cancellation->sender))
                return CANCEL_PENDING;
        ticket_name(TICKET_DELAYED, cancellation->drops[i], name);
        delayed |= sender_has_ticket(cancellation->sender, name);
    }
    return delayed ? CANCEL_DELAYED : CANCEL_DONE;
}

/* Stops the visit at a cancelled file. It may have been given a number, so it is known by inode. */
static int stop_at_drop(const struct visit *entry, void *context)
{
    const struct cancellation *cancellation = context;
    struct stat status;
    if (fstatat(entry->folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    for (size_t i = 0; i < cancellation->count; i++)
        if (status.st_ino == cancellation->drops[i].inode)
            return ECANCELED;
    return 0;
}

static enum cancel_outcome look_in_failed(struct cancellation *cancellation)
{
    struct parent parent = {0};
    int failed = layout_find(&cancellation->sender->layout, FOLDER_FAILED);
    int error =
        failed < 0 ? errno : parent_open(&parent, failed, cancellation->path, WALK_EXISTING);
    if (!error)
        error = tree_visit(parent.fd, stop_at_drop, cancellation);
    parent_close(&parent);
    close_quietly(&failed);
    errno = error;
    return error == ECANCELED         ? CANCEL_DONE
           : error && error != ENOENT ? CANCEL_FAILED
                                      : CANCEL_TOO_LATE;
}

enum cancel_outcome cancel_path(const struct sender *sender, const char *path)
{
    struct cancellation cancellation = {.sender = sender, .path = path};
    const int error =
        path_is_plain(path) ? sender_find(sender, path, post_ticket, &cancellation) : 0;
    errno = error ? error : cancellation.error;
    enum cancel_outcome outcome = errno                     ? CANCEL_FAILED
                                  : cancellation.count == 0 ? CANCEL_NOT_FOUND
                                                            : await_daemon(&cancellation);
    if (outcome == CANCEL_DONE)
        outcome = look_in_failed(&cancellation);
    const int cause = errno;
    free(cancellation.drops);
    errno = cause;
    return outcome;
}
