// A board's description. Neighbouring cells are 1 apart; x grows to the right and y downward.
import { times } from "./handle.js";

/** @import { Runtime } from "./runtime.js" */

/**
 * Anything that holds a piece or takes a click. A side runs from (x - dx, y - dy) to
 * (x + dx, y + dy); a button has no place.
 * @typedef {object} Site
 * @property {number} id
 * @property {"cell" | "corner" | "hole" | "side" | "hand" | "gate" | "button"} kind
 * @property {string} name as move texts have it
 * @property {string} label a second name, such as a draughts square's number; or empty
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {("dark" | "inert")[]} flags
 */

/**
 * @typedef {"disc" | "king" | "square" | "diamond" | "triangle-up" | "triangle-down" | "ring"
 *   | "cross" | "bar" | "peg" | "poison" | "marked"} Shape
 */
/** A kind of piece. @typedef {{owner: number | null, name: string, symbol: string, shape: Shape, colour: string}} Piece */
/** Colours are "#rrggbb". @typedef {{name: string, colour: string}} Player */
/** @typedef {{owner: number | null, x1: number, y1: number, x2: number, y2: number}} BoardLine */
/** @typedef {{x: number, y: number, text: string}} Caption */
/** @typedef {{kind: "camp" | "goal", owner: number | null, sites: number[]}} Region */

/**
 * @typedef {object} Geometry
 * @property {Site[]} sites by id
 * @property {Piece[]} pieces
 * @property {Player[]} players
 * @property {BoardLine[]} lines
 * @property {Caption[]} captions
 * @property {Region[]} regions
 * @property {number} commit the id of the button that ends a move which begins another
 * @property {number} left
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 */

/** @param {any} struct */
function plain(struct) {
  if (struct.owner < 0) {
    struct.owner = null;
  }
  if ("colour" in struct) {
    struct.colour = `#${struct.colour.toString(16).padStart(6, "0")}`;
  }
  return struct;
}

/** @internal @param {Runtime} runtime @param {number} game @param {number} players @returns {Geometry} */
export function readGeometry(runtime, game, players) {
  const { siteCount, pieceCount, lineCount, captionCount, regionCount, ...box } = runtime.struct(
    "flex_geometry",
    "flex_game_geometry",
    game,
  );
  /** @param {string} part @param {number} count */
  const all = (part, count) =>
    times(count, (index) =>
      plain(runtime.struct(`flex_${part}`, `flex_game_${part}`, game, index)),
    );
  return {
    ...box,
    sites: all("site", siteCount),
    pieces: all("piece", pieceCount).map((piece) => ({
      ...piece,
      symbol: String.fromCharCode(piece.symbol),
    })),
    players: all("player", players),
    lines: all("board_line", lineCount),
    captions: all("caption", captionCount),
    regions: all("region", regionCount).map((region) => ({
      ...region,
      sites: times(siteCount, (id) => id).filter((id) => region.sites[id]),
    })),
  };
}
