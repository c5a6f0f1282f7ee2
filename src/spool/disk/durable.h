/*
 * Getting files onto the disk. The kernel reports a failed write once, and then counts the data as
 * written; so after any error here the file must be made again, and never just synced again.
 * Functions that return an int give 0 or an errno value.
 */
#pragma once

#include "base/text.h"

int sync_data(int fd);
int sync_file(int folder, const char *name);
/* Passes over a file system that cannot sync a folder, as some shares cannot. */
int sync_folder(int folder);
/* After a syncfs(): the error of this file's own writes, which an earlier one may have taken. */
int collect_write_error(int folder, const char *name);
/* Replaces a file as a whole, by way of NAME.new. */
int replace_file(int folder, const char *name, const struct text *contents, bool synced);

/* NFS or SMB. */
bool is_on_a_share(int fd);
/* False where syncfs() succeeds without having asked the server or the driver to sync. */
bool syncfs_is_enough(int fd);
