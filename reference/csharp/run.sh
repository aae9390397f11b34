#!/bin/sh
# Compiles the adapter with the port or the listing into the worker's scratch folder, and runs it.
set -e
here=$(dirname "$0")
mcs -optimize -out:adapter.exe "$here"/*.cs "${ID3_LISTING:-$here/port}"/*.cs >&2
exec mono adapter.exe
