/* Taking files out of the inbox as there is room, and acting on requests to cancel them. */
#pragma once

#include "spool/daemon.h"

bool claiming_has_room(const struct daemon *daemon);
bool claiming_may_scan(const struct daemon *daemon);
/* Appends the new claims. Returns false if --once should give up. */
bool claim_files(struct daemon *daemon, struct claim_list *claims);
/* When claim_files() should be called even if nothing else has happened. */
nanos claiming_due(const struct daemon *daemon);
