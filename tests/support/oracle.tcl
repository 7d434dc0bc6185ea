# Answers by trying everything. It follows the manual's words and not the code in ext/: it
# lists every route, plays each forwards, and finds a least health by bisection on playing.

namespace eval oracle {
  variable steps {R {0 1} D {1 0} L {0 -1} U {-1 0}}
  variable plenty [expr {10 ** 19}]

  proc settled {grid rules} {
    variable plenty
    set goal [list [expr {[llength $grid] - 1}] [last_col $grid]]
    dict merge [dict create start {0 0} goal $goal alive_at 1 max_hp $plenty end_hp -$plenty] $rules
  }

  # NULL outside the grid too.
  proc cell {grid place} {
    set value [lindex $grid {*}$place]
    expr {$value eq "" ? "NULL" : $value}
  }

  proc beside {place move} {
    variable steps
    lmap coordinate $place change [dict get $steps $move] {expr {$coordinate + $change}}
  }

  # All right/down routes over open cells, in the order in which ties are settled.
  proc routes {grid from to} {
    if {[cell $grid $to] eq "NULL"} {return {}}
    if {$from eq $to} {return {{}}}
    concat [lmap route [routes $grid $from [beside $to U]] {string cat $route D}] \
        [lmap route [routes $grid $from [beside $to L]] {string cat $route R}]
  }

  proc places {from route} {
    concat [list $from] [lmap move [split $route ""] {set from [beside $from $move]}]
  }

  # The rows of dungeon_path, to the goal or to the step that kills; none if it meets a wall.
  proc play {grid rules route hp} {
    set places [places [dict get $rules start] $route]
    foreach place $places {if {[cell $grid $place] eq "NULL"} {return {}}}
    set rows {}
    foreach place $places move [list NULL {*}[split $route ""]] {
      set value [cell $grid $place]
      lset grid {*}$place 0
      set after [expr {min([dict get $rules max_hp], $hp + $value)}]
      lappend rows [list [llength $rows] {*}$place $move $value $hp $after]
      if {[set hp $after] < [dict get $rules alive_at]} break
    }
    return $rows
  }

  # The health that is left, or NULL if the hero dies.
  proc left {grid rules route hp} {
    set hp [lindex [play $grid $rules $route $hp] end end]
    expr {$hp ne "" && $hp >= [dict get $rules alive_at] ? $hp : "NULL"}
  }

  proc wins {grid rules route hp} {
    set hp [left $grid $rules $route $hp]
    expr {$hp ne "NULL" && $hp >= [dict get $rules end_hp]}
  }

  # The least health for which a command, given it as its last argument, is true.
  proc least_health {grid rules args} {
    set low [dict get $rules alive_at]
    set high [expr {max($low, [dict get $rules end_hp])}]
    foreach value [concat {*}$grid] {if {$value ne "NULL"} {incr high [expr {abs($value)}]}}
    set high [expr {min($high, [dict get $rules max_hp])}]
    if {![{*}$args $high]} {return NULL}
    while {$low < $high} {
      set middle [expr {($low + $high) >> 1}]
      if {[{*}$args $middle]} {set high $middle} else {set low [expr {$middle + 1}]}
    }
    return $low
  }

  proc candidates {grid rules} {
    if {[dict exists $rules route]} {return [list [dict get $rules route]]}
    routes $grid [dict get $rules start] [dict get $rules goal]
  }

  proc any_wins {grid rules routes hp} {
    foreach route $routes {if {[wins $grid $rules $route $hp]} {return 1}}
    return 0
  }

  proc min_hp {grid rules} {
    set rules [settled $grid $rules]
    least_health $grid $rules any_wins $grid $rules [candidates $grid $rules]
  }

  proc starting_hp {grid rules} {
    expr {[dict exists $rules hp] ? [dict get $rules hp] : [min_hp $grid $rules]}
  }

  proc best {function values} {
    set values [lsearch -all -inline -not -exact $values NULL]
    expr {$values eq {} ? "NULL" : [tcl::mathfunc::$function {*}$values]}
  }

  # The most health with which any route leaves a place.
  proc most_left {grid rules place hp} {
    best max [lmap route [routes $grid [dict get $rules start] $place] {
      left $grid $rules $route $hp
    }]
  }

  # The moves that win, or NULL. Each cell is entered from the healthier neighbour, above on a tie.
  proc route {grid rules} {
    set hp [starting_hp $grid $rules]
    set rules [settled $grid $rules]
    if {$hp eq "NULL" || ![any_wins $grid $rules [candidates $grid $rules] $hp]} {return NULL}
    if {[dict exists $rules route]} {return [dict get $rules route]}
    set route ""
    for {set place [dict get $rules goal]} {$place ne [dict get $rules start]} {} {
      set above [most_left $grid $rules [beside $place U] $hp]
      set left [most_left $grid $rules [beside $place L] $hp]
      set from_above [expr {$above eq [best max [list $above $left]]}]
      set route [expr {$from_above ? "D" : "R"}]$route
      set place [beside $place [expr {$from_above ? "U" : "L"}]]
    }
    return $route
  }

  proc path {grid rules} {
    set is_replay [expr {[dict exists $rules route] && [dict exists $rules hp]}]
    set route [expr {$is_replay ? [dict get $rules route] : [route $grid $rules]}]
    if {$route eq "NULL"} {return {}}
    concat {*}[play $grid [settled $grid $rules] $route [starting_hp $grid $rules]]
  }

  proc all_places {grid} {
    set places {}
    for {set row 0} {$row < [llength $grid]} {incr row} {
      for {set col 0} {$col <= [last_col $grid]} {incr col} {lappend places [list $row $col]}
    }
    return $places
  }

  proc cells {grid rules} {
    set hp [starting_hp $grid $rules]
    set route [route $grid $rules]
    set rules [settled $grid $rules]
    set visited [expr {$route eq "NULL" ? {} : [places [dict get $rules start] $route]}]
    concat {*}[lmap place [all_places $grid] {
      if {$hp eq "NULL" || [cell $grid $place] eq "NULL"} {
        set have NULL
      } elseif {$place eq [dict get $rules start]} {
        set have $hp
      } else {
        set have [best max [lmap back {U L} {most_left $grid $rules [beside $place $back] $hp}]]
      }
      set step [lsearch -exact $visited $place]
      list {*}$place [cell $grid $place] [min_hp $grid [dict replace $rules start $place]] $have \
          [expr {$step < 0 ? "NULL" : $step}]
    }]
  }

  # Each place counts once.
  proc total {grid places} {
    tcl::mathop::+ {*}[lmap place [lsort -unique $places] {cell $grid $place}]
  }

  proc route_places {grid rules} {
    set rules [settled $grid $rules]
    lmap route [candidates $grid $rules] {places [dict get $rules start] $route}
  }

  proc frontier {grid rules} {
    set pairs [lsort -unique [lmap route [candidates $grid [settled $grid $rules]] \
        places [route_places $grid $rules] {
      list [min_hp $grid [dict replace $rules route $route]] [total $grid $places]
    }]]
    set rows {}
    foreach pair [lsort -integer -index 0 [lsort -integer -decreasing -index 1 $pairs]] {
      if {$rows ne {} && [lindex $pair 1] <= [lindex $rows end-1]} continue
      lappend rows {*}$pair [route $grid [dict replace $rules hp [lindex $pair 0]]]
    }
    return $rows
  }

  proc sums {grid rules} {lmap places [route_places $grid $rules] {total $grid $places}}

  proc best_pair {grid firsts seconds} {
    best max [concat {*}[lmap first $firsts {
      lmap second $seconds {total $grid [concat $first $second]}
    }]]
  }

  proc round_trip {grid rules} {
    set trips [route_places $grid $rules]
    best_pair $grid $trips $trips
  }

  proc descents {grid row col} {
    if {[cell $grid [list $row $col]] eq "NULL"} {return {}}
    if {$row == [llength $grid] - 1} {return [list [list [list $row $col]]]}
    concat {*}[lmap aside {-1 0 1} {
      lmap rest [descents $grid [expr {$row + 1}] [expr {$col + $aside}]] {
        linsert $rest 0 [list $row $col]
      }
    }]
  }

  proc duo {grid} {best_pair $grid [descents $grid 0 0] [descents $grid 0 [last_col $grid]]}

  # Cells become walls behind the hero.
  proc tours {grid place goal} {
    if {[cell $grid $place] eq "NULL"} {return 0}
    lset grid {*}$place NULL
    if {$place eq $goal} {return [expr {[lsearch -not -exact [concat {*}$grid] NULL] < 0}]}
    tcl::mathop::+ {*}[lmap move {R D L U} {tours $grid [beside $place $move] $goal}]
  }

  # Free movement: every order of first entry. `failed` only spares doing the same twice.
  proc wins_by_entering {grid rules entered place hp} {
    variable failed
    set hp [expr {min([dict get $rules max_hp], $hp + [cell $grid $place])}]
    if {$hp < [dict get $rules alive_at]} {return 0}
    if {$place eq [dict get $rules goal]} {return [expr {$hp >= [dict get $rules end_hp]}]}
    set entered [lsort [lappend entered $place]]
    if {[dict exists $failed "$entered $hp"]} {return 0}
    foreach next [lsort -unique [concat {*}[lmap from $entered {
      lmap move {R D L U} {beside $from $move}
    }]]] {
      if {$next in $entered || [cell $grid $next] eq "NULL"} continue
      if {[wins_by_entering $grid $rules $entered $next $hp]} {return 1}
    }
    dict set failed "$entered $hp" 1
    return 0
  }

  proc wins_freely {grid rules hp} {
    set start [dict get $rules start]
    expr {[cell $grid $start] ne "NULL" && [wins_by_entering $grid $rules {} $start $hp]}
  }

  proc free_min_hp {grid rules} {
    variable failed {}
    set rules [settled $grid $rules]
    least_health $grid $rules wins_freely $grid $rules
  }

  # The textbook table, for grids too large to list the routes of.
  proc table_min_hp {grid {cap Inf}} {
    set below [lreplace [lrepeat [llength [lindex $grid 0]] Inf] 0 0 1]
    foreach row [lreverse $grid] {
      set need Inf
      set below [lmap value [lreverse $row] under $below {
        set need [expr {$value eq "NULL" ? Inf : max(1, min($need, $under) - $value)}]
        set need [expr {$need > $cap ? Inf : $need}]
      }]
    }
    expr {$need == Inf ? "NULL" : $need}
  }
}
