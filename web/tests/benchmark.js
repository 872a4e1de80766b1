// Measures the site: its download, its start, its physics against the native program's, and a headset frame's work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { kanto, Player, ROOT } from "./browser.js";
import { EMULATOR } from "./emulator.js";

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

async function withPlayer(options, measure) {
  const endings = [];
  await measure(await Player.launch({ after: (ending) => endings.push(ending) }, options));
  for (const ending of endings) await ending();
}

const starts = [];
for (let trial = 0; trial < 5; trial++) {
  await withPlayer({ viewport: { width: 1280, height: 720 } }, async (player) => {
    const files = new Set();
    player.page.on("request", (request) => files.add(path.basename(new URL(request.url()).pathname)));
    await player.open("", 1);
    starts.push(await player.page.evaluate(() => window.finish() / 1000));
    const bytes = [...files].reduce((sum, file) => sum + readFileSync(path.join(ROOT, "target/web", file)).length, 0);
    if (trial === 0) console.log(`download: ${(bytes / 1e6).toFixed(2)} MB, as served with no further compression`);
  });
}
console.log(`title drawn after ${quantile(starts, 0.5).toFixed(2)} s (median of 5, each with an empty cache)`);

await withPlayer({}, async ({ page, origin }) => {
  await page.goto(`${origin}/a/probe/blank.html`);
  for (const model of ["beam", "modal"]) {
    const [overrides, seconds, times] = [
      [`model=${model}`, "control=auto", "air.wind_speed=1", "support.fatigue=false"],
      120,
      [[], []],
    ];
    for (let trial = 0; trial < 5; trial++) {
      const began = performance.now();
      const native = JSON.parse(
        kanto("sim", "--seconds", `${seconds}`, "--json", ...overrides.flatMap((it) => ["--set", it])),
      );
      times[0].push(performance.now() - began);
      const [hash, time] = await page.evaluate(
        async ([overrides, seconds]) => {
          const { default: init, simulate } = await import("./kanto.js");
          await init({ module_or_path: "kanto_bg.wasm" });
          const began = performance.now();
          return [simulate(overrides, seconds), performance.now() - began];
        },
        [overrides.join(" "), seconds],
      );
      if (hash !== native.state_hash) throw new Error("the two did different work");
      times[1].push(time);
    }
    const [native, wasm] = times.map((list) => quantile(list, 0.5));
    console.log(
      `${model}, ${seconds} s: native ${native.toFixed(0)} ms, wasm ${wasm.toFixed(0)} ms, ${(wasm / native).toFixed(2)} ×`,
    );
  }
});

/** As in the native benchmark, nothing is drawn. The software renderer would take the cores, and block the page. */
function dropDraws() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of Object.keys(prototype)) {
    if (/^(draw(Arrays|Elements)|clear($|Buffer)|blitFramebuffer)/.test(name)) prototype[name] = () => {};
  }
}

// The status log is costly. So the keys are pressed once with it, to check where they lead, and once without.
for (const log of ["kanto=debug", "kanto=warn"]) {
  // The size is a Quest 3's two eyes.
  await withPlayer({ prepare: [...EMULATOR, dropDraws], viewport: { width: 3360, height: 1760 } }, async (player) => {
    await player.open("", 2, log);
    await player.key("ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Enter", "Escape");
    await player.page.click("#enter-vr");
    await player.step(10, 0.2);
    await player.key("Enter");
    await player.step(100, 0.25);
    const works = await player.page.evaluate(async () => {
      const [{ Game }, works] = [await import("./kanto.js"), []];
      const { frame } = Game.prototype;
      Game.prototype.frame = function (...given) {
        const began = performance.now();
        const output = frame.apply(this, given);
        works.push(performance.now() - began);
        return output;
      };
      await window.step(900, 1 / 72);
      return works.slice(400);
    });
    const status = await player.step();
    if (status) return assert.ok(status.headset && status.mode === "festival" && status.time > 30 && !status.menu);
    const [median, worst] = [0.5, 0.99].map((share) => quantile(works, share).toFixed(1));
    console.log(`festival night in a headset at 72 Hz: ${median} ms a frame, 99th percentile ${worst} ms`);
  });
}
