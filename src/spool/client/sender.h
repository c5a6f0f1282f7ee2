/* What a process other than the daemon needs in order to put files and tickets into a spool. */
#pragma once

#include "spool/claim/tickets.h"

struct sender {
    struct layout layout;
    int inbox;
    struct stat inbox_status;
    const char *ignore; /* the patterns in force */
    struct text ignore_file;
};

/* False, having said why, if there is no inbox. Close it in either case. */
bool sender_open(struct sender *sender, const struct spool_options *options);
void sender_close(struct sender *sender);
/* True also if that cannot be found out. */
bool sender_sees_daemon(const struct sender *sender);

/* The rest that return an int give 0 or an errno value, except where they give a descriptor. */

/* A file that is being made in the inbox, which the daemon will be able to read. */
struct new_file {
    int fd;
    file_name name; /* a hidden one */
    bool named;     /* it has that name yet */
};

/*
 * Where the file system allows, the file has no name at first, so that nothing is left if the
 * sender dies. It gets no more than `mode`, if the daemon does not need more.
 */
int sender_create(const struct sender *sender, mode_t mode, struct new_file *file);
/* Gives the file its hidden name. */
int sender_name(const struct sender *sender, struct new_file *file);
/* Opens the folder for a path in the inbox, making what is missing so that the daemon may write. */
int sender_open_parent(const struct sender *sender, const char *path, struct parent *parent);

int sender_post_ticket(const struct sender *sender, const char *name, const char *contents);
bool sender_has_ticket(const struct sender *sender, const char *name);
/* Deletes it, having appended what it held to `contents` unless that is NULL. */
int sender_take_ticket(const struct sender *sender, const char *name, struct text *contents);

/* Calls `found` for each file of that path that has not been archived: waiting or claimed. */
int sender_find(const struct sender *sender, const char *path,
                void (*found)(struct stamp stamp, void *context), void *context);
/* Sleeps a little, and longer the longer ago `since` is. */
void sender_pause(nanos since);
