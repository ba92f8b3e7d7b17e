// The level, its lights and the camera.
import * as THREE from "../three/build/three.module.js";
import { OrbitControls } from "../three/examples/jsm/controls/OrbitControls.js";
import { GLTFLoader } from "../three/examples/jsm/loaders/GLTFLoader.js";

/** @param {import("../throng.js").Vec3} vector */
export const toVector3 = ({ x, y, z }) => new THREE.Vector3(x, y, z);

export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {THREE.Box3} arena
   * @param {boolean} underwater
   */
  constructor(canvas, arena, underwater) {
    this.underwater = underwater;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.gammaOutput = true;
    this.renderer.gammaFactor = 2.2;
    // Only the level casts shadows, so they are drawn once.
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.type = THREE.PCFSoftShadowMap;
    this.renderer.shadowMap.autoUpdate = false;

    const size = arena.getSize(new THREE.Vector3()).length();
    const centre = arena.getCenter(new THREE.Vector3());
    if (!underwater) {
      centre.y = arena.min.y;
    }
    this.level = new THREE.Group();
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color(underwater ? 0x0a1c2b : 0x101318);
    this.scene.add(this.level, new THREE.HemisphereLight(underwater ? 0x8fd4ff : 0xb9ccff, 0x30343c, 0.55));
    if (underwater) {
      this.scene.add(new THREE.Box3Helper(arena, new THREE.Color(0x061420)));
    }

    const sun = new THREE.DirectionalLight(0xfff0dc, 0.85);
    sun.position.set(-0.55, 0.75, 0.35).multiplyScalar(size).add(centre);
    sun.target.position.copy(centre);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.camera = new THREE.OrthographicCamera(-size / 2, size / 2, size / 2, -size / 2, 0, 2 * size);
    this.scene.add(sun, sun.target);

    this.camera = new THREE.PerspectiveCamera(40, 1, size / 500, size * 20);
    const distance = size * Math.max(1.08, (1.45 * innerHeight) / innerWidth);
    this.camera.position.set(0, underwater ? 0.5 : 0.75, 0.75).setLength(distance).add(centre);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.target.copy(centre);
    this.controls.enableKeys = false;
    this.controls.maxPolarAngle = 0.49 * Math.PI;
    this.controls.minDistance = size / 100;
    this.controls.maxDistance = size * 8;
  }

  /** @param {ArrayBuffer} glb */
  async showLevel(glb) {
    /** @type {{scene: THREE.Object3D}} */
    const { scene } = await new Promise((resolve, reject) => new GLTFLoader().parse(glb, "", resolve, reject));
    scene.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true }));
    this.level.add(scene);
    this.renderer.shadowMap.needsUpdate = true;
  }

  /**
   * The point of the level under the pointer, if any.
   * @param {MouseEvent} event
   * @returns {THREE.Vector3 | undefined}
   */
  pick(event) {
    const caster = new THREE.Raycaster();
    const place = { x: (2 * event.clientX) / innerWidth - 1, y: 1 - (2 * event.clientY) / innerHeight };
    caster.setFromCamera(place, this.camera);
    return caster.intersectObject(this.level, true)[0]?.point;
  }

  draw() {
    if (!this.renderer.getSize(new THREE.Vector2()).equals(new THREE.Vector2(innerWidth, innerHeight))) {
      this.renderer.setSize(innerWidth, innerHeight, false);
      this.camera.aspect = innerWidth / innerHeight;
      this.camera.updateProjectionMatrix();
    }
    this.controls.update();
    this.renderer.render(this.scene, this.camera);
  }
}
