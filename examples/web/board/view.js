// The board that is played on: pieces, marks, and a button over every site.
import { fill, set, svg } from "../page/dom.js";
import { drawBoard, drawPile, scaleOf } from "./art.js";
import { animateMove } from "./motion.js";

/** @import { Geometry, Pile, Site } from "../libflex/index.js" */
/** @import { Verdict } from "../play/verdict.js" */

/**
 * @typedef {object} Marks
 * @property {number[]} targets the sites that may be clicked
 * @property {number[]} chosen the clicks so far
 * @property {number[]} last the sites of the last move
 * @property {number[]} hint
 * @property {Map<number, Verdict>} verdicts
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The area that takes a site's clicks. Those of neighbours do not overlap. @param {Geometry} geometry @param {Site} site */
function hitArea(geometry, site) {
  if (site.kind === "side") {
    return svg("path", { class: "hit", d: "M-.5 0L0-.5L.5 0L0 .5z" });
  }
  const scale = scaleOf(geometry, site);
  if (site.kind === "cell" || (site.kind === "corner" && scale === 1)) {
    return svg("rect", { class: "hit", x: -0.5, y: -0.5, width: 1, height: 1, rx: 0.06 });
  }
  return svg("circle", { class: "hit", r: 0.5 * scale });
}

export class BoardView {
  /** @type {(Pile | null)[]} */
  #board = [];
  /** @type {Map<number, SVGElement>} */
  #buttons = new Map();
  #under = svg("g");
  #pieces = svg("g", { "aria-hidden": "true" });
  #over = svg("g", { "aria-hidden": "true" });
  #geometry;
  #focused;

  /** @param {Geometry} geometry @param {(site: number) => void} click @param {() => void} cancel */
  constructor(geometry, click, cancel) {
    this.#geometry = geometry;
    // Cells come first, so that smaller sites lie on top of them.
    const sites = geometry.sites
      .filter((site) => site.kind !== "button" && !site.flags.includes("inert"))
      .sort((a, b) => Number(b.kind === "cell") - Number(a.kind === "cell"));
    for (const site of sites) {
      this.#buttons.set(
        site.id,
        svg(
          "g",
          {
            role: "button",
            tabindex: -1,
            "data-site": site.name,
            transform: `translate(${site.x} ${site.y})`,
            onclick: () => {
              this.#rove(site.id);
              click(site.id);
            },
          },
          hitArea(geometry, site),
        ),
      );
    }
    this.#focused = sites[0].id;
    this.#rove(this.#focused);
    this.element = drawBoard(geometry, { captions: true });
    this.element.append(
      this.#under,
      this.#pieces,
      this.#over,
      svg("g", { class: "sites" }, [...this.#buttons.values()]),
    );
    set(this.element, {
      role: "application",
      "aria-label":
        "Board. Arrow keys move, N goes to the next legal site, Enter clicks, Escape cancels.",
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.altKey || event.ctrlKey || event.metaKey) {
          return;
        }
        if (event.key === "Enter" || event.key === " ") {
          click(this.#focused);
        } else if (event.key === "Escape") {
          cancel();
        } else if (event.key === "n" || event.key in ARROWS) {
          this.#rove(
            event.key === "n" ? this.#nextTarget() : this.#neighbour(ARROWS[event.key]),
          ).focus();
        } else {
          return;
        }
        event.preventDefault();
      },
    });
  }

  /** Shows a position; with a `path`, as the move that led to it. @param {(Pile | null)[]} board @param {number[]} [path] */
  show(board, path) {
    const piles = board.map((pile, id) => pile && drawPile(this.#geometry, id, pile));
    fill(this.#pieces, piles);
    if (path && this.#board.length) {
      animateMove(this.#geometry, this.#pieces, piles, { before: this.#board, after: board, path });
    }
    this.#board = board;
  }

  /** @param {Marks} marks */
  mark({ targets, chosen, last, hint, verdicts }) {
    const { sites } = this.#geometry;
    /** @param {number[]} ids */
    const placed = (ids) => ids.filter((id) => this.#buttons.has(id));
    /** @param {string} name @param {number[]} ids */
    const trail = (name, ids) =>
      svg("polyline", {
        class: `trail ${name}`,
        points: placed(ids)
          .map((id) => `${sites[id].x},${sites[id].y}`)
          .join(" "),
      });
    const isFaint = !chosen.length && targets.length > 12;
    fill(
      this.#under,
      placed(last).map((id) => this.#patch("last", id)),
      placed(chosen).map((id) => this.#patch("chosen", id)),
      trail("chosen", chosen),
    );
    fill(
      this.#over,
      placed(targets).map((id) => {
        const verdict = verdicts.get(id);
        const radius = this.#board[id] ? 0.43 : sites[id].kind === "gate" ? 0.34 : 0.12;
        return verdict
          ? this.#badge(id, verdict)
          : this.#ring(`target ${sites[id].kind}${isFaint ? " faint" : ""}`, id, radius);
      }),
      placed(chosen).map((id) => this.#ring("picked", id, 0.43)),
      trail("hint", hint),
      placed(hint).map((id) => this.#ring("hint", id, 0.43)),
    );
    for (const [id, element] of this.#buttons) {
      const states = [
        chosen.includes(id) && "chosen",
        targets.includes(id) && "playable",
        verdicts.get(id)?.words,
        last.includes(id) && "last move",
        hint.includes(id) && "hint",
      ];
      set(element, {
        class: targets.includes(id) ? "site playable" : "site",
        "aria-label": [...this.#describe(id), ...states].filter(Boolean).join(", "),
      });
    }
  }

  /** @param {number} id */
  #describe(id) {
    const { name, label, kind } = this.#geometry.sites[id];
    const pile = this.#board[id];
    const piece = pile && this.#geometry.pieces[pile.piece].name;
    return [
      name,
      label,
      kind === "hand" && pile && `${pile.amount} in hand`,
      piece ?? (kind !== "gate" && "empty"),
    ];
  }

  /** @param {string} name @param {number} id */
  #patch(name, id) {
    const { kind, x, y } = this.#geometry.sites[id];
    return kind === "cell"
      ? svg("rect", { class: `patch ${name}`, x: x - 0.5, y: y - 0.5, width: 1, height: 1 })
      : this.#ring(`patch ${name}`, id, 0.48);
  }

  /** @param {string} name @param {number} id @param {number} radius */
  #ring(name, id, radius) {
    const site = this.#geometry.sites[id];
    const isDot = radius < 0.2;
    const r = isDot
      ? radius
      : radius * (site.kind === "side" ? 0.65 : scaleOf(this.#geometry, site));
    return svg("circle", { class: `${name} ${isDot ? "dot" : "ring"}`, cx: site.x, cy: site.y, r });
  }

  /** @param {number} id @param {Verdict} verdict */
  #badge(id, { kind, short }) {
    const { x, y } = this.#geometry.sites[id];
    return svg(
      "g",
      { class: `badge ${kind}`, transform: `translate(${x} ${y})` },
      svg("rect", { x: -0.37, y: -0.21, width: 0.74, height: 0.42, rx: 0.21 }),
      svg("text", {}, short),
    );
  }

  /** Makes one site the board's stop for the Tab key. @param {number} id */
  #rove(id) {
    this.#buttons.get(this.#focused)?.setAttribute("tabindex", "-1");
    this.#focused = id;
    const element = /** @type {SVGElement} */ (this.#buttons.get(id));
    element.setAttribute("tabindex", "0");
    return element;
  }

  #nextTarget() {
    const targets = [...this.#buttons]
      .filter(([, element]) => element.matches(".playable"))
      .map(([id]) => id)
      .sort((a, b) => a - b);
    return targets.find((id) => id > this.#focused) ?? targets[0] ?? this.#focused;
  }

  /** The nearest site in a direction, where sideways counts for more. @param {[number, number]} direction */
  #neighbour([dx, dy]) {
    const { sites } = this.#geometry;
    const from = sites[this.#focused];
    let [best, least] = [from.id, Infinity];
    for (const id of this.#buttons.keys()) {
      const [x, y] = [sites[id].x - from.x, sites[id].y - from.y];
      const ahead = x * dx + y * dy;
      const cost = ahead + 0.9 * Math.abs(x * dy - y * dx) + (x * dy - y * dx === 0 ? 0 : 0.05);
      if (ahead > 0.1 && cost < least) {
        [best, least] = [id, cost];
      }
    }
    return best;
  }
}
