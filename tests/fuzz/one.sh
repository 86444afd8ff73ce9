#!/usr/bin/env bash
# Usage: one.sh FUZZER [LIBFUZZER'S ARGUMENTS...]
# Runs a fuzzer with its dictionary and seeds. It writes to a corpus only if one is given.
set -euo pipefail

here=$(dirname "$0")
name=${1##*/fuzz_}
command=("$@")
[[ ! -f $here/$name.dict ]] || command+=("-dict=$here/$name.dict")
if [[ -d $here/seeds/$name ]]; then
    printf -v seeds '%s,' "$here/seeds/$name"/*
    command+=("-seed_inputs=${seeds%,}")
fi
exec "${command[@]}"
