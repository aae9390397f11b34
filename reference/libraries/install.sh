#!/usr/bin/env bash
# Installs the libraries under test, each in its own environment under .envs/libraries/.
# With names, only those.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/stacks.sh

[ $# -gt 0 ] || set -- weka decision-tree-id-fork chefboost decision-tree
for name in "$@"; do
    source=reference/libraries/$name
    target=.envs/libraries/$name
    # The file `pins` is written last, so it also says that the installation is whole.
    case $name in
    weka)
        pins=$source/Driver.java
        cmp -s "$pins" "$target/pins" && continue
        command -v javac >/dev/null || apt_install default-jdk-headless
        apt_install weka
        version=$(dpkg-query -W -f '${Version}' weka)
        [[ $version == 3.6.14-* ]] || fail "Weka 3.6.14 is the pinned version; found $version."
        mkdir -p "$target"
        cp /usr/share/java/weka.jar "$target/"
        javac -cp "$target/weka.jar" -d "$target" "$pins"
        ;;
    decision-tree)
        pins=$source/package.json
        cmp -s "$pins" "$target/pins" && continue
        command -v npm >/dev/null || apt_install nodejs npm
        mkdir -p "$target"
        cp "$pins" "$target/"
        npm install --prefix "$target" --no-package-lock --no-audit --no-fund --ignore-scripts
        ;;
    decision-tree-id-fork | chefboost)
        pins=$source/requirements.txt
        cmp -s "$pins" "$target/pins" && continue
        make_venv "$target"
        "$target/bin/pip" install --quiet --requirement "$pins"
        ;;
    *) fail "There is no library called $name." ;;
    esac
    cp "$pins" "$target/pins"
done
