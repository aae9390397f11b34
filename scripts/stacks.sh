# shellcheck shell=bash
# What the installation scripts share.

# shellcheck disable=SC2034
CONDA=$(command -v micromamba || command -v mamba || command -v conda || true)

fail() {
    printf '%s\n' "$@" >&2
    exit 2
}

# Installs those of the named Debian packages that are missing.
apt_install() {
    command -v apt-get >/dev/null || fail "There is no apt-get here. Install: $*"
    local package missing=() as_root=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || fail "Ask an administrator for: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

make_venv() {
    local python=${PYTHON:-python3}
    # Debian's own Python comes without venv and without the headers that rpy2 needs.
    case $(command -v "$python" || true) in
    "" | /usr/bin/*) apt_install python3-venv python3-dev ;;
    esac
    "$python" -m venv "$1"
}
