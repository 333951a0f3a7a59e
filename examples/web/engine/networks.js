// The networks that libflex.wasm leaves out to stay small, fetched when a game is first played.
import { FlexError } from "../libflex/index.js";

/** @import { Game, Library, Network } from "../libflex/index.js" */

const FOLDER = new URL("../networks/", import.meta.url);
const PATIENCE_MS = 5000;

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(name, FOLDER), { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) {
    throw new Error(`cannot load ${name}: ${response.status}`);
  }
  return response;
}

/**
 * Null if the site has none for the game, if it is not for these options, or if it cannot be had.
 * @param {Library} flex @param {Game} game @returns {Promise<Network | null>}
 */
export async function fetchNetwork(flex, game) {
  let file;
  try {
    const ids = (await (await fetchFile("index.txt")).text()).split("\n");
    file = ids.includes(game.id) && (await (await fetchFile(`${game.id}.net`)).arrayBuffer());
  } catch {
    return null;
  }
  try {
    return file ? flex.network(game, new Uint8Array(file)) : null;
  } catch (error) {
    if (error instanceof FlexError) {
      return null;
    }
    throw error;
  }
}
