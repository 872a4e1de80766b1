// An emulated Quest 3, whose layer has a real framebuffer as a headset's does.

import { readFileSync } from "node:fs";

function install() {
  if (location.protocol === "about:") return;
  window.headset = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true });
  window.headset.installRuntime({ forceInstall: true });

  // The emulator's layer draws on the canvas. This one does not, and is copied there for screenshots.
  const keep = (gl, work) => {
    const [read, draw, texture] = [gl.READ_FRAMEBUFFER_BINDING, gl.DRAW_FRAMEBUFFER_BINDING, gl.TEXTURE_BINDING_2D].map(
      (name) => gl.getParameter(name),
    );
    work();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  };
  Object.defineProperty(XRWebGLLayer.prototype, "framebuffer", {
    get() {
      const [gl, width, height] = [this.context, this.framebufferWidth, this.framebufferHeight];
      if (this.real) return this.real;
      this.real = gl.createFramebuffer();
      keep(gl, () => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.real);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      });
      window.afterFrame = () =>
        keep(gl, () => {
          gl.disable(gl.SCISSOR_TEST);
          gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.real);
          gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
          gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        });
      return this.real;
    },
  });

  // The emulator calls every controller's position a guess, as a headset does only when it has lost sight of one.
  Object.defineProperty(XRPose.prototype, "emulatedPosition", { get: () => false });

  // The emulator stamps its frames with the real time, and the test owns the clock.
  const { requestAnimationFrame } = XRSession.prototype;
  XRSession.prototype.requestAnimationFrame = function (callback) {
    return requestAnimationFrame.call(this, (_, frame) => callback(window.clock, frame));
  };
}

const LIBRARY = readFileSync(new URL("../node_modules/iwer/build/iwer.js", import.meta.url), "utf8");
export const EMULATOR = [`${LIBRARY};(${install})();`];

export async function enterVr(player) {
  await player.page.click("#enter-vr");
  await player.until((status) => status.headset);
  return player.step(4, 0.2);
}

/** Points the right controller at a label of the panel, and pulls the trigger. */
export async function point(player, ...labels) {
  for (const label of labels) {
    const [x, y] = player.find(label);
    const [centre, yaw] = player.status.headset.panel;
    // The panel is 1.92 m wide, for 1280 points. The controller faces it squarely, from half a metre.
    const [right, up, back] = [(x - 640) * 0.0015, (360 - y) * 0.0015, 0.5];
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    const position = [centre[0] + right * cos + back * sin, centre[1] + up, centre[2] - right * sin + back * cos];
    await player.page.evaluate(
      ([position, yaw]) => {
        window.headset.controllers.right.position.set(...position);
        window.headset.controllers.right.quaternion.set(0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2));
      },
      [position, yaw],
    );
    await player.step(2);
    await pressButton(player, "right", "trigger");
  }
  return player.status;
}

export async function pressButton(player, hand, button) {
  for (const value of [1, 0]) {
    const set = ([hand, button, value]) => window.headset.controllers[hand].updateButtonValue(button, value);
    await player.page.evaluate(set, [hand, button, value]);
    await player.step(2);
  }
  return player.status;
}
