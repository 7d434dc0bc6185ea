# Random games, and their spellings. A grid is a list of rows, with NULL for a wall.

proc between {low high} {expr {$low + entier(rand() * ($high - $low + 1))}}
proc chance {share} {expr {rand() < $share}}
proc one_of {args} {lindex $args [between 0 [expr {[llength $args] - 1}]]}

proc random_grid {rows cols low high {walls 0}} {
  lmap row [lrepeat $rows {}] {
    lmap col [lrepeat $cols {}] {expr {[chance $walls] ? "NULL" : [between $low $high]}}
  }
}

proc random_place {grid} {list [between 0 [expr {[llength $grid] - 1}]] [between 0 [last_col $grid]]}
proc last_col {grid} {expr {[llength [lindex $grid 0]] - 1}}

# Each of the keys is given by chance.
proc random_rules {grid keys {scale 1}} {
  set alive [expr {"alive_at" in $keys && [chance 0.3] ? [between -3 5] : 1}]
  set cap [expr {$alive + [between 0 25] * $scale}]
  set rules [dict create start [random_place $grid] goal [random_place $grid] max_hp $cap \
      end_hp [expr {[between -5 20] * $scale}] hp [between $alive $cap]]
  set rules [dict filter $rules script {key value} {expr {$key in $keys && [chance 0.35]}}]
  if {$alive != 1} {dict set rules alive_at $alive}
  return $rules
}

proc repeated {text times} {return "replace(hex(zeroblob($times)), '00', [quote $text])"}

proc choose {n k} {
  for {set i 1; set ways 1} {$i <= $k} {incr i} {set ways [expr {$ways * ($n - $k + $i) / $i}]}
  return $ways
}

# SQL for a level with n trade-offs: the further along the harmful top row, the richer the ladder.
proc ladders_sql {n} {
  return "(WITH rungs(k) AS (VALUES (0) UNION ALL SELECT k + 1 FROM rungs LIMIT 2 * $n - 1)
           SELECT dungeon_group_grid(r, k, v)
           FROM (SELECT 0 AS r, k, -1 AS v FROM rungs UNION ALL SELECT 2, k, 0 FROM rungs
                 UNION ALL SELECT 1, k, iif(k % 2, NULL, 2 * k + 1) FROM rungs))"
}

proc as_json {grid {comma ,}} {
  string map {NULL null} "\[[join [lmap row $grid {string cat \[ [join $row $comma] \]}] $comma]\]"
}

proc jsonb_element {type payload} {
  set size [string length $payload]
  if {$size < 12} {return [binary format c [expr {$size << 4 | $type}]]$payload}
  return [binary format cI [expr {0xE0 | $type}] $size]$payload
}

proc as_jsonb {grid} {
  jsonb_element 11 [join [lmap row $grid {
    jsonb_element 11 [join [lmap cell $row {
      expr {$cell eq "NULL" ? "\0" : [jsonb_element 3 $cell]}
    }] ""]
  }] ""]
}

proc as_packed {grid width} {
  set cells [string map [list NULL [expr {-(1 << 8 * $width - 1)}]] [concat {*}$grid]]
  binary format H8cccciia* 9D44474E 1 $width 0 0 [llength $grid] [llength [lindex $grid 0]] \
      [binary format [dict get {1 c 2 s 4 i 8 w} $width]* $cells]
}

proc rules_json {rules} {
  set members [lmap {key value} $rules {
    switch $key {
      start - goal {set value \[[join $value ,]\]}
      route - moves {set value \"$value\"}
    }
    string cat \"$key\": $value
  }]
  return \{[join $members ,]\}
}

# The arguments of a call.
proc game_sql {grid rules} {return "'[as_json $grid]', '[rules_json $rules]'"}

# A map, in which | is a line break, or a grid in JSON. Movement is free unless the rules say more.
proc level_sql {level rules tiles} {
  if {![string match *moves:* $rules]} {set rules "moves:\"any\", $rules"}
  if {[string index $level 0] ne "\["} {
    set rules "tiles:{\"#\":null, \".\":0, \"@\":\"start\", X:\"goal\", k:{gives:{key:1}},
                      \"+\":{takes:{key:1}}, $tiles}, $rules"
  } elseif {$tiles ne ""} {
    set rules "tiles:{$tiles}, $rules"
  }
  return "[quote [string map {| \n} $level]], '{[regsub -all {,\s*,} $rules ,]}'"
}

# The stress build checks its invariants, and at some efforts runs out on small levels: see budget.h.
proc connect_stress {} {
  sqlite3 stress :memory:
  stress nullvalue NULL
  stress enable_load_extension 1
  stress eval {SELECT load_extension($::build || '/stress/dungeon')}
}
proc stress_answer {sql} {
  connect_stress
  try {stress eval $sql} on error message {list error $message} finally {stress close}
}
proc stress_polls {sql} {
  connect_stress
  set ::polls 0
  stress progress 1 {incr ::polls; expr 0}
  try {stress eval $sql} finally {stress close}
  return $::polls
}

# The efforts at which `truth` does not lie between the best play and the bound.
proc unsound_efforts {level rules tiles truth efforts} {
  set sign [expr {[regexp {\mhp:} $rules] ? 1 : -1}]
  stress_answer [join [lmap effort $efforts {
    string cat "SELECT $effort FROM dungeon_solve([level_sql $level "$rules, effort:$effort" $tiles])
                WHERE coalesce($sign * best, -9e99) > coalesce($sign * $truth, -9e99)
                   OR coalesce($sign * bound, -9e99) < coalesce($sign * $truth, -9e99);"
  }]]
}

# Each of these goes wrong with the mutants that it is named for: see checks/mutants.list. The last
# value is the answer of drivers/oracle.h.
proc do_small_levels {table} {
  foreach {name level rules tiles truth} $table {
    do_test "a small level for $name" {
      list [stress_answer "SELECT best, bound FROM dungeon_solve([level_sql $level $rules $tiles])"] \
           [unsound_efforts $level $rules $tiles $truth {11 12 13 14 15 16 17 18 19 20}]
    } [list [list $truth $truth] {}]
  }
}

# The range of the dice, and the rules, of each family of seeded levels.
proc tower_family {monster_has fight_has tiles held} {
  set weak "{$monster_has monster:{hp:30, attack:20, $fight_has}}"
  set strong "{$monster_has monster:{hp:45, attack:24, defence:3, $fight_has}}"
  set tiles [dict merge [list default null 0 0 1 0 2 0 3 40 4 {{gives:{key:1}}} 5 {{takes:{key:1}}} \
      6 {{takes:{key:1}}} 7 {{gives:{attack:1}}} 8 {{gives:{defence:1}}} 9 $weak 10 $weak 11 $strong \
      12 $strong 13 {{monster:{hp:20, attack:40, magic:true}}}] $tiles]
  list 0 17 "hero:{attack:8, defence:2, key:1, $held}, tiles:{[join [lmap {key tile} $tiles {string cat $key: $tile}] ,]}"
}
set families [dict create \
  field {-30 8 {}} \
  mild {-9 9 {}} \
  harm {-9 -1 {}} \
  maze {0 11 {tiles:{default:0, 0:null, 1:null, 2:null, 3:-2, 4:-5, 5:-9, 6:7}}} \
  cave {0 15 {tiles:{default:0, 3:null, 4:null, 5:-4, 6:-4, 7:-9, 8:-9, 9:-16, 10:-16, 11:-30, 12:8, 13:20}}} \
  waste {0 29 {tiles:{default:-3, 0:25, 1:-1, 2:-1, 3:-2, 4:-2, 5:-5, 6:-5, 7:-8, 8:-8, 9:null}}} \
  sparse {0 499 {tiles:{default:-3, 0:40, 1:-9, 2:null}}} \
  dense [tower_family {} {} {} {}] \
  golden [tower_family {gives:{gold:1},} {} {} gold:0] \
  armour [tower_family {} armour_break:true {8 {{gives:{defence:3}}} 13 -9} {}] \
  exits [tower_family {} {} {14 {{hp:30, is:"goal"}}} {}] \
  lava [tower_family {} {} {14 {{toll:5}} 15 {{toll:9}}} {}] \
  ledges [tower_family {} {} {14 {{leave:"R"}} 15 {{enter:"DL"}}} {}] \
  market [tower_family {gives:{gold:2},} {} {13 {{monster:{hp:20, defence:30}}}
      14 {{shop:{group:"altar", stock:9, price:{gold:3}, offers:[{hp:25}, {gives:{attack:4}}, {gives:{defence:9}}]}}}
      15 {{shop:{price:{gold:[2,5]}, offers:[{gives:{key:1}}, {hp:[10,30]}]}}}} gold:4] \
  stalls [tower_family {gives:{gold:2},} {} {
      14 {{shop:{stock:1000, price:{gold:2}, offers:[{hp:25}, {gives:{attack:4}}]}}}
      15 {{shop:{price:{gold:[1,3,5]}, offers:[{gives:{key:1}}, {hp:20}]}}}} gold:4] \
  doors {0 15 {hero:{key:1}, tiles:{default:0, 0:null, 1:null, 2:null, 3:{gives:{key:1}}, 4:{takes:{key:1}}, 5:{takes:{key:1}},
                                    6:{takes:{key:1}}, 7:{takes:{key:1}}, 8:{leave:"RD"}}}} \
  locks {0 17 {hero:{key:0}, tiles:{default:-3, 0:null, 1:null, 2:-1, 3:-1, 4:-7, 5:-7, 6:0, 7:12,
                                    8:{gives:{key:1}}, 9:{takes:{key:1}}, 10:{takes:{key:1}}}}} \
  seals {0 11 {hero:{seal:0}, tiles:{default:null, 0:0, 1:0, 2:-3, 3:-3, 4:-8, 5:-8, 6:9,
                                     7:{hp:-5, gives:{seal:1}}, 8:{needs:{seal:3}}, 9:{needs:{seal:5}}}}} \
  swamp {0 9 {tiles:{default:0, 0:null, 1:{toll:2}, 2:{toll:3}, 3:-4, 4:-9, 5:-9, 6:7, 7:-4}}} \
  raster {0 14 {terrain:true, tiles:{default:-3, 0:14, 1:-1, 2:-6, 3:null}}}]

# The arguments of a call. The dice are the rows, the columns and the seed.
proc family_sql {family dice rules} {
  lassign [dict get $::families $family] low high more
  lassign $dice rows cols seed
  return "dungeon_random($rows, $cols, $low, $high, $seed), '{[regsub -all {,\s*,} "moves:\"any\", $rules, $more" ,]}'"
}
