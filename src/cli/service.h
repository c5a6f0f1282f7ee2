/* Jobs as the spool's service. */
#pragma once

#include "cli/cli.h"
#include "spool/spool.h"

/* The settings in force, with what the spool needs to know of them. */
struct served_config {
    struct config config;
    struct treatment *treatments; /* for each profile, and then for other files */
    struct text folders;
};

struct server {
    const struct config_sources *sources;
    struct settings first; /* whose folders stay in force */
    struct served_config served;
    struct pool *pool;
};

/* Enough for a process other than the daemon. They point into the settings. */
struct spool_options spool_options_of(const struct settings *settings);

/* Takes over the invocation's configuration. False, having said why, on failure. */
bool server_open(struct server *server, struct invocation *invocation);
/* Also after a failure. */
void server_close(struct server *server);
struct spool_options server_options(const struct server *server, bool once);
struct service server_service(struct server *server);
