// Collects the keyboard, the mouse, touches, tilt and gamepads for the next frame, in the forms of `Event` and
// `PadState` in `platform/web`.

import { stage, typing } from "./page.js";

/** A gamepad's rumble outlasts a slow frame and is replaced by the next, ms. */
const RUMBLE = 100;
/** A phone has more pixels than its GPU can fill, or its user can see. */
const MOST_PIXELS_PER_CSS_PIXEL = 2;
/** The browser keeps these for reloading, full screen and its tools. */
const BROWSERS_KEYS = ["F5", "F11", "F12"];

/** @type {object[]} */
const events = [];

/** @param {object} event */
export const send = (event) => void events.push(event);
export const takeEvents = () => events.splice(0);
export const pixelRatio = () => Math.min(devicePixelRatio, MOST_PIXELS_PER_CSS_PIXEL);
const gamepads = () => (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);

export function readPads() {
  return gamepads().map((pad) => ({
    index: pad.index,
    name: pad.id,
    isStandard: pad.mapping === "standard",
    axes: pad.axes,
    buttons: pad.buttons.map((button) => button.pressed),
  }));
}

/** @param {[number, number, number]} rumble The pad, and the strengths of its heavy and its light motor. */
export function rumble([index, strongMagnitude, weakMagnitude]) {
  if (strongMagnitude + weakMagnitude === 0) return;
  const motors = gamepads().find((pad) => pad.index === index)?.vibrationActuator;
  motors?.playEffect("dual-rumble", { duration: RUMBLE, strongMagnitude, weakMagnitude }).catch(() => {});
}

export function listenToKeys() {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { code, key } = event;
    const pressed = event.type === "keydown";
    // A key that comes up must always reach the game, which may have seen it go down.
    if (pressed && event.target === typing) return typeKey(event);
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !["Control", "Alt"].includes(key);
    if (pressed && (isShortcut || BROWSERS_KEYS.includes(key))) return;
    event.preventDefault();
    if ([...key].length === 1 && !event.shiftKey) send({ type: "legend", code, character: key });
    if (!event.repeat) send({ type: "key", code, key, pressed });
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);

  const commit = () => {
    send({ type: "text", text: typing.value });
    typing.value = "";
  };
  typing.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.isComposing) send({ type: "composing", text: typing.value });
    else commit();
  });
  typing.addEventListener("compositionend", commit);

  // Only Chromium tells the layout before a key is pressed.
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap().then(
    (layout) => {
      for (const [code, character] of layout) if (character.length === 1) send({ type: "legend", code, character });
    },
    () => {},
  );
}

/** @param {KeyboardEvent} event */
function typeKey({ key, keyCode, isComposing, repeat }) {
  // Safari marks the Enter that ends a conversion only by its code. The Enter that opened the box may still be held.
  if (isComposing || keyCode === 229 || (key === "Enter" && repeat)) return;
  const type = { Enter: "accept", Escape: "cancel", Backspace: "backspace" }[key];
  if (type) send({ type });
}

export function listenToPointers() {
  /** @param {{clientX: number, clientY: number}} event */
  const place = ({ clientX, clientY }) => [clientX * pixelRatio(), clientY * pixelRatio()];
  /** @param {MouseEvent} event */
  const unlessLocked = (event) => (document.pointerLockElement ? null : place(event));
  /** @param {MouseEvent} event */
  const onButton = (event) =>
    send({ type: "mouseButton", at: unlessLocked(event), button: event.button, pressed: event.type === "mousedown" });
  stage.addEventListener("mousedown", onButton);
  addEventListener("mouseup", (event) => {
    if (!(event.target instanceof HTMLButtonElement)) onButton(event);
  });
  addEventListener("mousemove", (event) =>
    send({ type: "mouseMove", at: unlessLocked(event), by: [event.movementX, event.movementY] }),
  );
  stage.addEventListener("wheel", (event) => event.deltaY && send({ type: "wheel", down: event.deltaY }), {
    passive: true,
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @type {Map<number, Touch>} */
  const touches = new Map();
  /** @param {TouchEvent} event */
  const onTouch = (event) => {
    // Otherwise a tap would also come as a click of the mouse.
    if (event.cancelable) event.preventDefault();
    const type = { touchstart: "touchStart", touchmove: "touchMove" }[event.type] ?? "touchEnd";
    for (const touch of event.changedTouches) {
      const before = touches.get(touch.identifier) ?? touch;
      const by = [touch.clientX - before.clientX, touch.clientY - before.clientY];
      send({ type, id: touch.identifier, at: place(touch), by });
      if (type === "touchEnd") touches.delete(touch.identifier);
      else touches.set(touch.identifier, touch);
    }
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    stage.addEventListener(type, onTouch, { passive: false });
  }
}

/** @param {DeviceOrientationEvent} event */
function onTilt({ beta, gamma }) {
  if (beta !== null && gamma !== null) send({ type: "tilt", beta, gamma, screen: screen.orientation.angle });
}

/**
 * Call it from a click, since iOS asks the user first.
 * @param {boolean} isWanted
 * @returns {Promise<boolean>} Whether the tilt is now read.
 */
export async function useTilt(isWanted) {
  removeEventListener("deviceorientation", onTilt);
  send({ type: "tiltOff" });
  if (!isWanted || !window.DeviceOrientationEvent) return false;
  const sensor = /** @type {{requestPermission?(): Promise<string>}} */ (DeviceOrientationEvent);
  if ((await sensor.requestPermission?.().catch(() => "denied")) === "denied") return false;
  addEventListener("deviceorientation", onTilt);
  return true;
}
