// Starts the page.

import { startBoard } from "./board.js";
import { startConsole } from "./console.js";
import { openFirstExample, startExamples } from "./examples.js";
import { startHistory } from "./history.js";
import { startOpening } from "./opening.js";
import { startPainting } from "./painting.js";
import { startPalette } from "./palette.js";
import { startViewer } from "./picture.js";
import { startRulesForm } from "./rules-form.js";
import { openAddress, startSharing } from "./sharing.js";
import { startSolving } from "./solving.js";
import { startTexts } from "./texts.js";

startBoard();
startConsole();
startExamples();
startHistory();
startOpening();
startPainting();
startPalette();
startRulesForm();
startSolving();
startTexts();
startViewer();
if (!openAddress()) openFirstExample();
startSharing();
