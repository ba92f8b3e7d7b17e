using System;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>
    /// A running crowd. Use one world from one thread at a time, and any number side by side. A call that the
    /// runtime refuses throws a <see cref="ThrongException"/>. Methods that take an array by reference enlarge
    /// it if need be and return how much of it they filled, so that a steady frame makes no garbage.
    /// </summary>
    public sealed class World : IDisposable
    {
        readonly Native.Handle handle;
        readonly Vec3[] oneVector = new Vec3[1];

        /// <summary>From the JSON of a scenario, or of a preset, which gives endless ground and no agents.</summary>
        public World(string json, Options options = default(Options)) : this(Utf8.Of(json), options) { }

        /// <summary>From the bytes of a scenario, of a preset, or of <see cref="Save"/>.</summary>
        public World(byte[] document, Options options = default(Options))
        {
            var message = new byte[Native.MessageSize];
            Native.Options native = options.ToNative();
            Result result = Native.throng_create(document, LengthOf(document), ref native, out handle, message,
                message.Length);
            if (result != Result.Ok)
            {
                throw new ThrongException(result, Utf8.Read(message));
            }
        }

        public void Dispose() => handle.Dispose();

        public Status Status
        {
            get
            {
                Check(Native.throng_get_status(handle, out Status status));
                return status;
            }
        }

        /// <summary>The oldest unread notice, such as a spawn that found too little room, or null.</summary>
        public string NextNotice() => TextAt(Native.throng_next_notice(handle));

        // ---- Time ----

        public void Step(int ticks = 1) => Check(Native.throng_step(handle, checked((uint)ticks)));

        /// <summary>Runs the ticks that a frame's time makes due. A stall delays the world, and never alters it.</summary>
        public void Advance(double seconds) => Check(Native.throng_advance(handle, seconds));

        // ---- Reading agents ----

        /// <summary>
        /// One field of every agent, in the order of their ids. T is uint, AgentState, Vec3, your engine's vector
        /// of three floats, or any struct of numbers, in which the field starts at byteOffset.
        /// </summary>
        public int Read<T>(Field field, ref T[] values, int byteOffset = 0) where T : struct
        {
            int fieldSize = field <= Field.State ? 4 : 12;
            if (byteOffset < 0 || byteOffset > PlainData<T>.Size - fieldSize)
            {
                throw new ArgumentException(
                    $"{field} needs {fieldSize} bytes from byte {byteOffset} of a struct that holds only numbers.");
            }
            Enlarge(ref values, Status.AgentCount);
            GCHandle pin = GCHandle.Alloc(values, GCHandleType.Pinned);
            try
            {
                Check(Native.throng_read(handle, field, pin.AddrOfPinnedObject() + byteOffset, PlainData<T>.Size,
                    values.Length, out int count));
                return count;
            }
            finally
            {
                pin.Free();
            }
        }

        /// <summary>Null if no agent has that id.</summary>
        public Agent? FindAgent(uint id)
        {
            Result result = Native.throng_get_agent(handle, id, out Agent agent);
            if (result == Result.NotFound)
            {
                return null;
            }
            Check(result);
            return agent;
        }

        /// <summary>The ids, ascending, of the agents within a radius, through walls too.</summary>
        public int FindWithin(Vec3 centre, float radius, ref uint[] ids)
        {
            int count;
            while (!Fits(Native.throng_find_within(handle, ref centre, radius, ids, LengthOf(ids), out count)))
            {
                Enlarge(ref ids, count);
            }
            return count;
        }

        /// <summary>The first body along a ray, or null if there is none before a wall or the ground.</summary>
        public Hit? CastRay(Vec3 origin, Vec3 direction, float maxDistance = float.PositiveInfinity)
        {
            Check(Native.throng_cast_ray(handle, ref origin, ref direction, maxDistance, out Hit hit));
            return hit.Id == Native.NoAgent ? (Hit?)null : hit;
        }

        /// <summary>The events of the latest Step or Advance, oldest first.</summary>
        public int ReadEvents(ref AgentEvent[] events)
        {
            int count;
            while (!Fits(Native.throng_read_events(handle, events, LengthOf(events), out count)))
            {
                Enlarge(ref events, count);
            }
            return count;
        }

        // ---- Changing agents ----

        /// <summary>At these positions, or the nearest free ones.</summary>
        public Spawned SpawnAt(int species, Vec3[] positions, Vec3[] velocities = null)
        {
            if (velocities != null && velocities.Length != LengthOf(positions))
            {
                throw new ArgumentException("There must be one velocity for each position.", nameof(velocities));
            }
            var spawned = new Spawned();
            Check(Native.throng_spawn_at(handle, species, LengthOf(positions), positions, velocities,
                out spawned.FirstId, out spawned.Count));
            return spawned;
        }

        /// <summary>At free places within a polygon, or with none, anywhere in the arena.</summary>
        public Spawned SpawnWithin(int species, int count, Vec3[] corners = null)
        {
            var spawned = new Spawned();
            Check(Native.throng_spawn_within(handle, species, count, corners, LengthOf(corners),
                out spawned.FirstId, out spawned.Count));
            return spawned;
        }

        /// <summary>Removes all of them, or none if an id is stale.</summary>
        public void Remove(params uint[] ids) => Check(Native.throng_remove_agents(handle, ids, LengthOf(ids)));

        public void SetPosition(uint id, Vec3 position) =>
            Check(Native.throng_set_agent_position(handle, id, ref position));

        public void SetVelocity(uint id, Vec3 velocity) =>
            Check(Native.throng_set_agent_velocity(handle, id, ref velocity));

        /// <summary>A frozen agent stays where it is. Others still notice it and bump into it.</summary>
        public void Freeze(uint id, bool frozen = true) =>
            Check(Native.throng_freeze_agent(handle, id, frozen ? 1 : 0));

        // ---- The player and the target ----

        /// <summary>Call it each frame with the feet of your own character. Null removes the player.</summary>
        public void SetPlayer(Vec3? position) => Check(Native.throng_set_player(handle, Optional(position)));

        /// <summary>Lets the runtime walk the player that way. Null gives it back to its route.</summary>
        public void DrivePlayer(Vec3? direction) => Check(Native.throng_drive_player(handle, Optional(direction)));

        public Player GetPlayer()
        {
            Check(Native.throng_get_player(handle, out Player player));
            return player;
        }

        /// <summary>What fish swim to. Null removes it.</summary>
        public void SetTarget(Vec3? target) => Check(Native.throng_set_target(handle, Optional(target)));

        // ---- Species and parameters ----

        /// <summary>Species are numbered from 0, in the scenario's order.</summary>
        public int FindSpecies(string name)
        {
            Check(Native.throng_find_species(handle, Utf8.EndedWithZero(name), out int species));
            return species;
        }

        public string NameOf(int species)
        {
            byte[] name = null;
            int size;
            while (!Fits(Native.throng_get_species_name(handle, species, name, LengthOf(name), out size)))
            {
                name = new byte[size];
            }
            return Utf8.Read(name);
        }

        public Body BodyOf(int species)
        {
            Check(Native.throng_get_species(handle, species, out Body body));
            return body;
        }

        /// <summary>Adds a species, with no agents yet, from the JSON of a preset. Returns its number.</summary>
        public int AddSpecies(string name, string preset)
        {
            byte[] bytes = Utf8.Of(preset);
            Check(Native.throng_add_species(handle, Utf8.EndedWithZero(name), bytes, bytes.Length, out int species));
            return species;
        }

        public void ApplyPreset(int species, string preset)
        {
            byte[] bytes = Utf8.Of(preset);
            Check(Native.throng_apply_preset(handle, species, bytes, bytes.Length));
        }

        /// <summary>A parameter, such as "zombie.cohesion" or "player.speed", in the studio's units.</summary>
        public double this[string path]
        {
            get
            {
                Check(Native.throng_get_parameter(handle, Utf8.EndedWithZero(path), out double value));
                return value;
            }
            set { Check(Native.throng_set_parameter(handle, Utf8.EndedWithZero(path), value)); }
        }

        /// <summary>How many agents are steered in a tick; 0 for all. Everyone still moves.</summary>
        public void SetBudget(int agentsPerTick) =>
            Check(Native.throng_set_budget(handle, checked((uint)agentsPerTick)));

        // ---- The level ----

        /// <summary>An upright prism on the ground. Returns its id.</summary>
        public uint AddObstacle(Vec3[] corners, float height)
        {
            Check(Native.throng_add_obstacle(handle, corners, LengthOf(corners), height, out uint id));
            return id;
        }

        public void RemoveObstacle(uint id) => Check(Native.throng_remove_obstacle(handle, id));

        /// <summary>Any other change that the studio can make, as a JSON list of commands.</summary>
        public void ApplyCommands(string commands)
        {
            byte[] bytes = Utf8.Of(commands);
            Check(Native.throng_apply_commands(handle, bytes, bytes.Length));
        }

        // ---- State ----

        /// <summary>Covers the whole state. <c>throng run</c> prints it in the format x16.</summary>
        public ulong Hash()
        {
            Check(Native.throng_get_hash(handle, out ulong hash));
            return hash;
        }

        /// <summary>Bytes that give the same future on any platform, within one model revision.</summary>
        public byte[] Save()
        {
            byte[] bytes = null;
            int size;
            while (!Fits(Native.throng_save(handle, bytes, LengthOf(bytes), out size)))
            {
                bytes = new byte[size];
            }
            return bytes;
        }

        public void Restore(byte[] saved) => Check(Native.throng_restore(handle, saved, LengthOf(saved)));

        static int LengthOf(Array array) => array?.Length ?? 0;

        static void Enlarge<T>(ref T[] array, int count)
        {
            if (array == null || array.Length < count)
            {
                Array.Resize(ref array, count + count / 2 + 1);
            }
        }

        Vec3[] Optional(Vec3? vector)
        {
            oneVector[0] = vector.GetValueOrDefault();
            return vector.HasValue ? oneVector : null;
        }

        string TextAt(IntPtr text)
        {
            string copy = text == IntPtr.Zero ? null : Utf8.Read(text);
            GC.KeepAlive(handle); // the text lies within the world
            return copy;
        }

        bool Fits(Result result)
        {
            if (result != Result.ShortBuffer)
            {
                Check(result);
            }
            return result == Result.Ok;
        }

        void Check(Result result)
        {
            if (result != Result.Ok)
            {
                throw new ThrongException(result, TextAt(Native.throng_message(handle)));
            }
        }
    }
}
