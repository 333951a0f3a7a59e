// The move list, with what a record says of the game.
import { button, fill, form, html, set } from "../page/dom.js";
import { messageOf } from "../page/notice.js";

/** @import { Session } from "./session.js" */

export class MoveList {
  /** The plies that have an item; only the tail that differs is drawn again. @type {Session["line"]} */
  #shown = [];
  #list = html("ol", { class: "moves", "aria-label": "Moves" });
  #notes = html("div", { class: "notes" });
  #steps;
  #session;
  #goTo;

  /** @param {Session} session @param {(plies: number) => void} goTo @param {(move: string) => void} play throws the reason for a refusal */
  constructor(session, goTo, play) {
    this.#session = session;
    this.#goTo = goTo;
    const { game } = session;
    this.#steps = [
      button("First position", () => goTo(0), "first", { class: "bare" }),
      button("Previous move", () => goTo(game.plies - 1), "previous", { class: "bare" }),
      button("Next move", () => goTo(game.plies + 1), "next", { class: "bare" }),
      button("Last position", () => goTo(session.line.length), "last", { class: "bare" }),
    ];
    const problem = html("p", { class: "problem", role: "alert" });
    const typed = html("input", {
      placeholder: "Type a move",
      "aria-label": "Type a move",
      autocapitalize: "none",
      autocomplete: "off",
      spellcheck: "false",
      required: true,
      oninput: () => fill(problem),
    });
    const submit = () => {
      try {
        play(typed.value);
        typed.value = "";
      } catch (error) {
        fill(problem, messageOf(error));
      }
    };
    this.element = html(
      "section",
      { class: "panel" },
      html("header", {}, html("h2", {}, "Moves"), html("div", { class: "steps" }, this.#steps)),
      this.#list,
      this.#notes,
      form(submit, { class: "row" }, typed, html("button", {}, "Play")),
      problem,
    );
  }

  update() {
    const { line, game, notes, isAtEnd } = this.#session;
    while (this.#shown.length && this.#shown.at(-1) !== line[this.#shown.length - 1]) {
      this.#shown.pop();
      this.#list.lastElementChild?.remove();
    }
    for (const ply of line.slice(this.#shown.length)) {
      const number = this.#shown.push(ply);
      const { name, colour } = game.geometry.players[ply.mover];
      this.#list.append(
        html(
          "li",
          {},
          html(
            "button",
            {
              type: "button",
              "aria-label": `${number}. ${name}: ${ply.move}`,
              onclick: () => this.#goTo(number),
            },
            html("small", {}, number),
            html("i", { style: `background: ${colour}` }),
            html("span", {}, ply.move),
          ),
        ),
      );
    }
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | undefined} */ (this.#list.children[game.plies - 1]);
    current?.setAttribute("aria-current", "step");
    // At first the list is not on the page yet.
    requestAnimationFrame(() => {
      this.#list.scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    });
    this.#steps.forEach((step, index) =>
      set(step, { disabled: index < 2 ? !game.plies : isAtEnd }),
    );
    fill(
      this.#notes,
      notes
        .filter((note) => note.ply === game.plies)
        .map((note) => ({ ...note, text: note.text.replace(/\[%[^\]]*\]/g, "").trim() }))
        .filter((note) => note.text)
        .map((note) => html("p", {}, note.kind === "variation" && "Instead: ", note.text)),
    );
  }
}
