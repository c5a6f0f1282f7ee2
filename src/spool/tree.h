/*
 * Folders that other people can write to. Paths are walked a step at a time from a held descriptor,
 * and no symbolic link is followed. Functions return 0 or an errno value.
 */
#pragma once

#include <dirent.h>

#include "base/text.h"
#include "spool/names.h"

/* Folders within folders; a path therefore fits in PATH_MAX. */
enum { MAX_DEPTH = 15 };

/* The folder that holds the last part of a path. */
struct parent {
    int fd;
    bool owned;
    const char *name; /* that last part */
};

enum walk_mode {
    WALK_EXISTING,
    WALK_MAKING,  /* makes missing folders, and moves aside whatever else has their names */
    WALK_SYNCING, /* syncs every folder on the way */
};

int parent_open(struct parent *parent, int root, const char *path, enum walk_mode mode);
void parent_close(struct parent *parent);
int open_subfolder(int folder, const char *name);

/* EEXIST if the new name is taken. */
int rename_to_new(int from_folder, const char *from, int to_folder, const char *to);
/* Renames to the next free numbered form of `to`, which it leaves in `chosen`. */
int rename_to_numbered(int from_folder, const char *from, int to_folder, const char *to,
                       file_name chosen);
/* Renames to `to`; whatever is in the way gets a number. */
int rename_displacing(int from_folder, const char *from, int to_folder, const char *to);

/* The next entry but . and .., with its d_type filled in; NULL at the end, or with errno set. */
struct dirent *next_entry(DIR *folder);

struct visit {
    int folder;
    const char *name, *path;
    unsigned char type; /* DT_REG and so on */
};

/* Visits all that is under a folder, each sub-folder after its contents; but does not enter
 * temporary ones. */
int tree_visit(int root, int (*visit)(const struct visit *entry, void *context), void *context);
