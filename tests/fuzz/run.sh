#!/usr/bin/env bash
# Fuzzes one parser with libFuzzer under the sanitizers: tests/fuzz/run.sh NAME [SECONDS]
# A finding is left in build-fuzz/; once it is fixed, copy it to tests/fuzz/NAME/, which the tests replay.
set -euo pipefail
cd "$(dirname "$0")/../.."
name=$1
cmake -S . -B build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo -DRETROCONV_LIBFUZZER=ON \
    -DRETROCONV_SANITIZE=address,undefined,fuzzer-no-link >/dev/null
cmake --build build-fuzz --target "${name}_fuzz" >/dev/null
mkdir -p "build-fuzz/corpus/$name"
exec "build-fuzz/${name}_fuzz" -max_total_time="${2:-600}" -timeout=20 -rss_limit_mb=3072 -print_final_stats=1 \
    -artifact_prefix="build-fuzz/$name-" "build-fuzz/corpus/$name" "tests/fuzz/$name"
