import { readGeometry } from "./geometry.js";
import { Handle, releaser, times } from "./handle.js";
import { unsigned, unsigned32 } from "./layout.js";
import { splitArguments, text } from "./runtime.js";
import { toResult } from "./value.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Runtime } from "./runtime.js" */
/** @import { Message } from "./translation.js" */
/** @import { Result } from "./value.js" */

/** @typedef {"endless" | "scored" | "impartial" | "misere" | "one-thread" | "has-scores" | "makes-puzzles"} Trait */

/**
 * @typedef {object} Outcome
 * @property {Result} result
 * @property {string} reason "four in a row"; empty while the game goes on
 * @property {string} reasonKey a stable key for the reason, as in a Message
 * @property {"none" | "rules" | "repetition" | "quiet-limit"} ending
 * @property {number[]} scores as they stand; empty in a game without
 * @property {number} repetitions how often this position has stood, now included
 * @property {number} quietPlies since the last one that made progress
 */

/** An index into the geometry's `pieces`, and how many. @typedef {{piece: number, amount: number}} Pile */

/**
 * The sizes of a layout of actions and observations, for learning.
 * @typedef {Record<"layout" | "actions" | "observationBytes" | "planes" | "cells" | "players" | "counters" | "height" | "width", number>} Spaces
 */

const NO_MOVE = 2n ** 64n - 1n;

/** @param {number[]} clicks */
function toSites(clicks) {
  return Uint16Array.from(clicks, (site) => Number(unsigned(site, "a site", 16)));
}

/** One game in progress. Moves are their texts. */
export class Game extends Handle {
  /** @type {Geometry | undefined} */
  #geometry;

  /** Use `Library.game`. @param {Runtime} runtime @param {number} address */
  constructor(runtime, address) {
    super(runtime, address, releaser(runtime, "flex_game_free", address));
    const info = runtime.struct("flex_game_info", "flex_game_describe", address);
    /** @readonly @type {string} */
    this.id = info.id;
    /** 1 for a puzzle. @readonly @type {number} */
    this.players = info.players;
    /** @readonly @type {Trait[]} */
    this.traits = info.traits;
  }

  /** The id, with the options that differ from their defaults. */
  get name() {
    return this.#name("short");
  }

  /** The id with every option: the form to store. */
  get fullName() {
    return this.#name("full");
  }

  /** The player to move, from 0. @returns {number} */
  get mover() {
    return this.runtime.c.flex_game_mover(this.address);
  }

  /** How many moves have been played. @returns {number} */
  get plies() {
    return this.runtime.c.flex_game_plies(this.address);
  }

  /** @returns {Geometry} */
  get geometry() {
    return (this.#geometry ??= readGeometry(this.runtime, this.address, this.players));
  }

  /** An option's value; empty if it is unset or does not apply. @param {string} name */
  option(name) {
    return this.runtime.string("flex_game_option", this.address, text(name, "an option's name"));
  }

  /** The legal moves, in no stable order. A game has none exactly when it is over. */
  moves() {
    const moves = new BigUint64Array(this.runtime.list(8, "flex_game_moves", this.address));
    return Array.from(moves, (move) => this.#text(move));
  }

  /** The usual text of a legal move; throws the reason for any other. @param {string} move */
  parseMove(move) {
    return this.#text(this.#parse(move));
  }

  /** Plays moves parted by white space: all of them, or none. @param {string} moves */
  play(moves) {
    this.runtime.call("flex_game_play_text", this.writable, text(moves, "a move"));
  }

  undo(plies = 1) {
    this.runtime.call("flex_game_undo", this.writable, unsigned32(plies, "plies"));
  }

  /** Returns to the game's own start position, with no history. */
  reset() {
    this.runtime.call("flex_game_reset", this.writable);
  }

  /** An independent copy, history included. @returns {Game} */
  clone() {
    return new Game(this.runtime, this.runtime.call("flex_game_clone", this.address));
  }

  /** @returns {{move: string, mover: number}[]} */
  history() {
    return times(this.plies, (index) => {
      const ply = this.runtime.struct("flex_ply", "flex_game_history", this.address, index);
      return { move: ply.text, mover: ply.mover };
    });
  }

  /** The position as text: now, or as it stood after `plies` moves. */
  position(plies = this.plies) {
    return this.runtime.string("flex_game_position_at", this.address, unsigned32(plies, "plies"));
  }

  /** Sets up a position and clears the history. @param {string} position */
  setPosition(position) {
    this.runtime.call("flex_game_set_position", this.writable, text(position, "a position"));
  }

  /** @returns {Outcome} */
  outcome() {
    const { scoreCount, scores, result, ...rest } = this.runtime.struct(
      "flex_outcome",
      "flex_game_outcome",
      this.address,
    );
    return { ...rest, result: toResult(result), scores: scores.slice(0, scoreCount) };
  }

  /** What stands on each site, by id. @returns {(Pile | null)[]} */
  board() {
    const sites = this.geometry.sites.length;
    return this.runtime.borrow(4 * sites, (address) => {
      this.runtime.call("flex_game_board", this.address, address, address + 2 * sites, sites);
      const both = new Int16Array(this.runtime.buffer, address, 2 * sites);
      return times(sites, (id) =>
        both[id] < 0 ? null : { piece: both[id], amount: both[sites + id] },
      );
    });
  }

  /**
   * Takes the clicks of a move so far, and gives the sites that may be clicked next or else the
   * move that is complete.
   * @param {number[]} clicks
   * @returns {{next: number[], move: string | null}}
   */
  click(clicks = []) {
    const { runtime } = this;
    const sites = toSites(clicks);
    /** @type {number[]} */
    const next = [];
    const move = runtime.withBytes(sites, (given) =>
      runtime.word((found) => {
        next.push(
          ...new Uint16Array(
            runtime.items(2, (address, capacity) =>
              runtime.call(
                "flex_game_click",
                this.address,
                given,
                sites.length,
                address,
                capacity,
                found,
              ),
            ),
          ),
        );
      }),
    );
    return { next, move: this.moveText(move) };
  }

  /** Clicks that make a legal move. @param {string} move @returns {number[]} */
  clicksOf(move) {
    return this.#sites("flex_game_move_clicks", move);
  }

  /** The sites that a legal move's piece visits. @param {string} move @returns {number[]} */
  pathOf(move) {
    return this.#sites("flex_game_move_path", move);
  }

  /** The sites whose contents a legal move changes. @param {string} move @returns {number[]} */
  changesOf(move) {
    return this.#sites("flex_game_move_changes", move);
  }

  /** What the last of these clicks is for. @param {number[]} clicks @returns {Message} */
  purposeOf(clicks) {
    const sites = toSites(clicks);
    return this.runtime.withBytes(sites, (given) =>
      splitArguments(
        this.runtime.struct(
          "flex_message",
          "flex_game_click_purpose",
          this.address,
          given,
          sites.length,
        ),
      ),
    );
  }

  /** What is special about this turn; null for a plain move. @returns {Message | null} */
  prompt() {
    const said = splitArguments(
      this.runtime.struct("flex_message", "flex_game_prompt", this.address),
    );
    return said.text ? said : null;
  }

  /** @param {number} layout @returns {Spaces} */
  spaces(layout = 1) {
    const given = unsigned32(layout, "layout");
    return this.runtime.struct("flex_spaces", "flex_game_spaces", this.address, given);
  }

  /** What a batch would show of this game. @param {number[]} clicks @param {number} layout */
  observe(clicks = [], layout = 1) {
    const { runtime, address } = this;
    const [sites, given] = [toSites(clicks), unsigned32(layout, "layout")];
    return new Uint8Array(
      runtime.withBytes(sites, (at) =>
        runtime.list(1, "flex_game_observe", address, given, at, sites.length),
      ),
    );
  }

  /** For each action of the player to move, the site that it clicks. @param {number} layout */
  actionSites(layout = 1) {
    return this.#numbers("flex_game_action_sites", unsigned32(layout, "layout"));
  }

  /**
   * The rotations and reflections that keep the rules, as the image of each cell and each action.
   * @param {number} layout
   * @returns {{cells: number[], actions: number[]}[]}
   */
  symmetries(layout = 1) {
    const { cells, actions } = this.spaces(layout);
    const all = this.#numbers("flex_game_symmetries", layout);
    return times(all.length / (cells + actions), () => ({
      cells: all.splice(0, cells),
      actions: all.splice(0, actions),
    }));
  }

  /**
   * A new puzzle of this kind that is solvable in `length` moves, where the traits have "makes-puzzles".
   * The same arguments give the same puzzle everywhere.
   * @param {number} length
   * @param {number | bigint} seed
   * @returns {Game}
   */
  makePuzzle(length, seed = 0) {
    const { runtime } = this;
    const name = runtime.string(
      "flex_game_make_puzzle",
      this.address,
      unsigned32(length, "length"),
      unsigned(seed, "seed"),
    );
    return new Game(runtime, runtime.call("flex_game_new", runtime.context, name));
  }

  /** @internal @param {bigint} move @returns {string | null} */
  moveText(move) {
    return move === NO_MOVE ? null : this.#text(move);
  }

  /** @internal @param {string[]} moves legal ones */
  codesOf(moves) {
    return BigUint64Array.from(moves, (move) => this.#parse(move));
  }

  /** @internal @param {ArrayBuffer} line moves that are legal one after the other */
  lineText(line) {
    const moves = new BigUint64Array(line);
    const joined = this.runtime.withBytes(moves, (address) =>
      this.runtime.string("flex_game_line_text", this.address, address, moves.length),
    );
    return joined ? joined.split(" ") : [];
  }

  /** @param {string} style */
  #name(style) {
    return this.runtime.string(
      "flex_game_name",
      this.address,
      this.runtime.layout.constant("name_style", style),
    );
  }

  /** @param {bigint} move */
  #text(move) {
    return this.runtime.string("flex_game_move_text", this.address, move);
  }

  /** @param {string} move */
  #parse(move) {
    return this.runtime.word((found) =>
      this.runtime.call("flex_game_parse_move", this.address, text(move, "a move"), found),
    );
  }

  /** @param {string} name @param {string} move */
  #sites(name, move) {
    return this.#numbers(name, this.#parse(move));
  }

  /** @param {string} name @param {number | bigint} argument @returns {number[]} */
  #numbers(name, argument) {
    return [...new Uint16Array(this.runtime.list(2, name, this.address, argument))];
  }
}
