-- How strong may a kind of monster be, if the level is to need no more than a given health? Each wish
-- names a level, a key of its tiles, "attack" or "hp", and that health.
INSERT INTO levels(name, grid, rules) VALUES ('armoury', '["X.o.@./", "##r####"]', '{moves: "any", hero: {attack: 5},
  tiles: {"#": null, ".": 0, "@": "start", "X": "goal", "/": {gives: {attack: 5}},
          "o": {monster: {hp: 20, attack: 7}}, "r": {monster: {hp: 12, attack: 3}}}}');
CREATE TEMP TABLE wishes(name TEXT, tile TEXT, stat TEXT, hp INTEGER NOT NULL);
INSERT INTO wishes VALUES ('armoury', 'o', 'attack', 25), ('armoury', 'o', 'hp', 25), ('armoury', 'r', 'attack', 25);

-- A stronger monster never makes a level easier, so bisection finds the greatest value from 1 to a million, in
-- 20 solves. The wish is met at `low` and not at `high`. A solve that decides neither way leaves its status in `doubt`.
CREATE TEMP VIEW tuned_monsters AS
WITH RECURSIVE aims AS (
  SELECT wishes.rowid AS wish, name, tile, stat, hp, grid, dungeon_rules(rules, '{"hp":null}') AS rules
  FROM wishes LEFT JOIN levels USING (name)),
bisection(wish, low, high, need, doubt) AS (
  SELECT wish, 0, 1000001, NULL, NULL FROM aims, json_each(aims.rules, '$.tiles') AS listed
  WHERE listed.key = tile AND stat IN ('attack', 'hp')
    AND iif(listed.type = 'object', json_type(listed.value, '$.monster'), NULL) = 'object'
  UNION ALL
  SELECT wish, iif(best <= hp, (low + high) / 2, low), iif(best <= hp, high, (low + high) / 2), iif(best <= hp, best, need),
         iif(best <= hp OR bound > hp OR status = 'unwinnable', doubt, status)
  FROM bisection JOIN aims USING (wish), dungeon_solve(aims.grid, json_patch(aims.rules,
    json_object('tiles', json_object(tile, json_object('monster', json_object(stat, (low + high) / 2))))))
  WHERE high - low > 1)
SELECT name, tile, stat, hp, iif(low BETWEEN 1 AND 999999, low, NULL) AS value, need,
       CASE WHEN low IS NULL THEN 'no such monster or stat'
            WHEN doubt = 'invalid' THEN 'invalid, as it is or with a stronger monster: see dungeon_error'
            WHEN doubt NOT NULL THEN 'not settled: raise the effort'
            WHEN low = 0 THEN 'too hard at any value'
            WHEN low = 1000000 THEN 'easy enough at any value'
            ELSE 'the greatest' END AS verdict
FROM aims LEFT JOIN (SELECT * FROM bisection WHERE high - low = 1) USING (wish) ORDER BY wish;

-- With the sword the hero hits for 10, and takes one blow from an orc of 20 hp, or three from one of 40.
-- The need moves in steps, so it may fall short of the wish. The rat is not in the way.
SELECT tile, stat, value, need, verdict FROM tuned_monsters;
--> o|attack|24|25|the greatest
--> o|hp|40|22|the greatest
--> r|attack|NULL|8|easy enough at any value
