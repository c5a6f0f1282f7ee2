#include "spool/gate.h"

#include <errno.h>
#include <fcntl.h>

#include "base/io.h"
#include "base/log.h"
#include "base/random.h"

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

/* ctime, unlike mtime, cannot be set back by a sender such as `cp -p` or tar. */
static nanos settled_at(struct gate *gate, const struct stat *status)
{
    if (!gate->clock_is_set)
        gate->clock_offset = layout_clock(gate->layout) - clock_now();
    gate->clock_is_set = true;
    /* But claiming one hard link changes the ctime of all the others. */
    const struct timespec stamp = status->st_nlink > 1 ? status->st_mtim : status->st_ctim;
    const nanos changed = nanos_of(stamp) - gate->clock_offset, now = clock_now();
    const nanos ready =
        changed + MAX(gate->options->settle, status->st_size ? 0 : EMPTY_FILE_PATIENCE);
    const bool clock_went_back = changed > now + CLOCK_SLACK;
    return ready <= now || clock_went_back ? 0 : ready;
}

/* The kernel refuses a read lease on a file that anyone has open for writing. */
static bool has_writer(struct gate *gate, const struct arrival *arrival)
{
    int fd = openat(arrival->folder, arrival->name,
                    O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    const int error = fd >= 0 && fcntl(fd, F_SETLEASE, F_RDLCK) == 0 ? 0 : errno;
    close_quietly(&fd); /* which ends the lease */
    if (error == 0 || error == EAGAIN)
        return error == EAGAIN;
    const nanos written = noted(&gate->writers, arrival->path);
    return written && clock_now() - written < WRITER_PATIENCE;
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
    const nanos settled = arrival->renamed_in ? 0 : settled_at(gate, &arrival->status);
    if (settled || !has_writer(gate, arrival))
        return settled;
    if (gate->options->once)
        gate_report(gate, arrival->path, "it is still being written");
    return FOREVER;
}
