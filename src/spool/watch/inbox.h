/*
 * Finds finished files, by events and by scans. It keeps no list of them: a scan simply pauses
 * while there is no room, so memory does not depend on how many files wait.
 */
#pragma once

#include "spool/watch/gate.h"

struct inbox;

/* Both arguments must outlive it. NULL if memory has run out. */
struct inbox *inbox_create(const struct layout *layout, const struct spool_options *options);
void inbox_destroy(struct inbox *inbox);

/*
 * Gives the next file that can be taken; it is good until the next call. False if there is none, or
 * if it is time to let the caller breathe.
 */
bool inbox_next(struct inbox *inbox, bool may_scan, struct arrival *arrival);

/* Readable when there are events; -1 without inotify. */
int inbox_event_fd(const struct inbox *inbox);
/* When inbox_next() should be called even without an event. */
nanos inbox_due(const struct inbox *inbox, bool may_scan);
void inbox_scan_by(struct inbox *inbox, nanos time);
/* True if a whole scan has ended, and nothing gives reason for another. */
bool inbox_is_drained(const struct inbox *inbox);
/* Makes the folders that the options name, unless they are there in some letter case. */
void inbox_make_folders(struct inbox *inbox);
/* The errno value with which the inbox last failed to open; 0 if it did not. */
int inbox_error(const struct inbox *inbox);
void inbox_report(struct inbox *inbox, const char *path, const char *why);
