#include "spool/claim/tickets.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/io.h"

static const char *const prefixes[] = {[TICKET_CANCEL] = "cancel-",
                                       [TICKET_DELAYED] = "delayed-",
                                       [TICKET_WAIT] = "wait-",
                                       [TICKET_RECEIPT] = "receipt-"};

void ticket_name(enum ticket_kind kind, struct stamp input, file_name name)
{
    (void)snprintf(name, sizeof(file_name),
                   kind <= TICKET_DELAYED ? "%s%" PRIu64 : "%s%" PRIu64 "-%" PRId64, prefixes[kind],
                   input.inode, input.modified);
}

int tickets_open(const struct layout *layout)
{
    int inbox = layout_find(layout, FOLDER_INBOX);
    const int tickets = inbox < 0 ? -1 : open_subfolder(inbox, TICKET_FOLDER);
    close_quietly(&inbox);
    return tickets;
}

/* Its summary may quote the input, so it is for those who may read the result. */
static int create_receipt(int tickets, const char *name, const struct stat *result, bool is_private)
{
    /* Senders can write to this folder, so nothing that is there is written through. */
    (void)unlinkat(tickets, name, 0);
    const int fd =
        openat(tickets, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
    if (fd < 0 || !is_private)
        return fd;
    /* A sandbox may refuse this even where it would change nothing, so the outcome is looked at. */
    (void)!fchown(fd, result->st_uid, result->st_gid);
    struct stat status;
    if (fstat(fd, &status) == 0 && status.st_gid == result->st_gid)
        (void)fchmod(fd, result->st_mode & 0666);
    return fd;
}

/* If this fails, the sender says that it cannot tell which result is its own. */
void ticket_write_receipt(int tickets, int staging, const struct claim *claim)
{
    file_name name;
    struct stat status;
    ticket_name(TICKET_WAIT, claim->input, name);
    if (fstatat(tickets, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        fstatat(staging, claim->staged, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return;
    const struct stamp result = stamp_of(&status);
    struct text receipt = {0};
    text_format(&receipt, "%u %" PRIu64 " %" PRIu64 " %" PRId64 " %s ", claim->reply.exit_status,
                result.inode, result.size, result.modified, claim->reply.extension);
    text_add_span(&receipt, text_span(&claim->reply.summary));

    ticket_name(TICKET_RECEIPT, claim->input, name);
    const int fd = create_receipt(tickets, name, &status, claim->is_private);
    const int error = fd < 0 ? errno : write_all(fd, text_span(&receipt));
    if ((fd >= 0 && close(fd) != 0) || error || receipt.failed)
        (void)unlinkat(tickets, name, 0);
    text_free(&receipt);
}

void ticket_close(int tickets, enum ticket_kind kind, const struct claim *claim)
{
    file_name name;
    ticket_name(kind, claim->input, name);
    (void)unlinkat(tickets, name, 0);
}

void ticket_answer_early(const struct layout *layout, const struct claim *claim)
{
    const bool too_late = !claim->refused && claim->stage >= STAGE_PUBLISHED;
    const bool given_up = claim->refused || claim->stage == STAGE_CLAIMED;
    file_name cancel, delayed;
    ticket_name(TICKET_CANCEL, claim->input, cancel);
    ticket_name(TICKET_DELAYED, claim->input, delayed);
    int tickets = tickets_open(layout);
    if (tickets >= 0 && too_late)
        (void)unlinkat(tickets, cancel, 0);
    else if (tickets >= 0 && given_up)
        (void)renameat(tickets, cancel, tickets, delayed);
    close_quietly(&tickets);
}

struct ticket_reading {
    cancel_function *cancel;
    void *context;
    nanos stale_before; /* 0 if this is no sweep */
};

static bool still_cancels(const struct ticket_reading *reading, const struct visit *entry)
{
    char path[PATH_MAX + NAME_MAX];
    int fd = open_untrusted(entry->folder, entry->name);
    struct stat status;
    const ssize_t length = fd < 0 || fstat(fd, &status) != 0
                               ? -1
                               : TEMP_FAILURE_RETRY(read(fd, path, sizeof path - 1));
    close_quietly(&fd);
    if (length < 0)
        return errno == EMFILE || errno == ENFILE || errno == ENOMEM;
    path[length] = '\0';
    const uint64_t inode = strtoull(strchr(entry->name, '-') + 1, NULL, 10);
    return path_is_plain(path) &&
           reading->cancel(reading->context,
                           &(struct cancel_ticket){path, inode, nanos_of(status.st_ctim)});
}

static bool is_stale(const struct ticket_reading *reading, const struct visit *entry)
{
    struct stat status;
    return reading->stale_before &&
           fstatat(entry->folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           nanos_of(status.st_ctim) < reading->stale_before;
}

static int read_ticket(const struct visit *entry, void *context)
{
    const struct span name = span_of(entry->name);
    const bool cancels =
        span_starts(name, prefixes[TICKET_CANCEL]) || span_starts(name, prefixes[TICKET_DELAYED]);
    if ((cancels && !still_cancels(context, entry)) ||
        (span_starts(name, prefixes[TICKET_RECEIPT]) && is_stale(context, entry)))
        (void)unlinkat(entry->folder, entry->name, 0);
    return 0;
}

void tickets_read(const struct layout *layout, bool sweep, cancel_function *cancel, void *context)
{
    int inbox = layout_find(layout, FOLDER_INBOX);
    int tickets = inbox < 0 ? -1 : open_subfolder(inbox, TICKET_FOLDER);
    if (tickets >= 0) {
        struct ticket_reading reading = {cancel, context,
                                         sweep ? layout_clock(layout) - LEFTOVER_LIFE : 0};
        (void)tree_visit(tickets, read_ticket, &reading); /* the next reading tries again */
        (void)unlinkat(inbox, TICKET_FOLDER, AT_REMOVEDIR);
    }
    close_quietly(&tickets);
    close_quietly(&inbox);
}
