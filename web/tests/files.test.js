// Replays and other files, in and out of the browser, and storage that fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { kanto, Player, ROOT, SCRATCH } from "./browser.js";

async function drop(player, name, bytes) {
  await player.page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, [...bytes]],
  );
}

test("wasm gives the pinned hashes", async (t) => {
  const { page, origin } = await Player.launch(t);
  await page.goto(`${origin}/a/probe/blank.html`);
  const hashes = await page.evaluate(async () => {
    const { default: init, simulate } = await import("./kanto.js");
    await init({ module_or_path: "kanto_bg.wasm" });
    const fall = "control=auto air.wind_speed=6 air.wind_toward=30 rig.extensions=1";
    return ["rigid", "modal", "beam"].map((model) => simulate(`model=${model} ${fall}`, 30));
  });
  const pinned = readFileSync(path.join(ROOT, "tests/kanto/commands.rs"), "utf8").match(
    /assert_eq!\(hashes, (.*)\);/,
  )[1];
  assert.deepEqual(hashes, JSON.parse(pinned));
});

test("a native replay opens by a link, a drop and Open, and a link to another origin is refused", async (t) => {
  const native = path.join(SCRATCH, "native run.mcap");
  kanto("sim", "--seconds", "4", "--set", "rig.preset=kowaka", "--record", native, "--force");
  const player = await Player.launch(t);
  await player.open("&replay=../scratch/native%20run.mcap");
  assert.equal((await player.until((status) => status.replay_time > 0.2)).size, "kowaka");
  await player.screenshot("replay");
  await player.key("Escape");
  for (const label of ["Photo mode", "Download the replay"]) {
    await player.page.mouse.move(...(await player.place(label)));
    await player.step();
  }
  await player.until(() => player.labels().some((label) => label.includes("Videos are made by the desktop program")));

  await drop(player, "old.mcap", readFileSync(path.join(ROOT, "tests/replays/physics-1-contest-left.mcap")));
  await player.until((status) => status.mode === "contest" && status.replay_time > 0);
  await drop(player, "notes.txt", Buffer.from("This is no replay at all."));
  await player.until((status) => /notes.txt: it is not a kanto replay/.test(status.toast));
  player.expectComplaint(/notes.txt/);

  // The same server under another name is another origin.
  for (const refused of [`${player.origin.replace("127.0.0.1", "localhost")}/a/site/demo.mcap`, "../scratch/a.png"]) {
    assert.match((await player.open(`&replay=${refused}`)).toast, /only a replay on this site/);
    player.expectComplaint(/only a replay on this site/);
  }
  await player.click("Bests and replays");
  const chooser = player.page.waitForEvent("filechooser");
  await player.click("Open a file");
  await (await chooser).setFiles(native);
  await player.until((status) => status.size === "kowaka" && status.replay_time > 0);
});

test("a typed name, a dropped crest and a dropped scenario are kept", async (t) => {
  const player = await Player.launch(t);
  await player.open();
  await player.click("Your town", "Name");
  await player.page.keyboard.type("Ab");
  await player.page.keyboard.press("Backspace");
  await player.page.keyboard.insertText("秋田");
  await player.key("Enter");
  await drop(player, "crest.png", readFileSync(path.join(ROOT, "assets/icon/kanto.png")));
  await player.until((status) => /crest/.test(status.toast));
  await drop(player, "small.toml", Buffer.from('\ufeff[rig]\r\npreset = "yowaka"\r\n'));
  await player.until((status) => status.size === "yowaka");

  assert.equal((await player.open()).size, "yowaka");
  await player.click("Your town");
  player.find("若A秋田");
  await player.screenshot("town");
  assert.match(await player.page.evaluate(() => localStorage["kanto/town.toml"]), /data:image\/png/);
});

test("a reload in the middle of a run keeps its replay, which can then be deleted", async (t) => {
  const player = await Player.launch(t);
  await player.open();
  await player.click("Free practice", "Play");
  const { time } = await player.step(8, 0.2);
  await player.open();
  await player.click("Bests and replays", "Replays");
  await player.until((status) => status.menu === "Replays");
  await player.key("ArrowDown", "Enter");
  await player.until((status) => status.replay_time !== null);
  const { seconds } = JSON.parse(kanto("verify", await player.download(() => player.click("Download")), "--json"));
  assert.ok(seconds > time - 0.55, `${seconds} s of ${time}`);

  await player.key("Escape");
  await player.click("Replays");
  await player.until((status) => status.menu === "Replays");
  await player.key("ArrowDown");
  await player.click("Name, star or delete", /^Delete/, /^Delete.* good/);
  await player.until((status) => status.menu === "Replays");
  assert.deepEqual(await player.page.evaluate(async () => (await import("./files.js")).listReplays()), []);
});

/** What Chromium does when the user has blocked a site's data. */
function refuseStorage() {
  const refuse = () => {
    throw new DOMException("Access is denied for this document.", "SecurityError");
  };
  Object.defineProperty(window, "localStorage", { get: refuse });
  indexedDB.open = refuse;
}

for (const trouble of ["full", "refused"]) {
  test(`a ${trouble} storage warns, and play goes on`, async (t) => {
    const player = await Player.launch(t, { prepare: trouble === "refused" ? [refuseStorage] : [] });
    await player.open();
    if (trouble === "full") {
      const devTools = await player.context.newCDPSession(player.page);
      await devTools.send("Storage.overrideQuotaForOrigin", { origin: player.origin, quotaSize: 1 });
      await player.page.evaluate(() => {
        for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
          try {
            localStorage[key] = "x".repeat(size);
          } catch {
            size >>= 1;
          }
        }
      });
    }
    await player.click("Settings");
    assert.match((await player.key("ArrowRight")).toast, /settings.*(quota|denied)/i);
    await player.key("Escape");
    await player.click("Free practice", "Play");
    const { time } = await player.until((status) => /replay is not being saved: \w/.test(status.toast), 0.2);
    const later = await player.step(5, 0.2);
    assert.ok(later.menu === null && later.time > time + 0.9);
    player.expectComplaint(/not being saved|settings/i);
  });
}

test("an unreadable scores file is set aside, and a slip in the settings costs only its line", async (t) => {
  const player = await Player.launch(t);
  await player.page.goto(`${player.origin}/a/site/blank.html`);
  await player.page.evaluate(() => {
    localStorage["kanto/scores.toml"] = "version = 99";
    localStorage["kanto/settings.toml"] = 'language = "ja"\n[volume]\nmaster = 0,5\n';
  });
  assert.equal((await player.open()).language, "ja");
  assert.equal(await player.page.evaluate(() => localStorage["kanto/scores.unreadable-1.toml"]), "version = 99");
  player.expectComplaint(/scores.unreadable-1.toml/);
  player.expectComplaint(/settings.toml:3/);
});
