// Turns clicks into a move.

/** @import { Game } from "../libflex/index.js" */

/** One for each position. */
export class Picker {
  /** The clicks so far. @type {number[]} */
  chosen = [];
  /** The sites that may be clicked next. @type {number[]} */
  next;
  #first;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.next = this.#first = game.click([]).next;
  }

  cancel() {
    this.chosen = [];
    this.next = this.#first;
  }

  /** Returns the move, if the click completes one. @param {number} site @returns {string | null} */
  click(site) {
    if (this.next.includes(site)) {
      return this.#follow([...this.chosen, site]);
    }
    const { commit } = this.#game.geometry;
    if (site === this.chosen.at(-1)) {
      return this.#follow(
        this.next.includes(commit) ? [...this.chosen, commit] : this.chosen.slice(0, -1),
      );
    }
    if (!this.chosen.length) {
      return this.#onlyMoveThrough(site);
    }
    // A click elsewhere starts afresh, but never plays by surprise.
    this.cancel();
    return this.next.includes(site) && !this.#game.click([site]).move ? this.#follow([site]) : null;
  }

  /** @param {number[]} clicks */
  #follow(clicks) {
    const { next, move } = this.#game.click(clicks);
    this.chosen = clicks;
    this.next = next;
    return move;
  }

  /** Such as a cell in the file where a piece is dropped. @param {number} site */
  #onlyMoveThrough(site) {
    const moves = this.#game.moves().filter((move) => this.#game.pathOf(move).includes(site));
    return moves.length === 1 ? moves[0] : null;
  }
}
