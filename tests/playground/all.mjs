// All the tests, in one process so that they share a browser.

import "./playing.mjs";
import "./opening.mjs";
import "./console.mjs";
import "./sharing.mjs";
