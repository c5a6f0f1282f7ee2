#!/usr/bin/env bash
# Runs inside the container that systemd.sh boots.
set -euo pipefail
cd /root
# shellcheck source=tests/rigs/common.sh
. ./common.sh
trap 'echo "FAILED at line $LINENO"; journalctl -u sudokud --no-pager | tail -n 30' ERR
spool=/var/lib/sudokud
puzzle=53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79

as() { runuser -u "$1" -- sh -ec "cd /tmp; $2"; }
property() { systemctl show sudokud --value -p "$1"; }
logged() { journalctl -u sudokud --no-pager -o cat "${@:2}" | grep "$1"; }
replaced() { [[ $(property MainPID) != "$1" ]] && systemctl is-active sudokud; }
answers() {
    as member "echo $puzzle >$spool/inbox/$1"
    wait_for as member "grep -q 534678912672 $spool/outbox/$1.output.*"
}

wait_for systemctl is-active multi-user.target
dpkg -i sudokud.deb >/dev/null
systemctl -q is-active sudokud
[[ $(stat -c %U "/proc/$(property MainPID)") == sudokud ]]
passed 'installing the package starts the service, as its own user'

useradd -G sudokud member
useradd stranger
answers first
as member "sudokud status $spool | grep -q 'running, process'"
must_fail as stranger "echo $puzzle >$spool/inbox/theirs"
must_fail as stranger "cat $spool/outbox/first.output.txt"
must_fail as member "touch $spool/.work/claims/x"
passed 'a member drops and reads; a stranger can do neither'

as member "mkdir $spool/inbox/folder; umask 077; echo $puzzle >$spool/inbox/folder/a; echo $puzzle >secret; cp -p secret $spool/inbox/secret"
wait_for grep -q unique $spool/outbox/folder/a.output.txt
wait_for grep -q chmod $spool/outbox/secret.output.txt
logged 'secret -> ' -p warning >/dev/null
must_fail logged 'first -> ' -p warning
passed 'folders work; an unreadable file gets advice, and a warning in the journal'

as member "mkdir -m 755 tree; echo $puzzle >tree/a; cp -r tree $spool/inbox"
wait_for logged 'tree/a: left in the inbox'
as member "chmod g+w $spool/inbox/tree"
wait_for grep -q unique $spool/outbox/tree/a.output.txt
passed 'a folder that the group may not write to is reported, and taken once mended'

mkfifo -m 666 /tmp/go
as member "exec >$spool/inbox/slow; printf ${puzzle:0:40}; read -r _ </tmp/go; echo ${puzzle:40}" &
wait_for test -s $spool/inbox/slow
systemctl restart sudokud # so that only the lease can tell
answers meanwhile
echo >/tmp/go
wait_for grep -q unique $spool/outbox/slow.output.txt
passed "another user's open file is waited for"

as member "umask 027; echo $puzzle >shared; chgrp sudokud shared; mv shared $spool/inbox"
wait_for as member "grep -q unique $spool/outbox/shared.output.txt"
wait_for as member "grep -q outbox/shared.output.txt $spool/status.html"
must_fail as stranger "cat $spool/status.html"
passed "a member reads the result of a file that only the group may read, and the status page"

examples=/usr/share/doc/sudokud/examples
install $examples/sudokud-each-result /usr/local/bin/
cp $examples/sudokud-results.{path,service} /etc/systemd/system/
systemctl -q enable --now sudokud-results.path
handled() { journalctl -u sudokud-results --no-pager -o cat | grep -c "new result: .*/$1"; }
for name in folder/one folder/two; do
    answers $name
    wait_for handled $name
done
[[ $(handled folder/one) == 1 ]]
systemctl -q disable --now sudokud-results.path
passed 'the recipe runs a command once for each new result'

chmod g+r $spool/failed/secret
as member "sudokud submit --spool $spool --wait $spool/failed/secret | grep -q unique"
passed 'the recipe tries a failed file again'

mkdir $spool/outbox/.sudokud-0
touch $spool/outbox/.sudokud-0/staged
cp $examples/sudokud-clean.conf /etc/tmpfiles.d/
systemd-tmpfiles --clean sudokud-clean.conf
[[ -e $spool/done/first ]]
sed -i 's/30d/1ms/' /etc/tmpfiles.d/sudokud-clean.conf
cleaned() { systemd-tmpfiles --clean sudokud-clean.conf && [[ -z $(find $spool/{outbox,done,failed} -type f ! -name staged) ]]; }
wait_for cleaned
[[ -e $spool/outbox/.sudokud-0/staged ]]
rm -r /etc/tmpfiles.d/sudokud-clean.conf $spool/outbox/.sudokud-0
answers first
passed 'the recipe removes old files, and only those'

rm -rf /var/cache/fontconfig/*
sed -i 's/print = { format = "html";/print = { format = "pdf"; title = "Café";/' /etc/sudokud/sudokud.conf
systemctl restart sudokud
as member "echo $puzzle >$spool/inbox/print/book"
wait_for grep -qa 'FontName.*DejaVuSans' $spool/outbox/print/book.output.pdf
must_fail logged 'Fontconfig\|GLib\|Pango\|no installed font'
[[ -n $(ls /var/cache/sudokud/fontconfig) ]]
passed 'a book is printed inside the sandbox, even with no cache of fonts'

echo "{\"puzzle\": \"$puzzle\"}" >$spool/inbox/object.json
echo $puzzle | iconv -t UTF-16 >$spool/inbox/wide
cp /bin/true $spool/inbox/program
for name in object.json wide; do
    wait_for sh -c "grep -q unique $spool/outbox/$name.output.*"
done
wait_for grep -q application/ $spool/outbox/program.output.txt
passed 'JSON and UTF-16 are read inside the sandbox, and a binary file is named'

cp book-table.xlsx $spool/inbox
wait_for test -e $spool/done/book-table.xlsx
as member "sudokud solve $spool/outbox/book-table.xlsx.output.xlsx | grep -q unique"
passed 'a workbook is answered with one'

cp photo.jpg system-font.pdf $spool/inbox
for result in photo.jpg.output.png system-font.pdf.output.pdf; do
    wait_for test -e $spool/outbox/$result
    as member "sudokud solve $spool/outbox/$result | grep -q 'Read as 534678912672'"
done
passed 'a photograph, and a PDF that needs a font of the system, are read inside the sandbox'

for name in drawn.png drawn.pdf; do
    as member "sudokud generate --seed 1 -o $name 2>/dev/null; cp $name $spool/inbox"
    wait_for logged "$name -> .*unique"
done
passed 'a picture and a PDF are read by the confined helper'

echo 'format = "jsonl";' >>/etc/sudokud/sudokud.conf
before=$(property MainPID)
systemctl reload sudokud
wait_for logged 'configuration reloaded'
answers second
[[ -e $spool/outbox/second.output.jsonl && $(property MainPID) == "$before" ]]
echo 'treads = 1;' >>/etc/sudokud/sudokud.conf
must_fail systemctl reload sudokud
sed -i '$d' /etc/sudokud/sudokud.conf
answers third
wait_for sh -c 'systemctl status sudokud | grep -E "Status: .*answered"'
passed 'reload applies a good file and refuses a bad one'

kill -KILL "$before"
wait_for replaced "$before"
answers fourth
passed 'it is restarted after kill -9'

mkdir /etc/systemd/system/sudokud.service.d
printf '[Service]\nWatchdogSec=2\nTimeoutAbortSec=1\n' >/etc/systemd/system/sudokud.service.d/test.conf
systemctl daemon-reload
systemctl restart sudokud
before=$(property MainPID)
as member "mkdir -p $spool/inbox/count; printf %081d 0 >$spool/inbox/count/endless"
wait_for sh -c "sudokud status $spool | grep -E 'endless.* in [5-9]\.'"
[[ $(property MainPID) == "$before" ]]
kill -STOP "$before"
wait_for replaced "$before"
logged 'Watchdog timeout' >/dev/null
passed 'the watchdog is fed under load, and trips when the loop stops'

before=$(property MainPID)
dpkg-deb -R sudokud.deb newer
sed -i 's/^Version: .*/&+1/' newer/DEBIAN/control
dpkg-deb -b newer newer.deb >/dev/null
dpkg -i newer.deb >/dev/null
wait_for replaced "$before"
answers fifth
[[ -e $spool/outbox/fifth.output.jsonl && -e $spool/done/first ]]
wait_for sh -c "sudokud status $spool | grep endless"
passed 'an upgrade keeps the spool, the configuration and the job in progress'

systemd-analyze security sudokud --threshold=15 | tail -n 1
systemctl stop sudokud
[[ $(property Result) == success ]]
passed 'it stops cleanly in the middle of a count'

mkdir -p /srv/puzzles/inbox
chown -R sudokud: /srv/puzzles
printf '[Service]\nExecStart=\nExecStart=/usr/bin/sudokud watch /srv/puzzles --config /etc/sudokud/sudokud.conf\nReadWritePaths=/srv/puzzles\n' \
    >/etc/systemd/system/sudokud.service.d/test.conf
systemctl daemon-reload
systemctl start sudokud
spool=/srv/puzzles
chmod -R g+w $spool
answers sixth
passed 'the drop-in for a spool elsewhere works'

dpkg --purge sudokud >/dev/null 2>&1
must_fail systemctl is-active sudokud
[[ -e /var/lib/sudokud/done/first && -e /var/lib/sudokud/outbox/first.output.txt ]]
passed 'removing the package keeps the spool'
