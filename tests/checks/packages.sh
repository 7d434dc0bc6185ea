#!/bin/sh
# Installs by each route into a temporary folder, and runs the examples of docs/install.md there.
set -eu
unset MAKEFLAGS
export CFLAGS=-O0 # several routes compile the source, and here only the route is tested
root=$PWD
python=${PYTHON:-/usr/bin/python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

example() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/docs/install.md" | sed '1d;$d'; }

expect() {
  what=$1 wanted=$2
  shift 2
  found=$("$@")
  [ "$found" = "$wanted" ] || { printf '%s gives\n%s\nnot\n%s\n' "$what" "$found" "$wanted"; exit 1; }
  echo "ok: $what"
}

example sh > app.sh
example c > app.c
example python > app.py
example js > app.js
example tcl > app.tcl

# The source archive stands in for the repository, so that uncommitted work is tested too.
tar -xzf "$root"/dist/sqlite-dungeon-*.tar.gz
mv sqlite-dungeon-* source
cp "$root/package.json" source/
git -C source init -q
git -C source add -A
git -C source -c user.name=test -c user.email=test@localhost commit -qm "Import the source"
url=git+file://$work/source

make -s -C source install PREFIX="$work/prefix"
export PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig"
expect "the shell, after make install" 7 sh app.sh
# shellcheck disable=SC2046 # one word a flag
cc -Wall -Wextra -Werror app.c $(pkg-config --cflags --libs sqlite-dungeon) -o linked
expect "C, with the static library" 7 ./linked
expect "the static library defines one name" sqlite3_dungeon_init \
  sh -c "nm -g --defined-only prefix/lib/libdungeon.a | awk 'NF == 3 {print \$3}'"
make -s -C source install DESTDIR="$work/staged" PREFIX=/usr
expect "DESTDIR" 4 sh -c 'find staged/usr -type f | wc -l'
make -s -C source uninstall DESTDIR="$work/staged" PREFIX=/usr
expect "make uninstall" "" find staged -type f

cp "$root/dist/dungeon.c" "$root/dist/dungeon.h" .
cc -O2 -DSQLITE_CORE app.c dungeon.c -lsqlite3 -o embedded
expect "C, with the single file" 7 ./embedded
cc -O2 -fPIC -shared dungeon.c -o dungeon.so
expect "Tcl, with the single file" 7 tclsh app.tcl
kernel_of() { sqlite3 -cmd ".load $1" :memory: 'SELECT dungeon_kernel()'; }
expect "the single file's kernel" "$(kernel_of prefix/lib/dungeon)" kernel_of ./dungeon

"$python" -m venv --system-site-packages --without-pip venv
for package in "$url" "$root"/dist/*.tar.gz "$root"/dist/*.whl; do
  venv/bin/python -m pip install -q --no-index --no-build-isolation --force-reinstall "$package"
  expect "Python, from ${package##*/}" 7 venv/bin/python app.py
done
venv/bin/python -B "$root/tests/checks/python_package.py"

# better-sqlite3 is compiled here, against the headers that came with Node; -O0 makes that quick.
npm_config_nodedir=$(dirname "$(dirname "$(realpath "$(command -v node)")")")
export npm_config_nodedir npm_config_build_from_source=true JOBS=max
install_with_npm() { npm install --silent --no-audit --no-fund "$@"; }
echo '{}' > package.json
CFLAGS=-O0 CXXFLAGS=-O0 install_with_npm better-sqlite3@12
for package in "$url" "$root"/dist/*.tgz; do
  rm -rf node_modules/sqlite-dungeon
  install_with_npm "$package"
  expect "Node, from ${package##*/}" 7 node app.js
done
expect "Node, as an ES module" function node --input-type=module \
  -e 'import { load } from "sqlite-dungeon"; console.log(typeof load)'
rm -r node_modules/sqlite-dungeon/build
expect "Node names the remedy for a missing library" 1 sh -c 'node app.js 2>&1 | grep -c "Build one"'
node node_modules/sqlite-dungeon/bindings/node/build.js 2> /dev/null
expect "Node, after the remedy" 7 node app.js
