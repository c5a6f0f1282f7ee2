/*
 * Runs sudokud-vision on one picture. It is given a copy of the bytes and a pipe for its findings,
 * and nothing else of ours. Whatever it does, the worst that comes of it is one error.
 */
#pragma once

#include <sys/types.h>

#include "read/input/documents.h"
#include "read/picture/finding.h"

/* Start with zeros. */
struct helper {
    pid_t process; /* 0 unless it runs */
    int findings;
    nanos worked;
};

/* A failure of the system goes to documents->fault. Any other becomes an error in `finding`. Either
 * way, these return false and leave no helper running. */
bool helper_start(struct helper *helper, struct documents *documents, struct finding *finding);
/* Waits for the next finding, while other jobs take their turns. */
bool helper_next(struct helper *helper, struct fault *fault, struct finding *finding);

void helper_stop(struct helper *helper);
