#!/usr/bin/env bash
# Providers behind exec:, which are local commands here, and providers that stall or babble.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

serve="gf2n-hail serve"

begin "every command through exec:"
mkdir p0 p1 p2
remote=("exec:$serve p0" "exec:$serve p1" "exec:$serve p2")
"$helper" data 20000000 1 >in
expect 0 put --record record --data 2 in "${remote[@]}"
before=$(snapshot p?)
flip p1 5000000 1
gets_the_file "${remote[@]}"
expect 0 repair --record record "${remote[@]}"
unchanged "$before" p?
expect 0 delete --record record "${remote[@]}"
[[ -z $(snapshot p?) ]] || fail "delete left something"

# Sets `traffic` to the bytes that an audit moves to and from one provider. tee writes its standard
# output first, so each byte is in the file before it is passed on.
measure_audit() {
    expect "$1" audit --record record "${all[@]:1}" \
        "exec:tee /dev/fd/3 3>&1 >sent | $serve p0 | tee /dev/fd/3 3>&1 >answered"
    traffic=$(cat sent answered | wc -c)
}

begin "an audit moves a few kilobytes"
store 1 1 2 --block-size 4096
measure_audit 0
small=$traffic
cp sent first-challenge
measure_audit 0
! cmp -s sent first-challenge || fail "the seed was used again"
begin "and one byte more for each segment"
store 30000000 1 16 --block-size 4096
measure_audit 0
((small < 4600 && traffic == small + 6)) || fail "it moved $small bytes, and then $traffic"

begin "babbling providers"
store 300000 2 4
greeting="printf 'gf2n-hail serve 1\n'"
# shellcheck disable=SC2016 # the provider's shell expands it
for babbler in "yes" "cat" "true" "no-such-command" "cat /dev/zero" "$greeting; yes" \
    "$greeting; cat /dev/zero" "$greeting; printf '\0\0\0\0\377\377\377\177'; cat /dev/zero" \
    "$serve p0 | { dd bs=1 count=300 status=none; kill \$\$; }" "$serve nowhere"; do
    gets_the_file "exec:$babbler" p1 "exec:$serve p2"
    said "exec:$babbler: "
    expect 1 audit --record record "exec:$babbler" p1 p2 p3
    printed "unreachable ok ok ok"
done
said "cannot open nowhere"
expect 1 audit --record record "exec:printf 'gf2n-hail serve 2\n'; cat >/dev/null" p1 p2 p3
said "another version"
expect 2 put --record second --data 1 in p1 "exec:yes"
[[ ! -e second ]] || fail "put left a record"

begin "a provider's text is made printable"
store 1000 1 3
printf '\033[2Jgone\r\nok p0\a' >words
expect 1 audit --record record "exec:cat words >&2" \
    "exec:$greeting; printf '\1\0\0\0\20\0\0\0'; cat words; cat >/dev/null" p2
[[ $(grep -cF '?[2Jgone ok p0?' stderr) == 2 ]] || fail "$(cat -v stderr)"
gets_the_file "exec:head -c 1000000 /dev/zero >&2; $serve p0"

begin "a disk that cannot be read is unreachable, and not damaged"
store 300000 2 4
for fault in bad-sector dead-disk; do
    with_fault $fault p1 1 audit --record record "${all[@]}"
    exited 1
    printed "ok unreachable ok ok"
    said "Input/output error"
done
with_fault dead-disk p1 1 audit --full --record record "${all[@]}"
printed "ok unreachable ok ok"
with_fault dead-disk p1 1 get --record record --output out "${all[@]}"
exited 0
same in out
names_as_damaged ""

begin "a bound on requests, with fewer of them than segments"
store 400000 1 16 --block-size 64
expect 0 audit --max-requests 64 --record record "${all[@]}"
said "sampled 10 of up to 1530 rows per segment, in 6 segments"
expect 0 audit --max-requests 7 --record record "${all[@]:1}" \
    "exec:$serve p0 | tee /dev/fd/3 3>&1 >answered"
said "sampled 3 rows in all, from 6 segments; the loss of a whole segment is missed with probability 0.5,"
# A greeting, a listing, a header, a last byte and three rows
[[ $(wc -c <answered) == $((18 + 28 + 72 + 9 + 3 * 72)) ]] || fail "it sent $(wc -c <answered) bytes"
flip p2 $((4 * 1530 * 64)) $(($(stat -c %s "$(share p2)") - 64 - 4 * 1530 * 64))
expect 1 audit --quiet --max-requests 7 --record record "${all[@]}"
[[ $(<stdout) == "damaged p2" ]] || fail "$(cat stdout)"
expect 2 audit --max-requests 4 --record record "${all[@]}"
said "from 5 to"
expect 2 audit --max-requests 9 --full --record record "${all[@]}"
said "not both"

begin "a slow provider does not hold up the rest"
mkdir p0 p1 p2
"$helper" data 3000000 1 >in
# The first provider stops early, and goes on only when the last has two segments.
cat >slow <<'END'
dd bs=1 count=1000 status=none
eventually '[ "$(cat p2/*.part | wc -c)" -gt $((2 * 32 * 255 * 64)) ]' && cat
END
expect 0 put --record record --data 2 --block-size 64 in "exec:sh slow | $serve p0" p1 p2
gets_the_file p0 p1

# Each of these waits out the timeout, so they run together, each in a directory of its own.
stalls_at_once() {
    expect 1 audit --timeout "$timeout" --record record "exec:cat >/dev/null; :" p1 p2 p3
    printed "unreachable ok ok ok"
    said "no progress for $timeout s"
}
stalls_midway() {
    expect 1 audit --full --timeout "$timeout" --record record \
        "exec:$serve p0 | { dd bs=1 count=9000 status=none; cat >/dev/null; }" p1 p2 p3
    said "no progress for $timeout s"
}
trickles() {
    expect 3 get --record record --output out --timeout "$timeout" \
        "exec:$serve p0 | { dd bs=1 count=9000 status=none
        while printf x; do sleep 0.2; done; }" p1
    said "no progress for $timeout s"
}
stalls_in_put() {
    expect 2 put --timeout "$timeout" --record second --data 1 in p1 \
        "exec:{ dd bs=1 count=9000 status=none; while echo >&2; do sleep 0.2; done; } | $serve p2"
    said "no progress for $timeout s"
    said "delete --record second --force"
    expect 0 delete --force --record second p1 p2
    unchanged "$before" p?
}
# After the messages that come before the rows, it takes twice the timeout to read 60 kB.
drains_slowly() {
    cat >throttle <<END
dd bs=1 count=242 status=none
for _ in \$(seq $((timeout * 10))); do
    dd bs=$((6000 / timeout)) count=1 status=none
    sleep 0.2
done
cat
END
    expect 0 put --timeout "$timeout" --record second --data 1 in p1 "exec:sh throttle | $serve p2"
    said "waiting for exec:sh throttle"
}
directory_hangs() {
    with_fault hang p2 1 audit --timeout "$timeout" --record record "${all[@]}"
    [[ $status == 1 ]] || fail "it exited with $status"
    printed "ok ok unreachable ok"
}

# The healthy providers have the same timeout, and a busy machine can make them miss it. So a case
# that fails is run again with a longer one.
with_growing_timeouts() {
    for timeout in 2 8 32; do
        mkdir "$1$timeout"
        cp -r in record "${all[@]}" "$1$timeout"
        (cd "$1$timeout" && $1) &
        wait $! && return
    done
}

begin "stalling providers"
store 300000 2 4
before=$(snapshot p?)
jobs=()
for title in stalls_at_once stalls_midway trickles stalls_in_put drains_slowly directory_hangs; do
    with_growing_timeouts $title &
    jobs+=($!)
done
for job in "${jobs[@]}"; do
    wait "$job"
done

# detached ARGUMENT...: starts gf2n-hail with no terminal, and waits for the provider's straggler.
detached() {
    rm -f pid
    setsid env --default-signal=INT,QUIT "$hail" "$@" >stdout 2>stderr &
    eventually 'test -s pid'
}

# ends_alone STATUS
ends_alone() {
    local status=0
    wait $! 2>/dev/null || status=$?
    eventually "! grep -qs '^State:.[^Z]' /proc/$(<pid)/status" || {
        kill "$(<pid)"
        fail "a provider's process survived"
    }
    [[ $status == "$1" ]] || fail "it exited with $status: $(cat stderr)"
}

begin "no process of a provider outlives the program"
store 1000 1 3
straggle="sleep 200 >/dev/null & echo \$! >pid"
detached audit --record record "exec:$straggle; $serve p0" p1 p2
ends_alone 0
detached put --record second --data 1 in "exec:$straggle; yes | cat" p1
ends_alone 2
for signal in HUP INT QUIT TERM; do
    detached get --record record --output out "exec:$straggle; wait" p1 p2
    kill -$signal $!
    ends_alone $((128 + $(kill -l $signal)))
done

# request OPERATION COLUMN SIZE: in octal, for the identifier "../../../../etc/".
request() {
    printf "\\$1\\$2\\0\\0$3../../../../etc/\\0\\0\\0\\0\\0\\0\\0\\0%s" ""
}

begin "serve keeps to its directory"
mkdir served
{ echo "gf2n-hail owner 1" && request 3 0 '\0\0\0\0' && request 5 0 '\0\0\0\0'; } >requests
expect 0 serve served <requests
name=2e2e2f2e2e2f2e2e2f2e2e2f6574632f.00.hail
[[ $(share served) == "served/$name" ]] || fail "it made $(ls served)"
echo private >outside
ln -sf ../outside "served/$name"
{ echo "gf2n-hail owner 1" && request 2 0 '\100\0\0\0'; } >requests
expect 0 serve served <requests
! grep -qa private stdout || fail "it followed a link"
for bad in "10 0 \0\0\0\0" "1 20 \0\0\0\0" "2 0 \1\0\4\0" "4 0 \5\0\0\0"; do
    # shellcheck disable=SC2086 # three arguments
    { echo "gf2n-hail owner 1" && request 3 1 '\0\0\0\0' && request $bad; } >requests
    expect 2 serve served <requests
    said "malformed"
    [[ $(ls served) == "$name" ]] || fail "it left $(ls served)"
done
expect 2 serve served <<<"GET / HTTP/1.1 and more"
said "not from gf2n-hail"
