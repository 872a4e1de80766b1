// Runs on the audio thread, with its own instance of the module.

import "./audio-scope.js";
import { initSync, Speaker } from "./kanto.js";

/** The sound stops when no frame has come for this long, s, as in a hidden tab. */
const SILENCE_AFTER = 0.5;

class SpeakerProcessor extends AudioWorkletProcessor {
  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions }) {
    super();
    initSync({ module: processorOptions.module });
    this.speaker = new Speaker(sampleRate);
    this.lastFrame = currentTime;
    /** @type {Uint8Array[]} */
    this.mixes = [];
    this.port.onmessage = ({ data }) => this.mixes.push(data);
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [[left, right]]) {
    // Only the latest few count. Many queue up while the sounds are first synthesised.
    for (const mix of this.mixes.splice(0).slice(-4)) {
      this.speaker.update(mix);
      this.lastFrame = currentTime;
    }
    if (currentTime - this.lastFrame > SILENCE_AFTER) this.speaker.mute();
    this.speaker.render(left, right);
    return true;
  }
}

registerProcessor("speaker", SpeakerProcessor);
