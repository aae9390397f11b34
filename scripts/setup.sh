#!/usr/bin/env bash
# Installs a stack under .envs/: `scripts/setup.sh conda` or `scripts/setup.sh debian`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/stacks.sh
stack=${1:-}

case $stack in
conda)
    [ -n "$CONDA" ] || fail "STACK=conda needs micromamba, mamba or conda on PATH."
    if ! cmp -s environment.yml .envs/conda/environment.yml; then
        rm -rf .envs/conda
        "$CONDA" env create --yes --quiet --prefix "$PWD/.envs/conda" --file environment.yml
        cp environment.yml .envs/conda/
    fi
    ;;
debian)
    apt_install r-base-core r-base-dev r-cran-rpart libffi-dev octave mono-mcs mono-runtime
    command -v node >/dev/null || apt_install nodejs # for the JavaScript template
    [ -x .envs/debian/bin/pip ] || make_venv .envs/debian
    ;;
*)
    fail "No stack to run on. Install micromamba (or mamba, or conda), or use Debian or Ubuntu," \
        "whose apt-get supplies R, Octave and Mono; STACK=conda or STACK=debian picks one." \
        "For the Python reference alone, 'pip install .' is enough."
    ;;
esac

if ! cmp -s pyproject.toml ".envs/$stack/pyproject.toml"; then
    # rpy2 links against the R that it is built with, so one stack cannot reuse another's wheel.
    PIP_CACHE_DIR="$PWD/.envs/$stack/pip-cache" scripts/in-stack.sh "$stack" \
        python -m pip install --quiet --editable ".[r,octave,dev]"
    cp pyproject.toml ".envs/$stack/"
fi

# The tests start hundreds of processes, and each would compile the source again wherever
# PYTHONDONTWRITEBYTECODE is set.
".envs/$stack/bin/python" -m compileall -q python_impl
