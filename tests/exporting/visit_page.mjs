// node visit_page.mjs FOLDER [SCREENSHOT.png]
//
// Serves a web export, plays it in headless Chromium as a person would, and prints what it saw as JSON.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [folder, screenshot] = process.argv.slice(2);
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const server = createServer((request, response) => {
  const path = join(folder, new URL(request.url, "http://127.0.0.1").pathname);
  readFile(path, (error, bytes) =>
    response.writeHead(error ? 404 : 200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(bytes));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}/`;

const profile = mkdtempSync(join(tmpdir(), "throng-chromium-"));
const browser = spawn("chromium", [
  "--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run", "--disable-sync",
  "--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--remote-debugging-pipe", `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
], { detached: true, stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });

// The DevTools protocol: JSON messages, each ended by a zero.
const seen = { errors: [], foreignRequests: [] };
const waiting = [];
let sessionId;
let unread = "";
browser.stdio[4].setEncoding("utf8").on("data", (text) => {
  const messages = (unread + text).split("\0");
  unread = messages.pop();
  for (const { id, result, error, method, params } of messages.map((message) => JSON.parse(message))) {
    if (id !== undefined) {
      error ? waiting[id].reject(new Error(error.message)) : waiting[id].resolve(result);
    } else if (method === "Network.requestWillBeSent" && !params.request.url.startsWith("data:") && !params.request.url.startsWith(origin)) {
      seen.foreignRequests.push(params.request.url);
    } else if (method === "Runtime.exceptionThrown" || params?.type === "error" || params?.entry?.level === "error") {
      seen.errors.push(JSON.stringify(params));
    }
  }
});
const send = (method, params = {}) => new Promise((resolve, reject) => {
  browser.stdio[3].write(`${JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params, sessionId })}\0`);
});
const valueOf = async (expression) => (await send("Runtime.evaluate", { expression, returnByValue: true })).result.value;

async function until(condition) {
  for (const deadline = Date.now() + 200_000; (await valueOf(condition)) !== true; await sleep(50)) {
    if (seen.errors.length > 0 || Date.now() > deadline) {
      throw new Error(`never true: ${condition}\n${seen.errors.join("\n")}`);
    }
  }
}

async function click({ x, y }) {
  for (const type of ["mousePressed", "mouseReleased"]) {
    await send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }
}

const press = async (id) => click(await valueOf(`(({ x, y }) => ({ x: x + 9, y: y + 9 }))(document.getElementById("${id}").getBoundingClientRect())`));
const runFor = async (ticks) => until(`world.status.tick >= ${await valueOf("world.status.tick") + ticks}`);
const onScreen = (place) => valueOf(`(({ x, y }) => ({ x: (1 + x) * innerWidth / 2, y: (1 - y) * innerHeight / 2 }))(
  stage.camera.position.clone().copy(${place}).project(stage.camera))`);

async function walk(code) {
  await send("Input.dispatchKeyEvent", { type: "keyDown", code });
  await runFor(16);
  const before = await onScreen("world.player.position");
  await runFor(24);
  await send("Input.dispatchKeyEvent", { type: "keyUp", code });
  const after = await onScreen("world.player.position");
  return { right: after.x - before.x, up: before.y - after.y };
}

try {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  await Promise.all(["Runtime", "Log", "Network"].map((domain) => send(`${domain}.enable`)));
  await send("Emulation.setDeviceMetricsOverride", { width: 1280, height: 720, deviceScaleFactor: 1, mobile: false });
  await send("Page.navigate", { url: `${origin}index.html` });
  await until("window.world?.status.tick >= 20");

  await press("pause");
  const tick = await valueOf("world.status.tick");
  seen.hashOnThePage = { tick, hash: await valueOf("world.hash") };
  seen.agentPixels = await valueOf(`{
    stage.draw();
    const gl = stage.renderer.getContext();
    const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    pixels.filter((red, i) => i % 4 === 0 && pixels[i + 1] > red + 50 && pixels[i + 1] > pixels[i + 2] + 15).length }`);
  seen.texts = await valueOf(`[...document.querySelectorAll("h1, li")].map((element) => element.textContent)`);
  seen.hacked = await valueOf(`"hacked" in window`);
  seen.ticksWhilePaused = await valueOf("world.status.tick") - tick;
  await press("pause");

  seen.keyD = await walk("KeyD");
  seen.keyW = await walk("KeyW");
  if (screenshot) {
    writeFileSync(screenshot, (await send("Page.captureScreenshot")).data, "base64");
  }
  const goal = await valueOf("({ ...world.player.position, x: world.player.position.x + 2 })");
  await click(await onScreen(JSON.stringify(goal)));
  await runFor(120);
  seen.metresFromClick = await valueOf(`Math.hypot(world.player.position.x - ${goal.x}, world.player.position.z - ${goal.z})`);

  await press("pause");
  await press("restart");
  seen.tickAfterRestart = await valueOf("world.status.tick");
  await press("check");
  await until(`/^(Passed|Failed)/.test(document.getElementById("message").textContent)`);
  seen.check = await valueOf(`document.getElementById("message").textContent`);
  console.log(JSON.stringify(seen));
} finally {
  process.kill(-browser.pid, "SIGKILL"); // its whole group, or a child would go on writing to the profile
  await once(browser, "exit");
  server.close().closeAllConnections();
  rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
}
