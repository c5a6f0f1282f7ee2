#include "spool/publish/publisher.h"

#include <poll.h>
#include <sys/eventfd.h>

#include "base/sync.h"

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
        mailbox_collect(&publisher->in, group);
    }
}

static void *publish_groups(void *argument)
{
    struct publisher *publisher = argument;
    while (!publisher->stopping) {
        struct claim_list group = TAILQ_HEAD_INITIALIZER(group);
        mailbox_collect(&publisher->in, &group);
        if (!TAILQ_EMPTY(&group)) {
            linger(publisher, &group);
            commit_group(publisher->publishing, &group);
            mailbox_post(publisher->out, &group);
        } else { /* if it is interrupted, the loop only goes round once more */
            (void)poll(&(struct pollfd){.fd = publisher->in.event_fd, .events = POLLIN}, 1, -1);
        }
    }
    return NULL;
}

int publisher_start(struct publisher *publisher, struct publishing *publishing, struct mailbox *out)
{
    *publisher = (struct publisher){.publishing = publishing, .out = out};
    int error = mailbox_open(&publisher->in);
    if (!error && (error = thread_start(&publisher->thread, publish_groups, publisher)))
        mailbox_close(&publisher->in);
    publisher->started = !error;
    return error;
}

void publisher_stop(struct publisher *publisher)
{
    if (!publisher->started)
        return;
    publisher->stopping = true;
    must(eventfd_write(publisher->in.event_fd, 1));
    must(pthread_join(publisher->thread, NULL));
    mailbox_close(&publisher->in);
}
