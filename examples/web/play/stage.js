// The board with the status line above it and the game's own buttons below.
import { turned } from "../board/art.js";
import { BoardView } from "../board/view.js";
import { button, capital, fill, html } from "../page/dom.js";
import { PERSON } from "../page/link.js";
import { Picker } from "./picker.js";
import { token } from "./seats.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Session } from "./session.js" */

/** Whether the only person's pieces start on the far side. @param {Session} session */
function sitsOpposite({ game, seats }) {
  const { sites, pieces, top, bottom } = game.geometry;
  const start = game.clone();
  start.reset();
  const heights = start
    .board()
    .flatMap((pile, id) =>
      pile && sites[id].kind !== "hand" && pieces[pile.piece].owner === seats.indexOf(PERSON)
        ? [sites[id].y]
        : [],
    );
  start.free();
  const mean = heights.reduce((sum, y) => sum + y, 0) / heights.length;
  return (
    seats.length > 1 &&
    seats.filter((seat) => seat === PERSON).length === 1 &&
    mean < (top + bottom) / 2 - 1.2
  );
}

export class Stage {
  /** Null while no person may move. @type {Picker | null} */
  #picker = null;
  /** @type {number[]} */
  #last = [];
  /** @type {number[]} */
  #hint = [];
  #holder = html("div", { class: "holder" });
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  #session;
  #analysis;
  #play;
  #geometry;
  #view;
  status = html("div", { class: "status", role: "status" });

  /** @param {Session} session @param {Analysis} analysis @param {(move: string) => void} play */
  constructor(session, analysis, play) {
    this.#session = session;
    this.#analysis = analysis;
    this.#play = play;
    this.#geometry = sitsOpposite(session) ? turned(session.game.geometry) : session.game.geometry;
    this.#view = this.#draw();
    for (const { id, kind, name } of this.#geometry.sites) {
      if (kind === "button") {
        const label = id === this.#geometry.commit ? "Play this move" : capital(name);
        this.#buttons.set(
          id,
          button(label, () => this.#click(id), undefined, { "data-site": name, hidden: true }),
        );
      }
    }
    this.element = html(
      "div",
      { class: "stage" },
      this.#holder,
      html("div", { class: "actions" }, [...this.#buttons.values()]),
    );
  }

  /** @param {boolean} isOpen whether a person may move @param {boolean} isAnimated */
  show(isOpen, isAnimated) {
    const { game } = this.#session;
    const { clicks, path } = this.#session.lastMove();
    const isDropped = this.#geometry.sites[path[0]]?.kind === "gate";
    this.#last = isDropped ? path.slice(-1) : [...new Set([...clicks, ...path])];
    this.#hint = [];
    this.#picker = isOpen ? new Picker(game) : null;
    this.#view.show(game.board(), isAnimated ? path : undefined);
    this.mark();
  }

  /** @param {string} move */
  hint(move) {
    this.#picker?.cancel();
    this.#hint = this.#session.game.clicksOf(move);
    this.mark();
  }

  turn() {
    this.#geometry = turned(this.#geometry);
    this.#view = this.#draw();
    this.#view.show(this.#session.game.board());
    this.mark();
  }

  mark() {
    const { chosen = [], next = [] } = this.#picker ?? {};
    const verdicts = this.#analysis.verdicts(chosen, next);
    this.#view.mark({ targets: next, chosen, last: this.#last, hint: this.#hint, verdicts });
    for (const [id, element] of this.#buttons) {
      if (element === document.activeElement && !next.includes(id)) {
        /** @type {SVGElement | null} */ (this.#holder.querySelector("[tabindex='0']"))?.focus({
          preventScroll: true,
        });
      }
      element.hidden = !next.includes(id);
      element.className = `primary ${verdicts.get(id)?.kind ?? ""}`;
      element.title = verdicts.get(id)?.words ?? "";
    }
  }

  /** @param {number | null} player whose piece stands beside it @param {string} headline @param {string} detail
   * @param {"" | "busy" | "over"} state */
  say(player, headline, detail, state) {
    this.status.className = `status ${state}`;
    fill(
      this.status,
      player !== null && token(this.#geometry, player),
      html("b", {}, headline),
      " ",
      html("span", {}, detail),
    );
  }

  #draw() {
    const view = new BoardView(
      this.#geometry,
      (site) => this.#click(site),
      () => {
        this.#picker?.cancel();
        this.mark();
      },
    );
    fill(this.#holder, view.element);
    return view;
  }

  /** @param {number} site */
  #click(site) {
    const move = this.#picker?.click(site);
    if (move) {
      this.#play(move);
    } else {
      this.mark();
    }
  }
}
