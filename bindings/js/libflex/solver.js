import { releaser, times } from "./handle.js";
import { unsigned } from "./layout.js";
import { addressOf, Runner } from "./runner.js";
import { tablebaseAddress } from "./tablebase.js";
import { toValue } from "./value.js";

/** @import { Game } from "./game.js" */
/** @import { Listener } from "./runner.js" */
/** @import { Runtime } from "./runtime.js" */
/** @import { Tablebase } from "./tablebase.js" */
/** @import { Value } from "./value.js" */

/**
 * @typedef {"auto" | "theory" | "search" | "proof-numbers" | "retrograde" | "grundy"
 *   | "depth-first" | "breadth-first" | "beam" | "tablebase" | "bitwise"} Method
 */

/**
 * @typedef {object} SolveSettings
 * @property {number} [seconds] no limit by default
 * @property {number} [nodes]
 * @property {Method} [method]
 * @property {("distance" | "margin" | "line" | "moves" | "count" | "details")[]} [wanted] beyond
 *   the result and a move that keeps it
 * @property {number} [maxPlies] puzzles: the longest solution that will do
 * @property {Listener} [onProgress]
 */

/**
 * @typedef {object} SolveReport
 * @property {Value} value
 * @property {string | null} best a move that keeps the value
 * @property {string[]} line best play, or a puzzle's solution
 * @property {{move: string, value: Value}[]} moves every legal move, if "moves" was wanted
 * @property {Method} method
 * @property {"finished" | "time" | "nodes" | "memory" | "stopped" | "undecided"} ending
 * @property {("ignores-history" | "has-solutions" | "overflow" | "shortest-only" | "has-grundy")[]} flags
 * @property {string} theory the game's own statement of its method, or empty
 * @property {bigint | null} solutions
 * @property {number | null} grundy
 * @property {number} depth
 * @property {number} nodes
 * @property {number} positions
 * @property {number} memoryBytes
 * @property {number} seconds
 */

/** Proves who wins, and solves puzzles. It keeps its tables between positions of one game. */
export class Solver extends Runner {
  /** Use `Library.solver`. @param {Runtime} runtime @param {number} memoryBytes */
  constructor(runtime, memoryBytes) {
    const address = runtime.call(
      "flex_solver_new",
      runtime.context,
      unsigned(memoryBytes, "memoryBytes"),
    );
    super(runtime, address, releaser(runtime, "flex_solver_free", address));
  }

  /**
   * Blocks until it is done, so a page runs it in a worker. Reaching a limit is no error.
   * @param {Game} game
   * @param {SolveSettings} settings
   * @returns {SolveReport}
   */
  run(game, settings = {}) {
    const { runtime } = this;
    const { moveCount, lineLength, ...report } = this.launch(
      game,
      "flex_solve_settings",
      settings,
      (...args) =>
        runtime.withStruct("flex_value", {}, (value) => ({
          ...runtime.struct("flex_solve_report", "flex_solver_run", ...args, value),
          value: toValue(runtime.layout.read("flex_value", value), game.players),
        })),
    );
    return {
      ...report,
      best: game.moveText(report.best),
      line: lineLength ? game.lineText(runtime.list(8, "flex_solver_line", this.address)) : [],
      moves: times(moveCount, (index) => this.#moveValue(game, index)),
      solutions: report.flags.includes("has-solutions") ? report.solutions : null,
      grundy: report.flags.includes("has-grundy") ? report.grundy : null,
      nodes: Number(report.nodes),
      positions: Number(report.positions),
      memoryBytes: Number(report.memoryBytes),
    };
  }

  /** Looks endings up in this tablebase from now on, or with null in none.
   * @param {Tablebase | null} tablebase */
  useTablebase(tablebase) {
    const { runtime } = this;
    runtime.call("flex_solver_use_tablebase", this.writable, tablebaseAddress(runtime, tablebase));
  }

  /** Forgets everything learnt or loaded. */
  clear() {
    this.runtime.call("flex_solver_clear", this.writable);
  }

  /** The finished retrograde table, as a table file holds it. @returns {Uint8Array} */
  save() {
    return new Uint8Array(
      this.runtime.items(1, (address, capacity) =>
        this.runtime.call("flex_solver_save", this.writable, address, BigInt(capacity)),
      ),
    );
  }

  /** Takes a table that was saved for the same game. @param {Game} game @param {Uint8Array} table */
  load(game, table) {
    const { runtime } = this;
    runtime.withBytes(table, (address) =>
      runtime.call(
        "flex_solver_load",
        this.writable,
        addressOf(runtime, game),
        address,
        BigInt(table.length),
      ),
    );
  }

  /** @param {Game} game @param {number} index */
  #moveValue(game, index) {
    /** @type {unknown} */
    let struct;
    const move = this.runtime.word((found) => {
      struct = this.runtime.struct(
        "flex_value",
        "flex_solver_move_value",
        this.address,
        index,
        found,
      );
    });
    return { move: game.moveText(move), value: toValue(struct, game.players) };
  }
}
