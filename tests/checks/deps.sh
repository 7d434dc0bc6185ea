#!/bin/sh
# Installs what is missing for the named purposes: test, bench, web, dist, checks.
set -eu

packages=""
add() { packages="$packages $*"; }
add_purpose() {
  case $1 in
    test) add gcc libc6-dev libsqlite3-dev sqlite3 tcl libsqlite3-tcl ;;
    bench) add g++ libsimdjson-dev python3 python3-skimage ;;
    web) add clang lld
      command -v npm > /dev/null || add npm ;;
    dist) add_purpose web
      add python3-build python3-setuptools python3-wheel ;;
    checks) add_purpose dist
      add clang-format clang-tidy libclang-rt-dev llvm cppcheck shellcheck flake8 mypy
      add qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross musl-tools
      add gcc-mingw-w64-x86-64 wine64 chromium firefox-esr
      add pkg-config git sqlite-utils python3-pip python3-venv
      add python3-apsw python3-numpy python3-distributed
      add python3-aiosqlite python3-django python3-pandas python3-sqlalchemy ;;
    *) echo "usage: $0 [test] [bench] [web] [dist] [checks]" >&2; exit 2 ;;
  esac
}
for purpose in "$@"; do add_purpose "$purpose"; done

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
