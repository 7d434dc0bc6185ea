// What a worker can be asked to do.

export { openDatabase } from "./database.js";
export { textOf } from "./decode.js";
export { readLayout, readObject } from "./layout.js";
export { readText, savedJson } from "./reading.js";
export { runScript } from "./script.js";
export { restoreSnapshot } from "./snapshot.js";
export { rows } from "./sqlite.js";
