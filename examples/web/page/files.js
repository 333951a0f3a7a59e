// Opening and saving records.
import { FlexError } from "../libflex/index.js";
import { button, counted, dialog, field, fill, form, html, select } from "./dom.js";
import { messageOf } from "./notice.js";

/** @import { Format, GameRecord, Library, RecordReader } from "../libflex/index.js" */

/** @type {Record<Format, [title: string, ending: string]>} */
const FORMATS = {
  flex: ["libflex record", "flex"],
  pdn: ["PDN", "pdn"],
  pgn: ["PGN", "pgn"],
  transcript: ["Transcript", "txt"],
  ggf: ["GGF", "ggf"],
  wtb: ["WTHOR", "wtb"],
  obf: ["Position (OBF)", "obf"],
  columns: ["Columns", "c4"],
};
const GAMES_AT_A_TIME = 50;
const MAX_FILE_MEGABYTES = 256;

/** @param {Library} flex @param {GameRecord} record */
function summary(flex, record) {
  const game = record.game();
  const tags = record
    .tags()
    .filter(
      (tag) => /^(black|white|first|second|event|date)$/i.test(tag.name) && /[^?.]/.test(tag.text),
    );
  const words = [
    flex.find(game.id).title,
    counted(game.plies, "move"),
    ...tags.map((tag) => tag.text),
  ];
  game.free();
  return words.join(" · ");
}

/** @param {RecordReader} reader */
function nextGames(reader) {
  const games = [];
  for (let next; games.length < GAMES_AT_A_TIME && (next = reader.read());) {
    games.push(next);
  }
  return games;
}

/** Asks for a file or its text. @param {Library} flex @param {(record: GameRecord) => void} open */
export function askToOpen(flex, open) {
  const file = html("input", { type: "file", onchange: () => readFile() });
  const pasted = html("textarea", {
    rows: 3,
    spellcheck: "false",
    placeholder: "f5d6c3d3c4",
    required: true,
  });
  const titles = flex.catalogue.map(
    (entry) => /** @type {[string, string]} */ ([entry.id, entry.title]),
  );
  const game = select([["", "Tell by the moves"], ...titles], "", { onchange: () => readAgain() });
  const problem = html("p", { class: "problem", role: "alert" });
  const list = html("ol", { class: "records" });
  const more = button("More games", () => listGames(), undefined, { hidden: true });
  /** @type {RecordReader | undefined} */
  let reader;
  let readAgain = () => {};

  /** @param {GameRecord} record */
  function choose(record) {
    box.close();
    open(record);
  }

  function listGames(games = reader ? nextGames(reader) : []) {
    list.append(
      ...games.map((record) =>
        record instanceof FlexError
          ? html("li", { class: "problem" }, record.message)
          : html(
              "li",
              {},
              button(summary(flex, record), () => choose(record)),
            ),
      ),
    );
    more.hidden = games.length < GAMES_AT_A_TIME;
  }

  /** @param {string | Uint8Array} content @param {string} name */
  function read(content, name) {
    readAgain = () => read(content, name);
    fill(problem);
    fill(list);
    more.hidden = true;
    try {
      reader?.free();
      reader = flex.read(content, { name, game: game.value });
      const games = nextGames(reader);
      const [first = new FlexError("format", `${name} holds no game`)] = games;
      if (games.length > 1) {
        listGames(games);
      } else if (first instanceof FlexError) {
        throw first;
      } else {
        choose(first);
      }
    } catch (error) {
      fill(problem, messageOf(error));
    }
  }

  async function readFile() {
    const [chosen] = file.files ?? [];
    try {
      if (chosen?.size > MAX_FILE_MEGABYTES << 20) {
        throw new Error(`${chosen.name} is over ${MAX_FILE_MEGABYTES} MB`);
      }
      if (chosen) {
        read(new Uint8Array(await chosen.arrayBuffer()), chosen.name);
      }
    } catch (error) {
      fill(problem, messageOf(error));
    }
  }

  const box = dialog(
    "Open a record",
    field(
      "File",
      file,
      `${Object.values(FORMATS)
        .map(([title]) => title)
        .join(", ")}.`,
    ),
    form(
      () => read(pasted.value, "the text"),
      { class: "stack" },
      field("Or paste its text", pasted),
      field("Game, where the record does not say", game),
      html("button", { class: "primary" }, "Open"),
    ),
    problem,
    list,
    more,
  );
  box.addEventListener("close", () => reader?.free());
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} name */
function download(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Offers the formats that can hold the record. @param {Library} flex @param {GameRecord} record @param {string} name */
export function askToSave(flex, record, name) {
  const offers = flex.formats.map((format) => {
    const [title, ending] = FORMATS[format] ?? [format, format];
    try {
      const bytes = record.write(format);
      return button(
        `${title} (.${ending})`,
        () => {
          download(bytes, `${name}.${ending}`);
          box.close();
        },
        "save",
      );
    } catch (error) {
      const fitsOtherGames = error instanceof FlexError && error.code === "unsupported";
      return !fitsOtherGames && html("p", { class: "problem" }, `${title}: ${messageOf(error)}`);
    }
  });
  const box = dialog("Save the game", html("div", { class: "stack" }, offers));
}
