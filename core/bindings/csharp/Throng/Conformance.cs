using System.Linq;

namespace Throng
{
    public static class Conformance
    {
        /// <summary>Runtimes with the same one give the same hashes, and read each other's saved states.</summary>
        public static uint ModelRevision => Native.throng_model_revision();

        /// <summary>
        /// Proves that this build, on this machine, moves agents exactly as the studio did. Returns what was
        /// checked. Throws a ThrongException with the code Mismatch, which says what differs, if it does not.
        /// All are JSON texts. Presets, in the order of the species, must hold the scenario's own values.
        /// </summary>
        public static string Check(string scenario, string trace, string[] presets = null,
            Options options = default(Options))
        {
            if (presets != null)
            {
                CheckPresets(scenario, presets);
            }
            byte[] scenarioBytes = Utf8.Of(scenario), traceBytes = Utf8.Of(trace);
            var message = new byte[Native.MessageSize];
            Native.Options native = options.ToNative();
            Result result = Native.throng_check_trace(scenarioBytes, scenarioBytes.Length, traceBytes,
                traceBytes.Length, ref native, message, message.Length);
            if (result != Result.Ok)
            {
                throw new ThrongException(result, Utf8.Read(message));
            }
            return Utf8.Read(message);
        }

        static void CheckPresets(string scenario, string[] presets)
        {
            using (var world = new World(scenario))
            {
                byte[] before = world.Save();
                for (int species = 0; species < presets.Length; ++species)
                {
                    world.ApplyPreset(species, presets[species]);
                    if (!world.Save().SequenceEqual(before))
                    {
                        throw new ThrongException(Result.Mismatch,
                            $"The preset of \"{world.NameOf(species)}\" differs from the scenario.");
                    }
                }
            }
        }
    }
}
