// All the tests, in one process so that they share a browser.

import "./playing.js";
import "./opening.js";
import "./console.js";
import "./sharing.js";
