#include "spool/watch/inbox.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/disk/tree.h"
#include "spool/watch/ownership.h"
#include "spool/watch/watches.h"

enum { STEPS_A_CALL = 512, STEPS_BETWEEN_EVENTS = 32 };

/* Scans rest for as long as they took, up to this, so that a busy sender causes no storm. */
#define LONGEST_REST (250 * MILLISECOND)

struct inbox {
    int fd;
    int error;          /* of the last attempt to open it */
    struct parent lent; /* to the last arrival */
    struct text event_path, scan_path;
    bool has_events; /* the last call left some unread */
    bool has_news;

    unsigned depth; /* of the scan under way; 0 between scans */
    struct level {
        DIR *folder;
        size_t prefix; /* its length in scan_path */
    } levels[MAX_DEPTH + 1];
    unsigned scan_steps;
    nanos scan_wanted, scan_started, scan_ended;

    struct watches watches;
    struct gate gate;
};

static void leave_folder(struct inbox *inbox)
{
    (void)closedir(inbox->levels[--inbox->depth].folder);
}

void inbox_destroy(struct inbox *inbox)
{
    if (!inbox)
        return;
    while (inbox->depth)
        leave_folder(inbox);
    parent_close(&inbox->lent);
    watches_close(&inbox->watches);
    close_quietly(&inbox->fd);
    text_free(&inbox->event_path);
    text_free(&inbox->scan_path);
    free(inbox);
}

void inbox_scan_by(struct inbox *inbox, nanos time)
{
    inbox->scan_wanted = MIN(inbox->scan_wanted, time);
}

void inbox_report(struct inbox *inbox, const char *path, const char *why)
{
    gate_report(&inbox->gate, path, why);
}

static bool is_ready(struct inbox *inbox, struct arrival *arrival)
{
    const nanos ready_at = gate_ready_at(&inbox->gate, arrival);
    if (ready_at) {
        inbox_scan_by(inbox, ready_at);
        inbox->has_news = true;
    }
    return ready_at == 0;
}

static bool follow_event(struct inbox *inbox, const struct inotify_event *event,
                         struct arrival *arrival)
{
    const char *path = text_string(&inbox->event_path);
    if (event->mask & IN_IGNORED ||
        (event->len && name_is_ignored(event->name, inbox->gate.options->ignore)))
        return false;
    if (event->mask & IN_Q_OVERFLOW)
        gate_forget_writers(&inbox->gate);
    if (event->mask & IN_ISDIR || !*path) {
        inbox_scan_by(inbox, clock_now());
        return false;
    }
    if (event->mask & IN_MODIFY) {
        gate_note_write(&inbox->gate, path);
        return false;
    }
    gate_note_close(&inbox->gate, path);
    if (event->mask & IN_CREATE)
        gate_note_creation(&inbox->gate, path);
    if (!(event->mask & IN_MOVED_TO) ||
        parent_open(&inbox->lent, inbox->fd, path, WALK_EXISTING) != 0) {
        inbox_scan_by(inbox, clock_now() + inbox->gate.options->settle);
        inbox->has_news = true;
        return false;
    }
    *arrival = (struct arrival){
        .folder = inbox->lent.fd, .name = inbox->lent.name, .path = path, .renamed_in = true};
    return is_ready(inbox, arrival);
}

/* Watches before it lists, so that no file falls between the two. */
static void enter_folder(struct inbox *inbox, int above, const char *name)
{
    DIR *folder = list_subfolder(above, name);
    if (!folder) {
        if (errno != ENOENT)
            inbox_report(inbox, inbox->depth ? text_string(&inbox->scan_path) : ".",
                         strerror(errno));
        return;
    }
    if (inbox->depth && is_owned_elsewhere(dirfd(folder))) {
        inbox_report(inbox, text_string(&inbox->scan_path), "it is another sudokud's inbox");
        (void)closedir(folder);
        return;
    }
    watches_add(&inbox->watches, dirfd(folder), text_string(&inbox->scan_path));
    inbox->levels[inbox->depth++] = (struct level){folder, inbox->scan_path.length};
}

static bool has_folder_like(int folder, const char *name)
{
    if (name_exists(folder, name))
        return true;
    DIR *listing = list_subfolder(folder, ".");
    const struct dirent *entry = NULL;
    while (listing && (entry = next_entry(listing)) &&
           (entry->d_type != DT_DIR || strcasecmp(entry->d_name, name) != 0))
        ;
    const bool found = entry != NULL;
    if (listing)
        (void)closedir(listing);
    return found;
}

void inbox_make_folders(struct inbox *inbox)
{
    const struct span names = inbox->gate.options->folders;
    for (size_t at = 0; inbox->fd >= 0 && at < names.length; at += strlen(names.data + at) + 1) {
        const char *name = names.data + at;
        if (!has_folder_like(inbox->fd, name) && mkdirat(inbox->fd, name, 0777) != 0 &&
            errno != EEXIST)
            say(LOG_WARNING, "cannot make the folder %s in the inbox: %s", name, strerror(errno));
    }
}

const char *inbox_failure(const struct inbox *inbox)
{
    if (inbox->error == EBUSY)
        return "another sudokud is already serving this inbox";
    return inbox->error ? strerror(inbox->error) : NULL;
}

bool inbox_take_news(struct inbox *inbox)
{
    const bool news = inbox->has_news;
    inbox->has_news = false;
    return news;
}

static void open_inbox(struct inbox *inbox)
{
    inbox->fd = layout_open(inbox->gate.layout, FOLDER_INBOX);
    inbox->error = inbox->fd < 0 ? errno : take_ownership(inbox->fd) ? 0 : EBUSY;
    if (inbox->error)
        close_quietly(&inbox->fd);
    inbox_make_folders(inbox);
}

/* A deleted folder sends no event for as long as its descriptor is held, so compare the path. */
static void follow_replacement(struct inbox *inbox)
{
    const struct layout *layout = inbox->gate.layout;
    if (inbox->fd >= 0 && layout_still_has(layout, FOLDER_INBOX, inbox->fd))
        return;
    if (inbox->fd >= 0)
        say(LOG_NOTICE, "%s has been deleted or replaced", layout->path[FOLDER_INBOX].data);
    close_quietly(&inbox->fd);
    const int before = inbox->error;
    open_inbox(inbox);
    inbox->has_news |= inbox->error != before;
    if (inbox->error && !before)
        say(LOG_ERR, "%s: %s; will keep trying", layout->path[FOLDER_INBOX].data,
            inbox_failure(inbox));
}

struct inbox *inbox_create(const struct layout *layout, const struct spool_options *options,
                           struct gate_advice advice)
{
    struct inbox *inbox = calloc(1, sizeof *inbox);
    if (!inbox)
        return NULL;
    inbox->gate.layout = layout;
    inbox->gate.options = options;
    inbox->gate.advice = advice;
    watches_open(&inbox->watches);
    open_inbox(inbox);
    return inbox;
}

static void start_scan(struct inbox *inbox)
{
    inbox->scan_wanted = FOREVER;
    inbox->scan_started = inbox->scan_ended = clock_now();
    inbox->gate.clock_is_set = false;
    inbox->scan_path.length = 0;
    follow_replacement(inbox);
    if (inbox->fd >= 0)
        enter_folder(inbox, inbox->fd, ".");
}

/* A sender that is killed may leave its unfinished copy, on a file system without O_TMPFILE. */
static void remove_if_abandoned(const struct inbox *inbox, int folder, const char *name)
{
    struct stat status;
    if (span_starts(span_of(name), SENDER_PREFIX) &&
        fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        layout_clock(inbox->gate.layout) - nanos_of(status.st_mtim) > LEFTOVER_LIFE)
        (void)unlinkat(folder, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0);
}

static bool scan_step(struct inbox *inbox, struct arrival *arrival)
{
    const struct level *level = &inbox->levels[inbox->depth - 1];
    const struct dirent *entry = next_entry(level->folder);
    inbox->scan_path.length = level->prefix;
    if (!entry) {
        if (errno && errno != ENOENT)
            inbox_report(inbox, text_string(&inbox->scan_path), strerror(errno));
        leave_folder(inbox);
        if (inbox->depth == 0) {
            watches_sweep(&inbox->watches);
            inbox->scan_ended = clock_now();
        }
        return false;
    }
    if (name_is_ignored(entry->d_name, inbox->gate.options->ignore)) {
        remove_if_abandoned(inbox, dirfd(level->folder), entry->d_name);
        return false;
    }
    text_add(&inbox->scan_path, entry->d_name);
    if (entry->d_type != DT_DIR) {
        *arrival = (struct arrival){.folder = dirfd(level->folder),
                                    .name = entry->d_name,
                                    .path = text_string(&inbox->scan_path)};
        return is_ready(inbox, arrival);
    }
    text_add_char(&inbox->scan_path, '/');
    if (inbox->depth > MAX_DEPTH)
        inbox_report(inbox, text_string(&inbox->scan_path), "folders are nested too deep");
    else
        enter_folder(inbox, dirfd(level->folder), entry->d_name);
    return false;
}

static nanos next_scan(const struct inbox *inbox)
{
    const nanos rested =
        inbox->scan_ended + MIN(inbox->scan_ended - inbox->scan_started, LONGEST_REST);
    return MAX(rested, MIN(inbox->scan_wanted, inbox->scan_ended + inbox->gate.options->rescan));
}

bool inbox_next(struct inbox *inbox, bool may_scan, struct arrival *arrival)
{
    /* Paths are built in buffers that keep their room, so after this none can be cut short. */
    if (!text_reserve(&inbox->event_path, PATH_MAX + NAME_MAX - inbox->event_path.length) ||
        !text_reserve(&inbox->scan_path, PATH_MAX + NAME_MAX - inbox->scan_path.length))
        return false;
    for (int step = 0; step < STEPS_A_CALL; step++) {
        parent_close(&inbox->lent);
        /* Asking for events is a system call, so a scan does it only now and then. */
        const bool asks = inbox->has_events || !(may_scan && inbox->depth) ||
                          ++inbox->scan_steps % STEPS_BETWEEN_EVENTS == 0;
        const struct inotify_event *event =
            asks ? watches_next(&inbox->watches, &inbox->event_path) : NULL;
        inbox->has_events = event != NULL;
        if (!event && may_scan && !inbox->depth && clock_now() >= next_scan(inbox))
            start_scan(inbox);
        if (!event && !(may_scan && inbox->depth))
            return false;
        if (event ? follow_event(inbox, event, arrival) : scan_step(inbox, arrival))
            return true;
    }
    return false;
}

int inbox_event_fd(const struct inbox *inbox)
{
    return inbox->watches.fd;
}

nanos inbox_due(const struct inbox *inbox, bool may_scan)
{
    return inbox->has_events ? 0 : !may_scan ? FOREVER : inbox->depth ? 0 : next_scan(inbox);
}

bool inbox_is_drained(const struct inbox *inbox)
{
    return !inbox->has_events && !inbox->depth && inbox->scan_wanted == FOREVER;
}
