/*
 * Finds finished files, by events and by scans. It keeps no list of them: a scan simply pauses
 * while there is no room, so memory does not depend on how many files wait.
 */
#pragma once

#include "spool/watch/gate.h"

struct inbox;

/* The layout and the options must outlive it. NULL if memory has run out. */
struct inbox *inbox_create(const struct layout *layout, const struct spool_options *options,
                           struct gate_advice advice);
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
/* Why the inbox last failed to open; NULL if it did not. */
const char *inbox_failure(const struct inbox *inbox);
/* True if a file has been left waiting since the last call. */
bool inbox_take_news(struct inbox *inbox);
void inbox_report(struct inbox *inbox, const char *path, const char *why);
