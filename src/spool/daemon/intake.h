/* Taking files out of the inbox as there is room, and acting on requests to cancel them. */
#pragma once

#include "spool/daemon/daemon.h"

struct gate_advice intake_advice(struct daemon *daemon);
bool intake_has_room(const struct daemon *daemon);
bool intake_may_scan(const struct daemon *daemon);
/* Appends the new claims. Returns false if --once should give up. */
bool intake_take_files(struct daemon *daemon, struct claim_list *claims);
/* When intake_take_files() should be called even if nothing else has happened. */
nanos intake_due(const struct daemon *daemon);
