using System;
using System.Runtime.InteropServices;

// The plain values of throng.h. Each struct has the layout of its twin there.
namespace Throng
{
    /// <summary>A place or a direction, in the axes and units of the world's options.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>Each keeps left and right as they are in the studio.</summary>
    public enum Axes : uint
    {
        /// <summary>x east, y north, z up; metres.</summary>
        Studio,
        /// <summary>x east, y up, z north; metres.</summary>
        Unity,
        /// <summary>x east, y up, z south; metres. Also MonoGame and glTF.</summary>
        Godot,
        /// <summary>x east, y south, z up; centimetres.</summary>
        Unreal
    }

    /// <summary>Instruction sets. All give the same bits.</summary>
    public enum Simd : uint { Best, None, Bits128, Bits256, Bits512 }

    /// <summary>What <see cref="World.Read"/> can give: the first three as a uint, the rest as three floats.</summary>
    public enum Field : uint
    {
        Id,
        Species,
        State,
        /// <summary>A walker's feet, or a swimmer's centre.</summary>
        Position,
        Velocity,
        Heading,
        /// <summary>Between the last two ticks, by the time that <see cref="World.Advance"/> has left over.</summary>
        DrawnPosition,
        DrawnHeading
    }

    [Flags]
    public enum AgentState : uint { None = 0, Chasing = 1, ReachedPlayer = 2, Stuck = 4, Frozen = 8 }

    public enum EventKind : uint { Spawned = 1, BeganChasing, ReachedPlayer, Removed }

    [StructLayout(LayoutKind.Sequential)]
    public struct Status
    {
        public ulong Tick;
        /// <summary>Seconds.</summary>
        public double Time;
        public int AgentCount;
        public int SpeciesCount;
        public float TickRate;
        /// <summary>How far drawn positions are from the tick before (0) to this one (1).</summary>
        public float Blend;
        /// <summary>The arena's box.</summary>
        public Vec3 Min, Max;
        public Simd Simd;
        readonly uint hasPlayer;

        public bool HasPlayer => hasPlayer != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Agent
    {
        /// <summary>Counts from 0 in spawn order, and is never reused.</summary>
        public uint Id;
        public int Species;
        public AgentState State;
        public Vec3 Position, Velocity, Heading;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct AgentEvent
    {
        public ulong Tick;
        public EventKind Kind;
        public uint Id;
        public int Species;
        public Vec3 Position;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        public uint Id;
        public float Distance;
        public Vec3 Point;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Player
    {
        public Vec3 Position, DrawnPosition, Velocity, Heading;
        /// <summary>How many agents have reached it so far.</summary>
        public int Reached;
    }

    /// <summary>The body of a species.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Body
    {
        public float Radius;
        /// <summary>Of a walker, from its feet. A swimmer's is twice its radius.</summary>
        public float Height;
        readonly uint swims;

        public bool Swims => swims != 0;
    }

    /// <summary>Agents with consecutive ids. There are fewer than asked for if room ran out.</summary>
    public struct Spawned
    {
        public uint FirstId;
        public int Count;
    }
}
