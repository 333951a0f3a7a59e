import { text } from "./runtime.js";

/** @import { Runtime } from "./runtime.js" */

/**
 * What a search needs to know of a clock. A `Clock` will do, or a plain object.
 * @typedef {object} ClockState
 * @property {number} seconds left
 * @property {number} [increment] added after each move
 * @property {number} [movesToGo] before the next period, this move included; 0 for no such limit
 */

/** The time that one player has left. Give it to `Search.run`, and charge each move to it. */
export class Clock {
  seconds = 0;
  increment = 0;
  movesToGo = 0;
  periodSeconds = 0;
  periodMoves = 0;
  #runtime;

  /** Use `Library.clock`. @param {Runtime} runtime @param {string} timeControl */
  constructor(runtime, timeControl) {
    this.#runtime = runtime;
    this.#change("flex_clock_parse", text(timeControl, "a time control"));
  }

  /** Charges a move and adds the increment; true if the time ran out instead. @param {number} seconds */
  charge(seconds) {
    return this.#change("flex_clock_charge", Number(seconds)) === 1;
  }

  /** @param {string} name @param {string | number} argument */
  #change(name, argument) {
    const runtime = this.#runtime;
    const { seconds, increment, movesToGo, periodSeconds, periodMoves } = this;
    const state = { seconds, increment, movesToGo, periodSeconds, periodMoves };
    return runtime.withStruct("flex_clock", state, (address) => {
      const result = runtime.call(name, address, argument);
      Object.assign(this, runtime.layout.read("flex_clock", address));
      return result;
    });
  }
}
