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
