#!/usr/bin/env bash
# Usage: run.sh QEMU MODEL FEATURES PROGRAM...
# Each test program must pass on that CPU, and the library must find exactly those features.

set -euo pipefail
qemu=$1 model=$2 features=$3
unset GF2N_DISABLE
export CK_FORK=no

said=$(for program in "${@:4}"; do
    "$qemu" -cpu "$model,check=off" "$program" || echo "FAILED: $program"
done)
echo "$said"
[[ $said == *"CPU features in use: $features"$'\n'* && $said != *FAILED:* ]]
