# shellcheck shell=bash
# tools/dev swift: the drop-ins inside OpenStack Swift.

# These are libraries alone. The packages with Swift's services are swift, swift-proxy and the like.
swift_packages=(python3-swift libisal2)
dropin_targets=(gf2n_dropin_isal gf2n_dropin_erasurecode_rs_vand)

# Debian's Python, whatever comes first on the PATH, is the one that has Debian's Swift.
swift_python=(/usr/bin/python3 -B)

check_swift() {
    need "${swift_packages[@]}"
    build "$release" "${dropin_targets[@]}"
    "${swift_python[@]}" "$root/tests/swift/run.py" "$release/dropin" "$release"
}

race_dropins() {
    need "${swift_packages[@]}" libisal-dev
    need_conda isa-l isa-l ||
        say "Without conda-forge's ISA-L, which takes micromamba, the peer may be an old release"
    configure_with_newest_isal
    build "$release" "${dropin_targets[@]}" gf2n-isal-race
    # That directory is there only if some ISA-L is newer than the system's.
    LD_LIBRARY_PATH=$release/isa-l/lib "$release/gf2n-isal-race" libisal.so.2 "$release/dropin/libisal.so.2"
    "${swift_python[@]}" "$root/bench/dropin/pyeclib_race.py" "$release/isa-l/lib" "$release/dropin"
}

command_swift() {
    [[ $# == 0 || $* == --speed ]] || die "swift takes only --speed"
    need "${library_packages[@]}"
    if (($# > 0)); then
        race_dropins
    else
        configure "$release"
        check_swift
    fi
}
