#!/usr/bin/env bash
# gf2n-hail, past each limit of its command line, its record and its wire protocol.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/../hail/lib.sh"

# refuses TEXT ARGUMENT...
refuses() {
    expect 2 "${@:2}"
    said "$1"
}

# bytes COUNT VALUE: little-endian.
bytes() {
    local i
    for ((i = 0; i < $1; i++)); do
        printf '%b' "\\x$(printf %x $((i < 8 ? $2 >> 8 * i & 255 : 0)))"
    done
}

begin "the command line"
store 5000 2 3 --block-size 64
for huge in 4294967298 18446744073709551618; do
    for value in 16 $huge; do
        refuses "from 1 to 15" put --record new --data "$value" /dev/zero "${all[@]}"
    done
    for value in 8192 $huge; do
        refuses "from 64 to 4096" put --record new --data 2 --block-size "$value" /dev/zero p?
    done
    for value in 4294967296 $huge; do
        refuses "from 1 to 4294967295" audit --record record --samples "$value" "${all[@]}"
    done
done
for value in 1000001 1e999; do
    refuses "up to 1000000" audit --record record --timeout $value "${all[@]}"
done
refuses "to 16 providers, not 17" put --record new --data 2 /dev/zero q{1..17}
refuses "at most 32 providers" audit --record record q{1..33}
refuses "at most 32 providers" repair --record record p0 --onto=q{1..20000}

title="the record's size"
{ cat record && yes ''; } | head -c 16384 >padded || :
expect 0 audit --record padded "${all[@]}"
echo >>padded
refuses "not a gf2n-hail record" audit --record padded "${all[@]}"
refuses "not a gf2n-hail record" audit --record /dev/zero "${all[@]}"
refuses "not a gf2n-hail record" delete --record <(cat record && yes '') "${all[@]}"

# edit_record FIELD VALUE: writes `edited`, with a checksum that is right.
edit_record() {
    sed "/^checksum/d; s/^$1 .*/$1 $2/" record >edited
    seal edited
}

title="the record's fields"
edit_record length 5000
expect 0 audit --record edited "${all[@]}"
for field in length:$((2 ** 60 + 1)) columns:17 data-columns:3 block-size:8192 \
    segment-stripes:33; do
    for value in "${field#*:}" 18446744073709551618; do
        edit_record "${field%:*}" "$value"
        refuses "out of range" get --record edited --output out "${all[@]}"
    done
done

# request OPERATION COLUMN SIZE ARGUMENT
request() {
    echo "gf2n-hail owner 1"
    bytes 1 "$1" && bytes 3 "$2" && bytes 4 "$3" && bytes 16 0 && bytes 8 "$4"
}

title="requests"
expect 0 serve p0 < <(request 2 15 262144 $((2 ** 62 - 1)))
refuses "not from gf2n-hail" serve p0 </dev/zero
for fields in "2 16 0 0" "2 16777215 0 0" "2 0 262145 0" "2 0 4294967295 0" "2 0 1 $((2 ** 62))" \
    "2 0 1 -1" "4 0 262145 0" "4 0 4294967295 0" "6 0 0 65536" "7 0 53 0"; do
    # shellcheck disable=SC2086 # four numbers
    refuses "malformed" serve p0 < <(request $fields && cat /dev/zero)
    (($(wc -c <stdout) == 18)) || fail "the request $fields was answered"
done

# challenge ROWS SEGMENT_ROWS BLOCK_SIZE
challenge() {
    request 7 0 52 0
    bytes 32 0 && bytes 8 "$1" && bytes 4 "$2" && bytes 4 "$3" && bytes 4 1
}

title="challenges"
expect 0 serve p0 < <(challenge $((2 ** 50 - 1)) 12240 4096)
grep -qa "No such file" stdout || fail "the greatest challenge was not taken"
for fields in "$((2 ** 50)) 1 4096" "-1 1 64" "1 12241 64" "1 -1 64" "1 1 8192" "1 1 -1"; do
    # shellcheck disable=SC2086 # three numbers
    expect 0 serve p0 < <(challenge $fields)
    grep -qa "the challenge is malformed" stdout || fail "the challenge $fields was taken"
done

title="replies"
for fields in "0 21" "0 4294967295" "1 256" "1 4294967295"; do
    { echo "gf2n-hail serve 1" && bytes 4 "${fields% *}" && bytes 4 "${fields#* }"; } >reply
    gets_the_file p0 p1 "exec:cat reply /dev/zero"
    said "its reply is malformed"
done
gets_the_file p0 p1 "exec:cat /dev/zero"
said "not how gf2n-hail serve answers"

title="a share of a tebibyte"
truncate -s 1T "$(share p2)"
gets_the_file "${all[@]}"
names_as_damaged p2
