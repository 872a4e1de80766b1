// WebXR, in an emulated headset.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lanternShare, Player } from "./browser.js";
import { EMULATOR, enterVr, point, pressButton } from "./emulator.js";

const OPTIONS = { prepare: EMULATOR, viewport: { width: 1000, height: 520 } };

test("both eyes are upright, a menu is chosen by pointing, and tilt leans the pole", async (t) => {
  const player = await Player.launch(t, OPTIONS);
  await player.open();
  assert.equal((await enterVr(player)).menu, "Title");
  const picture = await player.screenshot("headset-title");
  for (const left of [0, 0.5]) {
    const [above, below] = [0, 0.55].map((top) => lanternShare(picture, [left, top, left + 0.5, top + 0.45]));
    assert.ok(above > 0.005 && above > 4 * below, `the lanterns should be above the horizon: ${above}, ${below}`);
  }

  assert.equal((await point(player, "Free practice")).menu, "Setup");
  await player.screenshot("headset-menu");
  await point(player, "Play");
  await player.until((status) => status.time > 0.2, 0.3);
  assert.ok(player.status.headset.under_the_pole);
  assert.deepEqual([player.status.stick_right, player.status.stick_forward], [0, 0]);
  // Rolls the controller 12° to the right, about the room's forward axis.
  await player.page.evaluate(() => {
    const { quaternion } = window.headset.controllers.right;
    const [{ y, w }, sin, cos] = [quaternion, Math.sin(-0.105), Math.cos(-0.105)];
    quaternion.set(-sin * y, cos * y, sin * w, cos * w);
  });
  const tilted = await player.step(8, 0.2);
  assert.ok(tilted.stick_right > 0.2, JSON.stringify(tilted));
  assert.ok(tilted.headset.lean[0] > 0.01, JSON.stringify(tilted));
  await player.page.evaluate(() => window.headset.quaternion.set(Math.sin(0.55), 0, 0, Math.cos(0.55)));
  await player.step(2);
  assert.ok(lanternShare(await player.screenshot("headset-looking-up")) > 0.005);

  assert.equal((await pressButton(player, "left", "y-button")).menu, "Pause");
  await player.key("ArrowUp", "Enter");
  const after = await player.until((status) => !status.headset);
  assert.equal(after.menu, "Pause", "Leave VR should return to the page, with the run paused");
});

test("a page on WebGPU changes to WebGL2 for a headset, where a hand carries the pole and feels it", async (t) => {
  const player = await Player.launch(t, { ...OPTIONS, webGpu: true });
  await player.open();
  assert.equal(await player.backend(), "BrowserWebGpu");
  await enterVr(player);
  assert.equal(await player.backend(), "Gl");
  await point(player, "Carry it in your own hand");
  await player.until((status) => status.control === "direct" && status.headset.waits_for_hold, 0.2);

  await player.step(4, 0.2);
  const { head, support } = player.status.headset;
  await player.page.evaluate(
    ([head, support]) => {
      const { position, controllers } = window.headset;
      const inRoom = ["x", "y", "z"].map((axis, index) => position[axis] + support[index] - head[index]);
      controllers.right.position.set(...inRoom);
      window.pulses = [];
      const source = [...window.headset.activeSession.inputSources].find((source) => source.handedness === "right");
      source.gamepad.hapticActuators[0].pulse = (amplitude) => window.pulses.push(amplitude);
    },
    [head, support],
  );
  await player.until((status) => status.time > 0.5, 0.1);
  assert.ok(Math.max(...(await player.page.evaluate(() => window.pulses))) > 0.05, "the load should hum");
  await player.screenshot("headset-direct");

  await player.page.evaluate(() => window.headset.activeSession.end());
  const after = await player.until((status) => !status.headset);
  assert.ok(after.menu === "Title" && after.control !== "direct", "a page cannot play direct");
});

test("late frames lower a headset's resolution", async (t) => {
  const player = await Player.launch(t, { ...OPTIONS, viewport: { width: 400, height: 200 } });
  await player.open();
  await enterVr(player);
  const stepsDown = async () =>
    (await player.page.evaluate(() => window.logged)).filter((line) => /steps down/.test(line));
  assert.deepEqual(await stepsDown(), []);
  await player.step(30, 0.1);
  assert.equal((await stepsDown()).length, 1);
});
