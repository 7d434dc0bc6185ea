// A worker with SQLite in it, which starts when it is needed and can be stopped at any time.

/** @import { Progress } from "../types.js" */
/** @typedef {typeof import("../worker/jobs.js")} Jobs */
/** @typedef {{ resolve: (result: any) => void, reject: (error: Error) => void }} Waiter */

const SCRIPT_URL = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** The end of work that was stopped, or that newer work has replaced. */
export class Stopped extends Error {}

export class Engine {
  /** @type {Worker | null} */
  #worker = null;

  /** Answers come in the order of the calls. @type {Waiter[]} */
  #waiters = [];

  /** @type {(progress: Progress) => void} */
  onProgress = () => {};

  get isStarted() {
    return this.#worker !== null;
  }

  /**
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>} args
   * @returns {Promise<ReturnType<Jobs[Job]>>}
   */
  call(job, ...args) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ job, args });
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  /** Ends the worker, and with it all calls and whatever its database holds. */
  stop(reason = new Stopped("Stopped.")) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const waiter of this.#waiters.splice(0)) waiter.reject(reason);
  }

  #start() {
    const worker = new Worker(SCRIPT_URL);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.progress) this.onProgress(data.progress);
      else if ("error" in data) this.#waiters.shift()?.reject(new Error(data.error));
      else this.#waiters.shift()?.resolve(data.result);
    };
    worker.onerror = (event) => this.stop(new Error(`The worker failed: ${event.message}`));
    return worker;
  }
}
