// A WebXR session. Each of its frames is described as a `HeadsetFrame` of `platform/web/webxr.rs`.

/** A pulse outlasts a slow frame and is replaced by the next, ms. */
const PULSE = 50;

export async function hasHeadset() {
  return (await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
}

/** Call it from a click. */
export function requestSession() {
  return navigator.xr?.requestSession("immersive-vr", { optionalFeatures: ["local-floor"] });
}

/**
 * Calls `onFrame` for each frame until the session ends.
 * @param {XRSession} session
 * @param {WebGL2RenderingContext} gl
 * @param {(time: number, headset: object, framebuffer: WebGLFramebuffer | null) => void} onFrame
 */
export async function runSession(session, gl, onFrame) {
  await gl.makeXRCompatible();
  // The eyes are drawn elsewhere, and only copied here.
  const layer = new XRWebGLLayer(session, gl, { antialias: false, depth: false, alpha: false });
  await session.updateRenderState({ baseLayer: layer });
  const floor = await session.requestReferenceSpace("local-floor").catch(() => null);
  const space = floor ?? (await session.requestReferenceSpace("local"));
  let wasReset = false;
  space.addEventListener("reset", () => {
    wasReset = true;
  });
  /** A tracked hand may have no buttons, and then its pinch comes only as an event. @type {Set<XRInputSource>} */
  const pinching = new Set();
  session.addEventListener("selectstart", ({ inputSource }) => pinching.add(inputSource));
  session.addEventListener("selectend", ({ inputSource }) => pinching.delete(inputSource));

  /** @type {XRFrameRequestCallback} */
  const step = (time, frame) => {
    session.requestAnimationFrame(step);
    const viewer = frame.getViewerPose(space);
    const hands = [true, false].map((isLeft) => {
      const source = sourceOf(session, isLeft);
      return source ? describeHand(source, frame, space, pinching.has(source)) : null;
    });
    const headset = {
      time: time / 1000,
      isFocused: session.visibilityState === "visible",
      hasFloor: floor !== null,
      wasReset,
      head: locate(viewer),
      eyes: (viewer?.views ?? []).flatMap((view) => describeEye(view, layer)),
      hands,
      size: [layer.framebufferWidth, layer.framebufferHeight],
    };
    wasReset = false;
    onFrame(time, headset, layer.framebuffer);
  };
  session.requestAnimationFrame(step);
}

/**
 * @param {XRSession} session
 * @param {[number, number]} pulse The hand, from the left, and the amplitude.
 */
export function vibrate(session, [hand, amplitude]) {
  sourceOf(session, hand === 0)?.gamepad?.hapticActuators?.[0]?.pulse(amplitude, PULSE);
}

/**
 * A source with no side, such as a gaze, counts as the right hand.
 * @param {XRSession} session
 * @param {boolean} isLeft
 */
function sourceOf(session, isLeft) {
  return Array.from(session.inputSources).find((source) => (source.handedness === "left") === isLeft);
}

/** @param {XRRigidTransform} transform */
function poseOf({ position: p, orientation: q }) {
  return { position: [p.x, p.y, p.z], orientation: [q.x, q.y, q.z, q.w] };
}

/** @param {XRPose | null | undefined} pose */
function locate(pose) {
  return pose ? { pose: poseOf(pose.transform), isEmulated: pose.emulatedPosition } : null;
}

/**
 * @param {XRView} view
 * @param {XRWebGLLayer} layer
 */
function describeEye(view, layer) {
  const area = layer.getViewport(view);
  if (!area?.width) return [];
  const viewport = [area.x, area.y, area.width, area.height].map(Math.floor);
  return [{ pose: poseOf(view.transform), projection: Array.from(view.projectionMatrix), viewport }];
}

/**
 * @param {XRInputSource} source
 * @param {XRFrame} frame
 * @param {XRReferenceSpace} space
 * @param {boolean} isPinching
 */
function describeHand({ gripSpace, targetRaySpace, gamepad }, frame, space, isPinching) {
  // A tracked hand's further buttons are gestures that differ between makers.
  const pad = gamepad?.mapping === "xr-standard" ? gamepad : undefined;
  return {
    grip: locate(gripSpace && frame.getPose(gripSpace, space)),
    aim: locate(frame.getPose(targetRaySpace, space)),
    values: pad?.buttons.map((button) => button?.value ?? 0) ?? [Number(isPinching)],
    touched: pad?.buttons.map((button) => button?.touched ?? false) ?? [],
    axes: pad?.axes.map((axis) => axis ?? 0) ?? [],
  };
}
