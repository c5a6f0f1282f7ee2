#!/usr/bin/env bash
# Runs the README's two commands on a fresh Debian that has nothing but make.
# Usage: debian.sh FOLDER RELEASE..., where FOLDER keeps each release's root between runs.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/rigs/common.sh
. "$here/common.sh"
mkdir -p "$1"
folder=$(realpath "$1")
shift

# Its mounts and its processes end with it, since the namespaces are its own.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands it
    unshare --mount --propagation private --pid --fork --kill-child sh -ec '
        mount --rbind "$1" "$1"
        mount -t proc proc "$1/proc"
        mount --rbind /dev "$1/dev"
        mount -t tmpfs tmpfs "$1/dev/shm"
        exec chroot "$@"' sh "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "${@:2}"
}

for release; do
    base=$folder/rig-$release
    root=$base-copy
    if [[ ! -d $base ]]; then
        rm -rf --one-file-system "$base.new"
        debootstrap --variant=minbase --include=make "$release" "$base.new" "$(debian_mirror)" >/dev/null
        mv "$base.new" "$base"
    fi
    rm -rf --one-file-system "$root"
    cp -a "$base" "$root"
    mkdir "$root/root/sudokud"
    tar -C "$here/../.." --anchored --exclude=./.git --exclude=./build --exclude=./spool -c . | tar -C "$root/root/sudokud" -x
    inside "$root" bash /root/sudokud/tests/rigs/debian-inside.sh </dev/null
    rm -rf --one-file-system "$root"
    passed "$release"
done
