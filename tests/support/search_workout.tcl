# Small queries for the ways to fail that workout.tcl leaves out of the searches. A sweep takes time
# by the square of a query's work, so each is as small as it can be.

proc solving {columns level rules {tiles {}}} {
  return "SELECT $columns FROM dungeon_solve([level_sql $level $rules $tiles])"
}

proc checking_all {level tiles} {return "SELECT * FROM dungeon_check([level_sql $level {} $tiles])"}

set search_workout [dict create \
  "Steiner tables" [solving best {[[3,-2,0,-1,2,-9]]} {start:[0,2], effort:15}] \
  "tree labels" [solving best {[[1],[0],[-1]]} {start:[1,0], effort:13}] \
  "bisection" [solving best {[[9,-3,0,-9]]} {start:[0,2], max_hp:12, effort:11}] \
  "many states" [solving best {[[-2,-3,-2,-9,-4],[4,4,8,-3,-3],[-4,3,-1,-9,-4]]} {hp:12, max_hp:12}] \
  "room for a potion" [solving best {[[-2,-1,-8,6,2,-9],[6,-17,-30,-1,-10,-14],[-7,8,-17,-2,-18,-19]]} max_hp:40] \
  "a walk with a loop" [solving route a@+X {hero:{attack:0, defence:0, shield:0, gold:0}} {
      a:{gives:{key:1, attack:1, defence:1, shield:1, gold:1}}}] \
  "any win" [solving best {[[1,-8,-1,1],[null,-19,null,null]]} {hp:27, start:[0,1], goal:[1,1], effort:12}] \
  "several goals" [solving best {[[-1,0,4,-2,0,0,0,-3]]} {hp:5, start:[0,1], goal:[[0,0],[0,7]]}] \
  "a wide flood" [solving best [as_json [lrepeat 7 [lrepeat 7 -1]]] {moves:"eight", start:[3,3]}] \
  "many stops" [solving best [as_json [list [lrepeat 18 0] [lrepeat 18 1]]] {terrain:true, end_hp:9, goal:[1,0], effort:11}] \
  "a thick wall" {SELECT cause FROM dungeon_solve('[[0,0,null,null,0]]')} \
  "a locked door" [solving cause {+++|+@+|++G} {moves:"eight", hero:{key:0}} {G:{is:"goal", takes:{key:1}}}] \
  "a narrowed beam" [solving best {#Ga#|b.@c|#d##} {hero:{attack:3, key:2}, effort:13} {
      G:{is:"goal", monster:{hp:1, armour_break:true}}, a:1, b:{takes:{key:1}, gives:{key:1}},
      c:{gives:{defence:1}}, d:{gives:{defence:2}}}] \
  "a capped tower" [solving best {#a|bG|#@} {max_hp:15, hero:{attack:0}, effort:12} {G:{hp:-1, is:"goal"}, a:{monster:{hp:1}}, b:1}] \
  "annealing with tolls" [solving best {k@~m|~m+G} {hp:9, effort:12} {"~":{toll:1}, m:-1, G:{is:"goal", needs:{key:1}}}] \
  "a long chain" [solving best k@[string repeat m 18]+X hp:19 m:-1] \
  "a goal with two ways in" [solving best {@mmm|k##m|mmmG} hp:9 {m:-1, G:{is:"goal", takes:{key:1}}}] \
  "a ledge" [solving route {p<@mX|m..##} hp:9 {p:5, m:-2, "<":{leave:"L"}}] \
  "a teleporter with tolls" [solving route {@~i#pX} {} {p:5, "~":{toll:1}, i:{to:"p"}}] \
  "a mended walk" [solving best {p<@mG|1#1##|111##} effort:12 {p:9, 1:-1, m:-4, "<":{leave:"L"}, G:{is:"goal", hp:-9}}] \
  "a shop" [solving route {@S+mX} {hero:{gold:3}, hp:1} {m:-4, S:{shop:{group:"g", price:{gold:[1,1,1]}, offers:[{hp:5}, {gives:{key:1}}]}}}] \
  "a shop with tolls" [solving route {@S~X} {hp:1} {"~":{toll:1}, S:{shop:{offers:[{hp:5}]}}}] \
  "scouts" [solving best {k@Smm|.m+mG} {hp:5, effort:12} {m:-2, G:{is:"goal", needs:{key:1}}, S:{shop:{stock:2, offers:[{hp:1}, {hp:2, takes:{key:1}}]}}}] \
  "menus" [solving best {@SoX} {hp:9, hero:{attack:1}, effort:13} {o:{monster:{hp:3, attack:2}}, S:{shop:{offers:[{hp:1}, {gives:{attack:1}}]}}}] \
  "a wrong purchase" [checking_all {@S+X} {S:{shop:{stock:2, offers:[{}, {gives:{key:1}}]}}}] \
  "a picture of a purchase" "SELECT dungeon_svg([level_sql @SX {route:"RAR"} {S:{shop:{offers:[{}]}}}]) NOT NULL" \
  "overrides" [solving best {@mnX} {overrides:[{at:[0,1], tile:-1}, {floors:[0,0], tiles:{n:-2, a:0, b:0, c:0, d:0, e:0, f:0, g:0, h:0, i:0, j:0, default:0}}]}] \
  "an override in a file" {SELECT dungeon_min_hp('<map width="1" height="1" tilewidth="1" tileheight="1"><objectgroup><object name="a"/></objectgroup></map>',
                                                 '{tiles:{}, overrides:[{at:[0,0], tile:0}, {floors:[0,0], tiles:{"":0}}]}')} \
  "a large charger" "SELECT route FROM dungeon_solve([drawing 4 1 [thing p 10 0 20]], '{moves:\"any\", terrain:true, tiles:{\"\":-2, p:3}}')" \
  "a large monster" "SELECT best FROM dungeon_solve([drawing 4 2 [thing a 10 0 20 20] [thing p 0 10]], '{moves:\"any\", effort:12, tiles:{\"\":-1, a:-3, p:2}}')" \
  "a field with a large monster" "SELECT best FROM dungeon_solve([drawing 3 3 [thing a 10 0 10 30] [thing p 0 20]], '{moves:\"any\", tiles:{\"\":-1, a:-3, p:2}}')" \
  "a fence that is opened" "SELECT best FROM dungeon_solve([drawing 2 1 {<object id="2" name="w" x="12" width="6" height="10"/>} [point_with 1 a 0 {f object 2}]],
                              '{moves:\"any\", tiles:{w:null, a:{opens:\"{f}\"}}}')" \
  "a split door" "SELECT * FROM dungeon_check([tmx 3 3 [object_layer [thing d 0 10 30]][tile_layer w {0 0 0 0 1 0 0 0 0}]],
                    '{moves:\"any\", hero:{key:1}, tiles:{\"\":0, w:null, d:{takes:{key:1}}}}')" \
  "two large things in a cell" "SELECT reason FROM dungeon_solve([drawing 2 1 [thing a 0 0 20] [thing a 0 0]], '{tiles:{a:1}}')" \
  "a barred way" [solving cause {Xi#e@} {} {i:{to:"e"}, e:0}] \
  "a picture of arrows" "SELECT dungeon_svg([level_sql {@>i#X} {} {">":{enter:"R"}, i:{to:[0,4]}}]) NOT NULL" \
  "a wrong door" [checking_all {+k@+X} {}] \
  "keys left behind" [checking_all {k@k|#v#|X++} {v:{enter:"D", leave:"D"}}] \
  "a long way to a loss" [checking_all "@k+[string repeat . 16]k+.|[string repeat # 19]+##|[string repeat # 19]X##" {}] \
  "many teleporters" [solving cause "X[string repeat i 18]#e@" {} {i:{to:"e"}, e:0}] \
  "a door that no play opens" [checking_all {p+@X} p:1] \
  "a route's reach" {SELECT dungeon_svg('[[0,0,0,0,0,0,0]]', '{max_hp:1, end_hp:2, route:"RRRRRR"}') NOT NULL} \
  "no harm that matters" {SELECT if_empty FROM dungeon_impact('[[9,-1,0,0,0,0]]') WHERE col = 1} \
  "another best route" {SELECT if_wall FROM dungeon_impact('[[0,-1,0,0],[-1,1,0,0]]', '{moves:"any"}') WHERE row = 0} \
  "harm that the richest way leaves open" {SELECT if_empty FROM dungeon_impact('[[-6,-6,-6,-7],[-1,-2,3,-4],[-7,-6,-9,20]]')} \
  "harm that no route reaches alive" {SELECT if_empty FROM dungeon_impact('[[3,-9,20,-6],[-4,-1,3,-9],[20,-9,-9,-6]]')} \
  "the walls of a field" {SELECT count(*) FROM dungeon_tune(dungeon_random(5, 3, -9, -1, 30), '{moves:"eight", goal:[0,2], hp:9}')} \
  "a potion on a field" {SELECT count(*) FROM dungeon_tune(dungeon_random(4, 4, -9, -1, 44), '{moves:"eight", goal:[0,1], hp:16}')} \
  "an errand" {SELECT * FROM dungeon_impact('[[3,-1,0,-4,0]]', '{moves:"any", start:[0,2]}') WHERE col IN (1, 3)} \
  "a group of obstacles" {SELECT if_empty FROM dungeon_impact('[[1,-5,-5,-5,-5,-5,0,-1]]', '{moves:"any", start:[0,6]}')} \
  "a proxy" {SELECT new_value FROM dungeon_tune('[[1,0,0,-2,0]]', '{moves:"any", start:[0,1], hp:4}')} \
  "a potion under a cap" {SELECT new_value FROM dungeon_tune('[[0,0,-4],[0,0,1]]', '{moves:"any", goal:[0,2], max_hp:9, hp:2}') WHERE col = 0} \
  "a row that runs out" {SELECT exact FROM dungeon_tune('[[null,null,null,null,4,-1,0,-5,0]]', '{moves:"any", start:[0,6], hp:2, effort:13}')
                     WHERE col = 4} \
  "an impact that runs out" {SELECT if_empty FROM dungeon_impact('[[4,-1,0,-9,0]]', '{moves:"any", start:[0,2], effort:11}') WHERE col = 1} \
  "a threshold that runs out" {SELECT exact FROM dungeon_tune('[[6,-1,0,-5,0]]', '{moves:"any", start:[0,2], hp:3, effort:13}') WHERE col = 1} \
  "cells that are made up for" {SELECT exact FROM dungeon_tune('[[6,-1,0,-9,0]]', '{moves:"any", start:[0,2], hp:4, effort:14}') WHERE col = 1} \
  "harm that is solved by itself" {SELECT if_empty FROM dungeon_impact('[[-3,9,-1],[-1,-1,-9]]')} \
  "many dominators" {SELECT new_value FROM dungeon_tune('[[1,-1,-1,-1,-1,-1,-1]]', '{moves:"any", hp:2}') WHERE col = 6} \
  "a route that is not the richest" {SELECT * FROM dungeon_impact('[[-1,-9,20,-7],[-4,-1,-7,-6],[20,-2,-1,-1]]')} \
  "a filter on tiles" {SELECT col FROM dungeon_tune('ab', '{hp:2, tiles:{default:0}}') WHERE tile IN ('a', 'b', 'a long name')} \
  "a threshold by replay" {SELECT new_value FROM dungeon_tune('[[1,-1,0,0,0],[0,-3,0,0,0]]', '{moves:"any", hp:4}')
                     WHERE row = 0 AND col = 1}]
