# Sorts the strings and BLOBs of the tests into seeds for the fuzzer:
# tclsh tests/checks/seeds.tcl TRANSCRIPT FOLDER

lassign $argv transcript folder

proc target_of {sql bytes} {
  if {[regexp {files"?:} $bytes]} {return bundle}
  if {[string match *<map* $bytes]} {return tmx}
  if {[regexp {layerInstances|levels:} $bytes]} {return ldtk}
  if {[string match *layers* $bytes]} {return tmj}
  if {[string match *tiles* $sql]} {return [expr {[string match *tiles:* $bytes] ? "tiles" : "level"}]}
  if {[string match \x9D* $bytes]} {return packed}
  if {[regexp {^[\x0B\x4B\xCB\xDB\xEB\xFB]} $bytes]} {return jsonb}
  if {[string match \{* $bytes] || ([scan $bytes %c] & 15) == 12} {
    return [expr {[regexp {from_|remap} $sql] ? "legend" : "rules"}]
  }
  if {[regexp {dungeon_cases} $sql]} {return cases}
  if {[regexp {from_csv} $sql]} {return csv}
  expr {[regexp {from_map|find} $sql] ? "map" : "json"}
}

proc write_seed {target bytes} {
  file mkdir $::folder/$target
  set seed [open $::folder/$target/[zlib crc32 $bytes] wb]
  puts -nonewline $seed $bytes
  close $seed
}

set file [open $transcript rb]
foreach {sql answer} [split [read $file] \0] {
  foreach {whole is_blob literal} [regexp -all -inline {(x?)'((?:[^']|'')*)'} $sql] {
    set is_blob [expr {$is_blob ne "" && [string is xdigit $literal]}]
    set bytes [expr {$is_blob ? [binary decode hex $literal] : [string map {'' '} $literal]}]
    if {$bytes eq "" || [string length $bytes] > 4096} continue
    write_seed [set target [target_of $sql $bytes]] $bytes
    if {$target eq "level" && [string length $bytes] <= 48} {write_seed design $bytes}
    if {![regexp {compression="\w*">([^<]+)<} $bytes -> text]} continue
    write_seed base64 $text
    write_seed inflate [binary decode base64 $text]
  }
}
