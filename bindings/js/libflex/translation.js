import { FlexError } from "./error.js";
import { Handle, releaser } from "./handle.js";
import { text } from "./runtime.js";

/** @import { Outcome } from "./game.js" */
/** @import { Runtime } from "./runtime.js" */

/**
 * A text for a player. Its wording may change between releases; its key and the meaning of its
 * arguments do not.
 * @typedef {{key: string, arguments: string[], text: string}} Message
 */

/** The codes of the languages that come with libflex, apart from English. */
export const LANGUAGES = ["hu", "ro"];

/** @param {string | Message | Outcome | FlexError} what @param {unknown[]} values @returns {Message} */
function toMessage(what, values) {
  if (what instanceof FlexError) {
    return { key: what.key, arguments: what.arguments, text: what.message };
  }
  if (typeof what !== "object" || what === null) {
    return { key: "", arguments: values.map(String), text: what };
  }
  return "reasonKey" in what ? { key: what.reasonKey, arguments: [], text: what.reason } : what;
}

/** The texts of one language. */
export class Translation extends Handle {
  /** Use `Library.translation`. @param {Runtime} runtime @param {Uint8Array} catalogue */
  constructor(runtime, catalogue) {
    const address = runtime.withBytes(catalogue, (bytes) =>
      runtime.call("flex_translation_new", runtime.context, bytes, catalogue.length),
    );
    super(runtime, address, releaser(runtime, "flex_translation_free", address));
  }

  /**
   * Translates a message, an error or an outcome's reason by its key, and any other text paragraph
   * by paragraph, with `values` for its {0}, {1}... What the catalogue lacks stays in English.
   * @param {string | Message | Outcome | FlexError} what
   * @param {unknown[]} values
   * @returns {string}
   */
  translate(what, ...values) {
    const said = toMessage(what, values);
    const english = text(said.text, "a text");
    const joined = said.arguments.map((each) => each.replaceAll("\t", " ")).join("\t");
    return this.runtime.string("flex_translate_text", this.address, said.key, joined, english);
  }
}
