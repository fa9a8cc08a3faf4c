#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. With arguments, it runs only pytest, on those.
#   RETROCONV_CORPUS=FOLDER                adds the tests on other people's art
#   RETROCONV_SANITIZE=address,undefined   uses a separate build with these sanitizers
set -euo pipefail
cd "$(dirname "$0")/.."

sanitize=${RETROCONV_SANITIZE:-}
build=build${sanitize:+-${sanitize//,/-}}
export RETROCONV_BIN=$PWD/$build/bin RETROCONV_SANITIZED=${sanitize:+1}

tools/setup.sh tests
cmake -S . -B "$build" --log-level=WARNING -DRETROCONV_TESTS=ON -DRETROCONV_SANITIZE="$sanitize"
cmake --build "$build" --parallel "$(nproc)"

if (($# == 0)); then
    [[ $("$build/unit_tests" --list) ]] || {
        echo "$build/unit_tests holds no tests" >&2
        exit 1
    }
    "$build/unit_tests"
fi
# The distribution's Python is the one that has the distribution's packages.
/usr/bin/python3 -m pytest -c tests/pytest.ini -n "$(nproc)" "${@:-tests}"
