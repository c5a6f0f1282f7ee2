#include "spool/watch/gate.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/disk/names.h"
#include "spool/disk/stamp.h"
#include "spool/disk/tree.h"

/*
 * For a file that is empty or cut short. Browsers make an empty file first, and rename the download
 * over it later; scripts append a line at a time, and close the file each time.
 */
#define PATIENCE_FOR_MORE (3 * SECOND)
/* truncate(2) writes without ever closing. */
#define WRITER_PATIENCE (60 * SECOND)
#define CLOCK_SLACK (2 * SECOND)

void gate_note_write(struct gate *gate, const char *path)
{
    notes_set(&gate->writers, span_of(path), clock_now());
}

void gate_note_close(struct gate *gate, const char *path)
{
    notes_set(&gate->writers, span_of(path), 0);
}

void gate_note_creation(struct gate *gate, const char *path)
{
    notes_set(&gate->waiting, span_of(path), 0);
}

void gate_forget_writers(struct gate *gate)
{
    notes_clear(&gate->writers);
}

void gate_report(struct gate *gate, const char *path, const char *why)
{
    if (notes_get(&gate->reported, span_of(path)))
        return;
    notes_set(&gate->reported, span_of(path), clock_now());
    say(LOG_WARNING, "%s: left in the inbox: %s", path, why);
}

/* When the file will have been still for so long; 0 if it has been, or if it was renamed in. */
static nanos still_at(struct gate *gate, const struct arrival *arrival, nanos quiet)
{
    if (arrival->renamed_in)
        return 0;
    if (!gate->clock_is_set)
        gate->clock_offset = layout_clock(gate->layout) - clock_now();
    gate->clock_is_set = true;
    /*
     * ctime, unlike mtime, cannot be set back by a sender such as `cp -p` or tar. But claiming one
     * hard link changes the ctime of all the others.
     */
    const struct stat *status = &arrival->status;
    const struct timespec stamp = status->st_nlink > 1 ? status->st_mtim : status->st_ctim;
    const nanos changed = nanos_of(stamp) - gate->clock_offset, now = clock_now();
    const bool clock_went_back = changed > now + CLOCK_SLACK;
    return changed + quiet <= now || clock_went_back ? 0 : changed + quiet;
}

static bool has_sibling(const struct arrival *arrival, const char *ending)
{
    char name[2 * NAME_MAX];
    stpcpy(stpcpy(name, arrival->name), ending);
    return name_exists(arrival->folder, name);
}

/* Browsers fill the sibling. aria2 fills the file itself, and closes it whenever it is paused. */
static bool is_being_downloaded(const struct arrival *arrival)
{
    if (arrival->status.st_size == 0 &&
        (has_sibling(arrival, ".part") || has_sibling(arrival, ".crdownload")))
        return true;
    return !arrival->renamed_in && has_sibling(arrival, ".aria2");
}

static bool has_writer(const struct gate *gate, struct arrival *arrival, int fd)
{
    const enum writer writer =
        fd < 0 ? WRITER_UNKNOWN : probe_writer(fd, gate->layout->leases_show_writers);
    if (writer != WRITER_UNKNOWN)
        return writer == WRITER_PRESENT;
    arrival->unproven = !arrival->renamed_in;
    const nanos written = notes_get(&gate->writers, span_of(arrival->path));
    return written && clock_now() - written < WRITER_PATIENCE;
}

/* Why a file cannot be taken yet, and until when. Both are 0 if it can. */
struct delay {
    const char *why;
    nanos until;
};

/* This is asked before the claim, since a sender that appended after it would start a new file. */
static struct delay wait_for_more(struct gate *gate, const struct arrival *arrival, int fd)
{
    const uint64_t size = (uint64_t)arrival->status.st_size;
    const nanos until = still_at(gate, arrival, PATIENCE_FOR_MORE);
    const bool waits =
        until && (size == 0 || (fd >= 0 && gate->advice.is_cut_short(gate->advice.context,
                                                                     arrival->path, fd, size)));
    return waits ? (struct delay){"it keeps changing, and is not whole", until} : (struct delay){0};
}

static struct delay delay_of(struct gate *gate, struct arrival *arrival)
{
    const nanos settled = still_at(gate, arrival, gate->options->settle);
    if (settled)
        return (struct delay){"it keeps changing", settled};
    if (is_being_downloaded(arrival))
        return (struct delay){"it is still being downloaded", FOREVER};
    int fd = open_untrusted(arrival->folder, arrival->name);
    const struct delay delay = has_writer(gate, arrival, fd)
                                   ? (struct delay){"it is still being written", FOREVER}
                                   : wait_for_more(gate, arrival, fd);
    close_quietly(&fd);
    return delay;
}

/* Logs the reason once, when a file has waited for a whole `rescan` longer than it must. */
static void note_wait(struct gate *gate, const char *path, struct delay delay)
{
    const nanos since = notes_get(&gate->waiting, span_of(path)), now = clock_now();
    const nanos must = MAX(gate->options->settle, delay.until == FOREVER ? 0 : PATIENCE_FOR_MORE);
    if (!since) {
        notes_set(&gate->waiting, span_of(path), now);
    } else if (now - since > must + gate->options->rescan) {
        notes_set(&gate->waiting, span_of(path), FOREVER);
        say(LOG_NOTICE, "%s: still waiting in the inbox: %s", path, delay.why);
    }
}

static nanos finished_at(struct gate *gate, struct arrival *arrival)
{
    const struct delay delay = delay_of(gate, arrival);
    if (!delay.why)
        notes_set(&gate->waiting, span_of(arrival->path), 0);
    else if (gate->options->once && delay.until == FOREVER)
        gate_report(gate, arrival->path, delay.why);
    else
        note_wait(gate, arrival->path, delay);
    return delay.until;
}

nanos gate_ready_at(struct gate *gate, struct arrival *arrival)
{
    if (gate->advice.is_held_back(gate->advice.context, arrival->path))
        return FOREVER;
    if (fstatat(arrival->folder, arrival->name, &arrival->status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno != ENOENT)
            gate_report(gate, arrival->path, strerror(errno));
        return FOREVER;
    }
    if (!S_ISREG(arrival->status.st_mode)) {
        if (!S_ISDIR(arrival->status.st_mode))
            gate_report(gate, arrival->path,
                        S_ISLNK(arrival->status.st_mode) ? "symbolic links are not followed"
                                                         : "it is not a regular file");
        return FOREVER;
    }
    return finished_at(gate, arrival);
}
