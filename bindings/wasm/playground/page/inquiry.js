// One round of questions about the level in use. Starting the next makes this one fall silent, so
// that no late answer can reach the page.

import { Engine, Stopped } from "./engine.js";
import { argumentsOf } from "./sql.js";

/** @import { Layout, Level, Row } from "../types.js" */

/** Ending a worker costs a new start, so work that is about to finish may. */
const GRACE_MS = 400;

/** The rules that only pictures take. */
const UNDRAWN = { title: null, show: null };

const engine = new Engine();

/** Answers about each level, by SQL, which a change of view need not seek again. */
const answers = /** @type {WeakMap<Level, Map<string, Row[]>>} */ (new WeakMap());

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
  /** @type {Layout} */
  layout = { rules: null, board: null };

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.answers = answers.get(level) ?? new Map();
    answers.set(level, this.answers);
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
      ?? await this.call((worker) => worker.call("rows", sql, { ...this.level }));
    this.answers.set(sql, rows);
    return rows;
  }

  /**
   * The level as arguments of a function that draws nothing, with some rules set or removed.
   * @param {Record<string, string | null>} [changes]
   */
  args(changes = {}) {
    return argumentsOf(this.level, this.layout.rules, { ...UNDRAWN, ...changes });
  }

  /**
   * A rule's JSON text, or null.
   * @param {string} name
   */
  rule(name) {
    return this.layout.rules?.members.get(name) ?? null;
  }
}
