#!/usr/bin/env bash
# Usage: packages.sh BUILD_DIRECTORY
# Makes the .deb and the source archive of a finished build. The example must run on what each of
# them installs outside the checkout, and on what FetchContent takes from a git repository.

set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
# shellcheck source=tests/package/consumer.sh
source "$here/consumer.sh"
# shellcheck source=tests/support/scratch.sh
source "$here/../support/scratch.sh"

for config in CPackConfig CPackSourceConfig; do
    cpack --config "$build/$config.cmake" -B "$scratch/packages" >log 2>&1 || fail "$(cat log)"
done
deb=$(echo packages/libgf2n_*.deb)
version=$(dpkg-deb --field "$deb" Version)

echo "The .deb"
for dependency in libc6 libntl libsodium libarchive; do
    [[ $(dpkg-deb --field "$deb" Depends) == *$dependency* ]] || fail "it does not ask for $dependency"
done
dpkg-deb --control "$deb" control
grep -rq ldconfig control || fail "it does not tell the dynamic linker of the library"
dpkg-deb --extract "$deb" deb
expect_programs deb/usr "$version" gf2n-gen gf2n-bench gf2n-hail
with_pkg_config "$scratch/deb/usr" "$root/examples/multiply.c"
with_cmake from_deb -DCMAKE_PREFIX_PATH="$scratch/deb/usr"

echo "The source archive"
tar -xzf "packages/libgf2n-$version.tar.gz"
source=$scratch/libgf2n-$version
if [[ -e $root/.git ]]; then
    diff <(git -C "$root" ls-files --cached --others --exclude-standard | sort) \
        <(cd "$source" && find . -type f | cut -c3- | sort) || fail "it does not hold the source tree"
fi
# Optimizing would take minutes, and show nothing more about the packages.
cmake -S "$source" -B build -DCMAKE_BUILD_TYPE=Debug -DGF2N_BUILD_TESTS=OFF -DGF2N_BUILD_BENCH=OFF >/dev/null
cmake --build build --parallel "$jobs" >/dev/null
cmake --install build --prefix "$scratch/installed" >/dev/null
rm -r build
expect_programs installed "$version" gf2n-gen gf2n-hail
with_pkg_config "$scratch/installed" "$source/examples/multiply.c"
with_cmake from_archive -DCMAKE_PREFIX_PATH="$scratch/installed"

echo "FetchContent"
git -C "$source" init --quiet
git -C "$source" add --all
git -C "$source" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
    commit --quiet --message "The source archive"
with_cmake from_git -DCMAKE_BUILD_TYPE=Debug -DGF2N_GIT_URL="file://$source" \
    -DGF2N_GIT_TAG="$(git -C "$source" rev-parse HEAD)"
echo "The packages work"
