// The worker: does one job for each message, in order.

import * as jobs from "./jobs.js";
import { messageOf, start } from "./sqlite.js";

/** @typedef {{ job: keyof jobs, args: unknown[] }} Request */

const started = start();

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  try {
    await started;
    postMessage({ result: Reflect.apply(jobs[data.job], null, data.args) });
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
});
