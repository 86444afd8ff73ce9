# shellcheck shell=bash
# tools/dev check s3: gf2n-hail against real S3 servers, which the tests start on 127.0.0.1.

check_s3() {
    need curl openssl procps python3 time
    need_conda s3 rclone seaweedfs || die "the check s3 needs micromamba, for rclone and SeaweedFS"
    build "$release" gf2n-hail hail_helper hail_faults hail_growing_parts
    local script tests=() each status=0
    for script in real faulty; do # side by side, as both mostly wait
        PATH=$root/build/conda/s3/bin:$PATH "$root/tests/hail/s3/$script.sh" "$release/gf2n-hail" \
            "$release/tests/"{hail_helper,hail/libhail_faults.so,hail_growing_parts} &
        tests+=($!)
    done
    for each in "${tests[@]}"; do
        wait "$each" || status=1
    done
    return $status
}
