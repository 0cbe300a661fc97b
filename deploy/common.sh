# shellcheck shell=bash
# What deploy/run, tests/run, .ci/ and the Dockerfile share. All of it writes to standard error,
# which leaves standard output to the server.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    say "$@"
    exit 1
}

# usage: missing_packages SECTION...
missing_packages() {
    local section='' package command
    while read -r package command; do
        case $package in
        '' | '#'*) continue ;;
        '['*']') section=${package:1:-1} && continue ;;
        esac
        [[ " $* " == *" $section "* ]] || continue
        [[ -n $command ]] && type -P "$command" >/dev/null && continue
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) == installed* ]] ||
            echo "$package"
    done <"$root/deploy/packages.txt"
}

# usage: install_packages SECTION...
install_packages() {
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt-get. If the build fails, install your system's"
        say "equivalents of: ${missing[*]}"
        return 0
    fi
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null ||
            die "Packages are missing, and so is sudo. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    # One broken third-party source fails the update, and need not stop the installation.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        die "Could not install: ${missing[*]}"
}

# Installs the tests' npm packages, unless they are those of the lock file already.
install_node_modules() {
    local lock=$root/tests/package-lock.json installed=$root/tests/node_modules/.installed-lock
    printf '%s\n' v18.19 "$(node --version)" | sort --version-sort --check=quiet ||
        die "The tests need Node 18.19 or later"
    if ! cmp -s "$lock" "$installed"; then
        say "Installing the tests' npm packages"
        (cd "$root/tests" && npm ci --no-audit --no-fund >&2)
        cp "$lock" "$installed"
    fi
}

# usage: configure FOLDER [CMAKE_FLAG...]
configure() {
    cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING "${@:2}" >/dev/null
}

# usage: build_quietly FOLDER TARGET...
# A terminal gets Ninja's one line of progress, and a log only the warnings and errors.
build_quietly() {
    local quiet=(--quiet)
    if [[ -t 1 ]]; then quiet=(); fi
    cmake --build "$1" --target "${@:2}" -- "${quiet[@]}"
}
