# Small queries that between them reach every function and every allocation.
# As a script, it runs a command with the queries as its last arguments.

set wide {'[[0,-1,2,0,3,-4,0,1],[1,null,-300,0,0,2,-1,0],[0,0,1,-2,0,null,0,-1]]'}
set maze {'[[5,-2,0,-3,6],[null,null,-1,null,-4],[7,-6,0,-2,-11]]'}
set free {'{"moves":"any","start":[0,2],"max_hp":12}'}
set tiles {moves:"any", hero:{attack:5}, tiles:{"#":null, ".":0, "@":"start", X:"goal", "!":9, ">":"next_floor",
  "<":"previous_floor", k:{gives:{key:1}}, "+":{takes:{key:1}}, "/":{gives:{attack:5}}, o:{monster:{hp:20, attack:7}}}}
set tiles [string map {\n ""} $tiles]
set tower {'[["X+o@>","#o!o."],["</ok"]]'}
set given {route:"RTRRRLLLTLLLL"}
set tmx {'<map infinite="1" tilewidth="1" tileheight="1"><tileset firstgid="1"><tile id="0" type="k&amp;"/></tileset>
  <layer><data encoding="base64" compression="zlib"><chunk width="1" height="1">eJxjZGBg<!---->AAAACAAC</chunk>
  <chunk x="1" width="1" height="1"><tile/></chunk></data></layer>
  <objectgroup><object gid="1" y="1"/><object name="t" width="2" height="1"/></objectgroup></map>'}
set ldtk {'{defs:{layers:[{intGridValues:[{identifier:"a"}]}], entities:[{uid:1}]}, levels:[{layerInstances:[
  {__type:"Entities", __cWid:1, __cHei:1, __gridSize:1, entityInstances:[{__identifier:"a", __grid:[0,0]}]},
  {__type:"Tiles", __cWid:1, __cHei:1, __gridSize:1, __identifier:"stones", gridTiles:[{px:[0,0]}]},
  {__type:"IntGrid", __cWid:1, __cHei:1, __gridSize:1, intGridCsv:[1]}]}]}'}
set bundle {'{name:"m/a", data:"<map width=\"1\" height=\"1\" tilewidth=\"1\" tileheight=\"1\"><tileset firstgid=\"1\" source=\"t\"/>
  <objectgroup class=\"c\"><object template=\"o\" y=\"1\"><properties><property name=\"z\" value=\"1\"/></properties></object>
  <object name=\"n\"/></objectgroup></map>", files:{"m/t":"{tiles:[{id:0, type:\"k\", objectgroup:{objects:[{template:\"o\"}]}}]}",
  "x/t":null, o:{tileset:{firstgid:1, source:"m/t"}, object:{gid:1, properties:[{name:"b", value:{f:1.5}}]}}}}'}
set ldtk_bundle {'{name:"p/a", files:{"p/a":{identifier:"a", layerInstances:[{__type:"Tiles", __cWid:1, __cHei:1, __gridSize:1,
  __tilesetDefUid:1, gridTiles:[{px:[0,0], t:1}]}]}, "p.ldtk":{levels:[{identifier:"a"}],
  defs:{tilesets:[{uid:1, enumTags:[{enumValueId:"x", tileIds:[1,1]}]}]}}}}'}
set objects {'<map width="5" height="1" tilewidth="1" tileheight="1"><objectgroup><object name="d" width="5" height="1"/>
  <object name="d" x="2"/></objectgroup></map>'}
set door {d:{needs:{a:1, b:1}, takes:{a:1, b:1, c:1, d:1, e:1}}}
set inherited {'{width:1, height:1, tilewidth:1, tileheight:1, layers:[{type:"objectgroup", objects:[{gid:5,
  properties:{a:1, b:1, c:1, d:1, e:1}}]}], tilesets:[{firstgid:1}, {firstgid:2}, {firstgid:3}, {firstgid:4},
  {firstgid:5, tileproperties:{0:{f:1}}}]}'}
set gzip [binary encode base64 [zlib gzip [binary format i5 {1 1 1 1 1}] -header {filename level.bin}]]
set gzipped "'{width:5, height:1, layers:\[{type:\"tilelayer\", encoding:\"base64\", compression:\"gzip\", data:\"$gzip\"}\]}'"
set cdata x'[binary encode hex "<?xml encoding='UTF-8'?><map width='2' height='1' a='&amp;&amp;&lt;..'><layer><data><!\[CDATA\[1,1\]\]>
  </data></layer></map>     "]'
set jsonb x'[binary encode hex "\xCC\x35\x57width\x132\x67height\x131\x67layers\xCB\x1B\xCC\x19\x47type\x97tilelayer\x47data\x4B\x131\x131"]'
set old_ldtk {'{levels:[{}, {identifier:"a", layerInstances:[{__type:"IntGrid", __cWid:1, __cHei:1, intGrid:[{coordId:0, v:0}]}]}]}'}
set shapes {'<map width="4" height="2" tilewidth="4" tileheight="4"><objectgroup><object name="w" x="4"><polygon points="0,0 1,2 0,4 -1,2 0,1"/></object>
  <object name="w" x="8" y="-4" width="1" height="8"><ellipse/></object><object name="t" x="8" y="4" width="8" height="4"><capsule/></object></objectgroup></map>'}
set world {'{data:{maps:[{fileName:"a"}, {fileName:"b", x:2}]}, files:{a:{width:2, height:1, tilewidth:1, tileheight:1, layers:[{type:"objectgroup",
  objects:[{name:"l", properties:[{name:"f", type:"object", value:2}]}, {id:2, name:"w", x:1, polyline:[{x:0, y:0}]}]}]},
  b:{width:1, height:1, tilewidth:1, tileheight:1, layers:[{type:"objectgroup", objects:[{name:"Spikes"}]}]}}}'}
set fields {'{levels:[{identifier:"a", worldX:0, worldY:0, layerInstances:[{__type:"Entities", __cWid:2, __cHei:1, __gridSize:1, entityInstances:[
  {__identifier:"p", __grid:[0,0], fieldInstances:[{__identifier:"f", __value:[{entityIid:"e"}]}, {__identifier:"n", __value:1}]},
  {__identifier:"k", iid:"e", __grid:[1,0], fieldInstances:[{__identifier:"f", __value:["a", "b", "c", "d", "e"]}]}]}]}]}'}
# Seven rows of nine cells, of which one in the sixth row needs two bytes.
set jsonb_rows x'CB8E[string repeat CB12[string repeat 1331 9] 5]CB1433333030[string repeat 1331 8]CB12[string repeat 1331 9]'
set long_row x'9D44474E010100000100000000100000[string repeat 00 4096]'
set workout [lmap query [split [string trim {
  SELECT dungeon_min_hp($wide), dungeon_min_hp($wide, '{"hp":9}'), dungeon_route($wide)
  SELECT dungeon_route('g = {{-2, 3}, {1e10, 0}};', '{"r\\u006fute":"DR"}')
  SELECT dungeon_route('[[1,-2],[3,4]]'), dungeon_json(x'FFFE5B005B0031005D005D00')
  SELECT dungeon_rows(x'5B4B13311332'), dungeon_cols(x'5B5B31305D5D')
  SELECT dungeon_min_hp('[[1],[2,3]]')
  SELECT dungeon_error('[[1,x]]'), dungeon_error($wide), dungeon_error($wide, '{"hp":1}')
  SELECT * FROM dungeon_path($wide, '{"hp":9}')
  SELECT * FROM dungeon_path('[]')
  SELECT step FROM dungeon_path WHERE (arg_grid = '[[1]]' AND step = 0) OR (arg_grid = '[[2]]' AND step = 0)
  SELECT * FROM dungeon_cells('[[1,-2],[3,4]]')
  SELECT * FROM dungeon_frontier('[[0,1,0],[-3,null,0],[9,0,0]]')
  SELECT * FROM dungeon_path($maze, $free)
  SELECT dungeon_route('[[0,4]]', '{"moves":"any","route":"R"}'), dungeon_min_hp($maze, '{"moves":"any"}')
  SELECT * FROM dungeon_solve($maze, $free), dungeon_play($maze, '{moves:"any", hp:30, route:"RR, RR, DD"}')
  SELECT * FROM dungeon_solve('[[0,null,0]]') UNION ALL SELECT * FROM dungeon_solve('[[0]]', '{hp:0}')
  SELECT * FROM dungeon_solve($maze, '{moves:"any", hp:2}') UNION ALL SELECT * FROM dungeon_solve($maze, '{moves:"any", max_hp:5}')
  SELECT * FROM dungeon_solve('[[-3,9,-4,9,-5,-6]]', '{moves:"any", max_hp:12, hp:12, start:[0,2]}')
  SELECT best FROM dungeon_solve('[[0,-1,-2],[-3,-1,9],[-2,-4,-9]]', '{moves:"any", effort:16}')
  SELECT status FROM dungeon_solve WHERE (arg_grid = 1 AND best IS NULL) OR (arg_grid = 2.5 AND route IS NULL)
  SELECT * FROM dungeon_solve($tower, '{$tiles}')
  SELECT * FROM dungeon_play($tower, '{hp:40, max_hp:42, $tiles}')
  SELECT * FROM dungeon_solve('k@++X', '{$tiles}') UNION ALL SELECT * FROM dungeon_solve('@,X', '{$tiles}')
  SELECT * FROM dungeon_check('[[1,null],[2,0]]', '{hp:1, end_hp:9}') UNION ALL SELECT * FROM dungeon_check(NULL) WHERE kind = 'invalid'
  SELECT * FROM dungeon_tiles('@.' || char(10, 10) || 'X') UNION ALL SELECT * FROM dungeon_tiles('[[[1]],[[2,null]]]')
  SELECT dungeon_route('[[-1,2,0,-3,-4]]', '{moves:"any", start:[0,2], goal:[[0,0],[0,4]]}')
  SELECT * FROM dungeon_solve($maze, '{moves:"eight", terrain:true, max_hp:14}') UNION ALL SELECT * FROM dungeon_solve('[[9,-2,-8]]', '{moves:"any", terrain:true, start:[0,1], hp:4}')
  SELECT route FROM dungeon_solve('k~m@+X', '{moves:"any", tiles:{"@":"start", X:"goal", m:-1, "~":{toll:2}, k:{gives:{key:1}}, "+":{takes:{key:1}}}}')
  SELECT best FROM dungeon_solve($tower, '{effort:12, hp:30, $tiles}')
  SELECT dungeon_min_sum('[[1,900],[2,1]]', '{moves:"any"}'), dungeon_remap('[[0.5]]', '{default:{times:3}}')
  SELECT dungeon_round_trip_sum(dungeon_random(40, 40, 1, 1, 0))
  SELECT dungeon_render($maze, $free), dungeon_render($wide, '{"hp":9}')
  SELECT dungeon_svg($maze, $free), dungeon_svg(dungeon_random(1, 90, 0, 0, 0))
  SELECT dungeon_svg($tower, '{$given, $tiles}')
  SELECT dungeon_render($tower, '{$given, $tiles}')
  SELECT dungeon_svg('+', '{moves:"any", hero:{key:0}, tiles:{"+":{takes:{key:1}}}}')
  SELECT dungeon_svg('[[0,1],[-1,0]]', '{moves:"eight"}'), dungeon_render('[[0,1],[-1,0]]', '{moves:"eight"}')
  SELECT dungeon_min_sum($wide), dungeon_max_sum($wide), dungeon_round_trip_sum($wide), dungeon_duo_sum($wide)
  SELECT dungeon_count_routes(dungeon_random(35, 35, 0, 0, 0), '{"as_text":true}')
  SELECT dungeon_count_tours(dungeon_random(5, 5, 0, 0, 0)), hex(dungeon_pack($wide))
  SELECT dungeon_group_grid(0, column1, column2) FROM (VALUES (1, '5'), (0, 300))
  SELECT dungeon_group_grid(0, 0, 'x', 2, 2, 0)
  SELECT dungeon_from_map('.#', '{".":1,"#":null}'), dungeon_find('.S', 'S'), dungeon_find('[[3]]', 3)
  SELECT dungeon_from_csv('"a""",b' || char(10) || '1,200'), dungeon_from_csv('x 1', '{x:0,1:2}', 0)
  SELECT * FROM dungeon_cases(replace('2|1 2|1 300|1|#', '|', char(10)))
  SELECT dungeon_from_csv(replace('ncols 1|nrows 1|5', '|', char(10))), dungeon_from_csv('a,1', NULL, '[0,1]')
  SELECT dungeon_json('n = 1, A = [1 2]'), dungeon_json('vec![[' || char(65297) || ']]'), dungeon_error('1 1')
  SELECT dungeon_from_csv(replace('ncols 2|nrows 1|nodata_value 0.01|.010 x', '|', char(10)))
  SELECT grid FROM dungeon_cases(replace('[[1]]|[[300]]', '|', char(10))) UNION ALL SELECT grid FROM dungeon_cases('[[x]]')
  SELECT grid FROM dungeon_cases(replace('1|1 2|1 x', '|', char(10)))
  SELECT dungeon_remap('[[1,2]]', '{1:0,2:1,3:1,4:1,5:1,6:1,7:1,8:1,9:1,10:1}')
  SELECT dungeon_min_hp($tmx, '{moves:"any", start:[0,0], goal:[0,1], hero:{k:0}, tiles:{"k&":{gives:{k:1}}, t:{toll:1}}}')
  SELECT names FROM dungeon_tiles($ldtk)
  SELECT dungeon_min_hp($bundle, '{tiles:{"b.f=1.50":-1, n:0, unused:0}}'), dungeon_min_hp($ldtk_bundle, '{tiles:{x:-1}}')
  SELECT dungeon_svg($shapes, '{moves:"any", route:"DRRR", tiles:{"":0, w:null, t:-1}}')
  SELECT message FROM dungeon_check('<map width="1" height="1" tilewidth="1" tileheight="1"><objectgroup name="L"><object name="Spikes"/></objectgroup></map>', '{tiles:{L:0, Spike:0}}')
  SELECT dungeon_svg($world, '{moves:"any", route:"RR", hero:{a:0}, tiles:{w:null, l:{gives:{a:1}, opens:"{f}"}, Spikes:0}}')
  SELECT dungeon_error($fields, '{moves:"any", world:true, hero:{other:0}, tiles:{p:{to:"{f}", shop:{group:"g", offers:[{hp:"{n}"}]}}, k:{gives:"{f}"}}}')
  SELECT level FROM dungeon_tiles($fields, '{world:true}')
  SELECT * FROM dungeon_impact('[[-2,-3],[-5,4]]') UNION ALL SELECT * FROM dungeon_impact('[[0,-3]]', '{moves:"any"}')
  SELECT * FROM dungeon_impact('[[1,2]]', '{moves:"any", tiles:{1:3, 2:-9}}')
  SELECT * FROM dungeon_tune('[[-2,-3]]', '{hp:3}') UNION ALL SELECT * FROM dungeon_tune('[[0,-1]]', '{moves:"any", hp:3}')
  SELECT dungeon_svg('[[0,-5,0]]', '{"hp":2,"show":"need","title":"t"}'), dungeon_render('[[0]]', '{"show":"need"}')
  SELECT dungeon_svg('[[5,-1,0,-4,-2,0]]', '{"moves":"any","start":[0,2],"hp":2}')
  SELECT dungeon_svg('[[0,null,0]]'), dungeon_svg('[[0,null,0]]', '{"route":"RR"}')
  SELECT dungeon_render('[[123456,0]]', '{"tiles":{"0":0,"123456":-1}}')
  SELECT dungeon_error($objects, '{hero:{a:0, b:0, c:0, d:0, e:0}, tiles:{$door}}')
  SELECT count(*) FROM dungeon_tiles($inherited)
  SELECT count(*) FROM dungeon_tiles($gzipped)
  SELECT count(*) FROM dungeon_tiles($cdata) UNION ALL SELECT count(*) FROM dungeon_tiles($jsonb)
  SELECT dungeon_min_hp($old_ldtk, '{level:"a", tiles:{1:0}}')
  SELECT dungeon_error('/* ... */ {layerInstances:[{__type:"AutoLayer", __cWid:2, __cHei:1}]}', '{tiles:{"":0}}')
  SELECT dungeon_error(replace(hex(zeroblob(32)), 0, 1), '{tiles:{1:"goal"}}')
  SELECT dungeon_error(dungeon_random(1, 56, 0, 0, 0), '{goal:[[0,0],[0,1]]}     ')
  SELECT dungeon_error('aabbccd', '{tiles:{d:{hp:300, monster:{hp:1}}}}'), dungeon_error('aabbccd', '{tiles:{a:"portal", b:"portal", c:"portal", d:300}}')
  SELECT dungeon_error('[["1","2","3","4","5"]]', '{tiles:{default:0}}'), dungeon_error(x'6B276162276364', '{tiles:{}}')
  SELECT dungeon_error(x'AB17611761176117611761', '{tiles:{a:0}}'), dungeon_error(x'4B402E6D58', '{tiles:{}}')
  SELECT row FROM dungeon_tune('aaaao', '{moves:"any", hp:2, hero:{attack:1}, tiles:{a:0, o:{monster:{hp:1}}}}') LIMIT 1
  SELECT cause FROM dungeon_solve('ao', '{moves:"any", max_hp:2, hero:{attack:1}, tiles:{a:0, o:{monster:{hp:2, attack:2}}}}')
  SELECT dungeon_min_sum('[[900,900,900],[900,900,900]]', '{moves:"eight", start:[0,1]}')
  SELECT dungeon_group_grid(0, key, '0x00005') FROM json_each('[0,0,0,0,0]')
  SELECT dungeon_group_grid(0, key + key / 5, 0) FROM json_each('[0,0,0,0,0,0]')
  SELECT dungeon_group_grid(0, 0, 0, 1, 56, 0), length(dungeon_pack($long_row))
  SELECT dungeon_rows(x'6B5B4331323334'), dungeon_rows(x'6B5B0000000000'), dungeon_rows('[[123456,     7,12345678901]]')
  SELECT dungeon_rows('[[1 2 3 4 5 "6" "7" "8" "9" "0" 1e-00000]]'), dungeon_rows('[1' || replace(' ...|...|...|...|...|', '|', char(10)) || '2;3 4]')
  SELECT dungeon_error(replace('11||||||', '|', char(10))), dungeon_error('[[1' || char(173, 173, 173, 173, 173) || '2]]'), dungeon_error('{[][]int{{1}}}')
  SELECT dungeon_from_csv(replace('|||||     |"a""bcdefg"', '|', char(10)), '{"":0, default:1}', 5), dungeon_from_csv('1,2,3,4,5')
  SELECT dungeon_remap('[[1,2,3,4,5]]', '{default:0}'), dungeon_remap('[[0.12345]]', '{default:{times:3}}')
  SELECT dungeon_find(replace('S|.|.|.|.', '|', char(10)), 'S'), dungeon_from_map('ééééé' || char(10) || 'é', '{" ":0, default:1}')
  SELECT grid FROM dungeon_cases(replace('2 2|1 2|3     4|1 1|#', '|', char(10)))
  SELECT rowid FROM dungeon_solve(1, '{}                                              ')
  SELECT dungeon_error(json_array(char(65279, 97, 10)), '{tiles:{a:0}}')
  SELECT dungeon_svg('[[0,null,0,0,0,0,0,0]]')
  SELECT dungeon_from_map('the_room = {"..", "S."}', '{default:0}'), dungeon_find('[["S","."]]', 'S'), dungeon_from_map('[[1]]', '{}')
  SELECT dungeon_error('room = {{"a","b"}}', '{tiles:{10:0, default:0}}'), dungeon_error('r = ["a" + 10]', '{tiles:{10:0}}'), dungeon_error('["a", 5]', '{tiles:{}}')
  SELECT dungeon_count_tours(dungeon_random(3, 130, 0, 0, 0), '{as_text:true}'), dungeon_random(2, 9, 0, 200000000000000000, 1)
  SELECT dungeon_rules('{goal:[[0,1]], hp:2, tiles:{a:"goal"}}', '{goal:null, terrain:true}'), dungeon_rows('a', '{tiles:{a:0}}')
  SELECT dungeon_rows($jsonb_rows), dungeon_route(dungeon_random(16, 16, 40000, 40000, 0))
  SELECT dungeon_error(replace('abbbbbbbbbbbbbbbbb|aaaaaaaaaaaaaaaaaa|aaaaaaaaaaaaaaaaaa', '|', char(10)), '{tiles:{a:0, b:1}}')
  SELECT dungeon_version(), dungeon_kernel()
}] \n] {string trim [subst -nocommands $query]}]

if {[info script] eq $argv0} {exec {*}$argv {*}$workout >@ stdout 2>@ stderr}
