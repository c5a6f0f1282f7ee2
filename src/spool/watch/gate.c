#include "spool/watch/gate.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"
#include "base/log.h"
#include "base/random.h"
#include "spool/disk/names.h"
#include "spool/disk/stamp.h"

/* Browsers make an empty file first, and rename the download over it later. */
#define EMPTY_FILE_PATIENCE (3 * SECOND)
/* truncate(2) writes without ever closing. */
#define WRITER_PATIENCE (60 * SECOND)
#define CLOCK_SLACK (2 * SECOND)

/* The path's slot, or the free one that it would get. */
static struct note *find_note(struct notes *notes, uint64_t key)
{
    size_t slot = (key >> 32 ^ key) % NOTE_SLOTS;
    while (notes->slots[slot].key && notes->slots[slot].key != key)
        slot = (slot + 1) % NOTE_SLOTS;
    return &notes->slots[slot];
}

static uint64_t key_of(const char *path)
{
    return hash_of(span_of(path)) | 1ULL << 63;
}

static nanos noted(struct notes *notes, const char *path)
{
    return find_note(notes, key_of(path))->time;
}

static void note(struct notes *notes, const char *path, nanos time)
{
    if (notes->count >= NOTE_SLOTS * 3 / 4)
        memset(notes, 0, sizeof *notes);
    struct note *slot = find_note(notes, key_of(path));
    notes->count += !slot->key;
    *slot = (struct note){key_of(path), time};
}

/* Takes the note out, and files anew those that had to step over it. */
static void erase(struct notes *notes, const char *path)
{
    struct note *slot = find_note(notes, key_of(path));
    if (!slot->key)
        return;
    *slot = (struct note){0};
    notes->count--;
    for (size_t i = (size_t)(slot - notes->slots); notes->slots[i = (i + 1) % NOTE_SLOTS].key;) {
        const struct note moved = notes->slots[i];
        notes->slots[i] = (struct note){0};
        *find_note(notes, moved.key) = moved;
    }
}

void gate_note_write(struct gate *gate, const char *path)
{
    note(&gate->writers, path, clock_now());
}

void gate_note_close(struct gate *gate, const char *path)
{
    erase(&gate->writers, path);
}

void gate_note_creation(struct gate *gate, const char *path)
{
    erase(&gate->waiting, path);
}

void gate_forget_writers(struct gate *gate)
{
    memset(&gate->writers, 0, sizeof gate->writers);
}

void gate_report(struct gate *gate, const char *path, const char *why)
{
    if (noted(&gate->reported, path))
        return;
    note(&gate->reported, path, clock_now());
    say(LOG_WARNING, "%s: left in the inbox: %s", path, why);
}

static nanos settling_time(const struct gate *gate, const struct stat *status)
{
    return MAX(gate->options->settle, status->st_size ? 0 : EMPTY_FILE_PATIENCE);
}

/* ctime, unlike mtime, cannot be set back by a sender such as `cp -p` or tar. */
static nanos settled_at(struct gate *gate, const struct stat *status)
{
    if (!gate->clock_is_set)
        gate->clock_offset = layout_clock(gate->layout) - clock_now();
    gate->clock_is_set = true;
    /* But claiming one hard link changes the ctime of all the others. */
    const struct timespec stamp = status->st_nlink > 1 ? status->st_mtim : status->st_ctim;
    const nanos changed = nanos_of(stamp) - gate->clock_offset, now = clock_now();
    const nanos ready = changed + settling_time(gate, status);
    const bool clock_went_back = changed > now + CLOCK_SLACK;
    return ready <= now || clock_went_back ? 0 : ready;
}

static bool has_writer(struct gate *gate, struct arrival *arrival)
{
    int fd = open_untrusted(arrival->folder, arrival->name);
    const enum writer writer =
        fd < 0 ? WRITER_UNKNOWN : probe_writer(fd, gate->layout->leases_show_writers);
    close_quietly(&fd);
    if (writer != WRITER_UNKNOWN)
        return writer == WRITER_PRESENT;
    arrival->unproven = !arrival->renamed_in;
    const nanos written = noted(&gate->writers, arrival->path);
    return written && clock_now() - written < WRITER_PATIENCE;
}

static bool is_being_downloaded(const struct arrival *arrival)
{
    static const char *const endings[] = {".part", ".crdownload"};
    for (size_t i = 0; arrival->status.st_size == 0 && i < COUNT_OF(endings); i++) {
        char name[2 * NAME_MAX];
        struct stat status;
        stpcpy(stpcpy(name, arrival->name), endings[i]);
        if (fstatat(arrival->folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            return true;
    }
    return false;
}

/* Logs the reason once, when a file has waited for a whole `rescan` longer than any file must. */
static void note_wait(struct gate *gate, const struct arrival *arrival, const char *why)
{
    const nanos since = noted(&gate->waiting, arrival->path), now = clock_now();
    if (!since) {
        note(&gate->waiting, arrival->path, now);
    } else if (now - since > settling_time(gate, &arrival->status) + gate->options->rescan) {
        note(&gate->waiting, arrival->path, FOREVER);
        say(LOG_NOTICE, "%s: still waiting in the inbox: %s", arrival->path, why);
    }
}

static nanos finished_at(struct gate *gate, struct arrival *arrival)
{
    const nanos settled = arrival->renamed_in ? 0 : settled_at(gate, &arrival->status);
    const char *why = settled                        ? "it keeps changing"
                      : is_being_downloaded(arrival) ? "it is empty, and still being downloaded"
                      : has_writer(gate, arrival)    ? "it is still being written"
                                                     : NULL;
    if (!why)
        erase(&gate->waiting, arrival->path);
    else if (gate->options->once && !settled)
        gate_report(gate, arrival->path, why);
    else
        note_wait(gate, arrival, why);
    return settled || !why ? settled : FOREVER;
}

nanos gate_ready_at(struct gate *gate, struct arrival *arrival)
{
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
