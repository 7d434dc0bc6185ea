# Small queries that reach what workout.tcl leaves out of the searches' ways to fail. A sweep takes
# time by the square of a query's work, so each is as small as it can be.

set search_workout [lmap query [split [string trim {
  SELECT best FROM dungeon_solve('[[-1,2,0,-3,-4,-4]]', '{moves:"any", start:[0,2], goal:[[0,0],[0,4],[0,5]]}')
  SELECT dungeon_min_hp('[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,-1]]', '{moves:"eight", start:[2,2]}')
  SELECT cause FROM dungeon_solve('[[0,0,null,null,0]]')
  SELECT dungeon_svg('[[0,0,0,0,0,-5,0]]', '{moves:"any", max_hp:2, route:"RRRRRR"}') NOT NULL
  SELECT dungeon_svg('[[0,0,-5]]', '{moves:"any", hp:2}') NOT NULL
  SELECT if_empty FROM dungeon_impact('[[9,-1,0,0,0,0]]') WHERE col = 1
  SELECT if_wall FROM dungeon_impact('[[0,0,0,0],[0,0,0,0]]', '{moves:"any"}') WHERE row = 0 AND col = 1
  SELECT new_value FROM dungeon_tune('[[0,-1,0,0,0],[0,-2,0,0,0]]', '{moves:"any", hp:4}') WHERE row = 0 AND col = 1
  SELECT cause FROM dungeon_solve('++' || char(10) || '.+' || char(10) || '++', '{moves:"any", start:[1,0], hero:{key:0}, tiles:{".":0, "+":{takes:{key:1}}}}')
}] \n] {string trim $query}]
