# shellcheck shell=bash
# What .ci/image, .ci/fresh and .ci/service share. Each tries one way to deploy on a Debian of its
# own making, which takes root and some minutes, so .ci/run leaves them out.
source "$(dirname "${BASH_SOURCE[0]}")/../deploy/common.sh"

# usage: begin_trial SECTION...
# Installs packages, and makes the folder $work. It goes at the end, as do the background jobs.
begin_trial() {
    [[ $(id -u) == 0 ]] || die "Run this as root"
    install_packages "$@"
    install_node_modules
    work=$(mktemp -d)
    trap 'jobs -pr | xargs -r kill; wait; rm -rf --one-file-system "$work"' EXIT
    cp "$root/docs/bot.mjs" "$work"
    ln -s "$root/tests/node_modules" "$work"
}

# usage: make_debian FOLDER|FILE.tar [MMDEBSTRAP_FLAG...]
# DEBIAN_RELEASE=trixie makes Debian 13 in place of 12.
make_debian() {
    local release=${DEBIAN_RELEASE:-bookworm}
    say "Making a minimal Debian $release"
    mmdebstrap --quiet --mode=root --variant=minbase "${@:2}" "$release" "$1"
}

# usage: fetch [CURL_FLAG...] URL
fetch() {
    curl --fail --silent --show-error --noproxy '*' --max-time 30 "$@"
}

# usage: await_server URL
await_server() {
    fetch --retry 60 --retry-delay 1 --retry-connrefused -o /dev/null "$1healthz" 2>/dev/null ||
        die "Nothing healthy answers at $1"
}

# usage: try_room URL
# Makes the room "trial", and has the example bot draw in it.
try_room() {
    await_server "$1"
    fetch -o /dev/null --json '{"name":"trial"}' "$1api/rooms"
    [[ $(fetch "$1r/trial") == *'<canvas'* ]] || die "$1 does not serve the page"
    fetch -o "$work/empty.png" "$1api/rooms/trial/image.png"
    timeout 60 node "$work/bot.mjs" "$1r/trial"
    fetch -o /dev/null "$1api/rooms/trial/recording"
    expect_sand "$1"
}

# usage: expect_sand URL
expect_sand() {
    await_server "$1"
    fetch -o "$work/now.png" "$1api/rooms/trial/image.png"
    ! cmp -s "$work/empty.png" "$work/now.png" || die "The bot's sand is not in the room"
}
