// Clocks, pondering, advice and the analysis of a game.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "../../bindings/js/libflex/index.js";

const flex = await load();

function gameAfter(name, moves) {
  const game = flex.game(name);
  game.play(moves);
  return game;
}

test("a clock keeps its account, and limits a search", () => {
  const clock = flex.clock("2/10+1");
  assert.equal(clock.charge(4), false);
  assert.deepEqual([clock.seconds, clock.movesToGo], [7, 1]);
  assert.equal(clock.charge(8), true);
  for (const each of [clock, { seconds: 0.3 }]) {
    assert.equal(flex.search().run(flex.game("checkers"), { clock: each }).ending, "time");
  }
  assert.throws(() => flex.clock("5:00"), /no time control/);
});

test("a search keeps to the moves that it is given", () => {
  const [game, search] = [gameAfter("tic-tac-toe", "a1 b1 a2 b2"), flex.search()];
  assert.equal(search.run(game, { moves: ["c1", "b3"] }).best, "b3");
  assert.throws(() => search.run(game, { moves: ["a1"] }), { code: "illegal" });
  assert.throws(() => search.run(game, { moves: [] }), { code: "argument" });
});

test("pondering and advice go by the last run", () => {
  const [game, search] = [flex.game("checkers"), flex.search()];
  game.setPosition("B:W21-32:B1-6");
  const { moves } = search.run(game, { depth: 6 }).lines[0];
  assert.deepEqual([search.advice(0), search.advice(1)], [["accept-draw"], []]);
  game.play(moves[0]);
  assert.equal(search.ponder(game, { onProgress: ({ nodes }) => nodes > 1000 }), moves[1]);
});

test("an analysis marks the move that spoils the result", () => {
  const [game, search] = [gameAfter("tic-tac-toe", "b2 b1 a1"), flex.search()];
  const plies = search.analyse(game, { seconds: 60 });
  assert.deepEqual(
    plies.map(({ move, mark, loss }) => `${move} ${mark} ${loss}`),
    ["b2 none 0", "b1 blunder 0.5", "a1 none 0"],
  );
  assert.deepEqual([plies[1].bestValue.result, plies[1].value.result], ["draw", 0]);
  assert.throws(() => search.analyse(game, { onProgress: () => true }), { code: "stopped" });
});
