# shellcheck shell=bash
# tools/dev check. Each check builds the project in some other way than tools/dev test does. The
# function for NAME is check_NAME.

quick_checks=(release other-architecture install abi peers swift s3 clang newest-compilers
    constant-time gcc-o2 sanitizers threads emulated unoptimized platforms windows python)
slow_checks=(release-in-full new-field packages constant-time-in-full emulated-in-full
    platforms-in-full wine python-wheel)

# The manifests: the released one, one field for each layout of an element, and a few of those.
whole=(-DGF2N_WERROR=ON)
reduced=("${whole[@]}" -DGF2N_TABLES_DIR="$root/build/reduced-tables")
least=("${whole[@]}" -DGF2N_TABLES_DIR="$root/build/least-tables")

prepare_checks() {
    cd "$root" || exit
    need "${clang_packages[@]}"
    configure_release
    build "$release" gf2n-gen
    quietly "$release/gf2n-gen" tables tests/reduced_fields.txt --out build/reduced-tables
    grep -E '^(8|64|128|233) ' tests/reduced_fields.txt >build/least_fields.txt
    quietly "$release/gf2n-gen" tables build/least_fields.txt --out build/least-tables
}

# run_checks NAME...
run_checks() {
    local name
    for name; do
        [[ " ${quick_checks[*]} ${slow_checks[*]} " == *" $name "* ]] ||
            die "there is no check '$name'. They are: ${quick_checks[*]} ${slow_checks[*]}"
    done
    prepare_checks
    for name; do
        local began=$SECONDS
        say "Checking: $name"
        "check_${name//-/_}"
        say "Passed: $name, in $((SECONDS - began)) s"
    done
}

# configure_with_flags DIRECTORY FLAGS [CMAKE OPTION...], with no flags from a build type
configure_with_flags() {
    configure "$1" -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$2" -DCMAKE_CXX_FLAGS="$2" "${@:3}"
}

# Every tier, Valgrind, the old CPUs and the sweeps.
check_release() {
    build "$release"
    run_tests "$release" -LE slow
}

check_release_in_full() {
    build "$release"
    run_every_test "$release" -L slow
}

check_other_architecture() {
    local directory=build/${other_architecture%%-*}
    need_cross_compiler "$other_architecture"
    configure_cross "$directory" "$other_architecture" "${whole[@]}"
    build "$directory"
    GF2N_TEST_EMULATED=1 GF2N_TEST_SAMPLE_BACKENDS=1 run_tests "$directory"
}

check_install() {
    need binutils make
    build "$release"
    tests/package/install.sh "$release"
}

check_packages() {
    need dpkg-dev file git make
    build "$release"
    tests/package/packages.sh "$release"
}

check_new_field() {
    need make
    tests/gen/new_field.sh "$release/gf2n-gen"
}

# The interface is the same without the vector code, and a build at -O0 is the quickest.
check_abi() {
    need abigail-tools binutils
    configure_with_flags build/abi "-O0 -g" "${whole[@]}" "${tests_only[@]}" -DGF2N_WITHOUT=all
    build build/abi gf2n
    tests/abi/check.sh build/abi/libgf2n.so
}

# The named matrices whose libraries Debian lacks, or has only in old releases.
check_peers() {
    need_python tests/oracle/requirements.txt
    need_go tests/oracle/klauspost
    go -C tests/oracle/klauspost build -o "$release/klauspost-peer"
    build "$release" test_peer_program
    (
        cd "$release" || exit
        GF2N_PEER_MATRIX=BACKBLAZE GF2N_PEER=./klauspost-peer tests/test_peer_program
        GF2N_PEER_MATRIX=LEOPARD GF2N_PEER=./klauspost-peer tests/test_peer_program
        GF2N_PEER_MATRIX=ZFEC GF2N_PEER=$(printf '%q ' "$python" "$root/tests/oracle/zfec_peer.py") \
            tests/test_peer_program
    )
}

check_clang() {
    configure build/clang "${with_clang[@]}" "${reduced[@]}" -DGF2N_BUILD_TOOLS=OFF
    build build/clang
    run_tests build/clang -LE slow -E '^(old-cpu|runtime\.ntl)'
}

# These compilers bring their own C library, so to CMake they are cross compilers.
check_newest_compilers() {
    local compiler
    need_conda compilers gcc clang || die "this check needs micromamba, for conda-forge's compilers"
    for compiler in gcc clang; do
        configure build/newest-$compiler "${least[@]}" "${tests_only[@]}" -DCMAKE_SYSTEM_NAME=Linux \
            -DCMAKE_C_COMPILER="$root/build/conda/compilers/bin/$compiler"
        "build/conda/compilers/bin/$compiler" --version | sed -n 1p
        build build/newest-$compiler test_golden
        run_tests build/newest-$compiler -R '^golden\.'
    done
}

# under_valgrind DIRECTORY COMPILER LEVEL [CMAKE OPTION...]
under_valgrind() {
    # Valgrind cannot run what is left out here.
    configure_with_flags "$1" "-$3" -DCMAKE_C_COMPILER="$2" -DGF2N_WITHOUT=avx512,gfni,vpclmul \
        "${tests_only[@]}" "${@:4}"
    build "$1" test_timing test_golden
    run_tests "$1" -R '^golden\.'
    run_every_test "$1" -R '^constant-time\.'
}

# The release and clang checks are the two compilers' runs at -O3.
check_constant_time() {
    local compiler level
    for compiler in gcc clang; do
        for level in O2 Os; do
            under_valgrind build/$compiler-$level $compiler $level "${reduced[@]}"
        done
    done
}

# Distributions build so. The release and clang checks run these suites at -O3.
check_gcc_o2() {
    configure_with_flags build/gcc-O2 -O2 -DCMAKE_C_COMPILER=gcc -DGF2N_WITHOUT=avx512,gfni,vpclmul \
        "${tests_only[@]}" "${reduced[@]}"
    local suites=(algebra contract erasure gf256 rs16 runtime)
    build build/gcc-O2 "${suites[@]/#/test_}"
    run_tests build/gcc-O2 -R "^($(IFS='|' && echo "${suites[*]}"))\.(portable|pclmul|avx2|pmull)$"
}

check_constant_time_in_full() {
    local compiler level
    for compiler in gcc clang; do
        for level in O2 O3 Os; do
            under_valgrind build/$compiler-$level-full $compiler $level "${whole[@]}"
        done
    done
}

# Without __OPTIMIZE__ the kernels are not unrolled by force, and compile several times sooner.
configure_sanitizers() {
    configure_with_flags build/sanitizers \
        "-O1 -U__OPTIMIZE__ -g1 -fsanitize=address,undefined -fno-sanitize-recover=all" \
        "${with_clang[@]}" "${reduced[@]}" -DGF2N_WITHOUT="$(features_that_this_cpu_lacks)" \
        -DGF2N_BUILD_BENCH=OFF -DGF2N_FUZZ=ON -DGF2N_CONTRACTS=ON
}

check_sanitizers() {
    configure_sanitizers
    build build/sanitizers
    run_tests build/sanitizers -E '^algebra\.million' # algebra.long takes the same ways
}

check_threads() {
    configure_with_flags build/threads "-O0 -g1 -fsanitize=thread" "${with_clang[@]}" \
        "${reduced[@]}" "${tests_only[@]}" -DGF2N_WITHOUT="$(features_that_this_cpu_lacks)"
    build build/threads test_first_use test_sharing
    run_every_test build/threads -R '^threads\.'
}

# As a pattern. The release check runs the others on the CPU itself.
tiers_to_emulate() {
    local lacking=avx512,gfni,vpclmul tiers=none
    [[ $other_architecture == x86_64-* || ! -r /proc/cpuinfo ]] || lacking=$(features_that_this_cpu_lacks)
    [[ $lacking != *avx512* ]] || tiers+='|avx512$'
    [[ $lacking != *gfni* ]] || tiers+='|avx2-gfni'
    [[ $lacking != *vpclmul* ]] || tiers+='|avx2-vpclmul'
    echo "$tiers${lacking:+|avx512-gfni-vpclmul}"
}

# through_simde DIRECTORY "SUITE|..." [CMAKE OPTION...]: the x86 kernels, whatever this CPU lacks.
# Valgrind cannot run the later tiers, so MemorySanitizer watches their secrets here.
through_simde() {
    local options=(-DGF2N_EMULATE_X86=ON "${@:3}") suites
    IFS='|' read -ra suites <<<"$2"
    need libsimde-dev
    if [[ $other_architecture == x86_64-* ]]; then
        say "MemorySanitizer does not run under qemu-user, so this checks results alone"
        need_cross_compiler "$other_architecture"
        configure_cross "$1" "$other_architecture" "${options[@]}" \
            -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1
    else
        # It must carry on after a report, for the controls.
        configure_with_flags "$1" "-O2 -fsanitize=memory -fsanitize-recover=memory \
-fno-sanitize-memory-param-retval -mllvm -msan-check-access-address" \
            "${with_clang[@]}" "${options[@]}" "${tests_only[@]}"
        suites+=(timing)
    fi
    suites=("${suites[@]//-/_}")
    build "$1" "${suites[@]/#/test_}"
    GF2N_TEST_EMULATED=1 MSAN_OPTIONS=exitcode=1 run_every_test "$1" \
        -R "^(($2)\.($(tiers_to_emulate))|constant-time\.(avx512|avx2-|controls))"
}

check_emulated() {
    through_simde build/emulated \
        "algebra|bounds|contract|dropin|erasure|fft|gf256|golden|region-kernels|runtime" "${reduced[@]}"
}

check_emulated_in_full() {
    through_simde build/emulated-full "bounds|golden" "${whole[@]}"
}

# Without optimization nothing is inlined and no description folds away; -Og inlines only by force.
check_unoptimized() {
    local level
    for level in O0 Og; do
        configure_with_flags build/gcc-$level -$level "${least[@]}" "${tests_only[@]}"
        build build/gcc-$level test_gf256 test_golden test_first_use
        run_tests build/gcc-$level -R '^(golden\.|gf256\.(portable|avx)|threads\.first-use)'
    done
}

# on_platforms SUFFIX TESTS_LEFT_OUT [CMAKE OPTION...]: a big-endian one, and a 32-bit one
on_platforms() {
    local target
    for target in s390x-linux-gnu arm-linux-gnueabihf; do
        need_cross_compiler $target
        configure_cross "build/${target%%-*}$1" $target "${@:3}"
        build "build/${target%%-*}$1"
        run_every_test "build/${target%%-*}$1" -E "$2"
    done
}

# The golden and bounds suites stand in for the erasure suite, which is slow under emulation.
check_platforms() {
    on_platforms "" '^(erasure|memory)' "${least[@]}"
}

check_platforms_in_full() {
    on_platforms -full '^$' "${whole[@]}"
}

check_windows() {
    need gcc-mingw-w64-x86-64-win32
    configure_cross build/mingw x86_64-w64-mingw32 "${least[@]}"
    build build/mingw gf2n gf2n_static
    tests/abi/dll_exports.sh build/mingw/libgf2n.dll build/least-tables
}

check_wine() {
    if [[ $(uname -m) != x86_64 ]]; then
        say "Skipped: Wine needs an x86-64 machine"
        return
    fi
    need gcc-mingw-w64-x86-64-win32 wine wine64
    configure_cross build/windows x86_64-w64-mingw32 "${reduced[@]}"
    build build/windows
    (
        export WINEPREFIX=$root/build/wine WINEDEBUG=-all
        export WINEPATH="$root/build/windows;/usr/x86_64-w64-mingw32/lib" # the tests' threads are there
        quietly wineboot --init
        run_tests build/windows
    )
}
