#!/usr/bin/env bash
# Debian has no static archives of Google Benchmark, ISA-L, GF-Complete and Jerasure. This builds
# them from its source packages, and installs them under the argument.

set -euo pipefail
prefix=$1
log=$prefix/log
mkdir -p "$prefix"
jobs=$(getconf _NPROCESSORS_ONLN)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The system's own repositories, as sources, in a list that only these commands see.
mkdir -p parts lists/partial
shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.{list,sources}; do
    sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"parts/${list##*/}"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$scratch/parts"
    -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch")
"${apt[@]}" update >"$log" 2>&1 || true # some repositories have no sources

build_peer() {
    "${apt[@]}" source --only-source "$1" && cd "$1"-*/ && autoreconf --install --force &&
        ./configure --prefix="$prefix" --libdir="$prefix/lib" --enable-static --disable-shared &&
        make -j "$jobs" install
}

# Debian's patches leave the version of the library for the caller to give.
build_benchmark() {
    "${apt[@]}" source --only-source benchmark &&
        cmake -S benchmark-*/ -B built -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
            -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF -DCMAKE_INSTALL_LIBDIR=lib \
            -DGENERIC_LIB_VERSION=1 -DGENERIC_LIB_SOVERSION=1 &&
        cmake --build built --parallel "$jobs" && cmake --install built --prefix "$prefix"
}

for peer in libisal gf-complete jerasure; do
    (build_peer $peer) >>"$log" 2>&1 || echo "Leaving out $peer; $log says why" >&2
done
build_benchmark >>"$log" 2>&1 || {
    echo "Could not build Google Benchmark; $log says why" >&2
    exit 2
}
