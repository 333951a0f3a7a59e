// A game with its seats, and with the moves that were taken back and can be played again.
import { linkTo, PERSON } from "../page/link.js";

/** @import { GameRecord, Library, Note, Result } from "../libflex/index.js" */
/** @import { Link } from "../page/link.js" */

const USUAL_LEVEL = 4;

export class Session {
  /** Every move, of which the first `game.plies` are on the board. @type {{move: string, mover: number}[]} */
  line;
  /** What an opened record had beside its moves. @type {{name: string, text: string}[]} */
  tags = [];
  /** @type {Note[]} */
  notes = [];
  /** @type {Result} */
  recordedResult = null;
  /** @type {string[]} */
  alsoFits = [];
  /** Where the game was set as a puzzle. @type {{model: string, length: number, seed: number} | undefined} */
  puzzle;
  #flex;
  #position;

  /** Throws if the link is no game. @param {Library} flex @param {Link} link */
  constructor(flex, { game, position, moves = [], at = moves.length, seats }) {
    this.#flex = flex;
    this.game = flex.game(game);
    this.entry = flex.find(game);
    const start = this.game.position();
    if (position) {
      this.game.setPosition(position);
    }
    this.#position = this.game.position() === start ? undefined : this.game.position();
    this.game.play(moves.join(" "));
    this.line = this.game.history();
    this.goTo(at);
    /** For each player, PERSON or the computer's level. */
    this.seats =
      seats ?? this.game.geometry.players.map((_, player) => (player ? USUAL_LEVEL : PERSON));
    if (this.seats.length !== this.game.players) {
      throw new Error(`it has ${this.seats.length} seats for ${this.game.players} players`);
    }
  }

  /** @param {Library} flex @param {GameRecord} record */
  static fromRecord(flex, record) {
    const game = record.game();
    const session = new Session(flex, {
      game: game.name,
      position: game.position(0),
      moves: game.history().map(({ move }) => move),
      seats: Array(game.players).fill(PERSON),
    });
    game.free();
    return Object.assign(session, {
      tags: record.tags(),
      notes: record.notes(),
      recordedResult: record.result,
      alsoFits: record.alsoFits,
    });
  }

  get isAtEnd() {
    return this.game.plies === this.line.length;
  }

  /** The game as it stands on the board. @returns {Link} */
  get current() {
    return {
      game: this.game.name,
      position: this.#position,
      moves: this.#moves().slice(0, this.game.plies),
    };
  }

  link() {
    return linkTo({
      ...this.current,
      moves: this.#moves(),
      at: this.game.plies,
      seats: this.seats,
    });
  }

  /** A move other than the line's next one replaces the rest of the line. @param {string} move */
  play(move) {
    const { mover, plies } = this.game;
    this.game.play(move);
    if (this.line[plies]?.move !== move) {
      this.#cut(plies);
      this.line.push({ move, mover });
    }
  }

  /** Forgets the moves that were taken back. */
  dropRest() {
    if (!this.isAtEnd) {
      this.#cut(this.game.plies);
    }
  }

  /** @param {number} plies */
  goTo(plies) {
    if (plies < this.game.plies) {
      this.game.undo(this.game.plies - plies);
    } else {
      this.game.play(this.#moves().slice(this.game.plies, plies).join(" "));
    }
  }

  /** The nearest ply backwards (-1) or forwards (1) at which a person moves; null if there is none.
   * @param {-1 | 1} direction */
  personsTurn(direction) {
    const hasPerson = this.seats.includes(PERSON);
    for (
      let ply = this.game.plies + direction;
      ply >= 0 && ply <= this.line.length;
      ply += direction
    ) {
      if (!hasPerson || ply === this.line.length || this.seats[this.line[ply].mover] === PERSON) {
        return ply;
      }
    }
    return null;
  }

  /** The clicks and the path of the move that led to the position. */
  lastMove() {
    const { move } = this.line[this.game.plies - 1] ?? {};
    if (!move) {
      return { clicks: [], path: [] };
    }
    this.game.undo();
    const sites = { clicks: this.game.clicksOf(move), path: this.game.pathOf(move) };
    this.game.play(move);
    return sites;
  }

  /** The whole line, with what its record had. */
  record() {
    const { plies } = this.game;
    this.goTo(this.line.length);
    const record = this.#flex.record(this.game);
    this.goTo(plies);
    this.tags.forEach(({ name, text }) => record.setTag(name, text));
    this.notes.forEach((note) => record.addNote(note));
    record.result = this.recordedResult ?? record.result;
    return record;
  }

  /** @param {number} plies */
  #cut(plies) {
    this.line.length = plies;
    this.notes = this.notes.filter((note) => note.ply <= plies);
    this.recordedResult = null;
  }

  #moves() {
    return this.line.map(({ move }) => move);
  }
}
