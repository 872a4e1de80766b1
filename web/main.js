// Loads the program, gives it a canvas, and runs its frames.

import { MODULE } from "./build.js";
import { fetchOwn } from "./files.js";
import { hasHeadset, requestSession, runSession, vibrate } from "./headset.js";
import { listenToKeys, listenToPointers, pixelRatio, readPads, rumble, send, takeEvents, useTilt } from "./input.js";
import init, { Display, Game } from "./kanto.js";
import { announce, buttons, progress, setLanguage, stage, tiltButton, typing, vrButton, words } from "./page.js";
import { play, startSound } from "./sound.js";

/**
 * `Output` in `platform/web/mod.rs`.
 * @typedef {object} Output
 * @property {[number, number, number] | null} rumble
 * @property {[number, number] | null} pulse
 * @property {boolean} wantsPointer
 * @property {boolean} showsButtons
 * @property {boolean} isTyping
 * @property {boolean} keepsAwake
 * @property {boolean} fullScreen
 * @property {boolean} leavesHeadset
 * @property {string} language
 */

const LARGEST_FILE = 256e6;
/** How long to wait before asking again for graphics that were lost, ms. */
const RETRY = 1000;
const parameters = new URLSearchParams(location.search);
const isTouch = matchMedia("(pointer: coarse)").matches;

/** @type {Game} */
let game;
/** The display's context, or null under WebGPU. @type {WebGL2RenderingContext | null} */
let gl = null;
let hasDisplay = false;
let hasFailed = false;
/** @type {XRSession | undefined} */
let session;
/** The last frame's time, ms, unless the time since then must not count as play. @type {number | undefined} */
let lastTime;
/** How long the last frame worked, ms. */
let work = 0;
/** @type {Partial<Output>} */
let output = {};
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** The module is stored gzipped, so that it is small even from a server that compresses nothing. */
async function loadModule() {
  const response = await fetchOwn(MODULE.name);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      progress.value = received / MODULE.bytes;
      stream.enqueue(chunk);
    },
  });
  const wasm = response.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Replaces the canvas and the display. Returns whether it could.
 * @param {boolean} mayUseWebGpu
 */
async function openDisplay(mayUseWebGpu) {
  hasDisplay = false;
  game.set_display(undefined);
  const adapter = mayUseWebGpu ? await navigator.gpu?.requestAdapter().catch(() => null) : null;
  for (const webGpu of adapter ? [true, false] : [false]) {
    const canvas = document.createElement("canvas");
    // wgpu is given this same context when it asks for one.
    const attributes = { antialias: false, depth: false, alpha: false, xrCompatible: !webGpu && (await hasHeadset()) };
    gl = webGpu ? null : /** @type {WebGL2RenderingContext | null} */ (canvas.getContext("webgl2", attributes));
    if (!webGpu && !gl) break;
    try {
      game.set_display(await Display.open(canvas, webGpu, isTouch || (webGpu && !!adapter?.info?.isFallbackAdapter)));
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      console.warn(error);
      continue;
    }
    stage.replaceChildren(canvas);
    hasDisplay = true;
    lastTime = undefined;
    break;
  }
  return hasDisplay;
}

async function recoverDisplay() {
  hasDisplay = false;
  pause();
  announce(words.recovering);
  await session?.end();
  do await new Promise((resolve) => setTimeout(resolve, RETRY));
  while (!(await openDisplay(true)));
}

function pause() {
  lastTime = undefined;
  if (!hasFailed) game.pause();
}

/** @param {unknown} error */
function fail(error) {
  hasFailed = true;
  console.error(error);
  session?.end();
  progress.hidden = true;
  announce(`${words.failed} (${error})`);
}

/**
 * @param {number} time ms.
 * @param {object} [headset]
 * @param {WebGLFramebuffer | null} [framebuffer]
 */
function frame(time, headset, framebuffer) {
  if (hasFailed || !hasDisplay) return;
  if (gl?.isContextLost() || game.has_lost_display()) return void recoverDisplay().catch(fail);
  const began = performance.now();
  const isRunning = lastTime !== undefined;
  const elapsed = Math.max(time - (lastTime ?? time), 0) / 1000;
  lastTime = !session || session.visibilityState === "visible" ? time : undefined;
  const size = [stage.clientWidth, stage.clientHeight].map((side) => Math.max(Math.round(side * pixelRatio()), 1));
  try {
    const input = { elapsed, work: work / 1000, size, events: takeEvents(), pads: readPads(), headset };
    carryOut(JSON.parse(game.frame(JSON.stringify(input), framebuffer)));
    play(game.take_mix());
  } catch (error) {
    return fail(error);
  }
  work = performance.now() - began;
  if (!isRunning) {
    announce(null);
    progress.hidden = true;
  }
}

/** @param {Output} now */
function carryOut(now) {
  const before = output;
  output = now;
  if (now.rumble) rumble(now.rumble);
  if (session && now.pulse) vibrate(session, now.pulse);
  if (now.leavesHeadset && !before.leavesHeadset) session?.end();
  if (now.language !== before.language) setLanguage(now.language);
  if (now.showsButtons !== before.showsButtons) buttons.hidden = !now.showsButtons;
  if (now.isTyping !== before.isTyping) now.isTyping ? typing.focus() : typing.blur();
  if (now.wantsPointer && document.pointerLockElement) document.exitPointerLock();
  if (!now.wantsPointer && before.wantsPointer) lockPointer();
  if (now.fullScreen && !before.fullScreen && !document.fullscreenElement) enterFullScreen();
  if (!now.fullScreen && before.fullScreen && document.fullscreenElement) document.exitFullscreen();
  if (now.keepsAwake !== before.keepsAwake) keepAwake();
}

async function enterFullScreen() {
  await document.documentElement.requestFullscreen?.().catch(() => {});
  followFullScreen();
}

function followFullScreen() {
  if (!hasFailed) game.follow_full_screen(Boolean(document.fullscreenElement));
}

/** If the browser refuses, a drag still turns the view. */
function lockPointer() {
  if (!isTouch && !session && navigator.userActivation?.isActive) stage.requestPointerLock?.()?.catch(() => {});
}

function keepAwake() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = output.keepsAwake ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

/** @param {number} time */
function screenFrame(time) {
  requestAnimationFrame(screenFrame);
  if (!session) frame(time);
}

async function enterVr() {
  const started = await requestSession();
  if (!started) return;
  session = started;
  started.addEventListener("end", () => {
    session = undefined;
    lastTime = undefined;
    if (!hasFailed) game.leave_headset();
    followFocus();
  });
  started.addEventListener("visibilitychange", () => started.visibilityState === "visible" || pause());
  // WebXR draws only through WebGL.
  if (!gl) await openDisplay(false);
  if (!gl || !hasDisplay) throw new Error(words.noGraphics);
  if (session !== started) return;
  lastTime = undefined;
  game.enter_headset();
  await runSession(started, gl, frame);
}

/** In a headset the session has its own focus, and the page's does not matter. */
function followFocus() {
  if (session) return;
  const hidden = document.hidden || !document.hasFocus();
  send({ type: "background", hidden });
  // The browser releases the lock of a hidden page.
  if (hidden) pause();
  else keepAwake();
}

/**
 * @param {string} name
 * @param {() => Promise<Blob>} read
 */
async function openFile(name, read) {
  try {
    const blob = await read();
    if (blob.size > LARGEST_FILE) throw new Error(words.tooLarge);
    game.open_file(name, new Uint8Array(await blob.arrayBuffer()));
  } catch (error) {
    game.warn(`${name}: ${error instanceof Error ? error.message : error}`);
  }
}

/** @param {string} address */
function openLink(address) {
  return openFile(address.replace(/.*\//, ""), async () => {
    const url = new URL(address, location.href);
    // A crest or a scenario would replace the one that is stored, and a link must change nothing.
    if (url.origin !== location.origin || !/\.mcap$/i.test(address)) throw new Error(words.foreign);
    return (await fetchOwn(url)).blob();
  });
}

/** @param {WebAssembly.Module} module */
function listen(module) {
  listenToKeys();
  listenToPointers();
  for (const type of ["click", "keydown", "touchend"]) {
    addEventListener(type, () => {
      if (navigator.userActivation?.hasBeenActive !== false) startSound(module).catch(console.warn);
    });
  }
  for (const type of ["click", "touchend"]) {
    stage.addEventListener(type, () => {
      // A phone shows its keyboard only for a field that is focused during a gesture.
      if (output.isTyping) {
        typing.blur();
        typing.focus();
      } else if (!output.wantsPointer) lockPointer();
    });
  }
  // Escape unlocks the pointer, and the page never sees the key.
  document.addEventListener("pointerlockchange", () => document.pointerLockElement || output.wantsPointer || pause());
  // The stored setting cannot apply at the start, since a browser grants full screen only after a gesture.
  followFullScreen();
  document.addEventListener("fullscreenchange", followFullScreen);
  document.addEventListener("visibilitychange", followFocus);
  addEventListener("blur", followFocus);
  addEventListener("focus", followFocus);
  addEventListener("pagehide", () => hasFailed || game.close());
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  /** @param {File | undefined} file */
  const receive = (file) => file && openFile(file.name, async () => file);
  addEventListener("chosenfile", (event) => event instanceof CustomEvent && receive(event.detail));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer?.files[0]);
  });

  tiltButton.hidden = !isTouch;
  tiltButton.onclick = async () => {
    const isWanted = tiltButton.ariaPressed !== "true";
    const isOn = await useTilt(isWanted);
    tiltButton.ariaPressed = String(isOn);
    if (isWanted && !isOn) game.warn(words.noTilt);
  };
  vrButton.onclick = () =>
    enterVr().catch((error) => {
      session?.end();
      game.warn(`${words.noVr} ${error.message}`);
    });
  const offerVr = async () => {
    vrButton.hidden = !(await hasHeadset());
  };
  navigator.xr?.addEventListener("devicechange", offerVr);
  offerVr();
}

async function start() {
  setLanguage(navigator.languages.find((tag) => /^(en|ja)/.test(tag)) ?? "en");
  announce(words.loading);
  const module = await loadModule();
  announce(words.lighting);
  await init({ module_or_path: module });
  game = new Game(isTouch, parameters.get("log"));
  if (!(await openDisplay(true))) {
    progress.hidden = true;
    return announce(words.noGraphics);
  }
  const replay = parameters.get("replay");
  if (replay) await openLink(replay);
  listen(module);
  requestAnimationFrame(screenFrame);
}

start().catch(fail);
