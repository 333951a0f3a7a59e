// A puzzle's clock, and the form that sets a new puzzle.
import { button, field, fill, form, html, icon } from "../page/dom.js";
import { messageOf } from "../page/notice.js";

/** @import { Result } from "../libflex/index.js" */
/** @import { Session } from "./session.js" */

const USUAL_LENGTH = 8;
const randomSeed = () => Math.floor(Math.random() * 100_000);

/** Runs from the first move, or from when a puzzle is set, until it is solved. */
export class Clock {
  #digits = html("span", { role: "timer", "aria-label": "Time" }, "0:00.0");
  #remark = html("small");
  /** @type {number | undefined} */
  #start;
  #ticker = 0;
  element = html("div", { class: "clock" }, icon("clock"), this.#digits, this.#remark);

  start() {
    if (this.#start === undefined) {
      this.#start = performance.now();
      this.#ticker = setInterval(() => this.#show(), 100);
    }
  }

  /** @param {Result} result */
  update(result) {
    if (result === "solved" && this.#ticker) {
      this.#show();
      this.stop();
    }
  }

  markHelped() {
    if (this.#start === undefined || this.#ticker) {
      fill(this.#remark, "with help");
    }
  }

  stop() {
    clearInterval(this.#ticker);
    this.#ticker = 0;
  }

  #show() {
    const tenths = Math.floor((performance.now() - (this.#start ?? 0)) / 100);
    fill(
      this.#digits,
      `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`,
    );
  }
}

/** @param {Session} session @param {(length: number, seed: number) => void} start throws if there is no such puzzle */
export function setterPanel({ game, puzzle }, start) {
  const length = html("input", {
    type: "number",
    min: 1,
    required: true,
    value: puzzle?.length ?? USUAL_LENGTH,
  });
  const seed = html("input", {
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    required: true,
    value: puzzle?.seed ?? randomSeed(),
  });
  const problem = html("p", { class: "problem", role: "alert" });
  const submit = () => {
    try {
      start(length.valueAsNumber, seed.valueAsNumber);
    } catch (error) {
      fill(problem, messageOf(error));
    }
  };
  return (
    game.traits.includes("makes-puzzles") &&
    form(
      submit,
      { class: "panel stack" },
      html("h2", {}, "Race the clock"),
      html("p", { class: "quiet" }, "The same length and seed give everyone the same puzzle."),
      html("div", { class: "row" }, field("Length", length), field("Seed", seed)),
      html(
        "div",
        { class: "row" },
        html("button", { class: "primary" }, "Set the puzzle"),
        button("Another seed", () => {
          seed.valueAsNumber = randomSeed();
          length.form?.requestSubmit();
        }),
      ),
      problem,
    )
  );
}
