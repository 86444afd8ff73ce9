#!/usr/bin/env bash
# Bad usage and bad records: a clear message, status 2, and nothing changed.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# refuses TEXT ARGUMENT...
refuses() {
    expect 2 "${@:2}"
    said "$1"
    unchanged "$before" in record p?
    [[ ! -e new && ! -e out ]] || fail "gf2n-hail ${*:2} made a file"
}

begin "usage"
store 5000 2 3
before=$(snapshot in record p?)
expect 0 --help
grep -q "gf2n-hail serve" stdout || fail "no help"
expect 0 --version
grep -qx "gf2n-hail [0-9.]*" stdout || fail "no version"
refuses "a command is required"
refuses "unknown command fetch" fetch
refuses "put needs --record" put --data 2 in p0 p1 p2
refuses "put needs --data" put --record new in p0 p1 p2
refuses "put needs the providers" put --record new --data 1 in
refuses "put needs its INPUT" put --record new --data 1
refuses "put needs the providers" put --record new --data 1 --command true
refuses "--command needs a value" put --record new --data 1 --command "" p0 p1
refuses "--command or an INPUT, not both" put --record new --data 1 --command true - p0 p1
refuses "leave p0 out, or if it is a provider" put --record new --data 1 p0 --command true p1 p2
refuses "leave p0 out, or if it is a provider" put --record new --data 1 p0 p1 p2 --command "tar -c p0"
refuses "leave p0/ out of the providers" put --record new --data 1 --command "tar -c p0" p0/ p1 p2
refuses "get has no option --force" get --force --record record --output out p0 p1
refuses "not -" audit --record - p0
refuses "get needs --output" get --record record p0 p1
refuses "--record needs a value" get --record --output out p0 p1
refuses "--record is given twice" repair --record record --record record p0
refuses "get has no option --full" get --full --record record --output out p0 p1
refuses "not both" audit --record record --full --samples 5 p0
refuses "--full takes no value" audit --record record --full=no p0
refuses "not ''" audit --record record p0 ""
refuses "not 'exec:'" audit --record record p0 exec:
refuses "at most 32 providers" audit --record record q{0..32}
refuses "serve takes one DIRECTORY" serve p0 p1
refuses "cannot open new" serve new
for value in 0 -1 1.5 2x 16 18446744073709551617; do
    refuses "--data takes a whole number from 1 to 15" put --record new --data $value in p0 p1 p2
done
for value in 0 -1 nan inf 5s; do
    refuses "--timeout takes" audit --record record --timeout $value p0
done
for value in 32 100 8192; do
    refuses "--block-size takes" put --record new --data 1 --block-size $value in p0 p1
done
refuses "--samples takes" audit --record record --samples 0 p0
refuses "needs from 4 to 16 providers, not 3" put --record new --data 3 in p0 p1 p2
refuses "not 17" put --record new --data 3 in q{0..16}

title="files and providers"
ln -s p0 alias
ln -s nowhere dangling
refuses "record exists" put --record record --data 2 in p0 p1 p2
refuses "dangling exists" put --record dangling --data 2 in p0 p1 p2
refuses "cannot write the record new/record" put --record new/record --data 2 in p0 p1 p2
refuses "cannot read absent" put --record new --data 2 absent p0 p1 p2
refuses "the input p0 is a directory" put --record new --data 1 p0 p1 p2
said "in place of its name"
refuses "cannot read standard input" put --record new --data 2 - p0 p1 p2 <&-
refuses "out: cannot open the directory" put --record new --data 2 in p0 p1 out
refuses "Not a directory" put --record new --data 2 in p0 p1 in
mkdir p1/keys
for inside in p1/new p1/keys/new; do
    refuses "would be inside the provider p1" put --record $inside --data 2 in p0 p1 p2
done
for twin in p0 ./p0/ alias "exec:gf2n-hail serve p0"; do
    refuses "are the same provider" put --record new --data 2 in p0 p1 "$twin"
done
for command in audit repair delete; do
    refuses "p0 and alias are the same provider" $command --record record p0 p1 alias
done
refuses "cannot write p2" get --record record --output p2 p0 p1
refuses "cannot write new/out" get --record record --output new/out p0 p1

title="damaged records"
refuses "cannot read the record new" audit --record new p0
refuses "in is not a gf2n-hail record" delete --record in p0
refuses "/dev/null is empty" audit --record /dev/null p0
refuses "not a gf2n-hail record" audit --record /dev/zero p0
for edit in 's/^length 5000/length 5001/' 's/^key ./key /' '/^id/d' '/^checksum/d' 1d 's/record 2/record 3/'; do
    sed "$edit" record >damaged
    refuses "damaged looks like a damaged record" get --record damaged --output out p0 p1 p2
    refuses "damaged looks like a damaged record" delete --record damaged p0 p1 p2
done

title="whole records that this version cannot use"
# resealed EDIT: the record after that edit, with the checksum that goes with it.
resealed() {
    sed "/^checksum/d; $1" record >words
    seal words
    cat words
}
resealed "" >copy
same copy record
resealed 's/record 2/record 3/' >later
refuses "needs a newer gf2n-hail" delete --record later p0 p1 p2
for edit in '/^id/d' '/^block-size/d' 's/record 2/record 0/' 's/^data-columns 2/data-columns 3/'; do
    resealed "$edit" >invalid
    refuses "invalid is not a valid record" delete --record invalid p0 p1 p2
done

title="an owner of another version"
refuses "another version" serve p0 <<<"gf2n-hail owner 2"
printed "gf2n-hail"

title="a record that has been through other hands"
sed 's/$/\r/' record >crlf
tr '\n' '\r' <record >cr
{ printf '\357\273\277# photos, 2024\n\n' && sed 's/^/  /' record | tr '[:lower:]' '[:upper:]'; } >pasted
for copy in crlf cr pasted; do
    expect 0 audit --record $copy p0 p1 p2
done

title="a record in UTF-16 or UTF-32, with comments whose bytes look like line ends"
for encoding in UTF-{16,32}{LE,BE}; do
    for mark in "" $'\357\273\277'; do
        { echo "$mark# 上海 photos 😀" && sed 's/$/ # 不 changed\r/' record; } |
            iconv -f UTF-8 -t "$encoding" >wide
        expect 0 audit --record wide p0 p1 p2
        sed 's/^length 5000/length 5001/; 1i# 上海' record | iconv -f UTF-8 -t "$encoding" >wide
        refuses "wide looks like a damaged record:" audit --record wide p0 p1 p2
    done
done

title="a record that is in no one encoding"
{ printf '# \351t\351\n' && cat record; } >latin
{ cat record && head -c 100 /dev/zero; } >padded
{ printf '\377\376' && cat record; } >marked
{ printf '# photos\n' && iconv -t UTF-16 record && printf '# copied\n'; } >mixed
for copy in latin padded marked mixed; do
    expect 0 audit --record $copy p0 p1 p2
done
