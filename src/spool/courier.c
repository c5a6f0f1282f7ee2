#include "spool/courier.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>

#include "base/io.h"
#include "base/sync.h"

int mailbox_open(struct mailbox *mailbox)
{
    *mailbox = (struct mailbox){.mutex = PTHREAD_MUTEX_INITIALIZER,
                                .bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
    TAILQ_INIT(&mailbox->claims);
    return mailbox->bell < 0 ? errno : 0;
}

void mailbox_close(struct mailbox *mailbox)
{
    close_quietly(&mailbox->bell);
}

void mailbox_post(struct mailbox *mailbox, struct claim_list *claims)
{
    lock(&mailbox->mutex);
    if (TAILQ_EMPTY(&mailbox->claims) && !TAILQ_EMPTY(claims))
        must(eventfd_write(mailbox->bell, 1));
    TAILQ_CONCAT(&mailbox->claims, claims, link);
    unlock(&mailbox->mutex);
}

void mailbox_collect(struct mailbox *mailbox, struct claim_list *claims)
{
    lock(&mailbox->mutex);
    eventfd_t rings;
    if (!TAILQ_EMPTY(&mailbox->claims))
        must(eventfd_read(mailbox->bell, &rings));
    TAILQ_CONCAT(claims, &mailbox->claims, link);
    unlock(&mailbox->mutex);
}

/* In a flood, syncs cost more than anything else, so it pays to let a group grow while files keep
 * coming. */
static void linger(struct courier *courier, struct claim_list *group)
{
    enum { FLOOD = 32, ENOUGH = 1500, PAUSE_MS = 25, MOST_PAUSES = 8 };
    size_t before = FLOOD;
    for (int pauses = 0; pauses < MOST_PAUSES && courier->publisher->durable; pauses++) {
        const size_t count = claim_list_length(group);
        if (count <= before || count >= ENOUGH)
            return;
        before = count;
        (void)poll(NULL, 0, PAUSE_MS);
        mailbox_collect(&courier->in, group);
    }
}

static void *deliver(void *argument)
{
    struct courier *courier = argument;
    while (!courier->stopping) {
        struct claim_list group = TAILQ_HEAD_INITIALIZER(group);
        mailbox_collect(&courier->in, &group);
        if (!TAILQ_EMPTY(&group)) {
            linger(courier, &group);
            publish_group(courier->publisher, &group);
            mailbox_post(courier->out, &group);
        } else { /* if it is interrupted, the loop only goes round once more */
            (void)poll(&(struct pollfd){.fd = courier->in.bell, .events = POLLIN}, 1, -1);
        }
    }
    return NULL;
}

int courier_start(struct courier *courier, struct publisher *publisher, struct mailbox *out)
{
    *courier = (struct courier){.publisher = publisher, .out = out};
    int error = mailbox_open(&courier->in);
    if (!error && (error = thread_start(&courier->thread, deliver, courier)))
        mailbox_close(&courier->in);
    courier->started = !error;
    return error;
}

void courier_stop(struct courier *courier)
{
    if (!courier->started)
        return;
    courier->stopping = true;
    must(eventfd_write(courier->in.bell, 1));
    must(pthread_join(courier->thread, NULL));
    mailbox_close(&courier->in);
}
