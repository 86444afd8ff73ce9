#!/usr/bin/env bash
# Where get will write, and who can then read it.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# refuses TEXT OUTPUT [PROVIDER...]
refuses() {
    expect 2 get --record record --output "$2" p0 p1 "${@:3}"
    said "$1"
    unchanged "$before" record kept p? q?
}

# has FORMAT FILE VALUE
has() {
    [[ $(stat -c "$1" "$2") == "$3" ]] || fail "$1 of $2 is $(stat -c "$1" "$2"), not $3"
}

begin "records, shares and read-only files are not replaced"
store 5000 2 3
mkdir kept q0 q1 p0/below p2/below empty
expect 0 put --record kept/other --data 1 in q0 q1
sed 's/^key ./key /' kept/other >kept/damaged
iconv -t UTF-16 kept/other >kept/wide
cp kept/other kept/pending
pend kept/pending
sed '/^checksum/d; s/record 1/record 2/' kept/other >kept/later
seal kept/later
echo "A note on the gf2n-hail-record format" >kept/notes
cp "$(share q0)" kept/renamed-share
echo old >kept/read-only
chmod 444 kept/read-only
ln -s kept/other link
ln -s "$(share p0)" share-link
ln -s share-link chain
before=$(snapshot record kept p? q?)
for output in ./record link kept/{other,wide,pending,later}; do
    refuses "$output is the record" "$output"
done
for output in kept/{damaged,notes}; do
    refuses "$output looks like a damaged record" "$output"
done
for output in "$(share p0)" "$(share q0)" chain kept/renamed-share "$(basename "$(share p0)")"; do
    refuses "looks like one of the shares" "$output"
done
refuses "kept/read-only is read-only" kept/read-only
refuses "is the record" /dev/fd/3 3>>kept/other
refuses "looks like one of the shares" /dev/fd/3 3<>kept/renamed-share

title="no plain text goes into a provider"
ln -s p0/below inside
ln -s ../empty p1/escape
ln -s ../in p1/out
mkfifo p0/fifo
for output in p0/out p0/below/out inside/out p1/out p0/fifo; do
    refuses "would be inside the provider p" $output
done
refuses "inside the provider empty" empty/out empty
refuses "holds the share" p2/below/out
refuses "holds the share" p2/out "exec:gf2n-hail serve p2"
mkdir -p q0/sub/deeper
ln -s q0/sub other-inside
for output in q0/out q0/sub/out q0/sub/deeper/out other-inside/out; do
    refuses "$PWD/q0 holds the share" $output
done
status=0
"$hail" get --record record --output - p0 p1 >p0/redirected 2>stderr || status=$?
exited 2
has %s p0/redirected 0
rm p0/redirected

title="another file's share in a directory like /tmp bars only that directory"
mkdir -p common/mine
chmod 1777 common
cp "$(share q0)" common
refuses "holds the share" common/out
expect 0 get --record record --output common/mine/out p0 p1
cp "$(share p0)" common
refuses "holds the share" common/mine/out

title="a record that takes the output's name meanwhile"
{ with_fault wait empty 1 get --record record --output empty/out p0 p1 && exited 2; } &
eventually 'test -e fired'
cp kept/other empty/out
touch go
wait $!
said "is the record"
same kept/other empty/out

begin "a descriptor is written in place, however it is spelt"
store 5000 1 2
ln -s /dev/fd descriptors
mkdir links
ln -s ../descriptors/3 links/three
ln -s links/three chain
for output in /dev/fd/3 //dev/./fd/3 /proc/self/fd/3 /proc/thread-self/fd/3 descriptors/3 chain; do
    echo old >log
    { expect 0 get --record record --output $output p0 p1 && echo new >&3; } 3>>log
    same log <(echo old && cat in && echo new)
done
{ echo old && "$hail" get --record record --output /dev/stderr p0 p1 2>&1 && echo new; } >log
same log <(echo old && cat in && echo new)
echo old >log
{ (expect 0 get --record record --output /proc/$$/fd/3 p0 p1 3>&-); } 3>>log
same log <(echo old && cat in)
expect 0 get --record record --output 3 p0 p1
same in 3

title="a descriptor that was not given, and may lead to a provider, or that cannot write"
for number in {3..12}; do
    (
        eval "exec $number>&-"
        expect 2 get --record record --output "/dev/fd/$number" p0 p1
    )
    said "Bad file descriptor"
done
echo old >log
expect 2 get --record record --output /dev/stdin p0 p1 <log
same log <(echo old)

begin "a new output is private"
store 5000 1 2
for mask in 000 022 277; do
    rm -f out
    (umask $mask && "$hail" get --record record --output out p0 p1)
    has %a out 600
done

# replaces FILE
replaces() {
    echo old >"$1"
    expect 0 get --record record --output "$1" p0 p1
    same in "$1"
}

# stays_private FILE
stays_private() {
    with_fault no-access "$1" 1 get --record record --output "$1" p0 p1
    exited 0
    said "is now private"
    has %a "$1" 600
}

title="a replaced output keeps its owner and group"
group=$( ((EUID == 0)) && echo 12345 || id -G | tr ' ' '\n' | grep -vxm1 "$(id -g)" || :)
touch shared
chmod 640 shared
if [[ -n $group ]] && chown "$((EUID == 0 ? 12345 : EUID)):$group" shared; then
    access=$(stat -c %u:%g:%a shared)
    replaces shared
    has %u:%g:%a shared "$access"
    stays_private shared
else
    echo "Not tested, for lack of a second group: $title"
fi

title="a replaced output keeps its ACL, and gains none"
# user::rw- user:12345:r-- group::--- mask::r-- other::---, which shows as the mode 640.
bytes_of 0200000001000600ffffffff020004003930000004000000ffffffff10000400ffffffff20000000ffffffff >acl
mkdir inheriting
touch listed inheriting/plain
chmod 640 inheriting/plain
if "$helper" set-attribute listed system.posix_acl_access <acl; then
    replaces listed
    same acl <("$helper" get-attribute listed system.posix_acl_access)
    stays_private listed

    "$helper" set-attribute inheriting system.posix_acl_default <acl
    replaces inheriting/plain
    has %a inheriting/plain 640
    same /dev/null <("$helper" get-attribute inheriting/plain system.posix_acl_access)
    expect 0 get --record record --output inheriting/new p0 p1
    has %a inheriting/new 600
else
    echo "Not tested, for lack of ACLs: $title"
fi

begin "no process that has the key can dump core"
mkdir a b
echo secret >in
for command in "put --data 1 in" "get --output out"; do
    # shellcheck disable=SC2086 # a command and its arguments
    with_fault dumps "" 1 $command --record record a b
    exited 0
    [[ $(cut -d' ' -f1 fired | sort -u) == off ]] || fail "$(cat fired)"
done
