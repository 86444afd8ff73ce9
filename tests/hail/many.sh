#!/usr/bin/env bash
# audit and info on many records, and their JSON.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# shows LINE...: exactly these on standard output.
shows() {
    [[ $(<stdout) == "$(printf '%s\n' "$@")" ]] || fail "it printed: $(cat stdout stderr)"
}

has() {
    grep -qF -- "$1" stdout || fail "it did not print $1: $(cat stdout)"
}

begin "each line names its file where there are several"
make_providers 3
mkdir -p records/old none
for name in a b; do
    echo $name >$name.txt
    expect 0 put --record records/$name.record --data 1 $name.txt p?
done
touch records/.hidden
expect 0 audit --quiet --record records
said_nothing
shows
rm "p1/$(sed -n 's/^id //p' records/b.record)".*
for records in records records/ "records/a.record --record records/b.record" "records/*.record"; do
    # shellcheck disable=SC2086 # several words
    expect 1 audit --quiet --record $records p?
    shows "b.txt (records/b.record): missing p1"
done
expect 1 audit --record records p0 p1 p2 absent
said "gf2n-hail: a.txt (records/a.record): "
said "gf2n-hail: records/a.record: absent: cannot open"
expect 0 info --record records/*.record
has "records/a.record: name a.txt"
has "records/b.record: provider $PWD/p2"

title="and on standard error where there is one"
expect 1 audit --quiet --record records/b.record p?
shows "missing p1"
said "b.txt (records/b.record) needs attention"

title="a bad record does not stop the rest, and the worst status counts"
: >records/0.record
expect 2 audit --quiet --record records p?
said "records/0.record is empty"
shows "b.txt (records/b.record): missing p1"
expect 3 audit --record records p1
expect 2 audit --record none
said "none: it holds no records"

title="JSON"
# described NAME: the members that say which file it is.
described() {
    local record=records/$1.record
    printf '{"record": "%s", "name": "%s.txt", "date": "%s", "id": "%s"' "$record" "$1" \
        "$(sed -n 's/^date //p' "$record")" "$(sed -n 's/^id //p' "$record")"
}
verdicts() {
    printf '"providers": [{"provider": "p0", "verdict": "ok"}, {"provider": "p1", "verdict": "%s"}, {"provider": "p2", "verdict": "ok"}]}' "$1"
}
expect 2 audit --json --quiet --record records p?
shows "[" '{"record": "records/0.record", "status": "error", "error": "records/0.record is empty"},' \
    "$(described a), \"status\": \"ok\", $(verdicts ok)," \
    "$(described b), \"status\": \"degraded\", $(verdicts missing)" "]"
expect 3 audit --json --record records/b.record p1
has '"status": "lost"'

title="names stay text"
name=$'"\\\n\e\177 é😀\302\233\342\200\256 \351 \355\240\200 \340\200\242 \364\220\200\200'
expect 0 put --record odd --name "$name" --data 1 a.txt p?
bad='\ufffd\ufffd\ufffd'
for command in info audit; do
    expect 0 $command --json --record odd
    has '"name": "\"\\\u000a\u001b\u007f é😀\u009b\u202e \ufffd '"$bad $bad $bad"'\ufffd"'
    expect 0 $command --record odd --record odd
    ! grep -qaP '[\x00-\x09\x0b-\x1f\x7f]|\xc2\x9b' stdout stderr || fail "$(cat -v stdout stderr)"
done
