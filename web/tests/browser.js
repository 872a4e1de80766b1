// Serves the built site from a subfolder, and drives it in headless Chromium one frame at a time.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SCRATCH = path.join(ROOT, "target/tmp/web");
mkdirSync(SCRATCH, { recursive: true });

const FOLDERS = { "/a/site": "target/web", "/a/probe": "target/web-probe", "/a/scratch": "target/tmp/web" };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
// By default the page is composited without the GPU, and Chromium warns as it reads each frame back.
const WEBGL = ["--use-angle=swiftshader", "--ignore-gpu-blocklist"];
// With fewer of these, the device is lost.
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
/** Chromium says this whenever a page asks for WebGPU and there is none. */
const NO_WEBGPU = "No available adapters.";
/** The standard layout. */
const PAD = { south: 0, east: 1, west: 2, north: 3, start: 9, up: 12, down: 13, left: 14, right: 15 };

/** Runs the native program. */
export const kanto = (...words) => execFileSync(process.env.KANTO, words, { encoding: "utf8" });

function serve() {
  const server = createServer((request, response) => {
    const { dir, base, ext } = path.posix.parse(decodeURI(new URL(request.url, "http://localhost").pathname));
    try {
      const body =
        base === "blank.html" ? "<link rel=icon href=data:,>" : readFileSync(path.join(ROOT, FOLDERS[dir], base));
      response.writeHead(200, {
        "Content-Type": { ...TYPES, ".wasm": "application/wasm" }[ext] ?? "application/octet-stream",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

/** Runs in the page before its own scripts. A frame takes long in software, so the test owns the clock. */
function takeOverThePage() {
  const realFrame = requestAnimationFrame.bind(window);
  let waiting = [];
  window.clock = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.isWaiting = () => waiting.length > 0;
  window.step = async (count, seconds) => {
    for (let frame = 0; frame < count; frame++) {
      await new Promise(realFrame);
      window.clock += 1000 * seconds;
      const [due, began] = [waiting, performance.now()];
      waiting = [];
      for (const callback of due) callback(window.clock);
      window.work = performance.now() - began;
      window.afterFrame?.();
    }
    return JSON.parse(window.statusLine ?? "null");
  };
  /** Waits until WebGL has drawn everything, and returns the time. */
  window.finish = () => {
    document.querySelector("canvas").getContext("webgl2").getError();
    return performance.now();
  };
  window.logged = [];
  console.info = (line) => {
    if (line.startsWith("kanto::status")) window.statusLine = line.slice(line.indexOf("{"));
    else window.logged.push(line);
  };
  window.pads = [];
  navigator.getGamepads = () => window.pads;
}

export class Player {
  /** What the console complained of, and the requests that left the site. */
  complaints = [];

  /** The browser closes when the test `t` ends. The test then fails if any complaint is left. */
  static async launch(t, { webGpu = false, flags = [], prepare = [], ...options } = {}) {
    const player = new Player();
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({ executablePath, args: [...QUIET, ...(webGpu ? WEBGPU : WEBGL), ...flags] });
    const server = await serve();
    t.after(async () => {
      await browser.close();
      server.close();
      assert.deepEqual(player.complaints, []);
    });
    player.origin = `http://127.0.0.1:${server.address().port}`;
    player.context = await browser.newContext({ viewport: { width: 640, height: 360 }, locale: "en-GB", ...options });
    player.context.setDefaultTimeout(180_000);
    for (const script of [takeOverThePage, ...prepare]) await player.context.addInitScript(script);
    player.page = await player.context.newPage();
    player.page.on("console", (line) => {
      if (["error", "warning"].includes(line.type()) && line.text() !== NO_WEBGPU) player.complaints.push(line.text());
    });
    player.page.on("pageerror", (error) => player.complaints.push(String(error)));
    player.page.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(`${player.origin}/a/`)
      )
        player.complaints.push(request.url());
    });
    return player;
  }

  /** Loads the page, and draws its first frames. */
  async open(query = "", frames = 2, log = "kanto=debug") {
    await this.page.goto(`${this.origin}/a/site/index.html?log=${log}${query}`);
    const isReady = () => window.isWaiting() || document.querySelector("#progress").hidden;
    await this.page.waitForFunction(isReady, null, { polling: 50 });
    return this.step(frames);
  }

  /** Returns the program's status line. */
  async step(count = 1, seconds = 1 / 30) {
    this.status = await this.page.evaluate(([count, seconds]) => window.step(count, seconds), [count, seconds]);
    return this.status;
  }

  async until(isDone, seconds = 1 / 30) {
    for (let frame = 0; frame < 120; frame++) if (isDone(await this.step(1, seconds))) return this.status;
    assert.fail(`never ${isDone}: ${JSON.stringify({ ...this.status, ui: this.labels() })}`);
  }

  labels() {
    return Object.keys(this.status.ui.labels);
  }

  /** The middle of a label, in points. */
  find(label) {
    const text = this.labels().find((text) => (label instanceof RegExp ? label.test(text) : text === label));
    assert.ok(text, `no ${label} among ${this.labels()}`);
    const [left, top, right, bottom] = this.status.ui.labels[text];
    return [(left + right) / 2, (top + bottom) / 2];
  }

  /** The same, in CSS pixels. */
  async place(label) {
    const ratio = await this.page.evaluate(() => document.querySelector("canvas").width / innerWidth);
    return this.find(label).map((points) => (points * this.status.ui.pixels_per_point) / ratio);
  }

  async click(...labels) {
    for (const label of labels) {
      await this.page.mouse.click(...(await this.place(label)));
      await this.step(2);
    }
    return this.status;
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.step();
    }
    return this.status;
  }

  async plugInPad(mapping = "standard") {
    await this.page.evaluate((mapping) => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
      const id = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 05c4)";
      window.rumbles = [];
      const vibrationActuator = { playEffect: async (_, effect) => window.rumbles.push(effect) };
      window.pads = [null, { index: 1, id, mapping, axes: [0, 0, 0, 0], buttons, vibrationActuator }];
    }, mapping);
    await this.step();
  }

  async press(...names) {
    for (const name of names) {
      for (const pressed of [true, false]) {
        await this.page.evaluate(
          ([index, pressed]) => Object.assign(window.pads[1].buttons[index], { pressed }),
          [PAD[name], pressed],
        );
        await this.step();
      }
    }
    return this.status;
  }

  /** Returns the path of the file that `act` makes the browser download. */
  async download(act) {
    const started = this.page.waitForEvent("download");
    await act();
    const file = path.join(SCRATCH, (await started).suggestedFilename());
    await (await started).saveAs(file);
    return file;
  }

  async screenshot(name) {
    return PNG.sync.read(await this.page.screenshot({ path: path.join(SCRATCH, `${name}.png`) }));
  }

  /** Removes the complaints that match, and fails if there are none. */
  expectComplaint(pattern) {
    assert.ok(
      this.complaints.some((line) => pattern.test(line)),
      `no ${pattern} among ${this.complaints}`,
    );
    this.complaints = this.complaints.filter((line) => !pattern.test(line));
  }

  async backend() {
    const lines = await this.page.evaluate(() => window.logged);
    return lines.findLast((line) => line.includes("canvas open")).match(/backend=(\w+)/)[1];
  }
}

/** The share of a part of a picture that has the colour of lit paper. The part's edges are shares too. */
export function lanternShare({ width, height, data }, [left, top, right, bottom] = [0, 0, 1, 1]) {
  let [lit, all] = [0, 0];
  for (let y = Math.ceil(top * height); y < bottom * height; y++) {
    for (let x = Math.ceil(left * width); x < right * width; x++, all++) {
      const [red, green, blue] = data.subarray(4 * (y * width + x));
      if (red > 200 && green > 120 && blue < 0.75 * green) lit++;
    }
  }
  return lit / all;
}
