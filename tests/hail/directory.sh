#!/usr/bin/env bash
# put of a directory, read back by GNU tar.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

stores_nothing() {
    expect 2 put --record record --data 1 "${@:2}"
    said "$1"
    [[ ! -e record && -z $(find . -name '*.hail' -o -name '*.part') ]] || fail "it left something"
}

# Everything about a tree that an archive keeps.
survey() {
    (cd "$1" && find . -printf '%p %y %m %n %l %Ts\n' | sort && snapshot .)
}

begin "names, links, modes and times"
make_providers 3
long=$(printf %0200d 0)
mkdir -p "tree/été 上海/$long/$long" tree/empty out
"$helper" data 200000 1 >"tree/été 上海/$long/$long/$long"
"$helper" data 65536 2 >tree/$'\351t\351\nline'
: >tree/-nothing
ln tree/$'\351t\351\nline' tree/hard
ln -s "/no/$long" tree/dangling
ln -s .. tree/up
mkfifo tree/fifo
chmod 4750 tree/hard
touch -d 1999-12-31 tree/hard tree/empty
for path in tree tree// tree/. "$PWD/tree" tree/empty/..; do
    rm -rf record out/tree
    expect 0 put --record record --data 2 "$path" p?
    "$hail" get --record record --output - | tar -xp -C out
    [[ $(ls out) == tree ]] || fail "$path gave $(ls out)"
    diff <(survey tree) <(survey out/tree) || fail "$path came back changed"
    grep -qx "name tree.tar" record || fail "$(cat record)"
done

title="the record is left out"
expect 0 put --record tree/record --data 2 tree p?
said "tree/record is the record, and is left out"
"$hail" get --record tree/record --output - | tar -t >names
! grep -q record names || fail "it is in the archive"

begin "a directory that is not what was meant"
make_providers 3
mkdir -p tree/inner disk/lost+found
stores_nothing "p0 is a directory that is empty" p0 p1 p2
stores_nothing "disk is a directory that is empty" disk p1 p2
stores_nothing "the provider tree/inner is inside the input" tree tree/inner p1
stores_nothing "the provider tree is inside the input" tree tree p1
stores_nothing "a provider cannot be inside the input" tree "exec:gf2n-hail serve tree/inner" p1
mkdir -p "tree/$(printf 'd/%.0s' {1..256})"
stores_nothing "more than 256 directories deep" tree p0 p1

begin "a file that cannot be read whole"
make_providers 2
mkdir -p tree/sub
"$helper" data 3000000 1 >tree/sub/file
with_fault bad-read tree/sub/file 1 put --record record --data 1 tree p?
exited 2
said "cannot read tree/sub/file: Input/output error"
said "nothing was left behind"
stores_nothing "is not the size that it claims" /proc/sys/kernel/random p?

# The first write to a provider after its header comes while the archive waits in the file's middle.
for change in "truncate -s 2900000 tree/sub/file" "echo more >>tree/sub/file" \
    "printf x 1<>tree/sub/file" "touch tree/new"; do
    title=$change
    rm -f go fired
    with_fault wait p0 4 put --record record --data 1 --block-size 64 tree p? &
    eventually 'test -s fired'
    eval "$change"
    touch go
    wait $!
    said "changed while it was being read"
    [[ ! -e record && -z $(snapshot p?) ]] || fail "it left something"
done

title="a file that moves to where the walk has been"
mkdir -p busy/{a,b,c}
mapfile -t order < <(find busy -mindepth 1)
cp tree/sub/file "${order[1]}"
echo wanted >"${order[2]}/note"
rm go fired
with_fault wait p0 4 put --record record --data 1 --block-size 64 busy p? &
eventually 'test -s fired'
sleep 0.05 # the clock of a file system moves in ticks
mv "${order[2]}/note" "${order[0]}"
touch go
wait $!
said "${order[2]} changed while the archive was being made"
[[ ! -e record && -z $(snapshot p?) ]] || fail "it left something"

title="a provider that fills up stops the archive"
with_fault full p0 4 put --record record --data 1 --block-size 64 tree p?
exited 2
said "No space left on device"
! grep -q archive stderr || fail "it blamed the archive: $(cat stderr)"
