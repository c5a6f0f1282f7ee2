#include "spool/claim/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/io.h"
#include "base/random.h"
#include "base/sync.h"

/* A folder this small is searched faster than one with an index. */
enum { CLAIMS_A_FOLDER = 64 };

size_t claim_list_length(const struct claim_list *list)
{
    size_t length = 0;
    const struct claim *claim;
    TAILQ_FOREACH (claim, list, link)
        length++;
    return length;
}

void id_to_name(uint64_t id, char name[ID_BYTES])
{
    (void)snprintf(name, ID_BYTES, "%016" PRIx64, id);
}

bool id_from_name(const char *name, uint64_t *id)
{
    *id = strtoull(name, NULL, 16);
    return strspn(name, "0123456789abcdef") == ID_BYTES - 1;
}

uint64_t claims_new_id(struct claims *claims)
{
    const uint64_t now = (uint64_t)clock_read(CLOCK_REALTIME);
    return claims->last_id = MAX(claims->last_id + 1, now);
}

int claim_open_parent(const struct layout *layout, const struct claim *claim, struct parent *parent)
{
    /* The claim folder is the daemon's own, so a name directly in it needs no walk. */
    *parent = (struct parent){.fd = layout->claims, .name = claim->location};
    return strchr(claim->path, '/')
               ? parent_open(parent, layout->claims, claim->location, WALK_EXISTING)
               : 0;
}

int claim_open_input(const struct layout *layout, const struct claim *claim, int *fd,
                     struct stat *status)
{
    struct parent parent;
    const int error = claim_open_parent(layout, claim, &parent);
    *fd = error ? -1 : open_untrusted(parent.fd, parent.name);
    parent_close(&parent);
    if (*fd < 0)
        return error ? error : errno;
    /* In this order, so that a writer that has just gone has left its mark on the stamp. */
    const enum writer writer = probe_writer(*fd, layout->leases_show_writers);
    if (fstat(*fd, status) != 0)
        return errno;
    return !S_ISREG(status->st_mode) ? ENXIO : writer == WRITER_PRESENT ? STILL_BEING_WRITTEN : 0;
}

void claims_init(struct claims *claims, const struct layout *layout)
{
    claims->layout = layout;
    claims->naming = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    claims->filling_fd = -1;
    TAILQ_INIT(&claims->all);
}

static struct claim *new_claim(const char *path, const struct stat *status)
{
    struct claim *claim = calloc(1, sizeof *claim + ID_BYTES + strlen(path) + 1);
    if (claim) {
        stpcpy(claim->location + ID_BYTES, path);
        claim->path = claim->location + ID_BYTES;
        claim->hash = hash_of(span_of(path));
        claim->input = stamp_of(status);
        claim->inode = status->st_ino;
        claim->arrived = nanos_of(status->st_ctim);
    }
    return claim;
}

struct claim *claims_newest(const struct claims *claims, const char *path)
{
    const uint64_t hash = hash_of(span_of(path));
    struct claim *claim = LIST_FIRST(&claims->by_hash[hash % CLAIM_BUCKETS]);
    while (claim && (claim->hash != hash || strcmp(claim->path, path) != 0))
        claim = LIST_NEXT(claim, link_by_hash);
    return claim;
}

struct claim *claims_find(const struct claims *claims, uint64_t folder, const char *path)
{
    struct claim *claim = claims_newest(claims, path);
    while (claim && claim->folder->id != folder)
        claim = claim->older;
    return claim;
}

static void add_claim(struct claims *claims, struct claim *claim, struct claim_folder *folder)
{
    claim->folder = folder;
    folder->claims++;
    id_to_name(folder->id, claim->location);
    claim->location[ID_BYTES - 1] = '/';
    if ((claim->older = claims_newest(claims, claim->path))) {
        LIST_REMOVE(claim->older, link_by_hash);
        lock(&claims->naming);
        claim->older->newer = claim;
        unlock(&claims->naming);
    }
    LIST_INSERT_HEAD(&claims->by_hash[claim->hash % CLAIM_BUCKETS], claim, link_by_hash);
    TAILQ_INSERT_TAIL(&claims->all, claim, link_of_all);
    claims->count++;
}

static void unlink_from_path(struct claims *claims, struct claim *claim)
{
    if (!claim->newer && claim->older)
        LIST_INSERT_AFTER(claim, claim->older, link_by_hash);
    if (!claim->newer)
        LIST_REMOVE(claim, link_by_hash);
    if (!claim->older && !claim->newer)
        return;
    lock(&claims->naming);
    if (claim->older)
        claim->older->newer = claim->newer;
    if (claim->newer)
        claim->newer->older = claim->older;
    unlock(&claims->naming);
}

/* Never an input: if one is left by some mishap, its folders stay, and the next start finds it. */
static int remove_leftover(const struct visit *entry, void *context)
{
    (void)context;
    if (entry->type == DT_DIR || entry->name[0] == '.')
        (void)unlinkat(entry->folder, entry->name, entry->type == DT_DIR ? AT_REMOVEDIR : 0);
    return 0;
}

static void release_folder(const struct claims *claims, struct claim_folder *folder, bool from_disk)
{
    if (--folder->claims)
        return;
    char name[ID_BYTES];
    id_to_name(folder->id, name);
    free(folder);
    if (!from_disk || unlinkat(claims->layout->claims, name, AT_REMOVEDIR) == 0)
        return;
    int fd = open_subfolder(claims->layout->claims, name);
    if (fd >= 0 && tree_visit(fd, remove_leftover, NULL) == 0)
        (void)unlinkat(claims->layout->claims, name, AT_REMOVEDIR);
    close_quietly(&fd);
}

static void drop_claim(struct claims *claims, struct claim *claim, bool from_disk)
{
    TAILQ_REMOVE(&claims->all, claim, link_of_all);
    claims->count--;
    unlink_from_path(claims, claim);
    release_folder(claims, claim->folder, from_disk);
    text_free(&claim->reply.summary);
    free(claim->numbered_result);
    free(claim);
}

void claims_remove(struct claims *claims, struct claim *claim)
{
    drop_claim(claims, claim, true);
}

void claims_free(struct claims *claims)
{
    for (struct claim *claim = TAILQ_FIRST(&claims->all), *next; claim; claim = next) {
        next = TAILQ_NEXT(claim, link_of_all);
        drop_claim(claims, claim, false);
    }
}

static int open_folder(struct claims *claims, uint64_t id)
{
    char name[ID_BYTES];
    id_to_name(id, name);
    if ((claims->filling_fd = open_subfolder(claims->layout->claims, name)) < 0)
        return errno;
    if (!(claims->filling = malloc(sizeof *claims->filling))) {
        close_quietly(&claims->filling_fd);
        return ENOMEM;
    }
    *claims->filling = (struct claim_folder){.id = id, .claims = 1}; /* being open counts as one */
    return 0;
}

void claims_close_folder(struct claims *claims)
{
    if (claims->filling)
        release_folder(claims, claims->filling, true);
    claims->filling = NULL;
    close_quietly(&claims->filling_fd);
}

static int start_folder(struct claims *claims)
{
    claims_close_folder(claims);
    char name[ID_BYTES];
    id_to_name(claims_new_id(claims), name);
    return mkdirat(claims->layout->claims, name, 0755) == 0 ? open_folder(claims, claims->last_id)
                                                            : errno;
}

/* True if the folder being filled has a file where this path needs a folder. */
static bool folder_is_in_the_way(const struct claims *claims, const char *path)
{
    struct parent parent;
    const int error = parent_open(&parent, claims->filling_fd, path, WALK_EXISTING);
    parent_close(&parent);
    return error && error != ENOENT;
}

static int move_into_folder(const struct claims *claims, const struct arrival *arrival)
{
    if (folder_is_in_the_way(claims, arrival->path))
        return EEXIST;
    struct parent to;
    int error = parent_open(&to, claims->filling_fd, arrival->path, WALK_MAKING);
    if (!error)
        error = rename_to_new(arrival->folder, arrival->name, to.fd, to.name);
    /* The sender may have put something else under that name since it was looked at. */
    struct stat moved;
    if (!error && fstatat(to.fd, to.name, &moved, AT_SYMLINK_NOFOLLOW) == 0 &&
        (moved.st_ino != arrival->status.st_ino || !S_ISREG(moved.st_mode)) &&
        rename_to_new(to.fd, to.name, arrival->folder, arrival->name) == 0)
        error = ENOENT;
    parent_close(&to);
    return error;
}

int claims_take(struct claims *claims, const struct arrival *arrival, struct claim **taken)
{
    struct claim *claim = new_claim(arrival->path, &arrival->status);
    int error = !claim ? ENOMEM
                : claims->filling && claims->filling->claims <= CLAIMS_A_FOLDER
                    ? move_into_folder(claims, arrival)
                    : EEXIST;
    if (error == EEXIST && !(error = start_folder(claims)))
        error = move_into_folder(claims, arrival);
    if (error) {
        free(claim);
        return error;
    }
    add_claim(claims, *taken = claim, claims->filling);
    return 0;
}

static int load_claim(const struct visit *entry, void *context)
{
    struct claims *claims = context;
    struct stat status;
    if (entry->type == DT_DIR || entry->name[0] == '.')
        return 0;
    if (fstatat(entry->folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno;
    struct claim *claim = new_claim(entry->path, &status);
    if (!claim)
        return ENOMEM;
    add_claim(claims, claim, claims->filling);
    claim->recovered = true;
    return 0;
}

int claims_load(struct claims *claims)
{
    struct dirent **entries;
    const int count = scandirat(claims->layout->claims, ".", &entries, NULL, alphasort);
    if (count < 0)
        return errno;
    int error = 0;
    for (int i = 0; i < count; i++) {
        uint64_t id;
        if (!error && id_from_name(entries[i]->d_name, &id) && !(error = open_folder(claims, id))) {
            claims->last_id = MAX(claims->last_id, id);
            error = tree_visit(claims->filling_fd, load_claim, claims);
            claims_close_folder(claims);
        }
        free(entries[i]);
    }
    free(entries);
    return error;
}
