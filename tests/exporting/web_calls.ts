// Uses every call of the web runtime, from beside an export of a walled yard, 20 × 15 m, with 50 zombies and a block
// from (8, 4) to (10, 11). That it compiles tests the types.
import { ErrorCode, State, Throng, ThrongError, Vec3, World } from "./throng.js";

function same(actual: unknown, expected: unknown): void {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    throw new Error(`${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
  }
}

function refused(code: ErrorCode, action: () => unknown): string {
  try {
    action();
  } catch (error) {
    same(error instanceof ThrongError && error.code, code);
    return (error as Error).message;
  }
  throw new Error(`${action} was not refused`);
}

const at = (east: number, north: number, up = 0): Vec3 => ({ x: east, y: up, z: -north });

function readingAgrees(world: World): void {
  const { tick, agentCount, tickRate, min, max, hasPlayer } = world.status;
  same([tick, agentCount, tickRate, max.x - min.x, max.z - min.z, hasPlayer], [0, 50, 60, 20, 15, false]);
  world.advance(2.5 / 60);
  same([world.status.tick, world.status.time, Math.round(10 * world.status.blend)], [2, 2 / 60, 5]);
  same(world.events().map(({ kind, id }) => [kind, id]), Array.from(world.read("id"), (id) => ["spawned", id]));
  const room = new Float32Array(1000);
  for (const field of ["position", "velocity", "heading"] as const) {
    same([...world.read(field, room).subarray(21, 24)], Object.values(world.agent(7)[field]));
  }
  same([world.read("drawnPosition", room).buffer === room.buffer, world.read("state", new Uint32Array(3)).length], [true, 50]);
  same([world.findSpecies("zombie"), world.species(0).name, world.species(0).swims], [0, "zombie", false]);
  same(world.species(0).radius, Math.fround(world.parameter("zombie.radius")));
}

function changesShow(world: World, preset: string): void {
  world.removeAgents(world.read("id"));
  same(world.spawnAt(0, [at(5, 13), at(15, 7)], [at(0, 1), at(0, 0)]), { firstId: 50, count: 2 });
  same([world.agent(50).position, world.agent(50).velocity], [at(5, 13), at(0, 1)]);
  same([...world.findWithin(at(5, 12), 2)], [50]);
  same([world.castRay(at(12, 7, 1), at(1, 0))?.id, world.castRay(at(2, 7, 1), at(1, 0))], [51, null]);
  const wall = world.addObstacle([at(13, 6), at(14, 6), at(14, 8), at(13, 8)], 3);
  same(world.castRay(at(12, 7, 1), at(1, 0)), null);
  world.removeObstacle(wall);
  same(world.castRay(at(12, 7, 1), at(1, 0))?.point.y, 1);

  world.setAgentPositions([51, 50], [at(16, 3), at(5, 12)]);
  same([world.agent(50).position, world.agent(51).position], [at(5, 12), at(16, 3)]);
  world.setAgentPosition(51, at(17, 2));
  world.setAgentVelocity(51, at(1, 0));
  same([world.agent(51).position, world.agent(51).velocity], [at(17, 2), at(1, 0)]);
  world.freezeAgent(51);
  same(world.player, null);
  world.setPlayer(at(2, 2));
  world.drivePlayer(at(0, 1));
  world.setTarget(at(1, 1));
  world.step(30);
  same([world.agent(51).position, world.agent(51).state & State.frozen], [at(17, 2), State.frozen]);
  same([world.player?.position.x, (world.player?.position.z ?? 0) < -3], [2, true]);

  world.setParameter("zombie.cohesion", 2);
  world.setBudget(9);
  same([world.parameter("zombie.cohesion"), world.parameter("update_budget")], [2, 9]);
  world.applyPreset(0, preset);
  same([world.parameter("zombie.cohesion"), world.addSpecies("né", preset), world.species(1).name], [0.375, 1, "né"]);
  same(world.spawnWithin(1, 1000, [at(1, 10), at(2, 10), at(2, 11)]).count < 1000, true);
  same([world.takeNotices().length, world.takeNotices().length], [1, 0]);
  world.applyCommands("[]");
}

function faultsAreErrorsThatChangeNothing(throng: Throng, world: World): void {
  const hash = world.hash;
  refused("notFound", () => world.agent(0));
  refused("value", () => world.agent(50.5));
  refused("value", () => world.step(-1));
  refused("value", () => world.setPlayer(at(NaN, 0)));
  refused("value", () => world.spawnAt(0, [at(1, 1)], []));
  refused("document", () => world.restore(new Uint8Array(9)));
  refused("document", () => world.applyCommands("[{"));
  refused("document", () => throng.createWorld("{"));
  refused("document", () => throng.createWorld("[".repeat(100000)));
  // @ts-expect-error: there is no such field
  refused("value", () => world.read("colour"));
  same(refused("notFound", () => world.parameter("zombie.cohesian")).includes('did you mean "cohesion"'), true);
  same(world.hash, hash);
}

export async function useEveryCall(wasm: BufferSource, scenario: string, preset: string): Promise<number> {
  const throng = await Throng.load(wasm);
  const world = throng.createWorld(scenario);
  readingAgrees(world);
  const other = throng.createWorld(world.save(), { axes: "studio", unitsPerMetre: 2, maxCatchUp: 3 });
  const { x, z } = world.agent(3).position;
  same([other.hash, other.agent(3).position], [world.hash, { x: 2 * x, y: -2 * z, z: 0 }]);
  other.advance(10);
  same(other.status.tick, 5);
  changesShow(world, preset);
  faultsAreErrorsThatChangeNothing(throng, world);
  world.restore(other.save());
  same(world.hash, other.hash);

  // This makes the memory grow.
  const crowd = throng.createWorld(preset);
  crowd.spawnWithin(0, 100000, [at(0, 0), at(900, 0), at(900, 900)]);
  crowd.step();
  same([crowd.read("position").length, world.hash], [300000, other.hash]);
  world.destroy();
  world.destroy();
  refused("null", () => world.step());
  return throng.modelRevision;
}
