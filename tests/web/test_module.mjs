import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { FlexError, load } from "../../bindings/js/libflex/index.js";

const flex = await load();
const reference = (name) =>
  readFileSync(new URL(`../reference/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
const decode = (bytes) => new TextDecoder().decode(bytes);
const refuses = (call, code, message = /./) =>
  assert.throws(call, { name: "FlexError", code, message });

function played(name, moves) {
  const game = flex.game(name);
  game.play(moves);
  return game;
}

test("every member that a release named is kept", async () => {
  const game = flex.game("hexapawn");
  const trainer = flex.trainer(game, { hidden: 16 });
  const instances = {
    Library: flex,
    Game: game,
    Search: flex.search(),
    Solver: flex.solver(),
    GameRecord: flex.record(game),
    RecordReader: flex.read("f5d6"),
    RecordNode: flex.record(game).root,
    Batch: flex.batch(game),
    Book: flex.growBook(game, { positions: 1, nodes: 10 }),
    Clock: flex.clock("60"),
    Network: trainer.network(),
    Tablebase: flex.buildTablebase(game, 2),
    Trainer: trainer,
    Translation: await flex.translation("en"),
  };
  const names = ["1.0", "1.1"]
    .map((release) => readFileSync(new URL(`../compat/${release}/names.txt`, import.meta.url)))
    .join("");
  const members = [...names.matchAll(/^js (\w+)\.(\w+)$/gm)];
  assert.ok(members.length > 40);
  for (const [fact, owner, member] of members) {
    assert.ok(member in instances[owner], fact);
  }
});

test("the catalogue has the games and their options", () => {
  assert.equal(flex.catalogue.length, 66);
  assert.equal(flex.find("5").originalName, "Ricoșeu");
  assert.equal(flex.find("chinese-checkers").maxPlayers, 6);
  const option = (id, name) => flex.find(id).options.find((each) => each.name === name);
  assert.deepEqual(option("star-halma", "jumps").choices, ["short", "mirror"]);
  assert.equal(option("first-pentomino", "shapes").choices.length, 12);
  assert.deepEqual([option("logicon", "width").min, option("logicon", "width").max], [4, 8]);
  const game = flex.game("logicon:width=7");
  assert.deepEqual(
    [game.name, game.fullName, game.option("height")],
    ["logicon:width=7", "logicon:width=7,height=8", "8"],
  );
});

test("the reference games replay", () => {
  for (const { game: name, moves, counts, movers, result } of reference("playthroughs.jsonl").map(
    (line) => JSON.parse(line),
  )) {
    const game = flex.game(name);
    const list = typeof moves === "string" ? moves.split(" ").filter(Boolean) : moves;
    list.forEach((move, ply) => {
      assert.equal(game.mover, movers[ply], name);
      if (ply % 16 === 0) {
        assert.equal(game.moves().length, counts[ply], name);
      }
      game.play(move);
    });
    assert.equal(game.outcome().result ?? "unfinished", result, name);
    game.free();
  }
});

test("in every game a search's move can be made by its clicks, and saved", () => {
  const search = flex.search();
  for (const { id } of flex.catalogue) {
    const game = flex.game(id);
    while (game.plies < 6 && game.outcome().result === null) {
      const { best, lines } = search.run(game, { nodes: 300, seed: game.plies });
      assert.equal(lines[0].moves[0], best, id);
      assert.deepEqual(game.click(game.clicksOf(best)), { next: [], move: best }, id);
      game.play(best);
    }
    const [record] = flex.read(flex.record(game).write());
    assert.deepEqual(record.game().history(), game.history(), id);
    assert.deepEqual(record.game().board(), game.board(), id);
  }
});

test("a game plays, takes back, clones and sets up", () => {
  const game = played("othello", "F5 d6");
  const copy = game.clone();
  game.undo(2);
  assert.deepEqual(game.moves().sort(), ["c4", "d3", "e6", "f5"]);
  assert.equal(game.parseMove("F5"), "f5");
  assert.deepEqual(copy.history(), [
    { move: "f5", mover: 0 },
    { move: "d6", mover: 1 },
  ]);
  assert.equal(copy.position(0), game.position());
  game.setPosition(copy.position());
  assert.deepEqual([game.plies, game.outcome().scores], [0, [3, 3]]);
  game.reset();
  assert.equal(game.position(), copy.position(0));
});

test("the geometry and the board describe a position", () => {
  const game = played("gobang", "a1");
  const { sites, pieces, players, commit } = game.geometry;
  assert.deepEqual(
    [sites[0].name, sites[0].x, sites[0].y, sites[commit].kind],
    ["a1", 0, 7, "button"],
  );
  assert.equal(pieces[game.board()[0].piece].colour, players[0].colour);
  assert.deepEqual(
    sites.filter(({ kind }) => kind === "hand").map(({ id }) => game.board()[id].amount),
    [11, 12],
  );
  assert.equal(flex.game("star-halma").geometry.regions[0].sites.length, 10);
  assert.equal(flex.game("connect-four").pathOf("d").length, 7);
});

test("bad input is refused with its cause, and changes nothing", () => {
  const game = played("tic-tac-toe", "a1");
  refuses(() => flex.game("otello"), "unknown-game", /othello/);
  refuses(() => flex.game("logicon:width=99"), "option", /width/);
  refuses(() => game.play("b2 a1"), "illegal", /occupied/);
  assert.throws(() => game.play("b2 ?"), { code: "malformed", offset: 3 });
  refuses(() => game.play("b2\0c3"), "argument", /NUL/);
  refuses(() => game.play(5), "argument", /string/);
  refuses(() => game.setPosition("nonsense"), "position");
  refuses(() => game.undo(2), "argument");
  refuses(() => game.undo(2 ** 32 + 1), "argument", /whole number/);
  refuses(() => game.click([65537]), "argument");
  refuses(() => flex.search().run(game, { second: 1 }), "argument", /no setting "second"/);
  refuses(() => flex.search().run(game, { method: "magic" }), "argument", /mcts/);
  refuses(() => flex.search().run(game, { level: 11 }), "argument");
  refuses(() => flex.solver({ memoryBytes: -1 }), "argument", /memoryBytes/);
  assert.equal(game.plies, 1);
  game.free();
  game.free();
  refuses(() => game.moves(), "argument", /freed/);
});

test("a game of another instance is refused", async () => {
  const other = await load(flex.module);
  refuses(() => other.search().run(flex.game("kono")), "argument", /this library/);
});

test("a search finds a win, repeats itself under a node limit, and keeps its time", () => {
  const search = flex.search();
  const { best, lines } = search.run(played("connect-four", "a b a b a b"), { depth: 4, lines: 2 });
  assert.deepEqual([best, lines.length, lines[0].value.result], ["a", 2, 0]);
  const twice = [0, 1].map(() => search.run(flex.game("othello"), { nodes: 20000 }).lines);
  assert.deepEqual(twice[0], twice[1]);
  assert.equal(search.run(flex.game("gobang"), { seconds: 0.02 }).ending, "time");
});

test("a callback stops a run, and can do no harm to it", () => {
  const [search, game] = [flex.search(), flex.game("othello")];
  const run = (onProgress) => search.run(game, { seconds: Infinity, onProgress });
  assert.equal(run(({ nodes }) => nodes > 1000).ending, "stopped");
  assert.throws(() => run(() => assert.fail("mine")), /mine/);
  refuses(() => run(() => game.play("f5")), "argument", /in use/);
  refuses(() => run(() => search.free()), "argument", /in use/);
  refuses(() => run(() => search.run(game)), "argument", /in use/);
  assert.equal(flex.solver().run(game, { onProgress: () => true }).ending, "stopped");
  assert.ok(game.moves().includes(search.run(game, { depth: 2 }).best));
});

test("a solver proves values, counts solutions and saves its table", () => {
  const solver = flex.solver();
  const { value, moves } = solver.run(played("tic-tac-toe", "a1"), {
    wanted: ["moves", "distance"],
  });
  assert.equal(value.result, "draw");
  assert.deepEqual(
    moves.filter((each) => each.value.result === "draw").map((each) => each.move),
    ["b2"],
  );
  const row = flex.game("swap-row");
  const { line, solutions } = solver.run(row, { wanted: ["line", "count"] });
  row.play(line.join(" "));
  assert.deepEqual([row.outcome().result, line.length, solutions], ["solved", 24, 2n]);

  const mill = flex.game("mini-mill-1");
  const first = solver.run(mill, { method: "retrograde" });
  const [table, other] = [solver.save(), flex.solver()];
  other.load(mill, table);
  assert.deepEqual(other.run(mill, { method: "retrograde" }).value, first.value);
  refuses(() => other.load(mill, table.subarray(0, 100)), "format");

  const race = solver.run(flex.game("forward-halma:size=6"), { method: "bitwise" });
  assert.deepEqual([race.method, race.value.result], ["bitwise", 1]);
});

test("a made puzzle is solved in its length", () => {
  const puzzle = flex.game("peg-solitaire").makePuzzle(7, 42);
  assert.equal(flex.solver().run(puzzle, { wanted: ["line"] }).line.length, 7);
});

test("records keep tags, notes and results, and reading goes on after a bad game", () => {
  const record = flex.record(played("english-draughts", "11-15 23-19"));
  record.setTag("Event", "Iași");
  record.addNote({ ply: 1, kind: "comment", text: "sound" });
  record.result = 1;
  assert.equal(record.termination, null);
  record.termination = "resignation";
  const pdn = decode(record.write("pdn"));
  const [first, bad, last] = flex.read([pdn, pdn.replace("23-19", "23-14"), pdn].join("\n"), {
    name: "three.pdn",
  });
  assert.equal(first.tags().find(({ name }) => name === "Event").text, "Iași");
  assert.deepEqual(
    [first.notes(), first.result],
    [[{ kind: "comment", ply: 1, text: "sound" }], 1],
  );
  assert.equal(first.termination, "resignation");
  assert.ok(bad instanceof FlexError);
  assert.match(bad.message, /three\.pdn.*23-14/);
  assert.equal(last.game().plies, 2);
  refuses(() => record.write("transcript"), "unsupported");
  assert.equal(decode(flex.read("F5D6C3").read().write("transcript")).trim(), "f5d6c3");
  assert.equal(flex.read("").read(), null);
});

test("a reader takes WTHOR's names, and tells its format and its game's number", () => {
  const table = (name, width) =>
    new TextEncoder().encode(name.padStart(16 + name.length).padEnd(16 + width, "\0"));
  const file = flex.read("f5d6 1-0").read().write("wtb");
  const reader = flex.read(file, { players: table("Ana", 20), tournaments: table("Cup", 26) });
  const names = reader.read().tags().slice(0, 3);
  assert.deepEqual(
    names.map(({ text }) => text),
    ["Cup", "Ana", "Ana"],
  );
  assert.deepEqual([reader.format, reader.number], ["wtb", 1]);
  refuses(() => flex.read(file, { players: "Ana" }), "argument");
});

test("a record is a tree", () => {
  const record = flex.read("(;GM[Othello]B[f5/1.5/2]W[d6];)").read();
  const [first, reply] = record.root.line();
  assert.deepEqual(
    [first.move, first.evaluation, first.elapsed, first.clock],
    ["f5", 1.5, 2, null],
  );
  const end = first.addLine("f6 e6");
  end.addNote("!", "glyph");
  refuses(() => end.addLine("f4 a1"), "illegal");
  assert.deepEqual(
    [end.isMainLine, end.children(), end.game().plies, end.parent.parent.id],
    [false, [], 3, first.id],
  );
  end.promote();
  assert.deepEqual(
    first.children().map((child) => child.move),
    ["f6", "d6"],
  );
  assert.deepEqual(end.notes(), [{ kind: "glyph", ply: 3, text: "!" }]);
  end.deleteNote(0);
  reply.delete();
  refuses(() => reply.ply, "argument");
  assert.match(decode(record.write("ggf")), /B\[f5\/1.5\/2\]W\[f6\]B\[e6\];/);
});

test("freed handles and failed calls leave no memory behind", async () => {
  const own = await load(flex.module);
  const round = () => {
    const game = own.game("othello");
    assert.throws(() => game.play("x".repeat(5000)));
    assert.throws(() => own.read("x".repeat(5000), { game: "none such" }));
    const reader = own.read("f5d6".padEnd(5000));
    const { runtime } = game;
    [reader.read(), reader, game].forEach((handle) => handle.free());
    return runtime.buffer.byteLength;
  };
  const before = Math.max(round(), round());
  for (let count = 0; count < 500; count++) {
    assert.equal(round(), before);
  }
});
