import { Handle, releaser } from "./handle.js";
import { byteArray, Network, networkAddress } from "./network.js";
import { addressOf } from "./runner.js";
import { text } from "./runtime.js";

/** @import { Game } from "./game.js" */
/** @import { Runtime } from "./runtime.js" */

/**
 * Training ends at the first limit that it meets; with none, after a minute.
 * @typedef {object} TrainSettings
 * @property {number} [seconds] counted from the making of the trainer
 * @property {number} [games] with this limit alone, a seed repeats
 * @property {number | bigint} [seed]
 * @property {number} [nodes] searched for each move of self-play
 * @property {Network | null} [network] one to train further, which keeps its shape but for a
 *   larger `hidden`
 * @property {number} [hidden] units, a multiple of 16 up to 256
 * @property {number} [stages] phases of the game by the number of pieces, up to 16
 * @property {number} [maxBytes] the size of the file that the tuples must fit
 * @property {string} [tuples] groups of sites whose patterns get weights: "a1 b1 c1, a1 b2"
 */

/**
 * @typedef {object} TrainReport
 * @property {"ongoing" | "finished" | "stopped"} ending
 * @property {number} games of self-play, with those that taught the network before
 * @property {number} positions
 * @property {number} seconds
 * @property {number} fraction of the training that is done, from 0 to 1
 * @property {number | null} score of the latest version against the one before, from 0 to 1
 * @property {number} roundGames how many games `learn` should get next
 * @property {number} roundNodes the nodes for each of their moves
 */

/** Teaches a two-player game a network by self-play. */
export class Trainer extends Handle {
  /** Use `Library.trainer`. @param {Runtime} runtime @param {Game} game @param {TrainSettings} settings */
  constructor(runtime, game, { network = null, tuples, ...settings }) {
    const handles = [addressOf(runtime, game), networkAddress(runtime, network)];
    const progress = runtime.c.flex_js_progress();
    /** @param {number} sites */
    const make = (sites) =>
      runtime.withStruct("flex_train_settings", { ...settings, tuples: sites, progress }, (given) =>
        runtime.call("flex_trainer_new", ...handles, given),
      );
    const address =
      tuples === undefined ? make(0) : runtime.withString(text(tuples, "tuples"), make);
    super(runtime, address, releaser(runtime, "flex_trainer_free", address));
  }

  /**
   * Plays and learns until a limit is reached, or until `onProgress` returns true; another call
   * then goes on. It blocks, so a page runs it in a worker.
   * @param {{onProgress?: (report: TrainReport) => unknown}} settings
   * @returns {TrainReport}
   */
  run({ onProgress } = {}) {
    return this.#work(onProgress, (self) => this.runtime.call("flex_trainer_run", self));
  }

  /**
   * In place of `run`, learns from what `Network.selfPlay` gave, or from several of those joined.
   * @param {Uint8Array} samples
   * @returns {TrainReport}
   */
  learn(samples) {
    const { runtime } = this;
    return this.#work(undefined, (self) =>
      runtime.withBytes(byteArray(samples, "the samples"), (bytes) =>
        runtime.call("flex_trainer_learn", self, bytes, BigInt(samples.length)),
      ),
    );
  }

  /** @returns {TrainReport} */
  report() {
    const report = this.runtime.struct("flex_train_report", "flex_trainer_describe", this.address);
    return {
      ...report,
      games: Number(report.games),
      positions: Number(report.positions),
      score: report.score < 0 ? null : report.score,
    };
  }

  /** The network as it stands, which also serves as a checkpoint. */
  network() {
    return new Network(this.runtime, this.runtime.call("flex_trainer_network", this.writable));
  }

  /**
   * @param {((report: TrainReport) => unknown) | undefined} onProgress
   * @param {(self: number) => unknown} call
   */
  #work(onProgress, call) {
    const { writable } = this;
    const listener = () => onProgress?.(this.report());
    this.hold(() => this.runtime.withProgress(listener, () => call(writable)));
    return this.report();
  }
}
