// A game's rules, its options, and the tags of the record that it came from.
import { capital, field, fill, form, html, select } from "../page/dom.js";
import { messageOf } from "../page/notice.js";

/** @import { Entry, Option } from "../libflex/index.js" */
/** @import { Session } from "./session.js" */

/** @param {string} title @param {boolean} open @param {import("../page/dom.js").Child[]} children */
function fold(title, open, ...children) {
  return html(
    "details",
    { class: "panel", open },
    html("summary", {}, html("h2", {}, title)),
    children,
  );
}

/** The rules put the names of options between backticks. @param {string} text */
function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {Entry} entry */
export function rulesPanel({ rules, source, number }) {
  return fold(
    "Rules",
    true,
    ...rules.split("\n\n").map((paragraph) => html("p", {}, withCode(paragraph))),
    html("p", { class: "quiet" }, `${source}${number && `, ${number}`}`),
  );
}

/** @param {Session} session */
export function recordPanel({ tags, alsoFits, recordedResult, game }) {
  const rows = tags.map(({ name, text }) => [name, text]);
  if (recordedResult !== null) {
    rows.push([
      "Recorded result",
      typeof recordedResult === "number"
        ? `${game.geometry.players[recordedResult].name} won`
        : recordedResult,
    ]);
  }
  if (alsoFits.length) {
    rows.push(["The moves also fit", alsoFits.join(", ")]);
  }
  return (
    rows.length > 0 &&
    fold(
      "Record",
      true,
      html(
        "dl",
        {},
        rows.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
      ),
    )
  );
}

/** @param {Option} option @param {string} value */
function control({ type, choices, min, max, flags, defaultValue }, value) {
  if (type === "flag" || type === "choice") {
    const words = type === "flag" ? ["off", "on"] : choices;
    return select(
      (defaultValue ? words : ["", ...words]).map((word) => [word, word || "automatic"]),
      value,
    );
  }
  if (type === "integer") {
    return html("input", {
      type: "number",
      value,
      min: flags.includes("zero-is-off") ? 0 : min,
      max,
      placeholder: defaultValue,
    });
  }
  const examples = { cell: "a cell: d4", cells: "cells: c4+d4", letters: choices.join("") };
  const placeholder = flags.includes("position") ? "a position" : examples[type];
  return html("input", { value, placeholder, autocapitalize: "none", spellcheck: "false" });
}

/** @param {Session} session @param {(name: string) => void} start throws if the options are refused */
export function optionsPanel({ entry, game }, start) {
  // What other options imply stays blank, so that it follows them when they change.
  const given = new Map(
    Array.from(game.name.matchAll(/[:,]([^=]+)=([^,]*)/g), ([, name, value]) => [name, value]),
  );
  const controls = entry.options.map((option) => ({
    option,
    input: control(option, given.get(option.name) ?? option.defaultValue),
  }));
  const problem = html("p", { class: "problem", role: "alert" });
  const submit = () => {
    const changes = controls
      .filter(({ option, input }) => input.value.trim() && input.value !== option.defaultValue)
      .map(({ option, input }) => `${option.name}=${input.value.trim().replaceAll(",", "+")}`);
    try {
      start(changes.length ? `${entry.id}:${changes.join(",")}` : entry.id);
    } catch (error) {
      fill(problem, messageOf(error));
    }
  };
  return (
    controls.length > 0 &&
    fold(
      "Options",
      false,
      form(
        submit,
        { class: "stack" },
        html(
          "div",
          { class: "options" },
          controls.map(({ option, input }) => {
            const range = option.type === "integer" ? ` (${option.min}–${option.max})` : "";
            input.name = option.name;
            return field(
              capital(option.name.replaceAll("-", " ")),
              input,
              capital(option.help) + range,
            );
          }),
        ),
        problem,
        html("button", { class: "primary" }, "Start with these options"),
      ),
    )
  );
}
