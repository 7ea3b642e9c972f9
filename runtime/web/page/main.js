// The page that `-t html` writes.
import { Effect, requestDevice } from "../effect.js";
import { showControls } from "./controls.js";
import { byId, chooseFile, element, showProblem, showStatus, toggleButton } from "./dom.js";
import { setUpListing } from "./listing.js";
import { PICTURE_TYPES, Pictures } from "./pictures.js";
import { Player } from "./player.js";
import { applyPreset } from "./preset.js";
import { setUpSound } from "./sound.js";
import { setUpStudio } from "./studio.js";

/** @import { Manifest } from "../manifest.js" */
/** @typedef {{manifest: Manifest, code: Record<string, string>, images: Record<string, string>, size: number[]}} Shader */

/** @type {Record<string, string | undefined>} */
const LANGUAGE_NAMES = { reshade: "ReShade FX", shadertoy: "Shadertoy", shaderlab: "ShaderLab" };
const NO_WEBGPU =
  "This page needs WebGPU, and this browser does not offer it here.\n" +
  "Try a current Chrome, Edge, Firefox or Safari, with the page opened from a file or over HTTPS. The Code tab works without it.";

/** @param {Shader} shader */
function showFacts({ manifest: { name, language, techniques = [] }, size }) {
  document.title = byId("title").textContent =
    (language !== "reshade" && techniques.length === 1 && techniques[0].name) || name;
  const passes = techniques.flatMap((technique) => technique.passes).length || 1;
  const facts = [
    `${LANGUAGE_NAMES[language] ?? language.toUpperCase()} → WGSL`,
    size.join(" × "),
    passes === 1 ? "1 pass" : `${passes} passes`,
  ];
  byId("facts").append(...facts.map((fact) => element("li", {}, fact)));
  document.body.style.setProperty("--aspect", String(size[0] / size[1]));
}

/** @param {GPUDevice} device @param {string} id @param {number[]} size */
function canvasContext(device, id, [width, height]) {
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (byId(id)), { width, height });
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu"));
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  return { canvas, context };
}

/** @param {() => void} changed */
function setUpDivider(changed) {
  const [divider, stage] = [byId("divider"), byId("stage")];
  const place = (/** @type {number} */ percent) => {
    divider.ariaValueNow = String(Math.min(Math.max(percent, 0), 100));
    stage.style.setProperty("--split", `${divider.ariaValueNow}%`);
  };
  place(50);
  divider.onpointerdown = ({ pointerId }) => divider.setPointerCapture(pointerId);
  divider.onpointermove = ({ buttons, clientX }) => {
    const { left, width } = stage.getBoundingClientRect();
    if (buttons) place((100 * (clientX - left)) / width);
  };
  divider.onkeydown = ({ key }) =>
    place(Number(divider.ariaValueNow) + 5 * (Number(key === "ArrowRight") - Number(key === "ArrowLeft")));
  toggleButton("compare", (on) => {
    byId("before").hidden = divider.hidden = !on;
    changed();
  });
}

/** @param {Effect} effect */
async function savePicture(effect) {
  const { width, height, data } = await effect.read();
  const bytes = Uint8ClampedArray.from(data, (value, i) => (i % 4 === 3 ? 255 : 255 * value));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(bytes, width, height), 0, 0);
  element("a", { href: canvas.toDataURL(), download: `${effect.manifest.name}.png` }).click();
}

/** @param {(file: File, texture?: string) => void} dropped */
function acceptDrops(dropped) {
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const row = event.target instanceof Element ? event.target.closest("[data-texture]") : null;
    for (const file of event.dataTransfer?.files ?? []) dropped(file, row?.getAttribute("data-texture") ?? undefined);
  };
}

/** @param {Effect} effect @param {Player} player @param {Pictures} pictures */
function setUpPanel(effect, player, pictures) {
  let building = Promise.resolve();
  // One change at a time, since each may build pipelines.
  const changed = (/** @type {string[] | undefined} */ techniques = undefined) =>
    (building = building
      .then(() => effect.select(techniques ?? effect.running.map(({ name }) => name)))
      .then(player.redraw, showProblem));
  const refresh = async (/** @type {string[] | undefined} */ techniques = undefined) => {
    await changed(techniques);
    showControls(effect, changed);
  };
  const loadPreset = async (/** @type {File} */ file) => {
    const { techniques, report } = applyPreset(effect, await decodeText(file));
    await refresh(techniques);
    showStatus(report);
  };
  showControls(effect, changed);
  byId("reset").onclick = () => {
    effect.reset();
    refresh();
  };
  byId("preset").hidden = effect.manifest.language !== "reshade";
  byId("preset").onclick = () => chooseFile(".ini", loadPreset);
  byId("open").hidden = !pictures.wanted;
  byId("open").onclick = () => chooseFile(PICTURE_TYPES, (file) => pictures.open(file));
  if (!pictures.wanted) showStatus("");
  acceptDrops((file, texture) => (/\.ini$/i.test(file.name) ? loadPreset(file) : pictures.open(file, texture)));
}

/** A byte-order mark names the encoding; otherwise it is UTF-8. @param {File} file */
async function decodeText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

/** @param {Shader} shader */
async function start({ manifest, code, images, size }) {
  if (!(await navigator.gpu?.requestAdapter())) throw new Error(NO_WEBGPU);
  const device = await requestDevice(navigator.gpu, manifest);
  device.onuncapturederror = ({ error }) => showProblem(error.message);
  device.lost.then(({ message }) => showProblem(`The graphics device stopped: ${message}`));
  const effect = await Effect.create(device, manifest, code, { size });
  const player = new Player(device, effect);
  const [after, before] = ["after", "before"].map((id) => canvasContext(device, id, size));
  const pictures = new Pictures(effect, player.redraw);
  await pictures.start(images);

  effect.input.listen(after.canvas, size);
  if (manifest.language === "shaderlab") player.prepare = setUpStudio(effect, after.canvas, player.redraw);
  player.finish = () => {
    effect.present(after.context);
    if (!before.canvas.hidden) effect.present(before.context, effect.backdrop);
  };
  if (pictures.readsScreen) setUpDivider(player.redraw);
  setUpPanel(effect, player, pictures);
  setUpSound(effect, player);
  const pause = toggleButton("pause", (on) => {
    player.paused = on;
    byId("pause").textContent = on ? "Play" : "Pause";
  });
  if (location.hash === "#paused") pause.click();
  byId("restart").onclick = () => {
    player.time = 0;
    effect.restart();
    player.redraw();
  };
  byId("save").onclick = () => savePicture(effect);
  byId("enlarge").onclick = () => byId("room").requestFullscreen();
  await player.run();
}

/** @type {Shader} */
const shader = JSON.parse(byId("shader").textContent ?? "");
showFacts(shader);
setUpListing({ ...shader.code, "manifest.json": JSON.stringify(shader.manifest, null, 2) });
start(shader).catch(showProblem);
