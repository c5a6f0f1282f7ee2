#!/usr/bin/env bash
# Boots Debian with real systemd in a container, and runs systemd-inside.sh on the package there.
# Usage: systemd.sh BUILD, where BUILD holds the package and keeps the container's root between runs.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=tests/rigs/common.sh
. "$here/common.sh"
build=$(realpath "$1")
base=$build/rig-root
root=$base-copy
group=sudokud-test-$$
# The container has no network, so it starts with all that the package depends on or recommends.
# shellcheck disable=SC2016 # dpkg-deb expands it
packages=$(dpkg-deb -W --showformat='${Depends},${Recommends}' "$build"/sudokud_*.deb | sed 's/([^)]*)//g; s/|[^,]*//g; s/ //g')

if [[ ! -d $base ]]; then
    debootstrap --variant=minbase --include="systemd,dbus,$packages" "$(debian_release)" "$base.new" "$(debian_mirror)" >/dev/null
    mv "$base.new" "$base"
fi
rm -rf "$root"
cp -a "$base" "$root"
cp "$build"/sudokud_*.deb "$root/root/sudokud.deb"
cp "$here/common.sh" "$here/systemd-inside.sh" "$here/../cases/book-table.xlsx" \
    "$here/../../docs/examples/photo.jpg" "$here/../support/system-font.pdf" "$root/root"

hierarchies=(/sys/fs/cgroup)
[[ -e /sys/fs/cgroup/cgroup.procs ]] || hierarchies=(/sys/fs/cgroup/systemd /sys/fs/cgroup/unified)
(
    for hierarchy in "${hierarchies[@]}"; do
        mkdir -p "$hierarchy/$group"
        echo "$BASHPID" >"$hierarchy/$group/cgroup.procs"
    done
    # Debian 12's systemd-nspawn does not know Landlock's calls, and would keep them from the helper.
    # shellcheck disable=SC2016 # the inner shell expands it
    exec unshare --mount --propagation private sh -c 'mount -t tmpfs tmpfs /run &&
        exec systemd-nspawn -q -D "$1" -b --register=no --keep-unit --private-network \
            --system-call-filter="landlock_create_ruleset landlock_add_rule landlock_restrict_self" \
            --link-journal=no --resolv-conf=off --timezone=off --console=pipe' sh "$root" </dev/null >"$build/rig-boot.log" 2>&1
) &
container=$!

clean_up() {
    if kill "$container"; then wait "$container" || true; fi
    for hierarchy in "${hierarchies[@]}"; do
        find "$hierarchy/$group" -depth -type d -delete
    done
    rm -rf "$root"
}
trap clean_up EXIT

wait_for pgrep -P "$container" -x systemd
nsenter -t "$(pgrep -P "$container" -x systemd)" -a env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin bash /root/systemd-inside.sh
