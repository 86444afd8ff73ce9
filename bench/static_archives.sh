#!/usr/bin/env bash
# Debian has no static archives of Google Benchmark, ISA-L, GF-Complete and Jerasure. This builds
# them from its source packages, and installs them under the argument.

set -euo pipefail
prefix=$1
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
"${apt[@]}" update || echo "Some repositories have no sources; trying the rest" >&2
"${apt[@]}" source --only-source benchmark libisal gf-complete jerasure

for source in libisal-*/ gf-complete-*/ jerasure-*/; do
    (
        cd "$source"
        autoreconf --install --force
        ./configure --prefix="$prefix" --libdir="$prefix/lib" --enable-static --disable-shared
        make -j "$jobs" install
    )
done

cmake -S benchmark-*/ -B built -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --build built --parallel "$jobs"
cmake --install built --prefix "$prefix"
