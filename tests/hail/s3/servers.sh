# shellcheck shell=bash
# For the tests of the S3 provider: real servers on 127.0.0.1, which end with the test. rclone and
# weed must be on the PATH. The curl program looks into the buckets, apart from gf2n-hail.

s3_tests=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
# shellcheck source=tests/hail/lib.sh
source "$s3_tests/../lib.sh"

# Nothing of the user's own account or proxy may take part.
unset "${!AWS_@}" "${!RCLONE_@}" "${!WEED_@}" {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
export HOME=$scratch AWS_ACCESS_KEY_ID=TESTKEYID AWS_SECRET_ACCESS_KEY=test/secret+key

servers=()
sockets=()
stop_servers() {
    ((${#servers[@]} == 0)) || { kill -KILL "${servers[@]}" && wait "${servers[@]}"; } 2>/dev/null || :
    rm -f "${sockets[@]}"
    clear_up
}
trap stop_servers EXIT

# in_background NAME COMMAND...
in_background() {
    "${@:2}" >"$scratch/$1.log" 2>&1 &
    servers+=($!)
}

# s3 METHOD PATH [CURL OPTION...]: a request to `server`.
s3() {
    curl --silent --show-error --fail --aws-sigv4 aws:amz:us-east-1:s3 --request "$1" \
        --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" \
        --header "x-amz-content-sha256: UNSIGNED-PAYLOAD" "${@:3}" "$server/$2"
}

# start_rclone [OPTION...]: sets `server`. The buckets one, two and three are in $scratch/rclone.
start_rclone() {
    local name=rclone${#servers[@]}
    mkdir -p "$scratch"/rclone/{one,two,three}
    in_background "$name" rclone serve s3 --addr 127.0.0.1:0 --etag-hash "" \
        --auth-key "$AWS_ACCESS_KEY_ID,$AWS_SECRET_ACCESS_KEY" "$@" "$scratch/rclone"
    eventually "grep -qs '://127.0.0.1:' '$scratch/$name.log'"
    server=$(grep -om1 'https\?://127.0.0.1:[0-9]*' "$scratch/$name.log")
}

# Sets `server`, which has the buckets one, two and three.
start_seaweedfs() {
    local ports options=() part bucket data=$scratch/seaweedfs
    mapfile -t ports < <(python3 -c 'import socket
for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(8)]: print(s.getsockname()[1])')
    for part in {master,volume,filer,s3}.port{,.grpc}; do
        options+=("-$part=${ports[${#options[@]}]}")
    done
    sockets=("/tmp/seaweedfs-"{"master-grpc-${ports[1]}","volume-grpc-${ports[3]}"}.sock
        "/tmp/seaweedfs-"{"filer-grpc-${ports[5]}","s3-grpc-${ports[7]}"}.sock) # it cannot put them elsewhere
    mkdir "$data"
    cat >"$data/accounts" <<END
{"identities": [
  {"name": "owner", "actions": ["Admin", "Read", "Write", "List"],
   "credentials": [{"accessKey": "$AWS_ACCESS_KEY_ID", "secretKey": "$AWS_SECRET_ACCESS_KEY"}]},
  {"name": "auditor", "actions": ["Read", "List"],
   "credentials": [{"accessKey": "READERKEYID", "secretKey": "reader/secret"}]}]}
END
    in_background seaweedfs weed -logtostderr server -dir="$data" -ip=127.0.0.1 -ip.bind=127.0.0.1 \
        -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=100 \
        -volume.minFreeSpace=0 -filer -filer.localSocket="$data/filer" -s3 -s3.port.iceberg=0 \
        -s3.config="$data/accounts" -s3.localSocket="$data/s3" "${options[@]}"
    server=http://127.0.0.1:${ports[6]}
    eventually "grep -qs 'Start Seaweed S3' '$scratch/seaweedfs.log'"
    for bucket in one two three; do
        s3 PUT $bucket --retry 20 --retry-delay 1 --retry-all-errors >/dev/null
    done
}

# Stands before `server`, and sets `proxy`, and `dead` to where no server is.
start_proxy() {
    mkdir "$scratch/proxy"
    rules
    in_background proxy python3 "$s3_tests/proxy.py" "$scratch/proxy" "${server##*:}" \
        "$AWS_SECRET_ACCESS_KEY"
    eventually "test -s '$scratch/proxy/port'"
    # shellcheck disable=SC2034 # for the scripts that include this one
    proxy=http://127.0.0.1:$(<"$scratch/proxy/port") dead=http://127.0.0.1:$(<"$scratch/proxy/dead-port")
}

# rules ["FAULT TIMES PATTERN"...]: see proxy.py. It also empties the log.
# shellcheck disable=SC2120 # the scripts that include this one give arguments
rules() {
    printf '%s\n' "$EPOCHREALTIME" "$@" >"$scratch/proxy/new-rules"
    mv "$scratch/proxy/new-rules" "$scratch/proxy/rules"
    : >"$scratch/proxy/log"
}

# requests PATTERN: how many in the proxy's log match.
requests() {
    grep -cE -- "$1" "$scratch/proxy/log" || :
}

# keys BUCKET PREFIX [uploads]: its objects, or its unfinished uploads.
keys() {
    local query="list-type=2&prefix=${2//\//%2F}"
    (($# == 2)) || query="prefix=${2//\//%2F}&uploads="
    s3 GET "$1?$query" | { grep -o '<Key>[^<]*' || :; } | cut -c6-
}

# holds_nothing BUCKET PREFIX
holds_nothing() {
    local left
    left=$(keys "$1" "$2" && keys "$1" "$2" uploads) || fail "cannot list $1"
    [[ -z $left ]] || fail "$1 still has $left"
}

# spoil BUCKET PREFIX OFFSET SIZE: damages the one share there.
spoil() {
    local key
    key=$(keys "$1" "$2")
    s3 GET "$1/$key" --output spoilt
    "$helper" xor spoilt "$3" "$4"
    s3 PUT "$1/$key" --upload-file spoilt
}

# Nothing in these files gives away a credential.
keeps_secrets() {
    ! grep -aE 'TESTKEYID|READERKEYID|/secret|the/token' "$@" || fail "a credential got out"
}
