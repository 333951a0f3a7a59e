import { FlexError } from "./error.js";
import { Handle, releaser } from "./handle.js";
import { unsigned, unsigned32 } from "./layout.js";
import { addressOf } from "./runner.js";

/** @import { Game } from "./game.js" */
/** @import { Runtime } from "./runtime.js" */

const LARGEST_GAME_BYTES = 1 << 20;
const USUAL_GAME_BYTES = 1 << 14;

/** @param {unknown} value @param {string} name for the message @returns {Uint8Array} */
export function byteArray(value, name) {
  if (!(value instanceof Uint8Array)) {
    throw new FlexError("argument", `${name} must be a Uint8Array`);
  }
  return value;
}

/** A network's address in this instance's memory, or NULL.
 * @param {Runtime} runtime @param {Network | null} network */
export function networkAddress(runtime, network) {
  if (network !== null && !(network instanceof Network && network.runtime === runtime)) {
    throw new FlexError("argument", "the network must be one that this library made, or null");
  }
  return network?.address ?? 0;
}

/** A trained evaluation for one game. A search that uses it keeps it alive, even once it is freed. */
export class Network extends Handle {
  /** Use `Library.network` or `Trainer.network`. @param {Runtime} runtime @param {number} address */
  constructor(runtime, address) {
    super(runtime, address, releaser(runtime, "flex_network_free", address));
  }

  /** @internal @param {Runtime} runtime @param {Game} game @param {Uint8Array} file */
  static load(runtime, game, file) {
    const address = runtime.withBytes(byteArray(file, "a network's file"), (bytes) =>
      runtime.call("flex_network_load", addressOf(runtime, game), bytes, BigInt(file.length)),
    );
    return new Network(runtime, address);
  }

  /** The contents of its file. @returns {Uint8Array} */
  save() {
    return new Uint8Array(this.runtime.list(1, "flex_network_save", this.address));
  }

  /**
   * Plays games against itself, perhaps in a worker, and returns the samples for `Trainer.learn`.
   * @param {Game} game
   * @param {{games: number, nodes: number, seed?: number | bigint}} settings `nodes` is for a move
   * @returns {Uint8Array}
   */
  selfPlay(game, { games, nodes, seed = 0 }) {
    const { runtime } = this;
    const given = [unsigned32(games, "games"), unsigned32(nodes, "nodes"), unsigned(seed, "seed")];
    const capacity = LARGEST_GAME_BYTES + games * USUAL_GAME_BYTES;
    return runtime.borrow(capacity, (samples) => {
      const args = [this.address, addressOf(runtime, game), ...given, samples, capacity];
      const length = runtime.call("flex_network_self_play", ...args);
      return new Uint8Array(runtime.buffer.slice(samples, samples + length));
    });
  }
}
