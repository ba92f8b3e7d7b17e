import * as THREE from "../three/build/three.module.js";
import { Throng } from "../throng.js";
import { colourOf, Figures } from "./figures.js";
import { Stage, toVector3 } from "./stage.js";
import { Steering } from "./steering.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
function say(text, passed = false) {
  element("message").textContent = text;
  element("message").className = passed ? "passed" : "";
}

/** @param {string} path */
async function load(path) {
  const response = await fetch(path);
  if (!response.ok) {
    throw new Error(`${path} cannot be loaded: ${response.status} ${response.statusText}`);
  }
  return response.arrayBuffer();
}

addEventListener("error", (event) => say(event.message));
addEventListener("unhandledrejection", (event) => say(event.reason.message));

async function play() {
  const [wasm, bytes, level] = await Promise.all(["throng.wasm", "data/scenario.json", "data/level.glb"].map(load));
  const throng = await Throng.load(wasm);
  const scenario = new Uint8Array(bytes);
  const world = throng.createWorld(scenario);
  const start = world.save();

  const { min, max, speciesCount } = world.status;
  const species = Array.from({ length: speciesCount }, (_, number) => world.species(number));
  const canvas = /** @type {HTMLCanvasElement} */ (element("view"));
  const arena = new THREE.Box3().setFromPoints([toVector3(min), toVector3(max)]);
  const stage = new Stage(canvas, arena, species.some((one) => one.swims));
  await stage.showLevel(level);
  const figures = new Figures(species);
  stage.scene.add(figures);
  const steering = new Steering(stage);

  const rows = species.map((_, number) => {
    const row = element("species").appendChild(document.createElement("li"));
    row.style.setProperty("--colour", colourOf(number));
    return row;
  });

  let paused = false;
  element("pause").onclick = () => {
    paused = !paused;
    element("pause").textContent = paused ? "Run" : "Pause";
  };
  element("restart").onclick = () => {
    world.restore(start);
    steering.letGo();
  };
  element("check").onclick = async () => {
    say("Running the conformance trace…");
    const trace = new Uint8Array(await load("data/conformance.json"));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // so that those words show
    const { passed, message } = throng.checkTrace(scenario, trace);
    say(`${passed ? "Passed" : "Failed"}: ${message}`, passed);
  };

  const clock = new THREE.Clock();
  function frame() {
    const seconds = clock.getDelta();
    if (!paused) {
      steering.drive(world);
      world.advance(seconds);
    }
    figures.update(world).forEach((count, number) => {
      rows[number].textContent = `${count.toLocaleString("en")} ${species[number].name}`;
    });
    const player = world.player;
    const reached = player === null ? "" : ` · ${player.reached.toLocaleString("en")} reached the player`;
    element("status").textContent = `${world.status.time.toFixed(1)} s${reached}`;
    stage.draw();
    requestAnimationFrame(frame);
  }
  frame();
  Object.assign(window, { world, stage }); // to try calls in the browser's console
}

play();
