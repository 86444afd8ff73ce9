#!/usr/bin/env bash
# The test program that is the argument must fail, and say why, if it has no test to run.

said=$(CK_RUN_CASE=none "$1") && exit 1
[[ $said == *"ran no test"* ]]
