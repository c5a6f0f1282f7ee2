#include "spool/disk/layout.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/disk/stamp.h"
#include "spool/disk/tree.h"
#include "spool/disk/version.h"

#define PROBE ".sudokud-probe"

bool layout_init(struct layout *layout, const struct spool_options *options)
{
    static const char *const names[] = {"inbox", "outbox", "done", "failed", ".work"};
    *layout = (struct layout){.inbox_is_configured = *options->inbox,
                              .work = -1,
                              .lock = -1,
                              .claims = -1,
                              .journal = -1,
                              .checkpoints = -1};
    bool good = true;
    for (enum folder folder = 0; folder < FOLDER_COUNT; folder++) {
        const char *given = folder == FOLDER_INBOX    ? options->inbox
                            : folder == FOLDER_OUTBOX ? options->outbox
                                                      : "";
        if (*given)
            text_add(&layout->path[folder], given);
        else
            text_format(&layout->path[folder], "%s/%s", options->root, names[folder]);
        good &= *text_string(&layout->path[folder]) != '\0';
    }
    return good;
}

void layout_close(struct layout *layout)
{
    close_quietly(&layout->claims);
    close_quietly(&layout->journal);
    close_quietly(&layout->checkpoints);
    close_quietly(&layout->lock);
    close_quietly(&layout->work);
    for (enum folder folder = 0; folder < FOLDER_COUNT; folder++)
        text_free(&layout->path[folder]);
}

/* As mkdir -p. A failure on the way shows when the last folder is made. */
static int make_path(const char *path, mode_t mode)
{
    char above[PATH_MAX + NAME_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/')) && slash[1];) {
        *(char *)mempcpy(above, path, (size_t)(slash - path)) = '\0';
        (void)mkdir(above, 0755);
    }
    return mkdir(path, mode) == 0 || errno == EEXIST ? 0 : -1;
}

int layout_find(const struct layout *layout, enum folder folder)
{
    const bool no_link = folder == FOLDER_INBOX && !layout->inbox_is_configured;
    return open(layout->path[folder].data,
                O_RDONLY | O_DIRECTORY | O_CLOEXEC | (no_link ? O_NOFOLLOW : 0));
}

int layout_open(const struct layout *layout, enum folder folder)
{
    const int fd = layout_find(layout, folder);
    if (fd >= 0 || errno != ENOENT)
        return fd;
    const bool shared = folder == FOLDER_INBOX || folder == FOLDER_OUTBOX;
    return make_path(layout->path[folder].data, shared ? 0777 : 0755) == 0
               ? layout_find(layout, folder)
               : -1;
}

static int open_own_folder(int above, const char *name)
{
    const int fd = open_subfolder(above, name);
    if (fd >= 0 || errno != ENOENT)
        return fd;
    return mkdirat(above, name, 0755) == 0 || errno == EEXIST ? open_subfolder(above, name) : -1;
}

int layout_open_staging(const struct layout *layout)
{
    if (!layout->outbox_is_foreign)
        return open_own_folder(layout->work, "staging");
    int outbox = layout_open(layout, FOLDER_OUTBOX);
    const int staging = outbox < 0 ? -1 : open_own_folder(outbox, layout->outbox_staging);
    close_quietly(&outbox);
    return staging;
}

static bool report_error(const struct layout *layout, enum folder folder, const char *file,
                         int error)
{
    say(LOG_ERR, "%s%s: %s", layout->path[folder].data, file, strerror(error));
    return false;
}

/* The lock's length tells the holder's id, which thus needs no room on disk and is never stale. */
static bool take_lock(struct layout *layout)
{
    struct flock range = {.l_type = F_WRLCK, .l_len = getpid() + 1};
    layout->lock = openat(layout->work, "lock", O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644);
    if (layout->lock >= 0 && fcntl(layout->lock, F_OFD_SETLK, &range) == 0)
        return true;
    if (layout->lock < 0 || (errno != EAGAIN && errno != EACCES))
        return report_error(layout, FOLDER_WORK, "/lock", errno);
    say(LOG_ERR, "%s is locked: another sudokud is already serving this spool",
        layout->path[FOLDER_WORK].data);
    return false;
}

enum lock_state layout_lock_state(const struct layout *layout, pid_t *pid)
{
    int work = open(layout->path[FOLDER_WORK].data, O_PATH | O_CLOEXEC);
    int fd = work < 0 ? -1 : openat(work, "lock", O_RDONLY | O_CLOEXEC);
    struct flock holder = {.l_type = F_WRLCK};
    const bool asked = fd >= 0 && fcntl(fd, F_OFD_GETLK, &holder) == 0;
    const enum lock_state state = !asked ? (errno == ENOENT ? LOCK_FREE : LOCK_UNREADABLE)
                                  : holder.l_type == F_UNLCK ? LOCK_FREE
                                                             : LOCK_HELD;
    *pid = state == LOCK_HELD && holder.l_len ? (pid_t)(holder.l_len - 1) : 0;
    close_quietly(&fd);
    close_quietly(&work);
    return state;
}

/* Two mounts of one file system have the same st_dev, so only a real rename can tell. */
static bool is_foreign(const struct layout *layout, int folder)
{
    (void)write_file(layout->work, PROBE, &(struct text){0}, false); /* EXDEV comes before ENOENT */
    const int error = renameat(layout->work, PROBE, folder, PROBE) == 0 ? 0 : errno;
    (void)unlinkat(error ? layout->work : folder, PROBE, 0);
    return error == EXDEV;
}

static bool check_folder(struct layout *layout, enum folder folder)
{
    int fd = layout_open(layout, folder);
    if (fd < 0)
        return report_error(layout, folder, "", errno);
    const bool foreign = is_foreign(layout, fd);
    close_quietly(&fd);
    if (folder == FOLDER_OUTBOX)
        layout->outbox_is_foreign = foreign;
    else if (foreign)
        say(LOG_ERR, "%s must be on the same mount as %s", layout->path[folder].data,
            layout->path[FOLDER_WORK].data);
    return !foreign || folder == FOLDER_OUTBOX;
}

bool layout_acquire(struct layout *layout)
{
    if ((layout->work = layout_open(layout, FOLDER_WORK)) < 0)
        return report_error(layout, FOLDER_WORK, "", errno);
    char id[SPOOL_ID_BYTES];
    if (!take_lock(layout) || !version_open(layout->work, layout->path[FOLDER_WORK].data, id))
        return false;
    (void)snprintf(layout->outbox_staging, sizeof layout->outbox_staging, ".sudokud-%s", id);
    layout->id = strtoull(id, NULL, 16);
    (void)umask(layout->umask = umask(0)); /* there is no other way to read it */
    layout->leases_show_writers = lease_refusal_means_writer(layout->work, "version");
    if ((layout->claims = open_own_folder(layout->work, "claims")) < 0 ||
        (layout->journal = open_own_folder(layout->work, "journal")) < 0 ||
        (layout->checkpoints = open_own_folder(layout->work, "checkpoints")) < 0)
        return report_error(layout, FOLDER_WORK, "", errno);
    /* The inbox comes last, so that whoever sees it finds the others there too. */
    return check_folder(layout, FOLDER_DONE) && check_folder(layout, FOLDER_FAILED) &&
           check_folder(layout, FOLDER_OUTBOX) && check_folder(layout, FOLDER_INBOX);
}

bool layout_still_has(const struct layout *layout, enum folder folder, int fd)
{
    struct stat named, held;
    return stat(layout->path[folder].data, &named) == 0 && fstat(fd, &held) == 0 &&
           is_same_file(&named, &held);
}

nanos layout_clock(const struct layout *layout)
{
    struct stat touched;
    if (futimens(layout->lock, NULL) == 0 && fstat(layout->lock, &touched) == 0)
        return nanos_of(touched.st_ctim);
    return clock_read(CLOCK_REALTIME);
}
