#!/usr/bin/env bash
# Runs config/sudokud.sbatch under real Slurm, on one node in namespaces of its own.
# Usage: slurm.sh SUDOKUD
set -euo pipefail
if [[ $$ != 1 ]]; then
    exec unshare --net --uts --pid --fork --mount --mount-proc --kill-child "$0" "$(realpath "$1")"
fi
# shellcheck source=tests/rigs/common.sh
. "$(dirname "$0")/common.sh"
program=$1
script=$(realpath "$(dirname "$0")/../../config/sudokud.sbatch")
d=$(mktemp -d)
trap 'rm -rf "$d"' EXIT
chmod 755 "$d"
cd "$d"

ip link set lo up
ip addr add 127.0.0.2/8 dev lo # getaddrinfo fails with only one address
hostname localhost
mkdir state spool
mungekey -c -f -k munge.key
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$d/munge.sock
StateSaveLocation=$d/state
SlurmdSpoolDir=$d/spool
SlurmctldPidFile=$d/ctld.pid
SlurmdPidFile=$d/d.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=p Nodes=localhost Default=YES State=UP
CONF
export SLURM_CONF=$d/slurm.conf
munged -F -f --key-file="$d/munge.key" --socket="$d/munge.sock" --pid-file="$d/munged.pid" --seed-file="$d/seed" >munged.log 2>&1 &
wait_for test -S munge.sock
slurmctld -D -c >slurmctld.log 2>&1 &
slurmd -D -N localhost >slurmd.log 2>&1 &
wait_for sh -c 'sinfo -h -o %t | grep idle'

# Notes each shard that runs, and dies on the third for as long as `broken` is there.
cat >wrapper <<WRAPPER
#!/bin/sh
case "\$*" in *--shard\ */4\ *) echo "\$SLURM_ARRAY_TASK_ID" >>"$d/ran" ;; *) exec "$program" "\$@" ;; esac
[ "\$SLURM_ARRAY_TASK_ID" != 3 ] || [ ! -e "$d/broken" ] || kill -KILL \$\$
exec "$program" "\$@"
WRAPPER
chmod +x wrapper
export SUDOKUD=$d/wrapper
"$program" generate --count 200000 | sed '1~50000s/^.//' >puzzles.txt

touch broken
must_fail "$script" 4 puzzles.txt joined.txt
[[ ! -e joined.txt && $(sort ran | paste -sd,) == 1,2,3,4 ]]
passed 'a failed task is noticed, and nothing is joined'

rm broken ran
"$script" 4 puzzles.txt joined.txt || [[ $? == 2 ]]
[[ $(<ran) == 3 && ! -e joined.txt.parts ]]
"$program" solve puzzles.txt -o single.txt || true
cmp <(grep -v '^# Time' single.txt) <(grep -v '^# Time' joined.txt)
passed "the rerun does only that shard, and the result equals a single run: $(grep Summary joined.txt)"

"$script" 4 puzzles.txt joined.csv || [[ $? == 2 ]]
without_guesses_and_time() { sed -E 's/,[0-9]+,[0-9]+\.[0-9]{6},/,/'; }
cmp <("$program" solve puzzles.txt --format csv | without_guesses_and_time) <(without_guesses_and_time <joined.csv)
passed 'CSV has one header, and the same records and numbers'
