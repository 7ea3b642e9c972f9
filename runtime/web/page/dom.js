// Builds the page's elements. A string always becomes text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(/** @type {object} */ (made), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A group of controls that can be folded. @param {string} title @param {Node[]} children */
export const section = (title, children, open = true) =>
  element("details", { open }, element("summary", {}, title), ...children);

/** A button that stays pressed. @param {string} id @param {(on: boolean) => void} changed */
export function toggleButton(id, changed) {
  const button = byId(id);
  button.hidden = false;
  button.onclick = () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    changed(button.ariaPressed === "true");
  };
  return button;
}

/** @param {string} accept @param {(file: File) => void} chosen */
export function chooseFile(accept, chosen) {
  const input = element("input", { type: "file", accept });
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  input.click();
}

/** @param {string} text */
export function showStatus(text) {
  byId("status").textContent = text;
}

/** @param {unknown} problem */
export function showProblem(problem) {
  // What follows from the first problem says less than it does.
  byId("problem").textContent ||= problem instanceof Error ? problem.message : String(problem);
  byId("problem").hidden = false;
}
