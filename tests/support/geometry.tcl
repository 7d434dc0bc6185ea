# Which points a shape holds and which steps pass through it, in whole numbers of any size. It shares no
# method with coverage.c: it cuts a step wherever it meets an edge, and tests the middle of each part.
# A point is {x y}, or {x y w} for (x/w, y/w). A shape is one of:
#
#     polygon POINTS     polyline POINTS     disc CENTRE AXIS_A AXIS_B     union SHAPES

proc cross {a b c} {
  lassign [concat $a $b $c] ax ay bx by cx cy
  expr {($bx - $ax) * ($cy - $ay) - ($by - $ay) * ($cx - $ax)}
}
proc dot {a b c} {
  lassign [concat $a $b $c] ax ay bx by cx cy
  expr {($bx - $ax) * ($cx - $ax) + ($by - $ay) * ($cy - $ay)}
}
proc scaled {point factor} {lmap number $point {expr {$number * $factor}}}
proc edges_of {points} {concat {*}[lmap a $points b [concat [lrange $points 1 end] [lrange $points 0 0]] {list $a $b}]}
proc is_on_segment {a b point} {expr {[cross $a $b $point] == 0 && [dot $point $a $b] <= 0}}

proc is_strictly_inside {points point} {
  lassign $point x y w
  set is_odd 0
  foreach {a b} [edges_of [lmap corner $points {scaled $corner $w}]] {
    if {[is_on_segment $a $b [list $x $y]]} {return 0}
    if {[lindex $a 1] > [lindex $b 1]} {lassign [list $a $b] b a}
    if {[lindex $a 1] <= $y && $y < [lindex $b 1] && [cross $a $b [list $x $y]] > 0} {set is_odd [expr {!$is_odd}]}
  }
  return $is_odd
}

# The coordinates of a point along the two half axes of a disc, and their common denominator.
proc in_disc_frame {shape point} {
  lassign $shape _ centre a b
  lassign [list [dot $centre $a $a] [dot $centre $b $b]] aa bb
  list [expr {[dot $centre $a $point] * $bb}] [expr {[dot $centre $b $point] * $aa}] [expr {$aa * $bb}]
}

# A polygon holds a point on its edge if it holds the one a hair to the right and less than that below.
proc holds {shape point} {
  set hair [expr {10 ** 40}]
  lassign $point x y
  switch [lindex $shape 0] {
    polygon {is_strictly_inside [lindex $shape 1] [list [expr {($x * $hair + 1) * $hair}] [expr {$y * $hair * $hair + 1}] [expr {$hair * $hair}]]}
    polyline {return 0}
    disc {lassign [in_disc_frame $shape $point] u v w; expr {$u * $u + $v * $v < $w * $w}}
    union {expr {1 in [lmap part [lindex $shape 1] {
      expr {[lindex $part 0] eq "disc" ? [holds $part $point] : [is_strictly_inside [lindex $part 1] [concat $point 1]]}
    }]}}
  }
}

proc compare_fractions {a b} {
  set difference [expr {[lindex $a 0] * [lindex $b 1] - [lindex $b 0] * [lindex $a 1]}]
  expr {($difference > 0) - ($difference < 0)}
}

proc crosses {a b from to} {
  expr {[cross $a $b $from] * [cross $a $b $to] < 0 && [cross $from $to $a] * [cross $from $to $b] < 0}
}

# Where a polygon has no width, as at a spike, it stops the steps that cross its edges.
proc passes_polygon {points from to} {
  set cuts {{0 1} {1 1}}
  foreach {a b} [edges_of $points] {
    if {[crosses $a $b $from $to]} {return 1}
    set over [cross $a $b $from]
    set under [expr {$over - [cross $a $b $to]}]
    if {$over * $under > 0 && abs($over) < abs($under)} {lappend cuts [list [expr {abs($over)}] [expr {abs($under)}]]}
  }
  set cuts [lsort -command compare_fractions -unique $cuts]
  foreach low [lrange $cuts 0 end-1] high [lrange $cuts 1 end] {
    lassign [concat $low $high] a b c d
    lassign [list [expr {$a * $d + $c * $b}] [expr {2 * $b * $d}]] part whole
    set middle [lmap p $from q $to {expr {$p * $whole + ($q - $p) * $part}}]
    if {[is_strictly_inside $points [concat $middle $whole]]} {return 1}
  }
  return 0
}

proc passes_polyline {points from to} {
  foreach a [lrange $points 0 end-1] b [lrange $points 1 end] {
    if {[is_on_segment $from $to $a] || [is_on_segment $from $to $b] || [is_on_segment $a $b $from] || [is_on_segment $a $b $to] ||
        [crosses $a $b $from $to]} {return 1}
  }
  return 0
}

# In the disc's frame, the step's line has to pass within 1 of the origin, between its ends.
proc passes_disc {shape from to} {
  if {[holds $shape $from] || [holds $shape $to]} {return 1}
  set w [lindex [in_disc_frame $shape $from] 2]
  lassign [lmap end [list $from $to] {lrange [in_disc_frame $shape $end] 0 1}] p q
  expr {[dot $p $q {0 0}] > 0 && [dot $q $p {0 0}] > 0 && [cross $p $q {0 0}] ** 2 < $w * $w * [dot $p $q $q]}
}

proc passes {shape from to} {
  switch [lindex $shape 0] {
    polygon {passes_polygon [lindex $shape 1] $from $to}
    polyline {passes_polyline [lindex $shape 1] $from $to}
    disc {passes_disc $shape $from $to}
    union {expr {1 in [lmap part [lindex $shape 1] {passes $part $from $to}]}}
  }
}
