using System;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Throng
{
    /// <summary>How a world is seen and computed. None of it changes the motion. 0 means the default.</summary>
    public struct Options
    {
        public Axes Axes;
        /// <summary>By default 100 for Unreal's axes, else 1.</summary>
        public float UnitsPerMetre;
        /// <summary>The most ticks that one <see cref="World.Advance"/> runs; by default 8.</summary>
        public int MaxCatchUp;
        public Simd WidestSimd;
        /// <summary>Above 1, ticks use the thread pool, which makes a little garbage.</summary>
        public int Threads;

        // Static, so that it outlives every world that holds its address.
        static readonly Native.ParallelFor parallelFor = RunOnThreadPool;

        internal Native.Options ToNative() => new Native.Options
        {
            Size = Marshal.SizeOf<Native.Options>(),
            Axes = Axes,
            UnitsPerMetre = UnitsPerMetre,
            MaxCatchUp = MaxCatchUp,
            WidestSimd = WidestSimd,
            WorkerCount = Threads > 1 ? Threads : 0,
            ParallelFor = Threads > 1 ? Marshal.GetFunctionPointerForDelegate(parallelFor) : IntPtr.Zero,
            User = new IntPtr(Threads)
        };

        [MonoPInvokeCallback(typeof(Native.ParallelFor))]
        static void RunOnThreadPool(IntPtr workers, int count, IntPtr taskAddress, IntPtr job)
        {
            var task = Marshal.GetDelegateForFunctionPointer<Native.Task>(taskAddress);
            int taken = -1;
            Parallel.For(0, Math.Min(workers.ToInt32(), count), worker =>
            {
                for (int index; (index = Interlocked.Increment(ref taken)) < count;)
                {
                    task(job, index, worker);
                }
            });
        }

        // Compilers that work ahead of time, such as IL2CPP, find callbacks by this attribute's name.
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type signature) { }
        }
    }
}
