// Starts the mixer on the browser's audio thread, where a slow frame cannot interrupt it.

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioWorkletNode | undefined} */
let speaker;

/**
 * Call it on every gesture: a browser allows sound only after one, and a phone stops it again for a call.
 * @param {WebAssembly.Module} module
 */
export async function startSound(module) {
  if (context) return context.resume();
  context = new AudioContext();
  await context.audioWorklet.addModule("audio-worklet.js");
  const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { module } };
  speaker = new AudioWorkletNode(context, "speaker", options);
  speaker.connect(context.destination);
}

/** @param {Uint8Array} mix One frame's parameters. */
export function play(mix) {
  if (context?.state === "running") speaker?.port.postMessage(mix, [mix.buffer]);
}
