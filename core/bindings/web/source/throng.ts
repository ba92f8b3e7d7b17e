/**
 * Throng's runtime for browsers and Node: the simulation that the studio runs.
 *
 *     const throng = await Throng.load(await (await fetch("throng.wasm")).arrayBuffer());
 *     const world = throng.createWorld(scenarioText);
 *     // each frame:
 *     world.setPlayer(hero.position);
 *     world.advance(frameSeconds);
 *     const positions = world.read("drawnPosition");
 *
 * A call that fails throws a ThrongError and changes nothing. Vectors and lengths are in the world's axes and
 * units. Parameters and JSON stay as the studio shows them: metres, x east, y north, z up.
 */

/** A three.js Vector3 will do. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

// These four are in the order of their numbers in throng.h.
const errorCodes = ["null", "value", "notFound", "shortBuffer", "document", "mismatch", "memory", "internal", "build"] as const;
const eventKinds = ["spawned", "beganChasing", "reachedPlayer", "removed"] as const;
const fields = ["id", "species", "state", "position", "velocity", "heading", "drawnPosition", "drawnHeading"] as const;
const axesNames = ["studio", "unity", "three", "unreal"] as const;

export type ErrorCode = (typeof errorCodes)[number];
export type EventKind = (typeof eventKinds)[number];
export type WholeField = "id" | "species" | "state";
/** The drawn ones lie between the last two ticks, by the time that `advance` has left over. */
export type VectorField = Exclude<(typeof fields)[number], WholeField>;

/** The bits of an agent's state. */
export const State = { chasing: 1, reachedPlayer: 2, stuck: 4, frozen: 8 } as const;

export class ThrongError extends Error {
  override readonly name = "ThrongError";

  constructor(readonly code: ErrorCode, message: string) {
    super(message);
  }
}

export interface Options {
  /** "three", the default, is x east, y up, z south, as in glTF. "studio" is x east, y north, z up. */
  readonly axes?: (typeof axesNames)[number];
  /** By default 1, or 100 for Unreal's axes. */
  readonly unitsPerMetre?: number;
  /** The most ticks that one `advance` runs; by default 8. */
  readonly maxCatchUp?: number;
}

export interface Status {
  /** 0 before the first step. */
  tick: number;
  time: number;
  agentCount: number;
  speciesCount: number;
  tickRate: number;
  /** How far drawn positions are from the tick before (0) to this one (1). */
  blend: number;
  /** The arena's box. */
  min: Vec3;
  max: Vec3;
  hasPlayer: boolean;
}

export interface Agent {
  id: number;
  species: number;
  /** Bits of `State`. */
  state: number;
  /** Of a walker's feet, or a swimmer's centre. */
  position: Vec3;
  velocity: Vec3;
  heading: Vec3;
}

export interface Player {
  position: Vec3;
  drawnPosition: Vec3;
  velocity: Vec3;
  heading: Vec3;
  /** How many agents have reached it so far. */
  reached: number;
}

export interface Species {
  name: string;
  radius: number;
  height: number;
  swims: boolean;
}

export interface Hit {
  id: number;
  distance: number;
  point: Vec3;
}

export interface AgentEvent {
  tick: number;
  kind: EventKind;
  id: number;
  species: number;
  position: Vec3;
}

/** The new agents have consecutive ids. There are fewer than were asked for if there was too little room. */
export interface Spawned {
  firstId: number;
  count: number;
}

export interface Conformance {
  passed: boolean;
  /** What was checked, or what differs. */
  message: string;
}

const shortBuffer = errorCodes.indexOf("shortBuffer") + 1;
const messageSize = 1024;
const noAgent = 0xffffffff;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** WebAssembly would quietly turn -1, 1.5 or NaN into another agent's id. */
function whole(value: number, what: string): number {
  if (value !== value >>> 0) {
    throw new ThrongError("value", `${what} must be a whole number from 0 to ${noAgent}, not ${value}`);
  }
  return value;
}

function numberOf<Name>(names: readonly Name[], name: Name, what: string): number {
  if (!names.includes(name)) {
    throw new ThrongError("value", `${what} must be one of ${names.join(", ")}, not ${name}`);
  }
  return names.indexOf(name);
}

/** Reads the fields of a struct, one after another. */
class Cursor {
  constructor(private readonly view: DataView, private at: number) {}

  private take(bytes: number): number {
    this.at += bytes;
    return this.at - bytes;
  }

  word(): number {
    return this.view.getUint32(this.take(4), true);
  }

  long(): bigint {
    return this.view.getBigUint64(this.take(8), true);
  }

  float(): number {
    return this.view.getFloat32(this.take(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  vector(): Vec3 {
    return { x: this.float(), y: this.float(), z: this.float() };
  }
}

/** The functions and the memory of one instance of the module. */
class Machine {
  private readonly lent: number[] = [];

  constructor(private readonly exports: WebAssembly.Exports) {
    this.call("_initialize");
  }

  /** It is replaced whenever the memory grows, so keep no view of it across a call. */
  get buffer(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  call(name: string, ...values: number[]): number {
    return (this.exports[name] as (...values: number[]) => number)(...values) >>> 0;
  }

  /** What the action sets aside, with `room` and its like, is freed when it ends. */
  borrowing<Result>(action: () => Result): Result {
    const before = this.lent.length;
    try {
      return action();
    } finally {
      this.lent.splice(before).forEach((address) => this.call("free", address));
    }
  }

  room(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.call("malloc", Math.max(bytes, 8)) : 0;
    if (address === 0) {
      throw new ThrongError("memory", `there is no room for ${bytes} bytes`);
    }
    this.lent.push(address);
    return address;
  }

  copy(array: ArrayBufferView): number {
    const address = this.room(array.byteLength);
    new Uint8Array(this.buffer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  /** Its address and its size. */
  document(content: string | Uint8Array): [number, number] {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    return [this.copy(bytes), bytes.length];
  }

  name(text: string): number {
    return this.copy(encoder.encode(`${text}\0`));
  }

  ids(ids: ArrayLike<number>): number {
    return this.copy(Uint32Array.from(ids, (id) => whole(id, "id")));
  }

  vectors(vectors: readonly Vec3[]): number {
    return this.copy(new Float32Array(vectors.flatMap(({ x, y, z }) => [x, y, z])));
  }

  vector(vector: Vec3 | null): number {
    return vector === null ? 0 : this.vectors([vector]);
  }

  options({ axes = "three", unitsPerMetre = 0, maxCatchUp = 0 }: Options): number {
    const size = 32;
    const words = new Uint32Array(size / 4);
    words.set([size, numberOf(axesNames, axes, "axes"), 0, whole(maxCatchUp, "maxCatchUp")]);
    new Float32Array(words.buffer)[2] = unitsPerMetre;
    return this.copy(words);
  }

  cursor(address: number): Cursor {
    return new Cursor(new DataView(this.buffer), address);
  }

  text(address: number): string {
    const bytes = new Uint8Array(this.buffer);
    return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
  }
}

function failure(result: number, message: string): ThrongError {
  return new ThrongError(errorCodes[result - 1] ?? "internal", message);
}

export class Throng {
  private constructor(private readonly machine: Machine) {}

  /** Takes the bytes of throng.wasm. */
  static async load(wasm: BufferSource): Promise<Throng> {
    const module = await WebAssembly.compile(wasm);
    // The runtime uses no system. The C library imports a few calls for its own start, and for a fatal error.
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    let memory: WebAssembly.Memory;
    const known: Record<string, (...values: number[]) => number> = {
      emscripten_notify_memory_growth: () => 0,
      environ_get: () => 0,
      environ_sizes_get: (...addresses) => {
        addresses.forEach((address) => new DataView(memory.buffer).setUint32(address, 0));
        return 0;
      },
    };
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      const stop = (): never => {
        throw new ThrongError("internal", `the runtime has stopped, in ${name}`);
      };
      imports[from] = { ...imports[from], [name]: known[name] ?? stop };
    }
    const { exports } = await WebAssembly.instantiate(module, imports);
    memory = exports.memory as WebAssembly.Memory;
    return new Throng(new Machine(exports));
  }

  /** Runtimes with the same model revision give the same hashes, and read each other's saved states. */
  get modelRevision(): number {
    return this.machine.call("throng_model_revision");
  }

  /** From a scenario, a preset (which gives endless level ground), or what `World.save` gave. */
  createWorld(document: string | Uint8Array, options: Options = {}): World {
    const m = this.machine;
    return m.borrowing(() => {
      const [handle, message] = [m.room(4), m.room(messageSize)];
      const result = m.call("throng_create", ...m.document(document), m.options(options), handle, message, messageSize);
      if (result !== 0) {
        throw failure(result, m.text(message));
      }
      return new (World as unknown as new (machine: Machine, handle: number) => World)(m, m.cursor(handle).word());
    });
  }

  /** Proves that this runtime moves agents exactly as the studio did, and that the scenario is unchanged. */
  checkTrace(scenario: string | Uint8Array, trace: string | Uint8Array): Conformance {
    const m = this.machine;
    return m.borrowing(() => {
      const message = m.room(messageSize);
      const documents = [...m.document(scenario), ...m.document(trace)];
      const result = m.call("throng_check_trace", ...documents, 0, message, messageSize);
      return { passed: result === 0, message: m.text(message) };
    });
  }
}

/** A running simulation, from `Throng.createWorld`. Its memory is not collected: call `destroy`. */
export class World {
  private constructor(private readonly machine: Machine, private handle: number) {}

  /** Any later call fails, with the code "null". */
  destroy(): void {
    this.machine.call("throng_destroy", this.handle);
    this.handle = 0;
  }

  get status(): Status {
    return this.ask("get_status", () => [], (c) => {
      const times = { tick: Number(c.long()), time: c.double() };
      const counts = { agentCount: c.word(), speciesCount: c.word() };
      const rest = { tickRate: c.float(), blend: c.float(), min: c.vector(), max: c.vector() };
      c.word(); // the instruction set
      return { ...times, ...counts, ...rest, hasPlayer: c.word() !== 0 };
    });
  }

  /** The messages since the last call, such as an unknown key or a spawn that found too little room. */
  takeNotices(): string[] {
    const notices: string[] = [];
    for (let address: number; (address = this.machine.call("throng_next_notice", this.handle)) !== 0; ) {
      notices.push(this.machine.text(address));
    }
    return notices;
  }

  step(ticks: number = 1): void {
    this.tell("step", () => [whole(ticks, "ticks")]);
  }

  /** Runs the ticks that a frame's time makes due. A stall delays the world, and never changes its course. */
  advance(seconds: number): void {
    this.tell("advance", () => [seconds]);
  }

  /**
   * One field of every agent, in the order of their ids; three numbers each for a vector. The result is the
   * start of `into` where that has room, so that a frame need not make new arrays.
   */
  read(field: WholeField, into?: Uint32Array): Uint32Array;
  read(field: VectorField, into?: Float32Array): Float32Array;
  read(field: WholeField | VectorField, into?: Uint32Array | Float32Array): Uint32Array | Float32Array {
    const number = numberOf(fields, field, "field");
    const [Values, width] = number < fields.indexOf("position") ? [Uint32Array, 1] : [Float32Array, 3];
    const bind = (values: number, capacity: number): number[] => [number, values, 0, capacity];
    return this.list("read", 4 * width, bind, (address, count) => {
      const values = new Values(this.machine.buffer, address, count * width);
      if (into === undefined || into.length < values.length) {
        return values.slice();
      }
      into.set(values);
      return into.subarray(0, values.length);
    });
  }

  agent(id: number): Agent {
    return this.ask("get_agent", () => [whole(id, "id")], (c) => ({
      id: c.word(),
      species: c.word(),
      state: c.word(),
      position: c.vector(),
      velocity: c.vector(),
      heading: c.vector(),
    }));
  }

  /** Their ids, ascending; through walls and across wrapping edges too. */
  findWithin(centre: Vec3, radius: number): Uint32Array {
    const m = this.machine;
    return this.list("find_within", 4, (...ids) => [m.vector(centre), radius, ...ids], (address, count) =>
      new Uint32Array(m.buffer, address, count).slice());
  }

  /** The first body along a ray, unless an obstacle or the ground comes before it. */
  castRay(origin: Vec3, direction: Vec3, maxDistance: number = Infinity): Hit | null {
    const hit = this.ask("cast_ray", (m) => [m.vector(origin), m.vector(direction), maxDistance], (c) => ({
      id: c.word(),
      distance: c.float(),
      point: c.vector(),
    }));
    return hit.id === noAgent ? null : hit;
  }

  /** Those of the latest `step` or `advance`, oldest first. The first reports everybody as spawned. */
  events(): AgentEvent[] {
    return this.list("read_events", 32, (...events) => events, (address, count) => {
      const c = this.machine.cursor(address);
      return Array.from({ length: count }, () => ({
        tick: Number(c.long()),
        kind: eventKinds[c.word() - 1],
        id: c.word(),
        species: c.word(),
        position: c.vector(),
      }));
    });
  }

  /** At these positions, or the nearest free ones. */
  spawnAt(species: number, positions: readonly Vec3[], velocities?: readonly Vec3[]): Spawned {
    if (velocities !== undefined && velocities.length !== positions.length) {
      throw new ThrongError("value", `there are ${positions.length} positions, but ${velocities.length} velocities`);
    }
    return this.spawn("spawn_at", species, positions.length, (m) => [
      m.vectors(positions),
      velocities === undefined ? 0 : m.vectors(velocities),
    ]);
  }

  /** At free places within a polygon, or with no corners anywhere in the arena. */
  spawnWithin(species: number, count: number, corners: readonly Vec3[] = []): Spawned {
    return this.spawn("spawn_within", species, count, (m) => [m.vectors(corners), corners.length]);
  }

  /** All of them, or none if an id is stale. */
  removeAgents(ids: ArrayLike<number>): void {
    this.tell("remove_agents", (m) => [m.ids(ids), ids.length]);
  }

  setAgentPosition(id: number, position: Vec3): void {
    this.tell("set_agent_position", (m) => [whole(id, "id"), m.vector(position)]);
  }

  /** A call costs a sort of all agents, however many it moves. */
  setAgentPositions(ids: ArrayLike<number>, positions: readonly Vec3[]): void {
    if (ids.length !== positions.length) {
      throw new ThrongError("value", `there are ${ids.length} ids, but ${positions.length} positions`);
    }
    this.tell("set_agent_positions", (m) => [m.ids(ids), m.vectors(positions), ids.length]);
  }

  setAgentVelocity(id: number, velocity: Vec3): void {
    this.tell("set_agent_velocity", (m) => [whole(id, "id"), m.vector(velocity)]);
  }

  /** A frozen agent stays where it is. Others still notice it and bump into it. */
  freezeAgent(id: number, frozen: boolean = true): void {
    this.tell("freeze_agent", () => [whole(id, "id"), frozen ? 1 : 0]);
  }

  /** Null if there is none. */
  get player(): Player | null {
    return !this.status.hasPlayer ? null : this.ask("get_player", () => [], (c) => ({
      position: c.vector(),
      drawnPosition: c.vector(),
      velocity: c.vector(),
      heading: c.vector(),
      reached: c.word(),
    }));
  }

  /** Puts the player's feet here, or at the nearest free place. A world without one gains one; null removes it. */
  setPlayer(position: Vec3 | null): void {
    this.tell("set_player", (m) => [m.vector(position)]);
  }

  /** The runtime walks the player this way until the next such call. Null gives it back to its route. */
  drivePlayer(direction: Vec3 | null): void {
    this.tell("drive_player", (m) => [m.vector(direction)]);
  }

  /** What fish swim to. Null removes it. */
  setTarget(target: Vec3 | null): void {
    this.tell("set_target", (m) => [m.vector(target)]);
  }

  /** Its number. Species count from 0, in the scenario's order. */
  findSpecies(name: string): number {
    return this.ask("find_species", (m) => [m.name(name)], (c) => c.word());
  }

  species(number: number): Species {
    const name = this.list("get_species_name", 1, (...text) => [whole(number, "species"), ...text], (address) =>
      this.machine.text(address));
    return this.ask("get_species", () => [number], (c) => ({
      name,
      radius: c.float(),
      height: c.float(),
      swims: c.word() !== 0,
    }));
  }

  /** Gives the number of the new species, which has no agents yet. */
  addSpecies(name: string, preset: string | Uint8Array): number {
    return this.ask("add_species", (m) => [m.name(name), ...m.document(preset)], (c) => c.word());
  }

  applyPreset(species: number, preset: string | Uint8Array): void {
    this.tell("apply_preset", (m) => [whole(species, "species"), ...m.document(preset)]);
  }

  /** A path is "zombie.cohesion", "player.speed" or "update_budget". A choice is its place in its list. */
  setParameter(path: string, value: number | boolean): void {
    this.tell("set_parameter", (m) => [m.name(path), Number(value)]);
  }

  parameter(path: string): number {
    return this.ask("get_parameter", (m) => [m.name(path)], (c) => c.double());
  }

  /** How many agents are steered in a tick; 0 for all. Everyone still moves. */
  setBudget(agentsPerTick: number): void {
    this.tell("set_budget", () => [whole(agentsPerTick, "the budget")]);
  }

  /** An upright prism on the ground. Gives its id. */
  addObstacle(corners: readonly Vec3[], height: number): number {
    return this.ask("add_obstacle", (m) => [m.vectors(corners), corners.length, height], (c) => c.word());
  }

  removeObstacle(id: number): void {
    this.tell("remove_obstacle", () => [whole(id, "id")]);
  }

  /** Any other change that the studio can make, as a JSON list of commands: all of them, or none. */
  applyCommands(commands: string): void {
    this.tell("apply_commands", (m) => m.document(commands));
  }

  /** As `throng run --json` prints it. */
  get hash(): string {
    return this.ask("get_hash", () => [], (c) => c.long().toString(16).padStart(16, "0"));
  }

  /** Bytes that give the same future on any platform, within one model revision. */
  save(): Uint8Array {
    return this.list("save", 1, (...bytes) => bytes, (address, size) =>
      new Uint8Array(this.machine.buffer, address, size).slice());
  }

  restore(bytes: Uint8Array): void {
    this.tell("restore", (m) => m.document(bytes));
  }

  private check(result: number): void {
    const m = this.machine;
    if (result !== 0) {
      const cause = this.handle === 0 ? "the world has been destroyed" : m.text(m.call("throng_message", this.handle));
      throw failure(result, cause);
    }
  }

  private tell(name: string, values: (machine: Machine) => number[]): void {
    const m = this.machine;
    m.borrowing(() => this.check(m.call(`throng_${name}`, this.handle, ...values(m))));
  }

  /** For a function whose last argument is where its answer goes. */
  private ask<Answer>(name: string, values: (machine: Machine) => number[], read: (answer: Cursor) => Answer): Answer {
    const largestAnswer = 64;
    return this.machine.borrowing(() => {
      const answer = this.machine.room(largestAnswer);
      this.tell(name, (m) => [...values(m), answer]);
      return read(this.machine.cursor(answer));
    });
  }

  /** For a function that fills an array, and whose last argument is the count. */
  private list<List>(
    name: string,
    itemBytes: number,
    values: (array: number, capacity: number) => number[],
    read: (array: number, count: number) => List,
  ): List {
    const m = this.machine;
    return m.borrowing(() => {
      const counter = m.room(4);
      const counted = m.call(`throng_${name}`, this.handle, ...values(0, 0), counter);
      this.check(counted === shortBuffer ? 0 : counted);
      const count = m.cursor(counter).word();
      const array = m.room(count * itemBytes);
      this.tell(name, () => [...values(array, count), counter]);
      return read(array, count);
    });
  }

  private spawn(name: string, species: number, count: number, where: (machine: Machine) => number[]): Spawned {
    return this.machine.borrowing(() => {
      const answer = this.machine.room(8);
      this.tell(name, (m) => [whole(species, "species"), whole(count, "count"), ...where(m), answer, answer + 4]);
      const c = this.machine.cursor(answer);
      return { firstId: c.word(), count: c.word() };
    });
  }
}
