// glue.c and the module's types against the public headers: a field or a constant that is added to
// one and not to the other fails here.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "../../bindings/js/libflex/index.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const headers = [...read("include/flex/flex.h").matchAll(/#include <(.*)>/g)]
  .map(([, name]) => read(`include/${name}`).replace(/\/\*.*?\*\//gs, ""))
  .join("");
const flex = await load();
const { layout, c } = flex.game("othello").runtime;

test("every field of a struct that the module uses is described, in order", () => {
  assert.ok(layout.structs.size > 20);
  for (const [name, { size, fields }] of layout.structs) {
    const [, body] = headers.match(new RegExp(`typedef struct ${name} \\{(.*?)\\}`, "s"));
    const declared = [...body.matchAll(/(\w+)(?:\[\w+\])?[,;]/g)]
      .map(([, field]) => field.replace(/_(.)/g, (_, letter) => letter.toUpperCase()))
      .filter((field) => field !== "size" && !field.startsWith("reserved"));
    assert.deepEqual(
      fields.map((field) => field.name),
      declared,
      name,
    );
    assert.ok(
      fields.every((field) => field.offset >= 4 && field.offset + field.size <= size),
      name,
    );
  }
});

test("an enumeration is described whole or not at all", () => {
  const glue = new Set(
    [...read("bindings/js/glue.c").matchAll(/\bC(?:ALLED)?\((FLEX_\w+)/g)].map(([, name]) => name),
  );
  let checked = 0;
  for (const [, body] of headers.matchAll(/enum \{(.*?)\}/gs)) {
    const names = [...body.matchAll(/(FLEX_\w+) =/g)]
      .map(([, name]) => name)
      .filter((name) => name !== "FLEX_OK");
    if (names.some((name) => glue.has(name))) {
      assert.deepEqual(
        names.filter((name) => !glue.has(name)),
        [],
      );
      checked++;
    }
  }
  assert.equal(checked, layout.groups.size);
});

test("the module calls only what the library exports, and its types have every constant", () => {
  const source = readdirSync(new URL("../../bindings/js/libflex", import.meta.url))
    .filter((name) => name.endsWith(".js"))
    .map((name) => read(`bindings/js/libflex/${name}`))
    .join("");
  for (const [, name] of source.matchAll(/(?:"|c\.)(flex_\w+)/g)) {
    assert.ok(name in c || layout.structs.has(name), name);
  }
  for (const [group, constants] of layout.groups) {
    for (const name of group === "error" ? [] : constants.keys()) {
      assert.ok(name === "ongoing" || source.includes(`"${name}"`), `${group}: ${name}`);
    }
  }
});

test("the package has the library's version", () => {
  assert.equal(JSON.parse(read("bindings/js/package.json")).version, flex.version);
});
