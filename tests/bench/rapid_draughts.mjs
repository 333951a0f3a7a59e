// Makes rapid-draughts a UGI engine: node rapid_draughts.mjs PACKAGE_FOLDER DEPTH
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

const [folder, depth] = process.argv.slice(2);
const { EnglishDraughts, EnglishDraughtsComputerFactory } = createRequire(import.meta.url)(
  path.resolve(folder, "dist/english.cjs"),
);
const computer = EnglishDraughtsComputerFactory.alphaBeta({ maxDepth: Number(depth) });

/** A move such as 9x18x27 as the package takes it, with squares numbered from 0. */
function moveOf(text) {
  const path = text.split(/[-x]/).map((square) => square - 1);
  // Halfway between two squares, rounded by the rank on which the jump starts.
  const jumped = path.slice(1).map((to, i) => (path[i] + to + 1 - ((path[i] >> 2) & 1)) >> 1);
  return { origin: path[0], destination: path.at(-1), captures: text.includes("x") ? jumped : [] };
}

/** The package lists what a move captures, but not where it lands in between. */
function textOf({ origin, destination, captures }) {
  const paths = (at, left) =>
    left.length
      ? [-9, -7, 7, 9].flatMap((step) => {
          const [over] = moveOf(`${at + 1}x${at + step + 1}`).captures;
          const straight = Math.abs(((at + step) & 3) - (at & 3)) === 1;
          const rest = left.filter((square) => square !== over);
          return straight && rest.length < left.length
            ? paths(at + step, rest).map((path) => `${at + 1}x${path}`)
            : [];
        })
      : at === destination
        ? [at + 1]
        : [];
  return captures.length ? paths(origin, captures)[0] : `${origin + 1}-${destination + 1}`;
}

let moves = [];
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  if (command === "ugi" || command === "isready") {
    process.stdout.write(command === "ugi" ? "ugiok\n" : "readyok\n");
  } else if (command === "position") {
    moves = words.slice(2);
  } else if (command === "go") {
    const game = EnglishDraughts.setup(undefined, { moves: [], boards: [] });
    moves.forEach((text) => game.move(moveOf(text)));
    // It would stop at a draw rule of its own, which is shorter than the referee's.
    const stats = { sinceCapture: 0, sinceNonKingAdvance: 0 };
    const move = await computer(EnglishDraughts.setup({ ...game.engine.data, stats }));
    process.stdout.write(`bestmove ${textOf(move)}\n`);
  }
}
