#!/bin/sh
# The WebAssembly entry of the Node package, beside the release of SQLite that the docs name.
set -eu
. tests/checks/routes.sh
sqlite=$(grep -o -m 1 '@sqlite.org/sqlite-wasm@[0-9a-z.-]*' docs/webassembly.md)

install_from() {
  new_project
  example webassembly WebAssembly js > app.mjs
  quietly npm install --no-audit "$1" "$sqlite"
}

install_from "$tgz"
expect "WebAssembly, from the .tgz" 7 node app.mjs

install_from "$url"
remedy=$(node app.mjs 2>&1 | sed -n 's/^Error: sqlite-dungeon: .* run: //p')
quietly env WASM_CFLAGS=-O0 sh -c "${remedy:?}"
expect "WebAssembly, from the git URL after the remedy" 7 node app.mjs
