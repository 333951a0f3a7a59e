import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { load } from "../../bindings/js/libflex/index.js";

const flex = await load();
const flexplay = fileURLToPath(new URL("../../build/examples/flexplay/flexplay", import.meta.url));
const QUICK = { games: 40, nodes: 20, hidden: 32, maxBytes: 30000 };
const refuses = (call, code, message) => assert.throws(call, { name: "FlexError", code, message });

function trained(game, settings = {}) {
  const trainer = flex.trainer(game, { ...QUICK, ...settings });
  assert.equal(trainer.report().score, null);
  assert.equal(trainer.run().ending, "finished");
  return trainer.network();
}

test(
  "WebAssembly evaluates a network to the same numbers as native code",
  { skip: !existsSync(flexplay) && "flexplay is not built" },
  (context) => {
    const folder = mkdtempSync(join(tmpdir(), "libflex-"));
    context.after(() => rmSync(folder, { recursive: true }));
    for (const name of ["othello", "international-draughts", "gobang"]) {
      const [game, search, path] = [flex.game(name), flex.search(), join(folder, name)];
      const network = trained(game);
      writeFileSync(path, network.save());
      search.useNetwork(network);
      network.free();
      const seen = new Set();
      while (game.plies < 10) {
        game.play(search.run(game, { method: "random", seed: game.plies }).best);
        search.clear();
        const { evaluation } = search.run(game, { method: "alpha-beta", depth: 2 }).lines[0].value;
        const words = [
          "best",
          name,
          "--moves",
          game
            .history()
            .map(({ move }) => move)
            .join(" "),
        ];
        const flags = ["--method", "alpha-beta", "--depth", "2", "--network", path, "--json"];
        const native = JSON.parse(execFileSync(flexplay, [...words, ...flags]));
        assert.equal(evaluation, native.evaluation, game.position());
        seen.add(evaluation);
      }
      assert.ok(seen.size > 3, name);
    }
  },
);

test("a seed repeats, and a saved network is trained further", () => {
  const game = flex.game("kono");
  const file = trained(game).save();
  assert.deepEqual(trained(game).save(), file);
  assert.notDeepEqual(trained(game, { tuples: "a1 b1 c1" }).save(), file);
  const trainer = flex.trainer(game, { ...QUICK, network: flex.network(game, file) });
  assert.equal(trainer.run().games, 2 * QUICK.games);
});

test("another instance can do the self-play", async () => {
  const other = await load();
  const [game, its] = [flex.game("kono"), other.game("kono")];
  const trainer = flex.trainer(game, QUICK);
  for (let plan = trainer.report(); plan.ending === "ongoing";) {
    const network = other.network(its, trainer.network().save());
    const settings = { games: plan.roundGames, nodes: plan.roundNodes, seed: plan.games };
    plan = trainer.learn(network.selfPlay(its, settings));
    refuses(() => flex.search().useNetwork(network), "argument", /this library made/);
  }
  assert.equal(trainer.report().games, QUICK.games);
  refuses(() => trainer.learn(new Uint8Array(20)), "format", /damaged/);
});

test("a callback stops training, and can do no harm to it", () => {
  const trainer = flex.trainer(flex.game("kono"), { seconds: 1000 });
  assert.equal(trainer.run({ onProgress: ({ games }) => games > 0 }).ending, "stopped");
  refuses(() => trainer.run({ onProgress: () => trainer.free() }), "argument", /in use/);
});

test("bad networks and settings are refused", () => {
  const game = flex.game("kono");
  const file = flex.trainer(game, QUICK).network().save();
  refuses(() => flex.network(flex.game("othello"), file), "format", /for kono, not for othello/);
  refuses(() => flex.network(game, file.subarray(0, 99)), "format", /damaged/);
  refuses(() => flex.network(game, "kono.net"), "argument", /Uint8Array/);
  refuses(() => flex.search().useNetwork(), "argument", /or null/);
  refuses(() => flex.trainer(game, { hidden: 17 }), "argument", /multiple of 16/);
  refuses(() => flex.trainer(flex.game("peg-solitaire")), "unsupported", /two players/);
});
