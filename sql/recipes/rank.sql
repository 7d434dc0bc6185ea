-- Rank levels. NULL sorts first in SQLite, which would make a hopeless level look easiest.
SELECT name, difficulty FROM levels ORDER BY difficulty NULLS LAST, name;
--> cellar|7
--> bridge|12
--> lair|101
--> cave-in|NULL
--> spring|NULL

-- The levels that a hero with 100 health can win, under a level's cap if it has one.
SELECT name FROM levels WHERE difficulty <= 100 ORDER BY name;
--> bridge
--> cellar
