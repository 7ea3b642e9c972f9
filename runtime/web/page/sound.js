// Plays a Shadertoy's sound pass.
import { SAMPLE_RATE } from "../sources.js";
import { toggleButton } from "./dom.js";

/** @import { Effect } from "../effect.js" */
/** @import { Player } from "./player.js" */

const LEAD_SECONDS = 0.2;

/** Queues block after block until the context is closed. @param {Effect} effect @param {AudioContext} audio @param {number} offset */
async function streamSound(effect, audio, offset) {
  for (let start = LEAD_SECONDS; ;) {
    const channels = await effect.renderSound(offset);
    if (!channels || audio.state === "closed") return;
    const buffer = audio.createBuffer(2, channels[0].length, SAMPLE_RATE);
    channels.forEach((samples, channel) =>
      buffer.copyToChannel(
        samples.map((it) => Math.min(Math.max(it || 0, -1), 1)),
        channel,
      ),
    );
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    start = Math.max(start, audio.currentTime);
    source.start(start);
    start += buffer.duration;
    offset += buffer.length;
    await new Promise((done) => setTimeout(done, 1000 * (start - audio.currentTime - buffer.duration / 2)));
  }
}

/** @param {Effect} effect @param {Player} player */
export function setUpSound(effect, player) {
  if (!effect.manifest.textures?.some(({ role }) => role === "sound")) return;
  /** @type {AudioContext | undefined} */
  let audio;
  toggleButton("sound", (on) => {
    audio?.close();
    audio = on ? new AudioContext({ sampleRate: SAMPLE_RATE }) : undefined;
    if (audio) streamSound(effect, audio, Math.round(player.time * SAMPLE_RATE));
  });
}
