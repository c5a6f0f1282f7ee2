#include "spool/disk/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "spool/disk/durable.h"

bool path_is_plain(const char *path)
{
    struct span rest = span_of(path);
    if (span_count(rest, '/') > MAX_DEPTH)
        return false;
    while (rest.data) {
        const struct span name = span_cut(&rest, '/');
        if (name.length == 0 || name.length > NAME_MAX || name_is_hidden(name.data))
            return false;
    }
    return true;
}

int open_subfolder(int folder, const char *name)
{
    return openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

DIR *list_subfolder(int folder, const char *name)
{
    int fd = open_subfolder(folder, name);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    if (!listing)
        close_quietly(&fd);
    return listing;
}

static int make_subfolder(int folder, const char *name)
{
    int fd = open_subfolder(folder, name);
    if (fd < 0 && (errno == ENOTDIR || errno == ELOOP)) {
        file_name aside;
        const int error = rename_to_numbered(folder, name, folder, name, &(uint64_t){0}, aside);
        errno = error ? error : ENOENT;
    }
    if (fd < 0 && errno == ENOENT && (mkdirat(folder, name, 0777) == 0 || errno == EEXIST))
        fd = open_subfolder(folder, name);
    return fd;
}

int parent_open(struct parent *parent, int root, const char *path, enum walk_mode mode)
{
    *parent = (struct parent){.fd = root, .name = path};
    for (;;) {
        if (mode == WALK_SYNCING && sync_folder(parent->fd) != 0)
            break;
        const char *slash = strchr(parent->name, '/');
        if (!slash)
            return 0;
        file_name name;
        *(char *)mempcpy(name, parent->name, MIN((size_t)(slash - parent->name), NAME_MAX)) = '\0';
        const int fd = (mode == WALK_MAKING ? make_subfolder : open_subfolder)(parent->fd, name);
        if (fd < 0)
            break;
        parent_close(parent);
        *parent = (struct parent){fd, true, slash + 1};
    }
    parent_close(parent);
    return errno;
}

void parent_close(struct parent *parent)
{
    if (parent->owned)
        close_quietly(&parent->fd);
    parent->owned = false;
}

bool name_exists(int folder, const char *name)
{
    struct stat entry;
    return fstatat(folder, name, &entry, AT_SYMLINK_NOFOLLOW) == 0;
}

int rename_to_new(int from_folder, const char *from, int to_folder, const char *to)
{
    if (renameat2(from_folder, from, to_folder, to, RENAME_NOREPLACE) == 0)
        return 0;
    if (errno != EINVAL)
        return errno;
    /* NFS lacks the flag. Only the daemon makes these names, so a look is nearly as good. */
    if (name_exists(to_folder, to))
        return EEXIST;
    return renameat(from_folder, from, to_folder, to) == 0 ? 0 : errno;
}

static bool number_is_taken(int folder, const char *name, uint64_t number)
{
    file_name numbered;
    name_with_number(name, number, numbered);
    return name_exists(folder, numbered);
}

/* Counts up at first; for a name that has been dropped thousands of times, it bisects. */
static uint64_t free_number(int folder, const char *name, uint64_t last)
{
    enum { COUNTED = 32 };
    if (last > COUNTED && number_is_taken(folder, name, 1) && number_is_taken(folder, name, last) &&
        !number_is_taken(folder, name, last + 1))
        return last + 1;
    uint64_t taken = 0, free = 1;
    for (; free < UINT64_MAX / 2 && number_is_taken(folder, name, free);
         free += free < COUNTED ? 1 : free)
        taken = free;
    while (free - taken > 1) {
        const uint64_t middle = taken + (free - taken) / 2;
        *(number_is_taken(folder, name, middle) ? &taken : &free) = middle;
    }
    return free;
}

int rename_to_numbered(int from_folder, const char *from, int to_folder, const char *to,
                       uint64_t *last_number, file_name chosen)
{
    *last_number = free_number(to_folder, to, *last_number);
    name_with_number(to, *last_number, chosen);
    return rename_to_new(from_folder, from, to_folder, chosen);
}

int rename_displacing(int from_folder, const char *from, int to_folder, const char *to,
                      uint64_t *last_number)
{
    int error = rename_to_new(from_folder, from, to_folder, to);
    if (error != EEXIST)
        return error;
    file_name aside;
    error = rename_to_numbered(to_folder, to, to_folder, to, last_number, aside);
    return error && error != ENOENT ? error : rename_to_new(from_folder, from, to_folder, to);
}

struct dirent *next_entry(DIR *folder)
{
    for (;;) {
        errno = 0;
        struct dirent *entry = readdir(folder);
        if (!entry)
            return NULL;
        struct stat status;
        if (entry->d_type == DT_UNKNOWN &&
            fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            entry->d_type = (unsigned char)IFTODT(status.st_mode);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry;
    }
}

struct visitor {
    int (*visit)(const struct visit *entry, void *context);
    void *context;
    struct text path;
};

static int visit_folder(struct visitor *visitor, int above, const char *name, unsigned depth)
{
    DIR *folder = list_subfolder(above, name);
    if (!folder)
        return depth && (errno == ENOENT || errno == EACCES) ? 0 : errno;
    const int fd = dirfd(folder);
    const size_t prefix = visitor->path.length;
    int error = 0;
    while (!error) {
        const struct dirent *entry = next_entry(folder);
        if (!entry) {
            error = errno;
            break;
        }
        visitor->path.length = prefix;
        text_add(&visitor->path, entry->d_name);
        const size_t length = visitor->path.length;
        if (entry->d_type == DT_DIR && depth <= MAX_DEPTH && !name_is_hidden(entry->d_name)) {
            text_add_char(&visitor->path, '/');
            error = visit_folder(visitor, fd, entry->d_name, depth + 1);
            visitor->path.length = length;
        }
        const struct visit visit = {fd, entry->d_name, text_string(&visitor->path), entry->d_type};
        if (!error)
            error = visitor->path.failed ? ENOMEM : visitor->visit(&visit, visitor->context);
    }
    (void)closedir(folder);
    return error;
}

int tree_visit(int root, int (*visit)(const struct visit *entry, void *context), void *context)
{
    struct visitor visitor = {.visit = visit, .context = context};
    const int error = visit_folder(&visitor, root, ".", 0);
    text_free(&visitor.path);
    return error;
}
