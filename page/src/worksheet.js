// The calculator's lines and variables, each stored separately, and the queue of lines to evaluate.

import { ask } from "./api.js";
import { abandonDraft } from "./calc-draft.js";
import { abridged } from "./dom.js";
import { collection, migrate } from "./store.js";
import { newId, ownId } from "./tab.js";
import { Task } from "./task.js";

/**
 * A line with a `tab` is waiting for that browser tab to evaluate it. An example neither reads nor
 * sets the user's variables.
 * @typedef {{line: string, isExample?: boolean, tab?: string, value?: string, notes?: string[], explanations?: string[], error?: string}} Entry
 */
/** @typedef {string | {text?: string, set?: Source[], list?: Source[]}} Source */
/** @typedef {{name: string, source: Source, value: string | null}} Variable */
/** @typedef {import("./dom.js").Plot} Plot */
/** @typedef {{value: string | boolean | string[], thermograph?: Plot, subject?: Plot, notes?: string[], explanations?: string[], variables: Variable[]}} Answer */
/** @template T @typedef {import("./store.js").Collection<T>} Collection */

const MOST_ENTRIES = 200;
const PAUSE_MS = 3000;
/**
 * Browser storage is small, so a longer answer is kept in full only until the user leaves the page.
 */
const MOST_STORED = 10_000;
/** @type {Collection<Entry>} */
const entries = collection("line");
/** @type {Collection<Variable>} */
const variables = collection("variable");
/** @type {Collection<Plot>} */
const plots = collection("plot");
/** @type {Map<string, string>} */
const longAnswers = new Map();
/**
 * What this tab removed last, which can be restored until the page is closed.
 * @type {{entries: [string, Entry][], plot?: Plot, variables: Variable[]}}
 */
const removed = { entries: [], variables: [] };

/** @param {Entry} entry @returns {Entry} */
const stopped = (entry) => ({ ...entry, tab: undefined, error: "Stopped." });

/** @param {{log?: Entry[], variables?: Variable[], draft?: string, plot?: Plot}} model */
function fromVersion1({ log = [], variables: old = [], draft = "", plot }) {
  log.forEach((entry, i) => {
    const tab = entry.value === undefined && !entry.error ? ownId("calc") : undefined;
    entries.set(String(i).padStart(4, "0"), { ...entry, tab });
  });
  for (const variable of old) variables.set(variable.name, variable);
  abandonDraft(draft);
  if (plot) plots.set("calc", plot);
}

export class Worksheet {
  #tab = ownId("calc");

  /** @param {AbortSignal} life @param {() => void} changed */
  constructor(life, changed) {
    migrate("calc", fromVersion1);
    this.changed = changed;
    this.task = new Task(life, changed);
    for (const items of [entries, variables, plots]) items.watch(changed, life);
    // Leaving the page breaks off a request. Its line must keep waiting, and not fail. The work
    // goes on if the user stays after all, or comes back.
    const pause = () => {
      this.task.stop();
      setTimeout(() => life.aborted || this.work(), PAUSE_MS);
    };
    for (const event of ["beforeunload", "pagehide"])
      addEventListener(event, pause, { signal: life });
  }

  /** The lines, oldest first. @returns {[string, Entry][]} */
  entries = () =>
    entries
      .entries()
      .map(([id, entry]) => [id, { ...entry, value: longAnswers.get(id) ?? entry.value }]);

  /** Whether this tab has yet to evaluate a line. @param {Entry | undefined} entry */
  isWaitingHere = (entry) => entry?.tab === this.#tab;

  #waiting = () => entries.entries().filter(([, entry]) => this.isWaitingHere(entry));

  variables = () => variables.entries().map(([, variable]) => variable);

  plot = () => plots.get("calc");

  /** @param {string} line @param {boolean} [isExample] */
  enter(line, isExample) {
    if (line.trim()) entries.set(newId(), { line, isExample, tab: this.#tab });
    for (const [id] of entries.entries().slice(0, -MOST_ENTRIES)) entries.remove(id);
    this.work();
  }

  /** Takes over all the lines that wait for another tab, which may be closed. @param {string} tab */
  adopt(tab) {
    for (const [id, entry] of entries.entries())
      if (entry.tab === tab) entries.set(id, { ...entry, tab: this.#tab });
    this.work();
  }

  /** Answers the waiting lines in turn. */
  work() {
    if (this.task.isBusy) return this.changed();
    this.task.run(async (signal) => {
      for (let next; (next = this.#waiting()[0]); this.changed()) {
        const [id, entry] = next;
        await this.#evaluate(id, entry, signal).catch((/** @type {Error} */ error) => {
          signal.throwIfAborted();
          if (!this.isWaitingHere(entries.get(id))) return;
          entries.set(id, { ...entry, tab: undefined, error: error.message });
          plots.remove("calc");
        });
      }
    });
  }

  /** @param {string} id @param {Entry} entry @param {AbortSignal} signal */
  async #evaluate(id, { line, isExample }, signal) {
    // Only the variables that the line needs are sent, since some are large.
    const names = isExample ? [] : this.variables().map(({ name }) => name);
    /** @type {{names: string[]}} */
    const needed = await ask("calc/reads", { expression: line, names }, signal);
    const sent = needed.names.flatMap((name) => variables.get(name) ?? []);
    /** @type {Answer} */
    const answer = await ask("calc", { expression: line, variables: sent }, signal);
    // Another tab may have taken over the line, or cleared it.
    if (!this.isWaitingHere(entries.get(id))) return;
    // Do not store a variable that the line only read. Another tab may have changed or deleted it
    // since.
    const text = (/** @type {Variable | undefined} */ variable) => JSON.stringify(variable?.source);
    for (const variable of isExample ? [] : answer.variables) {
      const before = text(sent.find(({ name }) => name === variable.name));
      if (before !== text(variable) || before === text(variables.get(variable.name)))
        variables.set(variable.name, variable);
    }
    const { notes, explanations, subject, thermograph } = answer;
    const value = Array.isArray(answer.value) ? `{${answer.value}}` : String(answer.value);
    if (value.length > MOST_STORED) longAnswers.set(id, value);
    entries.set(id, { line, isExample, value: abridged(value, MOST_STORED), notes, explanations });
    const plot = subject ?? thermograph;
    if (plot) plots.set("calc", { ...plot, value: abridged(plot.value, MOST_STORED) });
    else plots.remove("calc");
  }

  /**
   * Stops a line and the lines queued after it, because they may need a variable that it sets.
   * @param {string} id
   */
  stop(id) {
    const waiting = this.#waiting();
    const first = waiting.findIndex(([other]) => other === id);
    if (first === 0) this.task.stop();
    for (const [id, entry] of first < 0 ? [] : waiting.slice(first))
      entries.set(id, stopped(entry));
    this.work();
  }

  clearLog() {
    this.task.stop();
    removed.entries = entries.entries();
    removed.plot = this.plot();
    for (const [id] of removed.entries) entries.remove(id);
    plots.remove("calc");
    this.changed();
  }

  canRestoreLog = () => removed.entries.length > 0;

  /** Undoes `clearLog`, and keeps the lines that were entered since. */
  restoreLog() {
    if (removed.plot && entries.entries().length === 0) plots.set("calc", removed.plot);
    for (const [id, entry] of removed.entries.splice(0))
      entries.set(id, entry.tab ? stopped(entry) : entry);
    this.changed();
  }

  /** @param {Variable[]} unwanted */
  forget(unwanted) {
    removed.variables = unwanted;
    for (const { name } of unwanted) variables.remove(name);
    this.changed();
  }

  /** The variables that were forgotten last, except those that have been set again. */
  forgotten = () => removed.variables.filter(({ name }) => !variables.get(name));

  restoreVariables() {
    for (const variable of this.forgotten()) variables.set(variable.name, variable);
    removed.variables = [];
    this.changed();
  }
}
