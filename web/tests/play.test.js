// The fast tier: one visit on WebGL2, as a new user would make it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { kanto, lanternShare, Player } from "./browser.js";

test("a pad plays a run on WebGL2, and a reload finds its replay and a changed setting", async (t) => {
  const player = await Player.launch(t);
  assert.equal((await player.open()).menu, "Title");
  assert.equal(await player.backend(), "Gl");
  assert.ok(!player.labels().includes("Quit"), "a page cannot be quit");
  assert.ok(lanternShare(await player.screenshot("title"), [0.5, 0, 1, 0.7]) > 0.03, "the kantō should be lit");

  await player.plugInPad();
  await player.press("down", "south");
  assert.equal((await player.press("south")).menu, null);
  await player.page.evaluate(() => window.pads[1].axes.splice(0, 2, 0.3, -0.6));
  const steered = await player.step(12, 0.4);
  assert.ok(steered.stick_right > 0.05 && steered.stick_forward > 1.8 * steered.stick_right, "right and forward");
  assert.ok(steered.time > 4 && steered.support_z < -0.05, `he should walk forward: ${steered.support_z}`);
  await player.screenshot("run");
  await player.page.evaluate(() => window.pads[1].axes.fill(0));
  assert.equal((await player.press("start")).menu, "Pause");
  const { time, recording } = player.status;
  await player.click("Back to the title", "Settings");
  assert.equal((await player.press("right", "right")).language, "ja");

  assert.equal((await player.open()).language, "ja");
  await player.screenshot("title-japanese");
  await player.click("設定");
  assert.equal((await player.key("ArrowLeft", "Escape")).language, "en");
  await player.click("Bests and replays", "Replays");
  await player.until((status) => status.menu === "Replays");
  await player.key("ArrowDown", "Enter");
  await player.until((status) => status.replay_time !== null);
  const file = await player.download(() => player.click("Download"));
  assert.ok(recording.endsWith(file.replace(/.*\//, "/")), `${file} should be ${recording}`);

  // Verifying steps the recorded inputs natively, and compares the state's hash every half second.
  const verdict = JSON.parse(kanto("verify", file, "--json"));
  assert.ok(Math.abs(verdict.seconds - time) < 0.05, JSON.stringify(verdict));
  assert.ok(readFileSync(file).subarray(-7).includes("MCAP"), "the replay should have been finished");
});
