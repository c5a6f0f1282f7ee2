/* Decoders meet strangers' files, so the process first gives up all that it does not need. */
#pragma once

/*
 * Afterwards it can use the descriptors that it has, a bounded amount of memory, and threads. It
 * can read the system's fonts and libraries, and no other file; on a kernel without Landlock, not
 * even those. It can write no file, open no socket, start no program and signal no other process.
 */
void confine(void);
/* Starts the processor time of one page, at whose end SIGPROF kills the process. */
void allow_one_page(void);
