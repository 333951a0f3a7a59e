import { releaser, times } from "./handle.js";
import { unsigned } from "./layout.js";
import { Runner } from "./runner.js";
import { toValue } from "./value.js";

/** @import { Game } from "./game.js" */
/** @import { Listener } from "./runner.js" */
/** @import { Runtime } from "./runtime.js" */
/** @import { Value } from "./value.js" */

/**
 * A search ends at the first limit that it meets; with none, within a second.
 * @typedef {object} SearchSettings
 * @property {number} [seconds]
 * @property {number} [nodes] makes the answer repeatable
 * @property {number} [depth] in plies
 * @property {number} [level] from 1, for a child, to 10, the default
 * @property {number} [lines] how many of the best moves get a line and a value
 * @property {number | bigint} [seed]
 * @property {"auto" | "alpha-beta" | "mcts" | "random"} [method]
 * @property {Listener} [onProgress]
 */

/**
 * @typedef {object} SearchReport
 * @property {string} best
 * @property {{moves: string[], value: Value}[]} lines the chosen move's first
 * @property {"alpha-beta" | "mcts" | "random" | "theory" | "solver" | "puzzle"} method
 * @property {"finished" | "time" | "nodes" | "depth" | "memory" | "stopped"} ending
 * @property {number} depth
 * @property {number} nodes
 * @property {number} seconds
 */

/** Chooses moves in any game. Keep it from move to move: its tables carry over. */
export class Search extends Runner {
  /** Use `Library.search`. @param {Runtime} runtime @param {number} memoryBytes */
  constructor(runtime, memoryBytes) {
    const address = runtime.call(
      "flex_search_new",
      runtime.context,
      unsigned(memoryBytes, "memoryBytes"),
    );
    super(runtime, address, releaser(runtime, "flex_search_free", address));
  }

  /**
   * Blocks until it has chosen, so a page runs it in a worker.
   * @param {Game} game
   * @param {SearchSettings} settings
   * @returns {SearchReport}
   */
  run(game, settings = {}) {
    const { runtime } = this;
    const report = this.launch(game, "flex_search_settings", settings, (...args) =>
      runtime.struct("flex_search_report", "flex_search_run", ...args),
    );
    return {
      ...report,
      best: game.moveText(report.best),
      nodes: Number(report.nodes),
      lines: times(report.lines, (index) => ({
        moves: game.lineText(runtime.list(8, "flex_search_line", this.address, index)),
        value: toValue(
          runtime.struct("flex_value", "flex_search_value", this.address, index),
          game.players,
        ),
      })),
    };
  }

  /** Forgets what earlier runs learnt, and frees the tables. */
  clear() {
    this.runtime.call("flex_search_clear", this.writable);
  }
}
