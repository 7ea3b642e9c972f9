import { formatDiagnostics, load } from "../index.js";

const TYPING_PAUSE_MILLISECONDS = 400;

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const converter = await load();
let redrawing = 0;

function showPicture() {
  const page = converter.convert(element("source").value, { target: "html", optimize: element("optimize").checked });
  if (page.ok) element("picture").setAttribute("srcdoc", Object.values(page.files)[0]);
  else element("messages").textContent ||= `There is no picture:\n${formatDiagnostics(page.diagnostics)}`;
  element("picture").classList.toggle("stale", !page.ok);
}

function showCode() {
  const options = { target: element("target").value, optimize: element("optimize").checked };
  const start = performance.now();
  const { ok, language, files, diagnostics } = converter.convert(element("source").value, options);
  element("status").textContent = ok ? `${language}, in ${(performance.now() - start).toFixed(1)} ms` : "Not converted";
  element("messages").textContent = formatDiagnostics(diagnostics);
  element("code").classList.toggle("stale", !ok);
  if (!ok) return;
  const parts = Object.entries(files);
  const labelled = parts.map(([name, code]) => (parts.length > 1 ? `// file: ${name}\n${code}` : code));
  element("code").textContent = labelled.join("\n");
}

function showBoth() {
  showCode();
  clearTimeout(redrawing);
  redrawing = window.setTimeout(showPicture, TYPING_PAUSE_MILLISECONDS);
}

element("source").addEventListener("input", showBoth);
element("optimize").addEventListener("input", showBoth);
element("target").addEventListener("input", showCode);
element("copy").addEventListener("click", () => navigator.clipboard.writeText(element("code").textContent ?? ""));
showBoth();
