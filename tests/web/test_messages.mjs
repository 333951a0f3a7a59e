import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { LANGUAGES, load } from "../../bindings/js/libflex/index.js";

const flex = await load();

test("a turn, a click and a move explain themselves", () => {
  const game = flex.game("gobang");
  assert.deepEqual([game.prompt().key, game.prompt().arguments], ["place-from-hand", ["12"]]);
  assert.equal(game.purposeOf(game.clicksOf("b1")).text, "place a piece on b1");
  assert.deepEqual(
    game.changesOf("b1").map((id) => game.geometry.sites[id].name),
    ["b1", "hand1"],
  );
  assert.equal(flex.game("hexapawn").prompt(), null);
});

test("prompts, refusals, reasons and rules are translated", async () => {
  const romanian = await flex.translation("ro");
  const game = flex.game("tic-tac-toe");
  game.play("a1 b1 a2 b2");
  assert.throws(
    () => game.play("a1"),
    (error) => romanian.translate(error) === "a1 este ocupat",
  );
  game.play("a3");
  assert.equal(romanian.translate(game.outcome()), "trei la rând");
  assert.equal(romanian.translate(flex.game("gobang").prompt()), "pune o piesă; rămase de pus: 12");
  assert.match(romanian.translate(flex.find("gobang").rules), /Convenție/);
  assert.equal((await flex.translation("en")).translate("Hint: {0}", "a1"), "Hint: a1");
  await assert.rejects(flex.translation("xx"), { code: "argument" });
  await assert.rejects(flex.translation(new TextEncoder().encode("msgid")), { code: "format" });
});

test("every catalogue is listed", () => {
  const files = readdirSync(new URL("../../po", import.meta.url));
  assert.deepEqual(
    files.filter((name) => name.endsWith(".po")).sort(),
    LANGUAGES.map((code) => `${code}.po`),
  );
});
