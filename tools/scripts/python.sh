# shellcheck shell=bash
# The Python package: its checks, its benchmark and its share of the lint.

python_packages=(g++ python3-dev)

# By pip, as users do, but on the release build's library instead of one more of its own.
install_python_package() {
    need "${python_packages[@]}"
    need_python tests/oracle/requirements.txt
    need_python python/tests/requirements.txt
    build "$release" gf2n_static
    say "Installing the package gf2n, in build/python"
    (
        take_turn
        SKBUILD_CMAKE_DEFINE="GF2N_ARCHIVE=$release/libgf2n.a;GF2N_WERROR=${GF2N_WERROR:-OFF}" \
            quietly "$python" -m pip install "$root"
    )
}

run_python_tests() {
    HYPOTHESIS_STORAGE_DIRECTORY=$root/build/hypothesis "$1" -B -m pytest --quiet "${@:2}"
}

check_python() {
    install_python_package
    run_python_tests "$python"
}

# The wheel is built from the source archive, and runs with nothing else of this project's.
check_python_wheel() {
    local place=$root/build/python-wheel
    need "${python_packages[@]}" python3-venv
    rm -rf "$place"
    quietly python3 -m venv "$place"
    quietly "$place/bin/pip" install build pytest
    say "Building the source archive, and a wheel from it"
    quietly "$place/bin/python" -m build --outdir "$place/dist" "$root"
    quietly "$place/bin/pip" install "$place"/dist/*.whl
    run_python_tests "$place/bin/python" --noconftest python/tests/test_package.py
}

# reedsolo at its best: pip leaves out its compiled module unless told.
need_compiled_reedsolo() {
    ! "$python" -c 'import creedsolo' 2>/dev/null || return 0
    need_python python/bench/requirements.txt
    say "Compiling reedsolo"
    quietly "$python" -m pip install --force-reinstall --no-cache-dir --no-build-isolation \
        --use-pep517 --no-binary reedsolo --config-settings=--build-option=--cythonize \
        "$(grep ^reedsolo "$root/python/tests/requirements.txt")"
}

# bench_python [GROUP...]
bench_python() {
    local loop=$release/encode_loop.so
    need "${library_packages[@]}"
    configure "$release"
    build "$release" gf2n
    install_python_package
    need_compiled_reedsolo || say "The peer will be reedsolo in pure Python"
    cc -O2 -shared -fPIC -I"$root/include" "$root/python/bench/encode_loop.c" -o "$loop" \
        -L"$release" -Wl,-rpath,"$release" -lgf2n
    "$python" "$root/python/bench/compare.py" "$loop" "$@"
}

tidy_python() {
    local headers nanobind
    need "${python_packages[@]}"
    need_python python/lint-requirements.txt
    headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    nanobind=$("$python" -m nanobind --include_dir)
    printf '%s\0' python/binding/*.cpp | xargs -0 -P "$jobs" -I{} clang-tidy --quiet {} -- \
        -std=c++17 -Iinclude -isystem "$headers" -isystem "$nanobind" 2> >(grep -v 'warnings\? generated' >&2)
    clang-tidy --quiet python/bench/encode_loop.c -- -Iinclude 2> >(grep -v 'warnings\? generated' >&2)
}
