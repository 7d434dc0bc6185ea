#!/bin/sh
# Installs what is missing for the named purposes: test, bench, web, checks.
set -eu

packages=""
for purpose in "$@"; do
  case $purpose in
    test) packages="$packages gcc libc6-dev libsqlite3-dev sqlite3 tcl libsqlite3-tcl" ;;
    bench) packages="$packages g++ libsimdjson-dev python3 python3-skimage" ;;
    web) packages="$packages clang lld"
      command -v npm > /dev/null || packages="$packages npm" ;;
    checks) packages="$packages clang clang-format clang-tidy libclang-rt-dev llvm cppcheck
      shellcheck flake8 mypy qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross musl-tools
      gcc-mingw-w64-x86-64 pkg-config git python3-build python3-pip python3-setuptools
      python3-venv python3-wheel python3-apsw python3-numpy python3-distributed"
      command -v npm > /dev/null || packages="$packages npm libnode-dev" ;;
    *) echo "usage: $0 [test] [bench] [web] [checks]" >&2; exit 2 ;;
  esac
done

if ! command -v apt-get > /dev/null || ! command -v dpkg-query > /dev/null; then
  cat >&2 << END
This is not Debian or Ubuntu, so nothing was installed, and make goes on without it. You need:
  to build       a C11 compiler, awk and SQLite's headers
  for the demo   the sqlite3 shell, 3.33 or later, built to load extensions (on macOS, Homebrew's)
  for the tests  Tcl 8.6 with its sqlite3 package
On Debian, what you asked for is:$packages
END
  exit 0
fi

missing=""
for package in $packages; do
  dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word a package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
