# shellcheck shell=bash
# Reads the manual, for tests whose first argument is the source tree.
#
# Every fenced block starts in the first column, and names its kind:
#
#   c                 A program, which programs.sh runs
#   console           Commands and what they print, which transcripts.sh runs
#   pycon             Python and what it prints, which python/tests/test_package.py runs
#   sh                Commands that are not run, since they install, measure or use another machine
#   cmake, text       Not run

set -euo pipefail
export LC_ALL=C

root=$(cd "$1" && pwd)
# shellcheck disable=SC2034 # the scripts that include this one use it
pages=("$root/README.md" "$root"/docs/*.md)
# shellcheck source=tests/support/scratch.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/scratch.sh"

# lines_of PAGE KIND: prints NUMBER:TEXT for each line in a block of that kind. The kind "prose" is
# all that lies outside the blocks.
lines_of() {
    awk -v wanted="$2" '
        function refuse(reason) {
            print FILENAME ":" FNR ": " reason >"/dev/stderr"
            refused = 1
            exit 1
        }
        BEGIN { kind = "prose" }
        kind != "prose" && $0 == "```" { kind = "prose"; next }
        /^[ \t>]*(```|~~~)/ {
            if (kind != "prose")
                refuse("the block before this fence is not closed")
            if ($0 !~ /^```(c|console|pycon|sh|cmake|text)$/)
                refuse("tests/manual/pages.sh does not list this kind of fence")
            kind = substr($0, 4)
            next
        }
        kind == wanted { print FNR ":" $0 }
        END {
            if (!refused && kind != "prose")
                refuse("the last block is not closed")
        }' "$1"
}
