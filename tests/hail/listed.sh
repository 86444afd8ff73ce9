#!/usr/bin/env bash
# A record that lists its providers: using the list, distrusting it, and keeping it true.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

begin "every command from the record alone, in another directory"
mkdir -p p0 "Disk #1" p2 sub/p0 elsewhere/p0
"$helper" data 5000 1 >"My File"
(cd sub && expect 0 put --record ../record --data 1 "../My File" ../p0/ ".././Disk #1" \
    "exec:gf2n-hail serve ../p2")
expect 0 info --record record
grep -qx "name My File" stdout || fail "$(cat stdout)"
age=$(($(date +%s) - $(date -d "$(sed -n 's/^date //p' stdout)" +%s)))
((age >= 0 && age < 600)) || fail "the date is $age seconds ago"
! grep -q "$(sed -n 's/^key //p' record)" stdout || fail "info printed the key"
tr '[:lower:]' '[:upper:]' <record >capitals
cd elsewhere
expect 0 audit --record ../capitals
printed "ok ok ok"
lie ../p0
expect 0 repair --record ../record
printed "repaired ok ok"
expect 0 get --record ../record --output out
same out "../My File"
expect 2 delete --force --keep-record --record ../record
said "needs the providers"
expect 0 delete --record ../record
cd ..
[[ ! -e record && -z $(snapshot p0 "Disk #1" p2) ]] || fail "delete left something"

begin "names"
store 100 1 2 --name $'two\nlines'
expect 0 info --record record
grep -qx "name two?lines" stdout || fail "$(cat stdout)"
expect 0 put --record dump.record --data 1 --command "echo password" p0 p1
grep -qx "name dump.record" dump.record || fail "$(cat dump.record)"
expect 2 put --record long --data 1 --name "$(printf %0256d 0)" in p0 p1
said "at most 255 bytes"

title="providers whose names do not fit"
long="exec:gf2n-hail serve p1 # $(printf %06000d 0)"
expect 0 put --record long --data 1 in p0 "$long"
said "keep a note of them"
expect 0 audit --record long p0 "$long"

begin "providers that are given override the list, and do not change it"
store 5000 1 2
cp record original
mv p0 q0
cp -r p1 q1
expect 0 audit --record record q0 q1
expect 0 repair --record record q0 q1
same record original

begin "a record cannot run what it likes"
store 5000 1 2
cp record original
# A stand-in, so that nothing here connects anywhere.
cat >"$scratch/bin/ssh" <<'END'
#!/bin/sh
touch ran
exec gf2n-hail serve p1
END
chmod +x "$scratch/bin/ssh"
# with_provider NAME: makes the record list that in place of p1.
with_provider() {
    local word="" i
    for ((i = 0; i < ${#1}; i++)); do
        case ${1:i:1} in
        [-a-z0-9+,./:=@_~]) word+=${1:i:1} ;;
        *) printf -v word '%s%%%02x' "$word" "'${1:i:1}" ;;
        esac
    done
    cp original record
    edit_fields record "s|^provider .*/p1\$|provider $word|"
}
serve="gf2n-hail serve"
# shellcheck disable=SC2016 # it must never be expanded
for command in "touch ran" "$serve p1;touch ran" "$serve p1>ran" '$serve $(touch ran)' "$serve p1"$'\n'"touch ran" \
    "$serve '/a';touch 'ran'" "./$serve p1" "ssh host" "ssh host touch ran" "ssh -Fconfig $serve p1" \
    "ssh -o ProxyCommand=x host $serve p1" "ssh me@-x $serve p1" "ssh host $serve '/a;touch ran'"; do
    with_provider "exec:$command"
    expect 2 audit --record record
    said "give --run-commands"
    [[ ! -e ran ]] || fail "it ran $command"
done
with_provider "exec:touch ran; $serve p1"
for command in "get --output out" repair "repair --onto p0" "move p0 p1" "delete --force"; do
    # shellcheck disable=SC2086 # a command and its arguments
    expect 2 $command --record record
    said "give --run-commands"
done
expect 0 info --record record
expect 0 audit --record record p0 p1
[[ ! -e ran ]] || fail "it ran"
expect 0 audit --record record --run-commands
rm ran
for command in "ssh host $serve ~/shares" "ssh -p 2222 -i ~/.ssh/key me@host.example $serve /srv"; do
    with_provider "exec:$command"
    expect 0 audit --record record
    rm ran
done
with_provider p1
expect 2 audit --record record
said "not a full path"

begin "a record cannot turn repair or delete on another file's shares"
store 5000 1 3
# To this record, the shares in p0 and p1 are its own, and the one in p2 is under another key.
"$helper" xor "$(share p2)" 32 32
before=$(snapshot p2)
expect 1 repair --record record
said "p2: its share was made with another key"
expect 2 delete --record record
unchanged "$before" p2
expect 0 repair --record record p?
"$helper" xor "$(share p2)" 40 1
expect 0 repair --record record
before=$(snapshot p?)
cp record forged
edit_fields forged "s/^key .*/key $(printf %064d 0)/"
expect 2 delete --force --record forged
unchanged "$before" p?

begin "repair strikes a provider off only once the file is whole without it"
store 5000 1 3
mkdir new1 new2 keys
mv record keys
ln -s keys/record record
echo "# the blue disks" >>record
chmod 440 record
cp record older
mv p0 p1 keys
expect 1 repair --record record --onto new1
lists record p0 p1 p2 new1
expect 0 repair --record record --onto new2
said "no longer lists $PWD/p1"
lists record new2 p2 new1
[[ -L record && $(stat -c %a keys/record) == 440 ]] || fail "the link or the mode was lost"
grep -qx "# the blue disks" record || fail "the comment was lost"
expect 0 audit --record record

title="an older copy"
expect 0 get --record older --output out
same in out
expect 0 audit --record older new1 new2 p2
expect 2 delete --record older
expect 0 repair --record older --onto new1 --onto new2
expect 0 audit --record older

title="a record from a pipe"
rm new1/*
expect 0 repair --record <(cat record) --onto p2 --onto new1
said "is as it was"

begin "one directory that the list comes to have under two names"
store 5000 1 3
ln -s p0 alias
rm p0/* p1/*
expect 1 repair --record record --onto alias
expect 1 audit --record record
printed "ok missing ok"
gets_the_file --quiet
expect 0 repair --record record --onto p1
lists record p0 p1 p2

begin "a spare that is not needed"
store 5000 1 2
mkdir spare
before=$(snapshot record p? spare)
expect 0 repair --record record --onto spare
printed "unused ok ok"
said "use gf2n-hail move"
unchanged "$before" record p? spare
