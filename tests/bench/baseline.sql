-- The least health of levels.grid with no extension, for grids without walls. A recursive query
-- sees only its previous row, so the DP row travels in it as a JSON array, one cell a step.
WITH RECURSIVE sweep(cell, cols, needs) AS (
  SELECT json_array_length(grid) * cols - 1, cols,
         '[' || replace(hex(zeroblob(cols - 1)), '00', '1000000000,') || '1,1000000000]'
  FROM (SELECT json_array_length(grid, '$[0]') AS cols)
  UNION ALL
  SELECT cell - 1, cols,
         json_set(needs, printf('$[%d]', cell % cols),
                  max(1, min(json_extract(needs, printf('$[%d]', cell % cols)),
                             json_extract(needs, printf('$[%d]', cell % cols + 1)))
                         - json_extract(grid, printf('$[%d][%d]', cell / cols, cell % cols))))
  FROM sweep WHERE cell >= 0)
SELECT json_extract(needs, '$[0]') FROM sweep WHERE cell < 0
