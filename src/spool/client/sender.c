#include "spool/client/sender.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/status/report.h"

enum { MAX_TICKET_BYTES = 1 << 16 };

/* A file without a name can be given one only by way of this folder. */
#define DESCRIPTORS "/proc/self/fd"

bool sender_open(struct sender *sender, const struct spool_options *options)
{
    *sender = (struct sender){.inbox = -1};
    if (!layout_init(&sender->layout, options)) {
        say(LOG_ERR, "cannot start: %s", strerror(ENOMEM));
        return false;
    }
    sender->ignore = ignore_read(&sender->layout, &sender->ignore_file, options->ignore);
    sender->inbox = layout_find(&sender->layout, FOLDER_INBOX);
    if (sender->inbox >= 0 && fstat(sender->inbox, &sender->inbox_status) == 0)
        return true;
    say(LOG_ERR, "%s: %s%s", sender->layout.path[FOLDER_INBOX].data, strerror(errno),
        errno == ENOENT ? "; name the spool with --spool DIR" : "");
    return false;
}

void sender_close(struct sender *sender)
{
    close_quietly(&sender->inbox);
    text_free(&sender->ignore_file);
    layout_close(&sender->layout);
}

bool sender_sees_daemon(const struct sender *sender)
{
    pid_t pid;
    return layout_lock_state(&sender->layout, &pid) != LOCK_FREE;
}

/* Gives a new entry the inbox's owner, or at least its group, as far as this user may. */
static void share(const struct sender *sender, int fd, mode_t mode)
{
    const struct stat *inbox = &sender->inbox_status;
    if (fchown(fd, inbox->st_uid, inbox->st_gid) != 0)
        (void)!fchown(fd, (uid_t)-1, inbox->st_gid);
    (void)fchmod(fd, inbox->st_mode & mode);
}

static int draw_hidden_name(file_name name)
{
    uint64_t random;
    if (getrandom(&random, sizeof random, 0) != sizeof random)
        return errno;
    (void)snprintf(name, sizeof(file_name), SENDER_PREFIX "%016" PRIx64, random);
    return 0;
}

/* Before the first start, the daemon is taken to be the inbox's owner. */
static bool is_owned_by_daemon(const struct sender *sender, int fd)
{
    struct stat work, file;
    if (stat(sender->layout.path[FOLDER_WORK].data, &work) != 0)
        work = sender->inbox_status;
    return fstat(fd, &file) == 0 && work.st_uid == file.st_uid;
}

int sender_create(const struct sender *sender, mode_t mode, struct new_file *file)
{
    *file = (struct new_file){.fd = -1};
    const int error = draw_hidden_name(file->name);
    if (error)
        return error;
    if (access(DESCRIPTORS, X_OK) == 0)
        file->fd = openat(sender->inbox, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    if ((file->named = file->fd < 0))
        file->fd = openat(sender->inbox, file->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file->fd < 0)
        return errno;
    share(sender, file->fd, 0600);
    const mode_t wanted = is_owned_by_daemon(sender, file->fd) ? mode | 0600 : 0644;
    (void)fchmod(file->fd, sender->inbox_status.st_mode & wanted & 0644);
    return 0;
}

int sender_name(const struct sender *sender, struct new_file *file)
{
    char held[sizeof DESCRIPTORS + 16];
    (void)snprintf(held, sizeof held, DESCRIPTORS "/%d", file->fd);
    if (!file->named && linkat(AT_FDCWD, held, sender->inbox, file->name, AT_SYMLINK_FOLLOW) != 0)
        return errno;
    file->named = true;
    return 0;
}

/* Under a hidden name at first, so that nobody meets it with the mode that the umask gave it. */
static int make_shared_folder(const struct sender *sender, int above, const char *name)
{
    file_name hidden;
    int error = draw_hidden_name(hidden);
    if (error || mkdirat(above, hidden, 0700) != 0)
        return error ? error : errno;
    int fd = open_subfolder(above, hidden);
    if (fd >= 0)
        share(sender, fd, S_ISGID | 0777);
    if ((error = fd < 0 ? errno : rename_to_new(above, hidden, above, name)))
        (void)unlinkat(above, hidden, AT_REMOVEDIR);
    close_quietly(&fd);
    return error == EEXIST || error == ENOTEMPTY ? 0 : error;
}

static int open_shared_folder(const struct sender *sender, int above, const char *name)
{
    const int fd = open_subfolder(above, name);
    if (fd >= 0 || errno != ENOENT)
        return fd;
    errno = make_shared_folder(sender, above, name);
    return errno ? -1 : open_subfolder(above, name);
}

int sender_open_parent(const struct sender *sender, const char *path, struct parent *parent)
{
    *parent = (struct parent){.fd = sender->inbox, .name = path};
    for (const char *slash; (slash = strchr(parent->name, '/'));) {
        file_name name;
        *(char *)mempcpy(name, parent->name, MIN((size_t)(slash - parent->name), NAME_MAX)) = '\0';
        const int fd = open_shared_folder(sender, parent->fd, name);
        parent_close(parent);
        if (fd < 0)
            return errno;
        *parent = (struct parent){fd, true, slash + 1};
    }
    return 0;
}

/* The folder may be removed at any moment while it is empty. */
static int move_to_tickets(const struct sender *sender, const char *from, const char *to)
{
    enum { TRIES = 100 };
    int error = ENOENT;
    for (int i = 0; i < TRIES && error == ENOENT; i++) {
        int tickets = open_shared_folder(sender, sender->inbox, TICKET_FOLDER);
        error = tickets >= 0 && renameat(sender->inbox, from, tickets, to) == 0 ? 0 : errno;
        close_quietly(&tickets);
    }
    return error;
}

int sender_post_ticket(const struct sender *sender, const char *name, const char *contents)
{
    struct new_file file;
    int error = sender_create(sender, 0644, &file);
    if (error)
        return error;
    if (!(error = write_all(file.fd, span_of(contents))))
        error = sender_name(sender, &file);
    if (close(file.fd) != 0 && !error)
        error = errno;
    if (!error)
        error = move_to_tickets(sender, file.name, name);
    /* The daemon does not watch hidden folders, but any event in the inbox has it look. */
    if (!error)
        (void)write_file(sender->inbox, file.name, &(struct text){0}, false);
    (void)unlinkat(sender->inbox, file.name, 0);
    return error;
}

bool sender_has_ticket(const struct sender *sender, const char *name)
{
    char path[sizeof TICKET_FOLDER + sizeof(file_name)];
    stpcpy(stpcpy(path, TICKET_FOLDER "/"), name);
    return faccessat(sender->inbox, path, F_OK, 0) == 0;
}

int sender_take_ticket(const struct sender *sender, const char *name, struct text *contents)
{
    int tickets = open_subfolder(sender->inbox, TICKET_FOLDER);
    if (tickets < 0)
        return errno;
    const int error = contents ? read_file(tickets, name, MAX_TICKET_BYTES, contents) : 0;
    (void)unlinkat(tickets, name, 0);
    (void)unlinkat(sender->inbox, TICKET_FOLDER, AT_REMOVEDIR);
    close_quietly(&tickets);
    return error;
}

static bool find_under(int root, const char *path, struct stamp *stamp)
{
    struct parent parent;
    struct stat status;
    const bool there = parent_open(&parent, root, path, WALK_EXISTING) == 0 &&
                       fstatat(parent.fd, parent.name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                       S_ISREG(status.st_mode);
    parent_close(&parent);
    if (there)
        *stamp = stamp_of(&status);
    return there;
}

/* It looks in the order in which files move, so that none slips past. */
int sender_find(const struct sender *sender, const char *path,
                void (*found)(struct stamp stamp, void *context), void *context)
{
    struct stamp stamp;
    if (find_under(sender->inbox, path, &stamp))
        found(stamp, context);
    int work = open(sender->layout.path[FOLDER_WORK].data, O_PATH | O_CLOEXEC);
    DIR *claims = work < 0 ? NULL : list_subfolder(work, "claims");
    close_quietly(&work);
    if (!claims)
        return errno == ENOENT ? 0 : errno;
    for (const struct dirent *entry; (entry = next_entry(claims));) {
        int folder = open_subfolder(dirfd(claims), entry->d_name);
        if (folder >= 0 && find_under(folder, path, &stamp))
            found(stamp, context);
        close_quietly(&folder);
    }
    const int error = errno;
    (void)closedir(claims);
    return error;
}

void sender_pause(nanos since)
{
    const nanos pause = MILLISECOND / 2 + MIN((clock_now() - since) / 10, 100 * MILLISECOND);
    const struct timespec time = timespec_of(pause);
    (void)nanosleep(&time, NULL); /* its callers only look again */
}
