#!/bin/sh
# Stands in for cc, so that the many routes that build the library compile it once between them.
# ccache cannot, as the command also links. CC_CACHE names the folder of the cache.
set -eu
case $* in
  *" -shared "*"/dungeon.c -o "*) ;;
  *) exec cc "$@" ;;
esac

# The key is the options and the source's text. The paths differ from route to route.
key=$(
  for word in "$@"; do
    case $word in
      */dungeon.c) cat "$word" ;;
      */dungeon.so) ;;
      *) echo "$word" ;;
    esac
  done | sha256sum | cut -c 1-32
)
for output in "$@"; do :; done
if [ -f "$CC_CACHE/$key" ]; then
  cp "$CC_CACHE/$key" "$output"
else
  cc "$@"
  cp "$output" "$CC_CACHE/$key.$$"
  mv "$CC_CACHE/$key.$$" "$CC_CACHE/$key"
fi
