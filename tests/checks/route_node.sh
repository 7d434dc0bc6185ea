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

cat > nan.js << 'END'
const { stringify } = require("sqlite-dungeon");
console.log(stringify([[null, NaN, undefined, 2n ** 60n], new Float32Array([1, -Infinity])]));
END
expect "only null is a wall" '[[null,"NaN","undefined","1152921504606846976"],[1,"-Infinity"]]' node nan.js

# The app has a Makefile of its own, two folders above its bundle.
printf 'all:\n\ttouch ran\n' > Makefile
bundle() { "$root/node_modules/.bin/esbuild" path.js --bundle --platform=node --log-level=error "$@"; }
advice_from() { node "$1" 2>&1 | grep -o "Mark it as external" | tail -n 1; }
bundle --outfile=dist/server/app.cjs
bundle --outfile=dist/server/app.mjs --format=esm
mkdir dist/copy && cp $package/bindings/node/*.js dist/copy
echo 'require("./index.js").getLoadablePath()' > dist/copy/app.js
for app in server/app.cjs server/app.mjs copy/app.js; do
  expect "$app says what to do" "Mark it as external" advice_from dist/$app
done
expect "the app's Makefile was not run" "" find . -maxdepth 1 -name ran -o -maxdepth 1 -name build
bundle --outfile=dist/server/app.cjs --external:sqlite-dungeon
expect "a bundle in which it is external" "$(node path.js)" node dist/server/app.cjs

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
