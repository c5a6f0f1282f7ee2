#!/bin/sh
# first-run.sh SUDOKUD [FLAG...]
# Drops a puzzle into spool/inbox, starts the daemon on ./spool, and shows the result.
set -eu
sudokud=$1
shift
result=spool/outbox/output.txt

# A file whose name starts with a dot is left alone, so it can be written in peace.
mkdir -p spool/inbox
cat >spool/inbox/.input.txt <<'PUZZLE'
5 3 0 0 7 0 0 0 0
6 0 0 1 9 5 0 0 0
0 9 8 0 0 0 0 6 0
8 0 0 0 6 0 0 0 3
4 0 0 8 0 3 0 0 1
7 0 0 0 2 0 0 0 6
0 6 0 0 0 0 2 8 0
0 0 0 4 1 9 0 0 5
0 0 0 0 8 0 0 7 9
PUZZLE
mv spool/inbox/.input.txt spool/inbox/input.txt

# A result arrives by a rename, so its inode tells it from that of an earlier run.
inode() {
    stat -c %i "$result" 2>/dev/null || true
}

show_new_result() {
    while now=$(inode) && [ "${now:-$1}" = "$1" ]; do
        kill -0 $$ 2>/dev/null || return 0
        sleep 0.05
    done
    printf '\n%s:\n\n' "$result"
    cat "$result"
    printf '\nDrop more files into spool/inbox, or press Ctrl-C to stop.\n'
}

earlier=$(inode)
show_new_result "$earlier" &
exec "$sudokud" watch spool "$@"
