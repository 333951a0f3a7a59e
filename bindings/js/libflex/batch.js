import { FlexError } from "./error.js";
import { Game } from "./game.js";
import { Handle, releaser } from "./handle.js";
import { unsigned, unsigned32 } from "./layout.js";
import { addressOf } from "./runner.js";

/** @import { Spaces } from "./game.js" */
/** @import { Runtime } from "./runtime.js" */

/**
 * @typedef {object} BatchSettings
 * @property {number} [count] of games; 1 by default
 * @property {1 | 2} [layout] 1 by default
 * @property {number} [maxPlies] where a game is cut off; 10,000 by default
 * @property {boolean} [keepMoves] whether `game` and `finalGame` have the games' moves
 * @property {number | bigint} [seed] for `randomActions` and the noise of searches
 */

/**
 * Flat arrays, each with a row for every game.
 * @typedef {object} BatchArrays
 * @property {Uint8Array} observations
 * @property {Uint8Array} masks 1 for a legal action
 * @property {Uint8Array} movers
 * @property {Float32Array} rewards for each player
 * @property {Uint8Array} terminated
 * @property {Uint8Array} truncated
 * @property {Uint8Array} finalObservations of the games that have just ended
 */

/**
 * @typedef {object} TreeSettings
 * @property {number} [simulations] to add to each tree; 100 by default
 * @property {number} [memoryBytes] for all the trees; 64 MB by default
 * @property {number} [exploration]
 * @property {number} [noise]
 * @property {number} [noiseAlpha]
 * @property {number} [temperature]
 * @property {number} [temperaturePlies]
 * @property {number} [gumbel]
 * @property {boolean} [reuse] true by default
 */

/**
 * @typedef {object} TreeResults
 * @property {Int32Array} actions
 * @property {Uint32Array} visits
 * @property {Float32Array} policies
 * @property {Float32Array} actionValues
 * @property {Float32Array} values
 * @property {Uint8Array} proved
 */

/** @typedef {{priors: ArrayLike<number>, values: ArrayLike<number>}} Evaluation */
/** @typedef {(observations: Uint8Array, masks: Uint8Array, count: number) => Evaluation | Promise<Evaluation>} Evaluate */

const TREE_MEMORY = 64 << 20;

/**
 * Lends C a copy of each array, and takes back what it wrote there.
 * @template {Record<string, ArrayBufferView>} T
 * @param {Runtime} runtime
 * @param {T} arrays
 * @param {(addresses: Record<string, number>) => unknown} use
 * @returns {T}
 */
function exchange(runtime, arrays, use) {
  /** @type {Record<string, number>} */
  const addresses = {};
  try {
    for (const [name, array] of Object.entries(arrays)) {
      addresses[name] = runtime.allocate(array.byteLength);
      runtime.copy(array, addresses[name]);
    }
    use(addresses);
    for (const [name, { buffer, byteLength }] of Object.entries(arrays)) {
      new Uint8Array(buffer).set(new Uint8Array(runtime.buffer, addresses[name], byteLength));
    }
    return arrays;
  } finally {
    Object.values(addresses).forEach((address) => runtime.c.free(address));
  }
}

/** @param {ArrayLike<unknown>} list @param {string} name @param {number[]} lengths */
function checkLength(list, name, ...lengths) {
  if (!lengths.includes(list?.length)) {
    const wanted = [...new Set(lengths)].join(" or ");
    throw new FlexError("argument", `${name} must have the length ${wanted}, not ${list?.length}`);
  }
}

/** Many games of the same rules, stepped and searched in one call, for learning. */
export class Batch extends Handle {
  #random;

  /**
   * Use `Library.batch`.
   * @param {Runtime} runtime
   * @param {number} address
   * @param {{count: number, spaces: Spaces, seed: bigint}} facts
   */
  constructor(runtime, address, { count, spaces, seed }) {
    super(runtime, address, releaser(runtime, "flex_batch_free", address));
    /** @readonly */
    this.count = count;
    /** @readonly */
    this.spaces = spaces;
    this.#random = BigUint64Array.of(seed);
  }

  /** @internal @param {Runtime} runtime @param {Game} game @param {BatchSettings} settings */
  static make(runtime, game, { keepMoves = false, seed = 0, ...settings }) {
    const start = addressOf(runtime, game);
    const spaces = game.spaces(settings.layout);
    const facts = { count: settings.count || 1, spaces, seed: unsigned(seed, "seed") };
    const all = { ...settings, flags: Number(keepMoves) };
    const address = runtime.withStruct("flex_batch_settings", all, (given) =>
      runtime.call("flex_batch_new", start, given),
    );
    return new Batch(runtime, address, facts);
  }

  /** A batch whose games stand exactly as these do. @returns {Batch} */
  clone() {
    const { runtime, count, spaces } = this;
    const address = runtime.call("flex_batch_clone", this.address);
    return new Batch(runtime, address, { count, spaces, seed: this.#random[0] });
  }

  /** Starts every game again, or those that `where` marks. @param {ArrayLike<unknown>} [where] */
  reset(where) {
    return this.#fill("flex_batch_reset", where);
  }

  /** The arrays for the games as they stand. */
  observe() {
    return this.reset(new Uint8Array(this.count));
  }

  /**
   * Takes one action in each game, or in those that `where` marks. A game that ends starts again.
   * @param {ArrayLike<number>} actions
   * @param {ArrayLike<unknown>} [where]
   */
  step(actions, where) {
    checkLength(actions, "actions", this.count);
    const own = Int32Array.from(actions);
    const changed = own.findIndex((action, index) => action !== actions[index]);
    if (changed >= 0) {
      throw new FlexError("illegal", `there is no action ${actions[changed]}`);
    }
    return this.runtime.withBytes(own, (given) => this.#fill("flex_batch_step", where, given));
  }

  /** A uniformly random legal action for each game. @returns {Int32Array} */
  randomActions() {
    const arrays = { random: this.#random, actions: new Int32Array(this.count) };
    return exchange(this.runtime, arrays, ({ random, actions }) =>
      this.runtime.call("flex_batch_random_actions", this.address, random, actions),
    ).actions;
  }

  /** A new game where one of these stands. @param {number} index */
  game(index) {
    return this.#game("flex_batch_game", index);
  }

  /** The game that last ended at this index; it needs `keepMoves`. @param {number} index */
  finalGame(index) {
    return this.#game("flex_batch_final_game", index);
  }

  /** Puts one of the games where `game` stands. @param {number} index @param {Game} game */
  setGame(index, game) {
    const { runtime, address } = this;
    const given = addressOf(runtime, game);
    runtime.call("flex_batch_set_game", address, unsigned32(index, "index"), given);
  }

  /**
   * AlphaZero's tree search in every game. `evaluate` gets `count` positions, and gives a row of
   * priors and a value for each. If it throws, the trees stay usable.
   * @param {Evaluate} evaluate
   * @param {TreeSettings} settings
   * @returns {Promise<TreeResults>}
   */
  async search(evaluate, { reuse = true, memoryBytes = TREE_MEMORY, ...settings } = {}) {
    const { runtime, count, spaces } = this;
    this.#random[0] = this.#random[0] * 6364136223846793005n + 1442695040888963407n;
    const all = { ...settings, memoryBytes, seed: this.#random[0], flags: Number(!reuse) };
    runtime.withStruct("flex_tree_search_settings", all, (given) =>
      runtime.call("flex_batch_search_start", this.address, given),
    );
    for (let leaves; (leaves = this.#leaves()).count;) {
      this.#answer(await evaluate(leaves.observations, leaves.masks, leaves.count), leaves.count);
    }
    const results = {
      actions: new Int32Array(count),
      visits: new Uint32Array(count * spaces.actions),
      policies: new Float32Array(count * spaces.actions),
      actionValues: new Float32Array(count * spaces.actions),
      values: new Float32Array(count),
      proved: new Uint8Array(count),
    };
    return exchange(runtime, results, (addresses) =>
      runtime.withStruct("flex_tree_search_results", addresses, (given) =>
        runtime.call("flex_batch_search_results", this.address, given),
      ),
    );
  }

  #leaves() {
    const { observationBytes, actions } = this.spaces;
    const observations = new Uint8Array(this.count * observationBytes);
    const masks = new Uint8Array(this.count * actions);
    let count = 0;
    exchange(this.runtime, { observations, masks }, (at) => {
      count = this.runtime.call(
        "flex_batch_search_leaves",
        this.address,
        at.observations,
        at.masks,
      );
    });
    return {
      count,
      observations: observations.subarray(0, count * observationBytes),
      masks: masks.subarray(0, count * actions),
    };
  }

  /** @param {Evaluation} answer @param {number} count */
  #answer(answer, count) {
    const { runtime, spaces } = this;
    checkLength(answer?.priors, "the priors", count * spaces.actions);
    checkLength(answer.values, "the values", count, count * spaces.players);
    const each = answer.values.length / count;
    runtime.withBytes(Float32Array.from(answer.priors), (priors) =>
      runtime.withBytes(Float32Array.from(answer.values), (values) =>
        runtime.call("flex_batch_search_answer", this.address, count, priors, values, each),
      ),
    );
  }

  /** @param {string} name @param {number} index */
  #game(name, index) {
    const { runtime } = this;
    return new Game(runtime, runtime.call(name, this.address, unsigned32(index, "index")));
  }

  /**
   * @param {string} name
   * @param {ArrayLike<unknown> | undefined} where
   * @param {number[]} args
   * @returns {BatchArrays}
   */
  #fill(name, where, ...args) {
    const { runtime, count, spaces } = this;
    const marks = where ?? new Uint8Array(count).fill(1);
    checkLength(marks, "where", count);
    const arrays = {
      observations: new Uint8Array(count * spaces.observationBytes),
      masks: new Uint8Array(count * spaces.actions),
      movers: new Uint8Array(count),
      rewards: new Float32Array(count * spaces.players),
      terminated: new Uint8Array(count),
      truncated: new Uint8Array(count),
      finalObservations: new Uint8Array(count * spaces.observationBytes),
    };
    const chosen = where ? { where: Uint8Array.from(marks, (mark) => (mark ? 1 : 0)) } : undefined;
    exchange(runtime, { ...arrays, ...chosen }, (addresses) =>
      runtime.withStruct("flex_batch_arrays", addresses, (given) =>
        runtime.call(name, this.address, ...args, given),
      ),
    );
    return arrays;
  }
}
