import { toValue } from "./value.js";

/** @import { Game } from "./game.js" */
/** @import { Value } from "./value.js" */

/**
 * One move of a game, beside the best one.
 * @typedef {object} AnalysedPly
 * @property {string} move
 * @property {number} mover
 * @property {Value} value what the position before it is worth if this move is made
 * @property {string} best the same as `move`, unless another is better
 * @property {Value} bestValue
 * @property {string[]} line the play that is expected after `best`, that move first
 * @property {number} loss the mover's expected score that it gave up, where a win is 1
 * @property {"none" | "inaccuracy" | "mistake" | "blunder"} mark
 * @property {boolean} proved whether both values are exact
 * @property {boolean} onlyMove
 */

/**
 * The ply that `game` stands before.
 * @internal @param {number} analysis @param {Game} game @returns {AnalysedPly}
 */
export function readPly(analysis, game) {
  const { runtime, plies, players } = game;
  /** @param {string} type @param {number} place among the call's three structs */
  const read = (type, place) =>
    runtime.withStruct(type, {}, (address) => {
      const outputs = [0, 1, 2].map((each) => (each === place ? address : 0));
      runtime.call("flex_analysis_ply", analysis, plies, ...outputs);
      return runtime.layout.read(type, address);
    });
  const { move, mover, loss, mark, flags } = read("flex_ply_analysis", 0);
  const line = game.lineText(runtime.list(8, "flex_analysis_line", analysis, plies));
  return {
    move: String(game.moveText(move)),
    mover,
    value: toValue(read("flex_value", 2), players),
    best: line[0],
    bestValue: toValue(read("flex_value", 1), players),
    line,
    loss,
    mark,
    proved: flags.includes("proved"),
    onlyMove: flags.includes("only-move"),
  };
}
