// One round of questions about the level in use. Starting the next makes this one fall silent, so
// that no late answer can reach the page.

import { movesFreely } from "../rules.js";
import { Engine, Stopped } from "./engine.js";
import { argumentsOf } from "./sql.js";
import { current } from "./store.js";

/** @import { Layout, Progress, Row } from "../types.js" */

/** Ending a worker costs a new start, so work that is about to finish may. */
const GRACE_MS = 400;

/** The rules that only pictures take. */
const UNDRAWN = { title: null, show: null };

const engine = new Engine();

/** Answers about the level, by SQL, which a change of view need not seek again. */
let known = { level: current.level, answers: /** @type {Map<string, Row[]>} */ (new Map()) };

/** @type {Inquiry | null} */
let latest = null;

/** Settles when the worker is free. @type {Promise<unknown>} */
let work = Promise.resolve();

async function freeWorker() {
  const timer = setTimeout(stopInquiry, GRACE_MS);
  await work;
  clearTimeout(timer);
}

export function stopInquiry() {
  engine.stop();
}

export class Inquiry {
  level = current.level;
  origin = current.origin;
  rules = current.rules;

  /** @type {Layout} */
  layout = { board: null, questions: [], levels: [] };

  /** @param {(progress: Progress) => void} onProgress */
  constructor(onProgress) {
    if (known.level !== this.level) known = { level: this.level, answers: new Map() };
    this.answers = known.answers;
    /** Whether the level is a changed form of the last one that was asked about. */
    this.followsEdit = latest?.origin.id === this.origin.id && latest.level !== this.level;
    engine.onProgress = onProgress;
    latest = this;
  }

  get isLatest() {
    return latest === this;
  }

  /**
   * @template T
   * @param {(engine: Engine) => Promise<T>} job
   */
  async call(job) {
    await freeWorker();
    if (!this.isLatest) throw new Stopped();
    const result = job(engine);
    work = result.catch(() => {});
    await work;
    if (!this.isLatest) throw new Stopped();
    return result;
  }

  /**
   * @param {string} sql
   * @returns {Promise<Row[]>}
   */
  async rows(sql) {
    const rows = this.answers.get(sql)
      ?? await this.call((worker) => worker.call("levelRows", sql, this.level));
    this.answers.set(sql, rows);
    return rows;
  }

  /**
   * The level as arguments of a function that draws nothing, with some rules set or removed.
   * @param {Record<string, unknown>} [changes]
   */
  args(changes = {}) {
    return argumentsOf(this.level, this.rules, { ...UNDRAWN, ...changes }).join(", ");
  }

  get isFree() {
    return movesFreely(this.rules);
  }
}
