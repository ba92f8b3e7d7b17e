using System;
using System.Runtime.InteropServices;

namespace Throng
{
    // throng.h, call for call.
    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "throng";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public const int MessageSize = 1024;
        public const uint NoAgent = 0xFFFFFFFF;

        // It keeps the world alive through each call, and destroys it once, even if nobody disposes of it.
        public sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                throng_destroy(handle);
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Options
        {
            public int Size;
            public Axes Axes;
            public float UnitsPerMetre;
            public int MaxCatchUp;
            public Simd WidestSimd;
            public int WorkerCount;
            public IntPtr ParallelFor;
            public IntPtr User;
        }

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void Task(IntPtr job, int index, int worker);
        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void ParallelFor(IntPtr user, int count, IntPtr task, IntPtr job);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint throng_model_revision();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_create(byte[] document, int size, ref Options options, out Handle world,
            [Out] byte[] message, int messageSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void throng_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr throng_message(Handle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr throng_next_notice(Handle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_status(Handle world, out Status status);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_step(Handle world, uint ticks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_advance(Handle world, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_read(Handle world, Field field, IntPtr values, int stride, int capacity,
            out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_agent(Handle world, uint id, out Agent agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_find_within(Handle world, ref Vec3 centre, float radius, [Out] uint[] ids,
            int capacity, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_cast_ray(Handle world, ref Vec3 origin, ref Vec3 direction, float
            maxDistance, out Hit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_read_events(Handle world, [Out] AgentEvent[] events, int capacity, out int
            count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_spawn_at(Handle world, int species, int count, Vec3[] positions, Vec3[]
            velocities, out uint firstId, out int placed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_spawn_within(Handle world, int species, int count, Vec3[] corners, int
            cornerCount, out uint firstId, out int placed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_remove_agents(Handle world, uint[] ids, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_set_agent_position(Handle world, uint id, ref Vec3 position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_set_agent_velocity(Handle world, uint id, ref Vec3 velocity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_freeze_agent(Handle world, uint id, int frozen);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_set_player(Handle world, Vec3[] position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_drive_player(Handle world, Vec3[] direction);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_player(Handle world, out Player player);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_set_target(Handle world, Vec3[] target);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_find_species(Handle world, byte[] name, out int species);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_species(Handle world, int species, out Body body);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_species_name(Handle world, int species, [Out] byte[] name, int
            capacity, out int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_add_species(Handle world, byte[] name, byte[] preset, int size, out int
            species);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_apply_preset(Handle world, int species, byte[] preset, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_set_parameter(Handle world, byte[] path, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_parameter(Handle world, byte[] path, out double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_set_budget(Handle world, uint agentsPerTick);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_add_obstacle(Handle world, Vec3[] corners, int cornerCount, float height,
            out uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_remove_obstacle(Handle world, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_apply_commands(Handle world, byte[] commands, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_get_hash(Handle world, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_save(Handle world, [Out] byte[] bytes, int capacity, out int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_restore(Handle world, byte[] bytes, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result throng_check_trace(byte[] scenario, int scenarioSize, byte[] trace, int traceSize,
            ref Options options, [Out] byte[] message, int messageSize);
    }
}
