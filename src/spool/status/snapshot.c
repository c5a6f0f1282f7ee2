#include "spool/status/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/io.h"

enum { MAX_STATUS_BYTES = 4 << 20 };
/* In each folder, for a quick snapshot. */
enum { MOST_EXAMINED = 500, MOST_COUNTED = 50000 };

/* A claim younger than this may be running, and not yet be in the status file. */
#define STATUS_LAG (500 * MILLISECOND)

static void read_jobs(struct snapshot *snapshot, struct span lines)
{
    while (lines.length && snapshot->job_count < MAX_RUNNING) {
        struct span line = span_cut(&lines, '\0');
        struct running_job *job = &snapshot->jobs[snapshot->job_count];
        job->progress.bytes = status_take_number(&line);
        job->size = status_take_number(&line);
        job->progress.items = status_take_number(&line);
        job->progress.findings = status_take_number(&line);
        job->time = (nanos)status_take_number(&line) * MILLISECOND;
        job->path = line;
        snapshot->job_count += line.data && lines.data; /* a full disk may have cut it short */
    }
}

static void read_status(struct snapshot *snapshot, int work)
{
    struct text *file = &snapshot->status_file;
    (void)read_file(work, "status", MAX_STATUS_BYTES, file); /* the counts stand without it */
    struct span lines = {text_string(file), file->failed ? 0 : file->length};
    struct span first = span_cut(&lines, '\0');
    const pid_t writer = (pid_t)status_take_number(&first);
    if (snapshot->pid && writer != snapshot->pid) /* an earlier daemon left it */
        return;
    snapshot->pid = writer;
    snapshot->items = status_take_number(&first);
    snapshot->items_a_second = status_take_number(&first);
    text_add_span(&snapshot->trouble, first);
    read_jobs(snapshot, lines);
}

/* The daemon may be unable to say so, or may not have noticed yet. */
static void check_room(struct snapshot *snapshot, const struct layout *layout, enum folder folder)
{
    enum { LEAST_ROOM = 32 << 10 }; /* on a full disk, the daemon's own files free a block or two */
    struct statvfs disk;
    if (!snapshot->trouble.length && statvfs(layout->path[folder].data, &disk) == 0 &&
        ((disk.f_blocks && disk.f_bavail * disk.f_frsize < LEAST_ROOM) ||
         (disk.f_files && !disk.f_favail)))
        text_format(&snapshot->trouble, "the disk that holds %s is full",
                    layout->path[folder].data);
}

struct counting {
    struct snapshot *snapshot;
    const char *ignore;
    bool quick;
    enum folder folder;
    uint64_t count;
};

static bool is_running(const struct snapshot *snapshot, const char *path)
{
    for (size_t i = 0; i < snapshot->job_count; i++)
        if (strcmp(snapshot->jobs[i].path.data, path) == 0)
            return true;
    return false;
}

static int list_file(struct snapshot *snapshot, struct waiting_file file, const char *path)
{
    struct waiting_file *listed = snapshot->listed;
    if (snapshot->listed_count == MAX_LISTED) {
        snapshot->unlisted++;
        if (file.since >= listed[MAX_LISTED - 1].since)
            return 0;
        free(listed[--snapshot->listed_count].path);
    }
    if (!(file.path = strdup(path)))
        return ENOMEM;
    size_t place = snapshot->listed_count++;
    for (; place && listed[place - 1].since > file.since; place--)
        listed[place] = listed[place - 1];
    listed[place] = file;
    return 0;
}

static int note_file(const struct visit *entry, void *context)
{
    struct counting *counting = context;
    const bool claimed = counting->folder == FOLDER_WORK,
               in_inbox = counting->folder == FOLDER_INBOX;
    if (entry->type != DT_REG || name_is_hidden(entry->name) ||
        (in_inbox && path_is_ignored(entry->path, counting->ignore)))
        return 0;
    if (counting->quick && counting->count == MOST_COUNTED)
        return ECANCELED;
    if (++counting->count > MOST_EXAMINED && counting->quick) {
        counting->snapshot->unlisted++;
        return 0;
    }
    struct stat status;
    if (!(claimed || in_inbox) ||
        fstatat(entry->folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    const char *slash = strchr(entry->path, '/'); /* after the claim folder's id */
    const char *path = claimed && slash ? slash + 1 : entry->path;
    const struct waiting_file file = {
        .size = (uint64_t)status.st_size, .since = nanos_of(status.st_ctim), .claimed = claimed};
    if (claimed && counting->snapshot->running &&
        (time_waited(counting->snapshot, &file) < STATUS_LAG ||
         is_running(counting->snapshot, path)))
        return 0;
    return list_file(counting->snapshot, file, path);
}

/* A folder that is not there holds nothing. */
static int count_files(struct counting counting, const struct layout *layout, enum folder folder,
                       uint64_t *count)
{
    counting.folder = folder;
    int above = open(layout->path[folder].data, O_PATH | O_CLOEXEC);
    int fd = above < 0 ? -1 : open_subfolder(above, folder == FOLDER_WORK ? "claims" : ".");
    const int error = fd < 0 ? errno : tree_visit(fd, note_file, &counting);
    close_quietly(&fd);
    close_quietly(&above);
    *count = counting.count;
    counting.snapshot->has_more |= error == ECANCELED;
    return error == ENOENT || error == ECANCELED ? 0 : error;
}

static int count_all(const struct counting *counting, const struct layout *layout)
{
    struct snapshot *snapshot = counting->snapshot;
    int error = count_files(*counting, layout, FOLDER_WORK, &snapshot->in_progress);
    if (!error)
        error = count_files(*counting, layout, FOLDER_INBOX, &snapshot->waiting);
    if (!error && !counting->quick &&
        !(error = count_files(*counting, layout, FOLDER_DONE, &snapshot->done)))
        error = count_files(*counting, layout, FOLDER_FAILED, &snapshot->failed);
    if (!snapshot->running) {
        snapshot->waiting += snapshot->in_progress;
        snapshot->in_progress = 0;
    }
    return error;
}

/* A relative path also holds for someone who sees the spool through a share. */
static void locate_outbox(struct snapshot *snapshot, const struct spool_options *options)
{
    char root[PATH_MAX], outbox[PATH_MAX];
    if (!*options->outbox || !realpath(options->root, root) || !realpath(options->outbox, outbox)) {
        text_add(&snapshot->outbox, *options->outbox ? options->outbox : "outbox");
        return;
    }
    const bool inside = span_starts(span_of(outbox), root) && outbox[strlen(root)] == '/';
    text_add(&snapshot->outbox, inside ? outbox + strlen(root) + 1 : outbox);
}

static int read_work(struct snapshot *snapshot, const struct layout *layout,
                     enum snapshot_kind kind)
{
    int work = open(layout->path[FOLDER_WORK].data, O_PATH | O_CLOEXEC);
    if (work < 0) /* it may just never have been served */
        return errno == ENOENT && access(layout->path[FOLDER_INBOX].data, F_OK) == 0 ? 0 : errno;
    snapshot->totals = totals_read(work);
    recent_read(&snapshot->recent, work);
    snapshot->running =
        kind != SNAPSHOT_PARTING && layout_lock_state(layout, &snapshot->pid) == LOCK_HELD;
    if (snapshot->running)
        read_status(snapshot, work);
    close_quietly(&work);
    return 0;
}

int snapshot_take(struct snapshot *snapshot, const struct spool_options *options,
                  enum snapshot_kind kind)
{
    *snapshot = (struct snapshot){.taken = clock_read(CLOCK_REALTIME)};
    struct layout layout;
    struct text patterns = {0};
    int error = layout_init(&layout, options) ? read_work(snapshot, &layout, kind) : ENOMEM;
    if (!error) {
        check_room(snapshot, &layout, FOLDER_OUTBOX);
        check_room(snapshot, &layout, FOLDER_INBOX);
        locate_outbox(snapshot, options);
        const struct counting counting = {.snapshot = snapshot,
                                          .ignore =
                                              ignore_read(&layout, &patterns, options->ignore),
                                          .quick = kind != SNAPSHOT_WHOLE};
        error = count_all(&counting, &layout);
    }
    text_free(&patterns);
    layout_close(&layout);
    return !error && (snapshot->trouble.failed || snapshot->outbox.failed) ? ENOMEM : error;
}

void snapshot_free(struct snapshot *snapshot)
{
    while (snapshot->listed_count)
        free(snapshot->listed[--snapshot->listed_count].path);
    recent_free(&snapshot->recent);
    text_free(&snapshot->outbox);
    text_free(&snapshot->trouble);
    text_free(&snapshot->status_file);
}
