// All the tests of the page, in one process so that they share a browser.

import "./playing.js";
import "./making.js";
import "./pointer.js";
import "./views.js";
import "./opening.js";
import "./keeping.js";
import "./console.js";
import "./sharing.js";
