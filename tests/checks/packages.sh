#!/bin/sh
# packages.sh [ROUTE...]: installs dist/ by each route into a temporary folder, and runs the
# examples of the docs there. A route is a script route_NAME.sh; none means all.
set -eu
unset MAKEFLAGS
root=$PWD
work=$(mktemp -d)
server=""
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
export PYTHON="${PYTHON:-/usr/bin/python3}"

# Many routes compile the source, and here only the route is tested.
export CFLAGS=-O0 CC="$work/cc" CC_CACHE="$work/cache"
install tests/checks/cached_cc.sh "$CC"
mkdir "$CC_CACHE"

# The source archive stands in for the repository, so that uncommitted work is tested too.
archive=$(echo "$root"/dist/sqlite-dungeon-*.tar.gz)
repository=$work/served/sqlite-dungeon.git
mkdir -p "$repository"
tar -xzf "$archive" -C "$repository" --strip-components 1
git -C "$repository" init -q
git -C "$repository" add -A
git -C "$repository" -c user.name=test -c user.email=test@localhost commit -qm "Import the source"

# It is served, since Yarn 4 takes no git URL without a host.
port=$("$PYTHON" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
"$(git --exec-path)/git-daemon" --listen=127.0.0.1 --port="$port" --export-all \
  --base-path="$work/served" "$work/served" 2> "$work/server.log" &
server=$!
url=git://127.0.0.1:$port/sqlite-dungeon.git
for _ in 1 2 3 4 5; do git ls-remote "$url" > /dev/null 2>&1 && break; sleep 1; done

tgz=$(echo "$root"/dist/*.tgz)
export root work url archive tgz
[ $# -gt 0 ] || set -- make python node managers wasm
for route in "$@"; do sh "tests/checks/route_$route.sh"; done
