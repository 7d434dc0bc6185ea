// Starts the page.

import { startBoard } from "./board.js";
import { startConsole } from "./console.js";
import { startCsvForm } from "./csv-form.js";
import { byId } from "./dom.js";
import { openFirstExample, startExamples } from "./examples.js";
import { startFields } from "./fields.js";
import { startHistory } from "./history.js";
import { restore, startKeeping } from "./keeping.js";
import { startLevelChoice } from "./level-choice.js";
import { open, startOpening } from "./opening.js";
import { startPainting } from "./painting.js";
import { startPalette } from "./palette.js";
import { startViewer } from "./picture.js";
import { startQuestions } from "./questions.js";
import { startReshaping } from "./reshaping.js";
import { openAddress, startSharing } from "./sharing.js";
import { startSolving } from "./solving.js";
import { startSteadying } from "./steadying.js";
import { state } from "./store.js";
import { startTexts } from "./texts.js";
import { startTileForm } from "./tile-form.js";
import { startTransfers } from "./transfers.js";

/** The page stays hidden until its state is back, or a first edit would be overwritten. */
async function openFirstLevel() {
  const isReloaded = await restore();
  if (!isReloaded) openAddress();
  if (!state.versions.length) openFirstExample();
  startKeeping();
  startSharing();
  byId("page").hidden = false;
}

startBoard();
startConsole(open);
startCsvForm();
startExamples();
startHistory();
startLevelChoice();
startOpening();
startPainting();
startPalette();
startTileForm();
startFields();
startQuestions();
startReshaping();
startSolving();
startSteadying();
startTexts();
startViewer();
startTransfers(openFirstLevel());
