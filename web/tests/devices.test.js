// A phone, the keyboard and the mouse, sound, and a tab that is hidden.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Player } from "./browser.js";

const PHONE = { isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

for (const [name, width, height] of [
  ["portrait", 390, 800],
  ["landscape", 800, 390],
]) {
  test(`a phone in ${name} is played by touch and by tilt`, async (t) => {
    const player = await Player.launch(t, { ...PHONE, viewport: { width, height } });
    const devTools = await player.context.newCDPSession(player.page);
    const touch = async (type, ...points) => {
      await devTools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y, id]) => ({ x, y, id })),
      });
      return player.step();
    };
    const tap = async (...labels) => {
      for (const label of labels) {
        await player.page.touchscreen.tap(...(await player.place(label)));
        await player.step(2);
      }
    };
    const tilt = async (beta, gamma) => {
      const send = (angles) => dispatchEvent(new DeviceOrientationEvent("deviceorientation", angles));
      await player.page.evaluate(send, { beta, gamma });
      return player.step(2);
    };
    await player.open();
    await player.screenshot(`${name}-title`);
    const pitch = (await player.place("Challenges"))[1] - (await player.place("Team and tournament"))[1];
    assert.ok(pitch >= 23, `rows ${pitch} CSS pixels apart are too close for a finger`);
    await tap("Guide");
    await player.screenshot(`${name}-guide`);
    await tap("Back", "The contest");
    await player.screenshot(`${name}-contest`);
    await tap("Back", "Free practice", "Play");

    const thumb = [0.25 * width, 0.7 * height, 1];
    await touch("touchStart", thumb);
    thumb[1] -= 30;
    const pushed = await touch("touchMove", thumb);
    assert.ok(pushed.stick_forward > 0.1 && pushed.stick_right === 0, JSON.stringify(pushed));
    // The other thumb presses a button meanwhile.
    const button = [...(await player.place("Shoulder")), 2];
    await touch("touchStart", thumb, button);
    await touch("touchEnd", button);
    assert.equal((await player.step(2)).stick_forward, pushed.stick_forward);
    await player.screenshot(`${name}-run`);
    await touch("touchEnd");
    assert.equal((await player.until((status) => status.technique === "shoulder", 0.2)).stick_forward, 0);

    await tap("Pause", "Photo mode", "Hide this");
    assert.deepEqual(player.labels(), []);
    await player.page.touchscreen.tap(width / 2, height / 2);
    await player.step(2);
    await tap("Back");
    await player.page.tap("#tilt");
    await player.page.waitForSelector("#tilt[aria-pressed=true]");
    // Chromium turns a wide phone's screen by 90°, so that its left edge is down.
    const isTurned = (await player.page.evaluate(() => screen.orientation.angle)) === 90;
    await (isTurned ? tilt(0, -40) : tilt(40, 0));
    await tap("Resume");
    assert.deepEqual([player.status.stick_right, player.status.stick_forward], [0, 0]);
    const tilted = await (isTurned ? tilt(8, -30) : tilt(30, 8));
    assert.ok(tilted.stick_right > 0.2 && tilted.stick_forward > 0.3, JSON.stringify(tilted));
  });
}

test("the keyboard steers, the mouse looks, and a hidden tab pauses", async (t) => {
  const player = await Player.launch(t);
  await player.open();
  await player.click("Free practice", "Play");
  await player.page.waitForFunction(() => document.pointerLockElement, null, { polling: 50 });
  await player.page.keyboard.down("KeyD");
  assert.ok((await player.step(5, 0.1)).stick_right > 0.2);
  const { yaw } = player.status;
  await player.page.evaluate(() => dispatchEvent(new MouseEvent("mousemove", { movementX: 100 })));
  assert.ok(Math.abs(Math.abs((await player.step()).yaw - yaw) - 0.2) < 0.01, `${yaw} to ${player.status.yaw}`);

  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const { time } = player.status;
  await player.page.evaluate(setHidden, true);
  await player.page.evaluate(setHidden, false);
  assert.deepEqual([(await player.step(2, 1)).menu, player.status.time], ["Pause", time]);
  await player.key("Enter");
  assert.equal((await player.step(5, 0.1)).stick_right, 0, "the key came up unseen");
});

test("a pad rumbles at a fall, pauses when it is unplugged, and is mapped if its layout is unknown", async (t) => {
  const player = await Player.launch(t);
  await player.open();
  await player.click("Free practice");
  await player.plugInPad();
  await player.key("ArrowUp");
  await player.press("right", "right", "right", "right");
  await player.click("Play");
  await player.page.evaluate(() => window.pads[1].axes.splice(0, 1, 1));
  await player.until((status) => status.ended, 0.3);
  assert.ok((await player.page.evaluate(() => window.rumbles)).some((effect) => effect.strongMagnitude > 0.1));
  await player.page.evaluate(() => window.pads.pop());
  assert.equal((await player.step()).notice, "PadLost");
  await player.plugInPad("");
  await player.press("south");
  await player.until((status) => /Mapping/.test(status.notice), 0.1);
});

/** Taps what reaches the speakers. */
function listenIn() {
  const { connect } = AudioNode.prototype;
  AudioWorkletNode.prototype.connect = function (destination) {
    const analyser = new AnalyserNode(this.context, { fftSize: 8192 });
    window.loudness = () => {
      const samples = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(samples);
      return Math.hypot(...samples) / Math.sqrt(samples.length);
    };
    connect.call(this, analyser);
    return connect.call(this, destination);
  };
}

test("sound starts after the first gesture, and stops when frames do", async (t) => {
  const player = await Player.launch(t, { prepare: [listenIn], viewport: { width: 320, height: 180 } });
  await player.open();
  assert.equal(await player.page.evaluate(() => window.loudness), undefined);
  await player.key("ArrowDown");
  let loudness = 0;
  for (let frame = 0; frame < 100 && loudness < 0.01; frame++) {
    await player.step(1, 0.1);
    loudness = await player.page.evaluate(() => window.loudness?.() ?? 0);
  }
  assert.ok(loudness >= 0.01 && loudness < 0.7, `${loudness}`);
  await player.page.waitForFunction(() => window.loudness() === 0, null, { polling: 100, timeout: 20_000 });
});
