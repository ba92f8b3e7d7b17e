// The agents, each species in one draw call, and the player.
import * as THREE from "../three/build/three.module.js";
import { State } from "../throng.js";

const colours = ["#5fe3b4", "#ffa826", "#6cc1f5", "#f5ea5a", "#eb94c4", "#f2702e", "#f2f2f2"];
const chasingColour = new THREE.Color("#ff5a47").convertSRGBToLinear();

/** @param {number} species */
export const colourOf = (species) => colours[species % colours.length];

/**
 * It faces along z.
 * @param {Omit<import("../throng.js").Species, "name">} species
 */
function bodyOf({ radius, height, swims }) {
  const body = new THREE.Geometry();
  if (swims) {
    body.merge(new THREE.OctahedronGeometry(radius).scale(0.55, 0.9, 2));
    body.merge(new THREE.ConeGeometry(0.8 * radius, 1.4 * radius, 4).rotateX(Math.PI / 2).scale(0.2, 1, 1).translate(0, 0, -2 * radius));
  } else {
    const head = Math.min(0.6 * radius, height / 4);
    const trunk = height - 2 * head;
    body.merge(new THREE.CylinderGeometry(radius, 0.5 * radius, trunk, 5).translate(0, trunk / 2, 0).scale(1, 1, 0.75));
    body.merge(new THREE.OctahedronGeometry(1.2 * head).translate(0, height - head, 0.3 * radius));
  }
  body.computeFlatVertexNormals();
  const geometry = new THREE.BufferGeometry().fromGeometry(body);
  geometry.deleteAttribute("color");
  return geometry;
}

/**
 * @param {import("../throng.js").Species} species
 * @param {number} room
 */
function meshFor(species, room) {
  const geometry = bodyOf(species);
  geometry.setAttribute("color", new THREE.InstancedBufferAttribute(new Float32Array(3 * room), 3));
  const material = new THREE.MeshLambertMaterial({ vertexColors: THREE.VertexColors });
  const mesh = new THREE.InstancedMesh(geometry, material, room);
  mesh.frustumCulled = false;
  return mesh;
}

export class Figures extends THREE.Group {
  /** @param {import("../throng.js").Species[]} species */
  constructor(species) {
    super();
    this.species = species;
    this.tints = species.map((_, number) => new THREE.Color(colourOf(number)).convertSRGBToLinear());
    this.meshes = species.map((one) => meshFor(one, 1));

    // The ring shows through walls and crowds.
    const white = new THREE.MeshLambertMaterial({ emissive: 0x888888 });
    const marker = new THREE.MeshBasicMaterial({ depthTest: false, transparent: true, opacity: 0.9 });
    this.player = new THREE.Mesh(bodyOf({ radius: 0.35, height: 1.9, swims: false }), white);
    this.player.add(new THREE.Mesh(new THREE.RingBufferGeometry(0.9, 1.15, 32).rotateX(-Math.PI / 2), marker));
    this.add(this.player, ...this.meshes);
  }

  /**
   * Gives how many there are of each species.
   * @param {import("../throng.js").World} world
   */
  update(world) {
    const [kinds, states] = [world.read("species"), world.read("state")];
    const [positions, headings] = [world.read("drawnPosition"), world.read("drawnHeading")];
    const counts = this.species.map(() => 0);
    kinds.forEach((kind) => ++counts[kind]);
    counts.forEach((count, kind) => this.prepare(kind, count));

    const [origin, up, vector] = [new THREE.Vector3(), new THREE.Vector3(0, 1, 0), new THREE.Vector3()];
    const pose = new THREE.Matrix4();
    kinds.forEach((kind, agent) => {
      const mesh = this.meshes[kind];
      pose.lookAt(vector.fromArray(headings, 3 * agent), origin, up);
      mesh.setMatrixAt(mesh.count, pose.setPosition(vector.fromArray(positions, 3 * agent)));
      const { r, g, b } = states[agent] & State.chasing ? chasingColour : this.tints[kind];
      this.coloursOf(kind).setXYZ(mesh.count++, r, g, b);
    });

    const player = world.player;
    this.player.visible = player !== null;
    if (player !== null) {
      this.player.position.set(player.drawnPosition.x, player.drawnPosition.y, player.drawnPosition.z);
      this.player.rotation.y = Math.atan2(player.heading.x, player.heading.z);
    }
    return counts;
  }

  /** @param {number} kind */
  coloursOf(kind) {
    const geometry = /** @type {THREE.BufferGeometry} */ (this.meshes[kind].geometry);
    return /** @type {THREE.BufferAttribute} */ (geometry.getAttribute("color"));
  }

  /**
   * Empties a species' mesh, with room for so many.
   * @param {number} kind
   * @param {number} count
   */
  prepare(kind, count) {
    if (this.meshes[kind].instanceMatrix.count < count) {
      this.remove(this.meshes[kind]);
      this.meshes[kind].geometry.dispose();
      this.meshes[kind] = meshFor(this.species[kind], 2 * count);
      this.add(this.meshes[kind]);
    }
    this.meshes[kind].count = 0;
    this.meshes[kind].instanceMatrix.needsUpdate = true;
    this.coloursOf(kind).needsUpdate = true;
  }
}
