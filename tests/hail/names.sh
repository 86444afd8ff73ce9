#!/usr/bin/env bash
# Names stay text: on the terminal, in a suggested command, and when a pattern expands to them.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

has_no_controls() {
    ! grep -qaP '[\x00-\x09\x0b-\x1f\x7f]|\x9b|\xe2\x80\xae' stdout stderr || fail "$(cat -v stdout stderr)"
    ! grep -qav '^gf2n-hail: ' stderr || fail "a line was forged: $(cat -v stderr)"
}

begin "controls in names"
hostile=$'a\e[2J\nok b\r\302\233c\233d\342\200\256e'
shown='a?[2J?ok b??c?d?e'
mkdir "$hostile" "上海 été" $'\351t\351'
echo text >in
expect 0 put --record "$hostile.record" --data 1 in "$hostile" "上海 été" $'\351t\351'
has_no_controls
expect 1 audit --record "$hostile.record" "$hostile" "上海 été" $'\351t\351' "$hostile.absent"
has_no_controls
same stdout <(printf '%s\n' "ok $shown" "ok 上海 été" $'ok \351t\351' "unreachable $shown.absent")
said "$shown.absent: cannot open"
expect 2 get --record "$hostile.record" --output "$hostile/out" "$hostile"
has_no_controls
expect 2 audit --record "$(printf %05000d 0)$hostile" "$hostile"
has_no_controls
said "$shown: File name too long"

# The second provider goes after the greeting and a list.
for name in plain "my record" "it's \$(touch ran); *" --dashes "$hostile'\\"; do
    begin "the suggested delete, for $(printf %q "$name")"
    mkdir a b
    echo text >in
    expect 2 put --record="$name" --data 1 in a "exec:dd bs=1 count=50 status=none | gf2n-hail serve b"
    has_no_controls
    [[ -e $name ]] || fail "there is nothing to delete"
    eval "$(sed -n 's/.*run \(gf2n-hail delete .*\) with the same providers$/\1/p' stderr) a b"
    [[ ! -e $name && ! -e ran ]] || fail "it did not delete: $(cat stderr)"
done

begin "the suggested delete, once there are shares"
mkdir a b home
echo text >in
with_fault full home 7 put --record home/record --data 1 in a b
exited 2
said "run gf2n-hail delete --record home/record --force with"

begin "a file named like a command or an option"
store 5000 1 2
mkdir disks
mv p? disks
cd disks
mkdir "exec:touch x"
expect 2 audit --record ../record -- *
said "exec:touch x is both a command and the name of a file"
expect 2 repair --record ../record --onto "exec:touch x" p0 p1
expect 1 audit --record ../record p0 p1 "./exec:touch x"
printed "ok ok missing"
rmdir "exec:touch x"
for name in "repair:--onto=exec:touch x" delete:--force audit:--help; do
    mkdir -- "${name#*:}"
    # shellcheck disable=SC2035 # that is the mistake
    expect 2 "${name%%:*}" --record ../record *
    said "is both an option and the name of a file"
    rmdir -- "${name#*:}"
done
[[ ! -e x ]] || fail "a name was run"
