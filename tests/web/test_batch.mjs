import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "../../bindings/js/libflex/index.js";

const flex = await load();
const blank = async (_, masks, count) => ({ priors: masks, values: new Float32Array(count) });

test("a game gives its observation, actions and symmetries", () => {
  const game = flex.game("connect-four");
  game.play("a");
  const { planes, height, width, actions } = game.spaces(2);
  assert.deepEqual([planes, height, width, actions], [4, 6, 7, 7]);
  assert.equal(game.observe([], 2).indexOf(1), 42);
  assert.equal(game.observe().length, game.spaces().observationBytes);
  assert.deepEqual(game.actionSites(2), [42, 43, 44, 45, 46, 47, 48]);
  assert.deepEqual(game.symmetries(2)[1].actions, [6, 5, 4, 3, 2, 1, 0]);
});

test("a batch is stepped, set, cloned, searched and read back", async () => {
  const game = flex.game("connect-four");
  const batch = flex.batch(game, { count: 2, layout: 2, keepMoves: true });
  assert.deepEqual([...batch.step(batch.randomActions(), [false, true]).movers], [0, 1]);
  game.play("a b a b a b");
  batch.setGame(0, game);
  const clone = batch.clone();
  assert.deepEqual(clone.observe().observations.subarray(0, 168), game.observe([], 2));
  const found = await batch.search(blank, { simulations: 30, noise: 0.25 });
  assert.deepEqual([found.actions[0], found.values[0], ...found.proved], [0, 1, 1, 0]);
  assert.deepEqual([...batch.step(found.actions).rewards], [1, -1, 0, 0]);
  assert.deepEqual([batch.finalGame(0).plies, batch.game(1).plies, clone.game(0).plies], [7, 2, 6]);
  assert.deepEqual([...batch.reset().movers], [0, 0]);
});

test("bad actions and bad answers are refused, and the trees stay usable", async () => {
  const batch = flex.batch(flex.game("tic-tac-toe"), { layout: 2 });
  assert.throws(() => batch.step([0.5]), { code: "illegal" });
  assert.throws(() => batch.step([0, 0]), { message: /length 1, not 2/ });
  const priors = Array(9).fill(NaN);
  for (const [answer, message] of [
    [{ priors, values: [0] }, /prior of action 0/],
    [{ priors, values: [] }, /values must have the length 1 or 2/],
    [undefined, /priors must have/],
  ]) {
    await assert.rejects(
      batch.search(() => answer),
      { name: "FlexError", message },
    );
  }
  assert.deepEqual([...(await batch.search(blank, { simulations: 9 })).visits], Array(9).fill(1));
});
