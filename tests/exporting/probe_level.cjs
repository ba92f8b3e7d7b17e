// node probe_level.cjs LEVEL.glb PLACES.json
//
// Reads the level with three.js. For each [x, z] it gives the height at which a ray from above meets the front of a
// triangle, and for each node its name, its extras and the volume that it encloses.
const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

const three = process.env.THRONG_THREE || "/usr/share/javascript/three";
globalThis.THREE = require(`${three}/build/three.js`);
runInThisContext(readFileSync(`${three}/examples/js/loaders/GLTFLoader.js`, "utf8"));

function survey(mesh, name) {
  const { index, attributes } = mesh.geometry;
  const vector = (attribute, i) => new THREE.Vector3().fromBufferAttribute(attribute, index.getX(i));
  let volume = 0;
  let wrongNormals = 0;
  for (let i = 0; i < index.count; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vector(attributes.position, i + corner));
    const facing = b.clone().sub(a).cross(c.clone().sub(a));
    const normal = vector(attributes.normal, i);
    volume += a.dot(facing) / 6;
    wrongNormals += !(Math.abs(normal.length() - 1) < 1e-4 && (facing.length() < 1e-4 || normal.dot(facing) > 0));
  }
  const { min, max } = new THREE.Box3().setFromBufferAttribute(attributes.position);
  return { name, extras: mesh.userData, volume, wrongNormals, box: [...min.toArray(), ...max.toArray()] };
}

const glb = new Uint8Array(readFileSync(process.argv[2])).buffer;
new THREE.GLTFLoader().parse(glb, "", ({ scene, parser: { json } }) => {
  scene.updateMatrixWorld();
  const heights = JSON.parse(readFileSync(process.argv[3])).map(([x, z]) => {
    const ray = new THREE.Raycaster(new THREE.Vector3(x, 1000, z), new THREE.Vector3(0, -1, 0));
    return ray.intersectObject(scene, true)[0]?.point.y ?? null;
  });
  const nodes = scene.children.map((mesh, i) => survey(mesh, json.nodes[i].name));
  const declared = json.meshes.map(({ primitives }) => json.accessors[primitives[0].attributes.POSITION]);
  const boundsHold = declared.every(({ min, max }, i) => `${[...min, ...max]}` === `${nodes[i].box}`);
  console.log(JSON.stringify({ heights, nodes, boundsHold }));
}, (error) => { throw error; });
