// What the manual points to exists: pages, headings and files.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, test } from "../harness/index.mjs";

const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter((path) => path.endsWith(".md"));
const SOURCE_PATH = /(?<![\w/.-])(?:\.ci|backends|base|corpus|driver|examples|frontend|ir|packaging|runtime|tests|tools)\/[\w./-]*[\w/]/g;

const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const anchorsOf = (page) => textOf(page).match(/^#+ .*/gm).map((line) => line.replace(/^#+ |[^\w -]/g, "").replaceAll(" ", "-").toLowerCase());

function isBroken(page, link) {
  const [file, anchor] = link.split("#");
  const path = file ? join(dirname(page), file) : page;
  return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
}

test("every link leads somewhere", () => {
  const linksOf = (page) => [...textOf(page).matchAll(/\]\(([\w./#-]+)\)/g)].map(([, link]) => link);
  assert.deepEqual(PAGES.flatMap((page) => linksOf(page).filter((link) => isBroken(page, link)).map((link) => `${page}: ${link}`)), []);
});

test("every file that is named exists", () => {
  const missing = (page) => (textOf(page).match(SOURCE_PATH) ?? []).filter((path) => !existsSync(join(ROOT, path)));
  assert.deepEqual(PAGES.flatMap((page) => missing(page).map((path) => `${page}: ${path}`)), []);
});
