#!/usr/bin/env bash
# Runs a command so that each of its processes has 128 MiB of address space and 3 seconds of CPU.
set -euo pipefail

ulimit -v $((128 * 1024)) -t 3
exec "$@"
