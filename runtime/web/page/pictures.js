// The pictures that the page feeds to an effect: its own, those that were embedded, and those that the user drops.
import { byId, chooseFile, element, section, showStatus } from "./dom.js";
import { landscape, landscapeDepth } from "./landscape.js";

/** @import { Effect } from "../effect.js" */
/** @import { Texture } from "../manifest.js" */
/** @import { Picture } from "../media.js" */

export const PICTURE_TYPES = "image/*,video/*";

/** The values as stored, with no colour management. @param {Blob} blob */
const decodeImage = (blob) => createImageBitmap(blob, { colorSpaceConversion: "none", premultiplyAlpha: "none" });

/** @param {File} file @returns {Promise<ImageBitmap | HTMLVideoElement>} */
async function decodeFile(file) {
  if (!file.type.startsWith("video/")) return decodeImage(file);
  const video = element("video", { src: URL.createObjectURL(file), loop: true, muted: true, playsInline: true });
  await video.play();
  return video;
}

/** The middle of an image, cut to the screen's shape. @param {ImageBitmap} image @param {number[]} size */
function cropped(image, [width, height]) {
  const scale = Math.min(image.width / width, image.height / height);
  const [across, down] = [Math.round(width * scale) || 1, Math.round(height * scale) || 1];
  const options = /** @type {const} */ ({ resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
  return createImageBitmap(image, (image.width - across) >> 1, (image.height - down) >> 1, across, down, options);
}

/** @param {number[]} size */
function studioBackdrop([width, height]) {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  pen.fillStyle = pen.createRadialGradient(width / 2, height / 2, 0, width / 2, height / 2, width * 0.6);
  pen.fillStyle.addColorStop(0, "#3a4256");
  pen.fillStyle.addColorStop(1, "#141720");
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#ffffff0c";
  for (let at = 0; at < width; at += height / 9) {
    pen.fillRect(at, 0, 1, height);
    pen.fillRect(0, at, width, 1);
  }
  return pen.getImageData(0, 0, width, height);
}

export class Pictures {
  /** Whether the effect works on the screen, and so has a "before". */
  readsScreen;
  /** The textures that a dropped picture goes to when it has no place of its own. @type {Texture[]} */
  #followers;
  /** @type {Map<string, HTMLElement>} */
  #captions = new Map();
  #effect;
  #changed;

  /** @param {Effect} effect @param {() => void} changed */
  constructor(effect, changed) {
    this.#effect = effect;
    this.#changed = changed;
    const { manifest, missing } = effect;
    this.readsScreen = manifest.language === "reshade";
    const isFlat = (/** @type {Texture} */ { dimension = "2d" }) => dimension === "2d";
    const isProperty = (/** @type {Texture} */ { name }) => manifest.properties?.some((it) => it.name === name);
    const listed = missing.filter(
      (it) => isFlat(it) && it.role !== "audio" && (!manifest.properties || isProperty(it)),
    );
    this.#followers = listed.filter(({ name, role, file }) =>
      manifest.properties ? name === "_MainTex" || name === "_BaseMap" : role === "video" || !file,
    );
    const rows = listed.map((texture) => this.#row(texture));
    if (rows.length) byId("media").replaceChildren(section("Textures", rows));
  }

  /** Whether a picture that is dropped anywhere has a use. */
  get wanted() {
    return this.readsScreen || this.#followers.length > 0;
  }

  /** @param {Record<string, string>} images The embedded files in base 64, by texture. */
  async start(images) {
    const { manifest, size } = this.#effect;
    if (manifest.language === "shaderlab") this.#effect.setInput(studioBackdrop(size));
    if (this.wanted) this.#show(landscape(size), "a generated picture");
    if (manifest.textures?.some(({ role }) => role === "depth")) this.#effect.setDepth(landscapeDepth(size));
    for (const [name, digits] of Object.entries(images)) {
      const bytes = Uint8Array.from(atob(digits), (letter) => letter.charCodeAt(0));
      const file = manifest.textures?.find((texture) => texture.name === name)?.file ?? "";
      this.#setTexture(name, await decodeImage(new Blob([bytes])), file);
    }
  }

  /** @param {string} name @param {Picture} picture @param {string} caption */
  #setTexture(name, picture, caption) {
    this.#effect.setTexture(name, picture);
    this.#captions.get(name)?.replaceChildren(caption);
  }

  /** @param {Picture} picture @param {string} caption */
  #show(picture, caption) {
    if (this.readsScreen) this.#effect.setInput(picture);
    for (const { name } of this.#followers) this.#setTexture(name, picture, caption);
  }

  /** @param {File} file @param {string} [name] The texture that it is for. */
  async open(file, name) {
    try {
      const picture = await decodeFile(file);
      if (name !== undefined) this.#setTexture(name, picture, file.name);
      else if (!this.wanted)
        return showStatus("This shader takes no picture as a whole; drop it on one of its textures.");
      else
        this.#show(
          this.readsScreen && picture instanceof ImageBitmap ? await cropped(picture, this.#effect.size) : picture,
          file.name,
        );
      const hasDepth = this.#effect.manifest.textures?.some(({ role }) => role === "depth");
      showStatus(`Showing ${file.name}.${hasDepth ? " The depth is still that of the generated picture." : ""}`);
      this.#changed();
    } catch {
      showStatus(`This browser cannot read ${file.name} as a picture or a video.`);
    }
  }

  /** @param {Texture} texture */
  #row({ name, file }) {
    const property = this.#effect.manifest.properties?.find((it) => it.name === name);
    const standIn = `a generated stand-in${file ? ` for ${file.split("/").at(-1)}` : ""}`;
    const caption = element("small", {}, String(property?.default || standIn));
    this.#captions.set(name, caption);
    const onclick = () => chooseFile(PICTURE_TYPES, (chosen) => this.open(chosen, name));
    const row = element(
      "div",
      { className: "control" },
      element("span", {}, property?.label || name, caption),
      element("button", { onclick }, "Choose"),
    );
    row.dataset.texture = name;
    return row;
  }
}
