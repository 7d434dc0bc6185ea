-- One self-contained HTML page about all levels, hardest first, for people who do not write SQL.
-- The pictures escape their own text. Names and reasons are escaped here, "&" first. The rule hp
-- would ask for the most health left, so it is taken out. A level past the budget of a picture has
-- none, and rules of under two million characters cannot hold a route that is.
CREATE TEMP VIEW report AS
WITH plain AS (
  SELECT name, grid, iif(dungeon_error(grid, rules) NOT NULL, rules, dungeon_rules(rules, '{"hp":null}')) AS rules
  FROM levels),
solved AS (
  SELECT row_number() OVER (ORDER BY best DESC NULLS FIRST, name) AS number, status, best,
         replace(replace(name, '&', '&amp;'), '<', '&lt;') AS label,
         replace(replace(reason, '&', '&amp;'), '<', '&lt;') AS why,
         CASE WHEN status = 'invalid' THEN ''
              WHEN dungeon_rows(plain.grid, plain.rules) * dungeon_cols(plain.grid, plain.rules) > 1000000
                OR length(plain.rules) > 2000000 THEN '<p>It is too large to draw.'
              ELSE dungeon_svg(plain.grid, plain.rules) END AS picture
  FROM plain, dungeon_solve(plain.grid, plain.rules) ORDER BY number)
SELECT '<!doctype html><html lang="en"><meta charset="utf-8"><title>Levels</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body {font: 16px/1.5 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em}
table {border-collapse: collapse} svg {max-width: 100%; height: auto}
th, td {text-align: left; padding: .3em 1em .3em 0; border-bottom: 1px solid #ddd}</style>
<h1>Levels</h1><table><tr><th>Level<th>Status<th>Least health<th>Why'
  || coalesce(group_concat(printf('<tr><td><a href="#%d">%s</a><td>%s<td>%s<td>%s', number, label, status, best, why), ''), '')
  || '</table>'
  || coalesce(group_concat(printf('<h2 id="%d">%s</h2>%s', number, label, picture), ''), '') AS html
FROM solved;

SELECT writefile('levels.html', html) > 0 FROM report;
--> 1
