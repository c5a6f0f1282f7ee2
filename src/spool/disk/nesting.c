#include "spool/disk/nesting.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/disk/tree.h"

/* Folders are known by device and inode, since links and bind mounts give one many paths. */
struct search {
    const struct layout *layout;
    struct stat folders[FOLDER_COUNT];
    enum folder outer; /* whose contents are being visited */
};

static bool is_folder(const struct search *search, enum folder folder, const struct stat *status)
{
    return is_same_file(status, &search->folders[folder]);
}

/* Nothing is taken from a hidden folder or put into one, so only .work minds what lies there. */
static bool may_hold(enum folder outer, enum folder inner, bool hidden)
{
    return outer == inner ||
           (outer != FOLDER_WORK && (hidden || (outer != FOLDER_INBOX && inner != FOLDER_INBOX)));
}

static int refuse(const struct search *search, enum folder outer, enum folder inner)
{
    static const char *const names[] = {"the inbox", "the outbox", "done/", "failed/", ".work"};
    say(LOG_ERR, "%s must be neither %s nor inside %s", search->layout->path[inner].data,
        names[outer], names[outer]);
    return ECANCELED;
}

/* Looks at the folder itself, and at each one above it. */
static int look_up_from(const struct search *search, enum folder inner)
{
    char path[PATH_MAX];
    if (!realpath(search->layout->path[inner].data, path))
        return errno;
    for (bool hidden = false;;) {
        struct stat status;
        if (stat(*path ? path : "/", &status) != 0)
            return errno;
        for (enum folder outer = 0; outer < FOLDER_COUNT; outer++)
            if (is_folder(search, outer, &status) && !may_hold(outer, inner, hidden))
                return refuse(search, outer, inner);
        char *slash = strrchr(path, '/');
        if (!slash)
            return 0;
        hidden |= name_is_hidden(slash + 1);
        *slash = '\0';
    }
}

static int look_at(const struct visit *entry, void *context)
{
    const struct search *search = context;
    struct stat status;
    if (entry->type != DT_DIR ||
        fstatat(entry->folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    for (enum folder inner = 0; inner < FOLDER_COUNT; inner++)
        if (is_folder(search, inner, &status) &&
            !may_hold(search->outer, inner, name_is_hidden(entry->name)))
            return refuse(search, search->outer, inner);
    return 0;
}

/* The path of a bind mount does not show where it comes from, so it has to be found from above. */
static int look_down_from(struct search *search, enum folder outer)
{
    search->outer = outer;
    int fd = layout_find(search->layout, outer);
    const int error = fd < 0 ? errno : tree_visit(fd, look_at, search);
    close_quietly(&fd);
    return error;
}

bool folders_lie_apart(const struct layout *layout)
{
    struct search search = {.layout = layout};
    int error = 0;
    for (enum folder folder = 0; !error && folder < FOLDER_COUNT; folder++)
        error = stat(layout->path[folder].data, &search.folders[folder]) == 0 ? 0 : errno;
    for (enum folder folder = FOLDER_COUNT; !error && folder--;)
        error = look_up_from(&search, folder);
    if (!error && !(error = look_down_from(&search, FOLDER_INBOX)))
        error = look_down_from(&search, FOLDER_WORK);
    if (error && error != ECANCELED)
        say(LOG_ERR, "cannot compare the spool's folders: %s", strerror(error));
    return !error;
}
