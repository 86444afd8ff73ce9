#!/usr/bin/env bash
# Healthy providers: sizes, shapes, streams and paths.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# round_trip SIZE L N ROWS BLOCK_SIZE
round_trip() {
    begin "$1 bytes on $2 of $3, in blocks of $5"
    store "$1" "$2" "$3" --block-size "$5"
    [[ $(stat -c %s "$(share p0)") == $((64 + $4 * $5)) ]] || fail "the share does not have $4 rows"
    gets_the_file "${all[@]}"
    said_nothing
    gets_the_file "${all[@]: -$2}"
    expect 0 audit --record record "${all[@]}"
}

# A row of 2 + 1 holds 8176 bytes, and the end of the file needs one that is not full.
for size in 0 1 4095 4096 4097 8175; do
    round_trip $size 2 3 21 4096
done
round_trip 8176 2 3 22 4096
round_trip 8177 2 3 22 4096

# In blocks of 64, a row of 4 + 2 holds 240 bytes, and a segment has 16 stripes.
stripe=$((235 * 240))
round_trip $((stripe - 1)) 4 6 255 64
round_trip $stripe 4 6 276 64
for segments in 1 2; do
    round_trip $((segments * 16 * stripe - 1)) 4 6 $((segments * 4080)) 64
    round_trip $((segments * 16 * stripe)) 4 6 $((segments * 4080 + 21)) 64
    round_trip $((segments * 16 * stripe + 1)) 4 6 $((segments * 4080 + 21)) 64
done
round_trip 1000 1 2 41 64
round_trip 1000 1 16 41 64
round_trip 1000 15 16 22 64

# chooses SIZE BLOCK_SIZE: at 2 + 1, from a file and from a pipe. A share then has up to 128 rows.
chooses() {
    begin "the block for $1 bytes"
    store "$1" 2 3
    expect 0 put --record piped --data 2 --command "cp piped early; cat in" p?
    [[ $(grep -cx "block-size $2" record piped) == $'record:1\npiped:1' ]] || fail "$(cat record piped)"
    gets_the_file p1 p2
    mv early record
    gets_the_file p0 p2
}
chooses 0 256
chooses $((108 * 496 - 1)) 256
chooses $((108 * 496)) 512
chooses $((108 * 4080 - 1)) 2048
expect 0 audit --record piped
said "every row was sampled"
chooses $((108 * 4080)) 4096

begin "each side of a segment of the default size"
segment=$((16 * 235 * 16368))
mkdir p{0..5}
for size in $((segment - 1)) $segment $((segment + 1)); do
    expect 0 put --record record --data 4 - p{0..5} < <("$helper" data "$size" 1)
    grep -qx "length $size" record || fail "the length is wrong"
    "$hail" get --record record --output - p{0..5} | cmp - <("$helper" data "$size" 1)
    expect 0 delete --record record p{0..5}
done

begin "the record is private, the user is told to copy it, and the file is hidden"
mkdir a b
head -c 100000 <(yes secret) >in
expect 0 put --record record --data 1 in a b
said "copy record off this machine"
[[ $(stat -c %a record) == 600 ]] || fail "others can read the record"
! grep -q secret a/* b/* || fail "a share shows the file"

begin "providers in any order, and many files on each"
store 30000 2 4
mv record first-record
mv in first-in
before=$(snapshot "${all[@]}")
store 20000 3 4
gets_the_file p2 p0 p3 p1
said_nothing
expect 0 audit --record record p3 p1 p0 p2
[[ $(<stdout) == $'ok p3\nok p1\nok p0\nok p2' ]] || fail "audit printed $(<stdout)"
expect 0 delete --record record p1 p3 p2 p0
[[ ! -e record ]] || fail "delete left the record"
unchanged "$before" "${all[@]}"
mv first-record record
mv first-in in
gets_the_file p3 p2

begin "spaces, accents and dashes"
places=("disque dur" "clé USB n°2" -dash $'two\nlines')
mkdir -- "${places[@]}" "mes clés"
"$helper" data 5000 1 >"été 2024.tar"
expect 0 put --record="mes clés/été.hail" --data=2 -- "été 2024.tar" "${places[@]}"
expect 0 get --record "mes clés/été.hail" --output "déjà vu" "exec:gf2n-hail serve 'clé USB n°2'" \
    "disque dur/"
same "été 2024.tar" "déjà vu"
expect 0 audit --record "mes clés/été.hail" -- "${places[@]}"
[[ $(<stdout) == $'ok disque dur\nok clé USB n°2\nok -dash\nok two?lines' ]] || fail "$(<stdout)"

begin "outputs that already exist"
store 5000 1 2
echo old >target
chmod 640 target
ln -s target link
expect 0 get --record record --output link p0 p1
[[ -L link && $(stat -c %a target) == 640 ]] || fail "the link or the mode was lost"
same in target
echo old >appended
"$hail" get --record record --output /dev/stdout p0 p1 >>appended
same appended <(echo old && cat in)
mkfifo fifo
cat fifo >piped &
expect 0 get --record <(cat record) --output fifo p0 p1
wait $!
same in piped

begin "without a terminal, only put's reminder and audit's caveat are said"
store 5000 1 2
[[ $(wc -l <stderr) == 1 ]] || fail "put said: $(cat stderr)"
expect 0 audit --record record p0 p1
said "no damage could be missed"
gets_the_file p0 p1
said_nothing
for command in repair delete; do
    expect 0 $command --record record p0 p1
    said_nothing
done

begin "--quiet says nothing when all is well"
store 5000 1 2 --quiet
said_nothing
for command in audit repair delete; do
    expect 0 $command --quiet --record record p0 p1
    said_nothing
    printed ""
done

begin "pipes that another program has left non-blocking"
mkdir a b
"$helper" data 3000000 1 >in
{ head -c 1000 in && sleep 0.3 && tail -c +1001 in; } |
    "$helper" nonblocking gf2n-hail put --quiet --record record --data 1 - a b | cat
"$helper" nonblocking gf2n-hail get --record record --output - a b </dev/null |
    { sleep 0.3 && cat; } >out
same in out

if command -v script >/dev/null; then
    begin "progress shows on a terminal"
    mkdir a b
    # The input ends once the meter has shown.
    script -qfec "{ eventually 'grep -q Storing:.0.MiB screen' && echo; } |
        gf2n-hail put --record record --data 1 - a b" screen >/dev/null </dev/null
    grep -q "Storing: 0 MiB" screen || fail "$(cat screen)"
    grep -q "stored 1 byte;" screen || fail "$(cat screen)"

    title="progress shows the total, where that is known"
    head -c 3000000 /dev/zero >in
    expect 0 put --record sized --data 1 in a b
    script -qfec "gf2n-hail get --record sized --output - a b |
        { eventually 'grep -q MiB.of.3 screen'; cat >out; }" screen >/dev/null </dev/null
    grep -q "MiB of 3 (" screen || fail "$(cat screen)"

    title="a command can use the terminal"
    script -qfec "gf2n-hail audit --record record 'exec:stty echo </dev/tty && gf2n-hail serve a' b" \
        screen >/dev/null </dev/null || fail "$(cat screen)"
fi
