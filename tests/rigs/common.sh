# shellcheck shell=bash

# Tries a command until it succeeds, for up to a minute.
wait_for() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || { echo "FAILED to see: $*" >&2 && return 1; }
        sleep 0.1
    done
}

must_fail() {
    if "$@" >/dev/null 2>&1; then
        echo "FAILED: this should not have worked: $*" >&2
        return 1
    fi
}

passed() {
    echo "ok: $*"
}

# The mirror from which this machine takes its own release of Debian.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' "Codename: $(debian_release)" 'Origin: Debian' | sed -n 1p
}

debian_release() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}
