// Opens the pages of -t html in headless Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { assertClose, atEnd, settings, shxlate, test } from "../harness/index.mjs";
import { pixelOf } from "./support.mjs";

const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];
let launched;

export async function writePage(folder, source) {
  const path = join(folder, "page.html");
  const { status, stderr } = await shxlate([source, "-t", "html", "-o", path, "--size", "64x36"]);
  assert.equal(status, 0, stderr);
  return path;
}

/** Opens the page paused. Any console error, and any request that leaves the page, fails the test. */
export function pageTest(name, source, use, { before } = {}) {
  const body = async ({ folder }) => {
    const path = await writePage(folder, await source(folder));
    if (settings.convertOnly) return;
    launched ??= chromium.launch({ executablePath: "/usr/bin/chromium", args: WEBGPU }).then((browser) => {
      atEnd(() => browser.close());
      return browser;
    });
    const page = await (await launched).newPage({ viewport: { width: 900, height: 500 } });
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on(
      "request",
      (request) =>
        request.isNavigationRequest() || /^(data|blob):/.test(request.url()) || complaints.push(request.url()),
    );
    if (before) await page.addInitScript(before);
    await page.goto(`${pathToFileURL(path)}#paused`);
    await page.waitForSelector("#clock:not(:empty), #problem:visible");
    if (!before) assert.equal(await page.textContent("#problem"), "");
    await use(page, folder);
    if (!before) assert.equal(await page.textContent("#problem"), "");
    assert.deepEqual(complaints, []);
    await page.close();
  };
  test(name, body, { lane: "chromium" });
}

export const frameOf = async (page) => Number(/frame (\d+)/.exec(await page.textContent("#clock"))[1]);

/** Does something that redraws, and waits for the frame. */
export async function redrawn(page, action) {
  const before = await page.textContent("#clock");
  await action();
  await page.waitForFunction((text) => document.getElementById("clock").textContent !== text, before);
}

/** The colour on screen at a share of the picture's width and height. */
export async function shown(page, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  const clip = { x: x + across * width, y: y + down * height, width: 2, height: 2 };
  return pixelOf(PNG.sync.read(await page.screenshot({ clip })), 0, 0);
}

export const assertColor = (actual, expected) => assertClose(actual, expected, "the colour", 1.01);

export async function choose(page, button, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(button)]);
  await redrawn(page, () => chooser.setFiles(path));
}
