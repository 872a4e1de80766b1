// Both graphics APIs: their pictures, the loss of a context, and having neither.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { lanternShare, Player, ROOT, SCRATCH } from "./browser.js";

/** Chromium's software renderer is not Mesa's. A pixel has changed beyond these levels, and a picture beyond this share. */
const [LEVELS, SHARE] = [24, 0.01];

function changed(one, other) {
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(one.data[at + channel] - other.data[at + channel]) > LEVELS)) count++;
  }
  return count / (one.width * one.height);
}

/** Keeps the device, which wgpu does not show. */
function keepDevice() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    window.device = await requestDevice.call(this, descriptor);
    return window.device;
  };
}

for (const [name, backend, webGpu] of [
  ["WebGL2", "Gl", false],
  ["WebGPU", "BrowserWebGpu", true],
]) {
  test(`${name} draws each camera's reference image`, async (t) => {
    const { page, origin } = await Player.launch(t, { webGpu });
    await page.goto(`${origin}/a/probe/blank.html`);
    await page.evaluate(async (webGpu) => {
      const { default: init, Display, draw_reference } = await import("./kanto.js");
      await init({ module_or_path: "kanto_bg.wasm" });
      const canvas = document.createElement("canvas");
      const display = await Display.open(canvas, webGpu, true);
      window.draw = (camera, time) => {
        draw_reference(display, camera, time === "day");
        return canvas.toDataURL().split(",")[1];
      };
    }, webGpu);
    const folder = path.join(ROOT, "tests/references");
    const files = readdirSync(folder).filter((file) => /^[a-z]+-(day|night)\.png$/.test(file));
    assert.ok(files.length >= 11);
    const [shares, pictures] = [{}, {}];
    for (const file of files) {
      const png = Buffer.from(await page.evaluate((words) => window.draw(...words), file.split(/[-.]/)), "base64");
      writeFileSync(path.join(SCRATCH, `${name}-${file}`), png);
      pictures[file] = PNG.sync.read(png);
      shares[file] = changed(pictures[file], PNG.sync.read(readFileSync(path.join(folder, file))));
    }
    t.diagnostic(`at most ${(100 * Math.max(...Object.values(shares))).toFixed(2)} % of a picture differs`);
    assert.deepEqual(
      Object.entries(shares).filter(([, share]) => share > SHARE),
      [],
    );
    assert.ok(changed(pictures["bearer-night.png"], pictures["shoulder-night.png"]) > 5 * SHARE);
  });

  test(`${name} recovers from a lost context, with the run paused, and downloads a photo`, async (t) => {
    const player = await Player.launch(t, { webGpu, prepare: webGpu ? [keepDevice] : [] });
    await player.open();
    assert.equal(await player.backend(), backend);
    await player.click("Free practice", "Play");
    const { time } = await player.step(3);
    await player.page.evaluate(() => {
      window.oldCanvas = document.querySelector("canvas");
      if (window.device) window.device.destroy();
      else window.oldCanvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      return window.device?.lost.then(() => {});
    });
    await player.step();
    assert.match(await player.page.innerText("#message"), /interrupted/);
    await player.page.waitForFunction(() => !window.oldCanvas.isConnected, null, { polling: 100 });
    const after = await player.step(3);
    assert.deepEqual([after.menu, after.time], ["Pause", time]);
    assert.ok(lanternShare(await player.screenshot(`${name}-recovered`)) > 0.003);

    await player.click("Photo mode");
    const photo = PNG.sync.read(readFileSync(await player.download(() => player.click("Take a picture"))));
    assert.deepEqual([photo.width, photo.height], [1920, 1080]);
    assert.ok(lanternShare(photo) > 0.02);
    await player.until((status) => /^Downloaded .*png$/.test(status.toast));
  });
}

test("a browser with neither says so plainly, in the user's language", async (t) => {
  const player = await Player.launch(t, { flags: ["--disable-3d-apis"], locale: "ja-JP" });
  await player.open();
  assert.match(await player.page.innerText("#message"), /WebGPU も WebGL2 も使えません/);
  await player.screenshot("no-graphics");
});
