# shellcheck shell=bash
# The commands that measure: tools/dev demo, bench, report and static-bench.

# The release build, with the newest ISA-L of the system's, those under build/conda, and the one
# whose prefix is in GF2N_ISAL.
configure_with_newest_isal() {
    local prefix prefixes=''
    if [[ -n ${GF2N_ISAL:-} ]]; then
        if [[ ! -f $GF2N_ISAL/include/isa-l.h || -z $(find -H "$GF2N_ISAL"/lib* -maxdepth 2 \
            \( -name libisal.so -o -name libisal.dylib \) 2>/dev/null) ]]; then
            die "GF2N_ISAL must name a directory that has ISA-L's include/isa-l.h and lib/libisal.so"
        fi
        prefixes=$(cd "$GF2N_ISAL" && pwd)
    fi
    for prefix in "$root"/build/conda/*; do
        [[ ! -f $prefix/include/isa-l.h ]] || prefixes+=${prefixes:+;}$prefix
    done
    configure "$release" -DGF2N_ISAL_PREFIXES="$prefixes"
}

command_demo() {
    need "${library_packages[@]}" libgf-complete-dev libisal-dev
    configure_with_newest_isal
    build "$release" gf2n-demo
    "$release/gf2n-demo" "$@"
}

# Builds the peers of wide codes as shared libraries, and lists them in GF2N_BENCH_PEERS.
build_wide_peers() {
    local peers=$root/build/peers
    mkdir -p "$peers"
    export GF2N_BENCH_PEERS=''
    if (need_go "$root/bench/peers/klauspost" && CGO_ENABLED=1 CC=cc quietly \
        go -C "$root/bench/peers/klauspost" build -buildmode=c-shared -o "$peers/klauspost.so"); then
        GF2N_BENCH_PEERS+=$peers/klauspost.so:
    else
        say "Leaving out klauspost/reedsolomon, which takes Go"
    fi
    cp -Rp "$root/bench/peers/reed-solomon-simd" "$peers" # cargo writes beside its sources
    if command -v cargo >/dev/null && (cd "$peers/reed-solomon-simd" && quietly cargo build --release); then
        GF2N_BENCH_PEERS+=$(find "$peers/reed-solomon-simd/target/release" -maxdepth 1 -name '*.so' -o -name '*.dylib')
    else
        say "Leaving out reed-solomon-simd, which takes Rust 1.82"
    fi
}

run_survey() {
    build "$release" gf2n-hail || true # without libsodium, its row says that it was not measured
    "$release/gf2n-bench" --survey "$root/build/survey.json"
    "$root/bench/hail_put.sh" "$release/gf2n-hail"
    say "Wrote build/survey.json, which tools/dev report plots"
}

command_bench() {
    [[ " $* " != *" --docs "* || $# == 1 ]] || die "bench --docs takes no other arguments"
    if [[ ${1:-} == --python ]]; then
        bench_python "${@:2}"
        return
    fi
    need "${bench_packages[@]}" libsodium-dev
    need_conda isa-l isa-l ||
        say "Without conda-forge's ISA-L, which takes micromamba, the peer may be an old release"
    configure_with_newest_isal
    build "$release" gf2n-bench
    build_wide_peers
    case ${1:-} in
    '') run_survey ;;
    --docs)
        need_python tools/report/requirements.txt
        run_survey
        command_report --manual "$root/docs/performance.md" "$root/build/survey.json"
        ;;
    --cliffs) "$release/gf2n-bench" "$@" ;;
    *) "$release/gf2n-bench" --targets "$@" ;;
    esac
}

command_report() {
    (($# > 0)) || [[ -f $root/build/survey.json ]] || die "name some files, or first run tools/dev bench"
    need_python tools/report/requirements.txt
    "$python" "$root/tools/report/report.py" --out "$root/build/report" "${@:-$root/build/survey.json}"
}

command_static_bench() {
    local archives=$root/build/archives
    need "${bench_packages[@]}" autoconf automake dpkg-dev libtool make nasm
    if [[ ! -f $archives/lib/libbenchmark.a ]] && command -v apt-get >/dev/null; then
        say "Building static archives from Debian's sources, in build/archives"
        "$root/bench/static_archives.sh" "$archives"
    fi
    configure "$release" -DGF2N_ARCHIVE_DIR="$archives/lib"
    build "$release" gf2n-bench-static
    echo "$release/gf2n-bench-static"
}
