// What a worker can be asked to do.

export { openDatabase } from "./database.js";
export { readFiles } from "./files.js";
export { readLayout } from "./layout.js";
export { readText } from "./reading.js";
export { allRows, runScript } from "./script.js";
export { restoreSnapshot } from "./snapshot.js";
export { levelRows } from "./sqlite.js";
export { storedLevels, storedLike } from "./stored.js";
export { rereadTable, tableGrid } from "./table.js";
