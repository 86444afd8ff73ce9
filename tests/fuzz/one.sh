#!/usr/bin/env bash
# Usage: one.sh FUZZER [LIBFUZZER'S ARGUMENTS...]
# Runs a fuzzer with its dictionary and seeds. It writes to a corpus only if one is given.
set -euo pipefail

here=$(dirname "$0")
name=${1##*/fuzz_}
# By default a finding exits with 77, which CTest is told means a skipped test.
command=("$@" -error_exitcode=1)
[[ ! -f $here/$name.dict ]] || command+=("-dict=$here/$name.dict")
if [[ -d $here/seeds/$name ]]; then
    printf -v seeds '%s,' "$here/seeds/$name"/*
    command+=("-seed_inputs=${seeds%,}")
fi
exec "${command[@]}"
