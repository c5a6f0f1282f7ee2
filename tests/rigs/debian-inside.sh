#!/usr/bin/env bash
# What a newcomer does after the clone. debian.sh runs it.
set -euo pipefail
cd /root/sudokud
# shellcheck source=tests/rigs/common.sh
. tests/rigs/common.sh

make deps run >run.log 2>&1 &
run=$!
until grep -q '^Status: unique' run.log; do
    kill -0 "$run" 2>/dev/null || { cat run.log && exit 1; }
    sleep 1
done
kill "$run"
wait "$run" || true
grep ': warning:' run.log && exit 1
passed "make deps run"

# As on a server: in the background and under nohup, which hand ignored signals down.
nohup make deps test >test.log 2>&1 &
wait "$!" || { tail -n 100 test.log && exit 1; }
passed "make deps test"
