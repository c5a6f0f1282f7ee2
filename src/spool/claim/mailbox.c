#include "spool/claim/mailbox.h"

#include <errno.h>
#include <sys/eventfd.h>

#include "base/io.h"
#include "base/sync.h"

int mailbox_open(struct mailbox *mailbox)
{
    *mailbox = (struct mailbox){.mutex = PTHREAD_MUTEX_INITIALIZER,
                                .event_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
    TAILQ_INIT(&mailbox->claims);
    return mailbox->event_fd < 0 ? errno : 0;
}

void mailbox_close(struct mailbox *mailbox)
{
    close_quietly(&mailbox->event_fd);
}

void mailbox_post(struct mailbox *mailbox, struct claim_list *claims)
{
    lock(&mailbox->mutex);
    if (TAILQ_EMPTY(&mailbox->claims) && !TAILQ_EMPTY(claims))
        must(eventfd_write(mailbox->event_fd, 1));
    TAILQ_CONCAT(&mailbox->claims, claims, link);
    unlock(&mailbox->mutex);
}

void mailbox_collect(struct mailbox *mailbox, struct claim_list *claims)
{
    lock(&mailbox->mutex);
    eventfd_t count;
    if (!TAILQ_EMPTY(&mailbox->claims))
        must(eventfd_read(mailbox->event_fd, &count));
    TAILQ_CONCAT(claims, &mailbox->claims, link);
    unlock(&mailbox->mutex);
}
