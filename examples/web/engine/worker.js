// Searches and solves away from the page. The first message brings the compiled library.
import { load } from "../libflex/index.js";

/** @import { Library, Search, Solver } from "../libflex/index.js" */
/** @import { Request } from "./engine.js" */

/** @type {Promise<{flex: Library, search: Search, solver: Solver}> | undefined} */
let tools;

/** @param {Request} request */
async function answer({ module, job, link, settings }) {
  tools ??= load(module).then((flex) => ({
    flex,
    search: flex.search(),
    solver: flex.solver(),
  }));
  const { flex, search, solver } = await tools;
  const game = flex.game(link.game);
  try {
    if (link.position) {
      game.setPosition(link.position);
    }
    game.play(link.moves?.join(" ") ?? "");
    return (job === "search" ? search : solver).run(game, /** @type {any} */ (settings));
  } finally {
    game.free();
  }
}

onmessage = ({ data }) =>
  answer(data).then(
    (report) => postMessage({ report }),
    (error) => postMessage({ problem: error.message }),
  );
