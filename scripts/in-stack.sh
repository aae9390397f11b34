#!/usr/bin/env bash
# Runs a command inside an installed stack: `scripts/in-stack.sh conda id3check doctor`.
set -eo pipefail
prefix="$(cd "$(dirname "$0")/.." && pwd)/.envs/$1"
export PATH="$prefix/bin:$PATH"
if [ "$1" = conda ]; then
    # conda-forge's Octave and compilers find their files through these scripts.
    export CONDA_PREFIX=$prefix
    set +e
    for script in "$prefix"/etc/conda/activate.d/*.sh; do
        # shellcheck disable=SC1090
        source "$script" >/dev/null
    done
fi
shift
exec "$@"
