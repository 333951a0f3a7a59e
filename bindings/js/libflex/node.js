import { Game } from "./game.js";
import { times } from "./handle.js";
import { unsigned32 } from "./layout.js";
import { text } from "./runtime.js";

/** @import { GameRecord, Note } from "./record.js" */

/** A move in a record's tree, or the start of the game. It needs no freeing. */
export class RecordNode {
  #record;

  /** Use `GameRecord.root`. @param {GameRecord} record @param {number} id */
  constructor(record, id) {
    this.#record = record;
    /** Two objects for one node have the same. @readonly */
    this.id = id;
  }

  /** Null at the root. @returns {string | null} */
  get move() {
    return this.#info().text || null;
  }

  /** Null at the root. @returns {number | null} */
  get mover() {
    return this.id ? this.#info().mover : null;
  }

  /** How many moves lead here, this one included. @returns {number} */
  get ply() {
    return this.#info().ply;
  }

  /** @returns {RecordNode | null} */
  get parent() {
    return this.id ? new RecordNode(this.#record, this.#info().parent) : null;
  }

  /** @returns {boolean} */
  get isMainLine() {
    return this.#info().flags.includes("main-line");
  }

  /** The mover's seconds left, from a comment such as `[%clk 0:04:58]`. */
  get clock() {
    return this.#figure("clock", "has-clock");
  }

  /** The seconds that the move took, from a comment such as `[%emt 0:00:02]`. */
  get elapsed() {
    return this.#figure("elapsed", "has-elapsed");
  }

  /** For the first player, from a comment such as `[%eval -1.5]`. */
  get evaluation() {
    return this.#figure("evaluation", "has-evaluation");
  }

  /** The first continues this line, and the others open variations. @returns {RecordNode[]} */
  children() {
    const found = [];
    for (let id = this.#info().firstChild; id; id = this.#info(id).nextSibling) {
      found.push(new RecordNode(this.#record, id));
    }
    return found;
  }

  /** The moves that follow in this line; from the root, the main line. @returns {RecordNode[]} */
  line() {
    const found = [];
    for (let id = this.#info().firstChild; id; id = this.#info(id).firstChild) {
      found.push(new RecordNode(this.#record, id));
    }
    return found;
  }

  /** A new game with the moves up to here played. */
  game() {
    return new Game(this.#record.runtime, this.#call("flex_record_node_game"));
  }

  /** Its comments and glyphs, and any variation that is no legal play. @returns {Note[]} */
  notes() {
    const { runtime, address } = this.#record;
    return times(this.#info().noteCount, (index) => {
      const note = runtime.struct("flex_note", "flex_record_node_note", address, this.id, index);
      return { kind: note.kind, ply: note.ply, text: note.text };
    });
  }

  /** @param {string} words @param {Note["kind"]} kind */
  addNote(words, kind = "comment") {
    const code = this.#record.runtime.layout.constant("note", kind);
    this.#call("flex_record_add_node_note", code, text(words, "a note"));
  }

  /** @param {number} index */
  deleteNote(index) {
    this.#call("flex_record_delete_node_note", unsigned32(index, "index"));
  }

  /**
   * Adds legal moves after this one, following those that are there, and returns the last.
   * @param {string} moves parted by spaces
   * @returns {RecordNode}
   */
  addLine(moves) {
    return new RecordNode(this.#record, this.#call("flex_record_add_line", text(moves, "moves")));
  }

  /** Lets this variation take the place of the line that it branches from. */
  promote() {
    this.#call("flex_record_promote_line");
  }

  /** Deletes this move and all that follows it. */
  delete() {
    this.#call("flex_record_delete_line");
  }

  /** @param {string} name @param {(number | string)[]} args */
  #call(name, ...args) {
    return this.#record.runtime.call(name, this.#record.address, this.id, ...args);
  }

  #info(id = this.id) {
    const { runtime, address } = this.#record;
    return runtime.struct("flex_node_info", "flex_record_node", address, id);
  }

  /** @param {string} name @param {string} flag @returns {number | null} */
  #figure(name, flag) {
    const info = this.#info();
    return info.flags.includes(flag) ? info[name] : null;
  }
}
