#!/usr/bin/env bash
# put stores its input whole, or stores nothing.

# shellcheck source=tests/hail/lib.sh
source "$(dirname "$0")/lib.sh"

# stores_nothing TEXT ARGUMENT...
stores_nothing() {
    expect 2 put --record record --data 1 "${@:2}"
    said "$1"
    [[ ! -e record && -z $(snapshot p?) ]] || fail "put ${*:2} left something"
}

begin "a command that fails"
make_providers 2
"$helper" data 3000000 1 >in
stores_nothing "exited with status 3" --block-size 64 --command "cat in; exit 3" p?
stores_nothing "killed by signal 9" --command "cat in; kill -9 \$\$" p?
stores_nothing "exited with status 1" --command "cat in; exec >&-; sleep 0.2; false" p?
stores_nothing "exited with status 127" --command no-such-command p?
said no-such-command
stores_nothing "exited with status 1" --command "bash -o pipefail -c 'false | cat'" p?

title="no provider is sent the end of a file that was cut short"
stores_nothing "exited with status 1" --command "echo start; false" p0 \
    "exec:tee sent | gf2n-hail serve p1"
(($(wc -c <sent) < 4096)) || fail "a row was sent"

title="a command does not run for a put that is refused, nor on after one that fails"
stores_nothing "needs every provider" --command "touch ran" p0 absent
[[ ! -e ran ]] || fail "it ran"
(
    ulimit -f 100
    stores_nothing "File too large" --block-size 64 --command "echo \$\$ >pid; yes; touch tidied" p?
)
[[ -e tidied && ! -e /proc/$(<pid) ]] || fail "the command could not clear up, or still runs"

title="an empty stream"
stores_nothing "standard input is empty" - p? </dev/null
stores_nothing "standard input is empty" - p? < <(false)
stores_nothing "/dev/stdin is empty" /dev/stdin p? </dev/null
stores_nothing "is empty" <(false) p?

title="a file that changes while put runs"
touch -t 200001010000 then.stamp
# The change time moves in ticks, so the last change is repeated until it has.
for change in "truncate -s 1000 moving" "echo more >>moving" "printf x 1<>moving" \
    "printf x 1<>moving; eventually 'touch -r then.stamp moving; stat -c %z moving | grep -qvFf changed'"; do
    cp in moving
    touch -r then.stamp moving
    stat -c %z moving >changed
    stores_nothing "moving changed while" moving p0 "exec:$change; gf2n-hail serve p1"
done

title="a command that succeeds"
echo piped >piped
expect 0 put --record record --data 1 --command "cat in -; echo aside >&2" p? <piped
said aside
expect 0 get --record record --output - p?
same stdout <(cat in piped)

title="a command that reads from the providers"
mv record old
expect 0 put --record record --data 1 --command "gf2n-hail get --record old --output - p1 p0" p?
expect 0 get --record record --output - p?
same stdout <(cat in piped)

begin "a command with no output"
make_providers 2
touch in
expect 0 put --record record --data 1 --command true p?
gets_the_file p?
