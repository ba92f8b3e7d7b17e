// Turns keys and clicks into the player's walk.
import * as THREE from "../three/build/three.module.js";
import { toVector3 } from "./stage.js";

/** @type {Record<string, [number, number]>} To the right, and away from the camera. */
const ways = {
  KeyW: [0, 1], KeyA: [-1, 0], KeyS: [0, -1], KeyD: [1, 0],
  ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1], ArrowRight: [1, 0],
};

export class Steering {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Set<string>} */
    this.held = new Set();
    /** @type {THREE.Vector3 | undefined} */
    this.goal = undefined;
    this.inCharge = false; // until then the player keeps to its route

    addEventListener("keydown", (event) => {
      if (event.code in ways && !event.ctrlKey && !event.metaKey && !event.altKey) {
        this.held.add(event.code);
        this.goal = undefined;
      }
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());

    const canvas = stage.renderer.domElement;
    const pressed = new THREE.Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.clientX, event.clientY));
    canvas.addEventListener("pointerup", (event) => {
      if (event.button === 0 && pressed.distanceTo(new THREE.Vector2(event.clientX, event.clientY)) < 5) {
        this.goal = stage.pick(event) ?? this.goal;
      }
    });
  }

  letGo() {
    this.goal = undefined;
    this.inCharge = false;
  }

  /** @param {import("../throng.js").World} world */
  drive(world) {
    this.inCharge ||= this.held.size > 0 || this.goal !== undefined;
    if (!this.inCharge) {
      return;
    }
    const { min, max, hasPlayer } = world.status;
    if (!hasPlayer) {
      world.setPlayer(this.goal ?? toVector3(min).lerp(toVector3(max), 0.5).setY(min.y));
    }
    const feet = toVector3(/** @type {import("../throng.js").Player} */ (world.player).position);
    const direction = new THREE.Vector3();
    this.held.forEach((key) => direction.add(new THREE.Vector3(ways[key][0], 0, -ways[key][1])));
    direction.applyAxisAngle(new THREE.Vector3(0, 1, 0), this.stage.controls.getAzimuthalAngle());
    if (this.goal !== undefined) {
      direction.subVectors(this.goal, feet).setY(0); // so it slows down in the last metre
    }
    world.drivePlayer(direction.clampLength(0, 1));
    if (this.stage.underwater) {
      world.setTarget(feet.setY((feet.y + max.y) / 2)); // fish follow a target, and not the player
    }
  }
}
