/*
 * Folders that other people can write to. Paths are walked a step at a time from a held descriptor,
 * and no symbolic link is followed. Functions return 0 or an errno value.
 */
#pragma once

#include <dirent.h>

#include "base/text.h"
#include "spool/disk/names.h"

/* Folders within folders; a path therefore fits in PATH_MAX. */
enum { MAX_DEPTH = 15 };

/* The folder that holds the last part of a path. */
struct parent {
    int fd;
    bool owned;
    const char *name; /* that last part */
};

/* True if the path is relative and not too deep, and no part of it is empty or hidden. */
bool path_is_plain(const char *path);

enum walk_mode {
    WALK_EXISTING,
    WALK_MAKING,  /* makes missing folders, and moves aside whatever else has their names */
    WALK_SYNCING, /* syncs every folder on the way */
};

int parent_open(struct parent *parent, int root, const char *path, enum walk_mode mode);
void parent_close(struct parent *parent);
/* These two give -1 or NULL, with errno, on failure. */
int open_subfolder(int folder, const char *name);
DIR *list_subfolder(int folder, const char *name);

bool name_exists(int folder, const char *name);
/* EEXIST if the new name is taken. */
int rename_to_new(int from_folder, const char *from, int to_folder, const char *to);
/*
 * Renames to the next free numbered form of `to`, which it leaves in `chosen`. `last_number` starts
 * at 0 and is kept between calls, to spare the search when one name comes again and again.
 */
int rename_to_numbered(int from_folder, const char *from, int to_folder, const char *to,
                       uint64_t *last_number, file_name chosen);
/* Renames to `to`; whatever is in the way gets a number. */
int rename_displacing(int from_folder, const char *from, int to_folder, const char *to,
                      uint64_t *last_number);

/* The next entry but . and .., with its d_type filled in; NULL at the end, or with errno set. */
struct dirent *next_entry(DIR *folder);

struct visit {
    int folder;
    const char *name, *path;
    unsigned char type; /* DT_REG and so on */
};

/* Visits all under a folder, each sub-folder after its contents; but enters no hidden one. */
int tree_visit(int root, int (*visit)(const struct visit *entry, void *context), void *context);
