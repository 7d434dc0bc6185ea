#!/bin/sh
# The Node package on the system's Node: what it holds, and how it comes by its library.
set -eu
. tests/checks/routes.sh
new_project
quietly npm install --no-audit --ignore-scripts "$tgz"
package=node_modules/sqlite-dungeon
node=$(command -v node)

echo 'console.log(require("sqlite-dungeon").getLoadablePath())' > path.js
solve() { sqlite3 -cmd ".load '$("$@" path.js)'" :memory: "SELECT dungeon_min_hp('[[-6]]')"; }
without_tools() { PATH=/nowhere "$node" "$@"; }
# The command on the last line of the error that the first use throws.
remedy_from() {
  "$@" -e 'try { require("./path.js") } catch (e) { console.log(e.message) }' 2> /dev/null |
    tail -n 1
}

expect "Node needs no tools for the library in the .tgz" 7 solve without_tools
expect "Node, as an ES module" function node --input-type=module \
  -e 'import { load } from "sqlite-dungeon"; console.log(typeof load)'

rm -r $package/build
expect "the install script fails without tools" 1 \
  sh -c "PATH=/nowhere '$node' $package/bindings/node/build.js 2> /dev/null; echo \$?"
quietly sh -c "$(remedy_from without_tools)"
expect "Node, after the remedy for missing tools" 7 solve without_tools

# A file in place of the folder stops even root from writing.
rm -r $package/build
touch $package/build
remedy=$(remedy_from node)
rm $package/build
quietly sh -c "$remedy"
expect "Node, after the remedy for a folder that it cannot write" 7 solve without_tools

rm -r $package/build
race() {
  for _ in 1 2 3 4; do solve node 2> /dev/null & done
  wait
}
expect "four first uses at once" "$(printf '7\n7\n7\n7')" race
expect "they leave only the library" 1 sh -c "find $package/build -type f | wc -l"
