#!/usr/bin/env bash
# No word of the user's can command the terminal, or forge a line.

# shellcheck source=tests/gen/lib.sh
source "$(dirname "$0")/lib.sh"

# An escape, a new line, C1's CSI in UTF-8 and as a byte, and a right-to-left override.
word=$'\e[2J\n\302\233\233\342\200\256été上'
shown='?[2J????été上'

expect 2 "$shown" "$word"
expect 2 "$shown" search "--$word"
expect 2 "$shown" search --degree "$word"
expect 2 "$shown" search --degree 8 --count "$word"
expect 2 "$shown" check x^2+x+1 --over "$word"
expect 2 "$shown" chain --degree 8 --mul "$word" --sqr 1
expect 2 "$shown" chain --degree 8 --costs "$word"
expect 2 "$shown" tables "$word" --out out

echo "8 x^8+x^4+x^3+x^2+1" >manifest
expect 0 "wrote $shown/field_8.h" tables manifest --out "$word"
cp "$word/field_8.h" "$word/field_9.h"
expect 0 "removed $shown/field_9.h" tables manifest --out "$word"
