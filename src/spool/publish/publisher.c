#include "spool/publish/publisher.h"

#include <poll.h>

/*
 * In a flood syncs cost more than anything else, so a group may grow while files keep coming. But a
 * flood's last group is published with nothing else to do, so groups and pauses are kept short.
 */
static void linger(struct publisher *publisher, struct claim_list *group)
{
    enum { FLOOD = 32, ENOUGH = 512, PAUSE_MS = 5, MOST_PAUSES = 20 };
    size_t before = FLOOD;
    for (int pauses = 0; pauses < MOST_PAUSES && publisher->publishing->durable; pauses++) {
        const size_t count = claim_list_length(group);
        if (count <= before || count >= ENOUGH)
            return;
        before = count;
        (void)poll(NULL, 0, PAUSE_MS);
        lock(&publisher->background.mutex);
        TAILQ_CONCAT(group, &publisher->in, link);
        unlock(&publisher->background.mutex);
    }
}

static void *publish_groups(void *argument)
{
    struct publisher *publisher = argument;
    struct background *self = &publisher->background;
    lock(&self->mutex);
    while (!self->stopping) {
        if (TAILQ_EMPTY(&publisher->in)) {
            await(&self->woken, &self->mutex);
            continue;
        }
        struct claim_list group = TAILQ_HEAD_INITIALIZER(group);
        TAILQ_CONCAT(&group, &publisher->in, link);
        unlock(&self->mutex);
        linger(publisher, &group);
        commit_group(publisher->publishing, &group);
        mailbox_post(publisher->out, &group);
        lock(&self->mutex);
    }
    unlock(&self->mutex);
    return NULL;
}

int publisher_start(struct publisher *publisher, struct publishing *publishing, struct mailbox *out)
{
    *publisher = (struct publisher){.publishing = publishing, .out = out};
    TAILQ_INIT(&publisher->in);
    return background_start(&publisher->background, publish_groups, publisher);
}

void publisher_post(struct publisher *publisher, struct claim_list *claims)
{
    if (TAILQ_EMPTY(claims))
        return;
    lock(&publisher->background.mutex);
    TAILQ_CONCAT(&publisher->in, claims, link);
    wake(&publisher->background.woken);
    unlock(&publisher->background.mutex);
}
