using System;
using System.Linq;
using Throng;
using static Check;

// Every call of the binding, on a scene whose answers are known by hand.
static class BindingChecks
{
    const string Still = @"{""cohesion"": 0, ""wander"": 0, ""alignment"": 0, ""radius"": 0.5}";
    const string Preset = @"{""format"": ""throng-preset"", ""version"": 1, ""parameters"": {""cohesion"": 0.75}}";
    const string Scene = @"{""format"": ""throng-scenario"", ""version"": 1, ""sead"": 1,
        ""arena"": {""min"": [0, 0, 0], ""max"": [60, 40, 10]},
        ""species"": [{""name"": ""zömbie"", ""parameters"": " + Still + @"}],
        ""spawns"": [{""species"": ""zömbie"", ""positions"": [[10, 5], [20, 5], [50, 30]]}]}";

#pragma warning disable 649 // the runtime fills these
    struct Instance { public float Scale; public Vec3 Place; public uint Id; }
    struct Named { public string Name; public Vec3 Place; }
#pragma warning restore 649

    static World Start(Axes axes = Axes.Studio) => new World(Scene, new Options { Axes = axes });

    static void ReadsInEachEnginesAxes()
    {
        var expected = new[] { new Vec3(50, 30, 0), new Vec3(50, 0, 30), new Vec3(50, 0, -30), new Vec3(5000, -3000, 0) };
        foreach (Axes axes in Enum.GetValues(typeof(Axes)))
        {
            using (World world = Start(axes))
            {
                Vec3[] positions = null;
                That(world.Read(Field.Position, ref positions) == 3, "there are three");
                Vec3 got = positions[2], wanted = expected[(int)axes];
                That(got.X == wanted.X && got.Y == wanted.Y && got.Z == wanted.Z, axes + " gives " + wanted);
            }
        }
    }

    static void ReadsIntoStructsOfNumbersAlone(World world)
    {
        var instances = new[] { new Instance { Scale = 7 } };
        world.Read(Field.Position, ref instances, 4);
        world.Read(Field.Id, ref instances, 16);
        That(instances[0].Scale == 7 && instances[1].Place.X == 20 && instances[2].Id == 2, "fields interleave");
        Named[] named = null;
        Throws<ArgumentException>(() => world.Read(Field.Position, ref named));
        Throws<ArgumentException>(() => world.Read(Field.Position, ref instances, 12));
    }

    static void FindsAndChangesAgents(World world)
    {
        uint[] ids = null;
        That(world.FindWithin(new Vec3(15, 5, 0), 6, ref ids) == 2 && ids[1] == 1, "two are near");
        Hit hit = world.CastRay(new Vec3(0, 5, 1), new Vec3(2, 0, 0)).Value;
        That(hit.Id == 0 && Near(hit.Distance, 9.5f) && Near(hit.Point.X, 9.5f), "the ray meets the first");
        uint wall = world.AddObstacle(new[] { new Vec3(4, 1, 0), new Vec3(5, 5, 0), new Vec3(4, 9, 0) }, 3);
        That(world.CastRay(new Vec3(0, 5, 1), new Vec3(1, 0, 0)) == null, "a wall stops it");
        world.RemoveObstacle(wall);

        Spawned pair = world.SpawnAt(0, new[] { new Vec3(30, 20, 0), new Vec3(35, 20, 0) });
        That(pair.FirstId == 3 && pair.Count == 2 && world.SpawnWithin(0, 4).FirstId == 5, "ids go on");
        world.Remove(5, 6, 7, 8);
        world.SetPosition(3, new Vec3(30, 25, 0));
        world.SetVelocity(3, new Vec3(1, 0, 0));
        world.Freeze(4);
        world.Step(5);
        Agent pushed = world.FindAgent(3).Value;
        That(pushed.Position.X > 30 && pushed.Position.Y == 25 && pushed.Velocity.X > 0, "it was pushed");
        That(world.FindAgent(4).Value.State == AgentState.Frozen && world.FindAgent(5) == null, "states show");
    }

    static void ReportsTheHunt(World world)
    {
        world.Step();
        world.SetPlayer(new Vec3(50, 30.5f, 0));
        world.SetTarget(null);
        world.Advance(0.05);
        AgentEvent[] events = null;
        int count = world.ReadEvents(ref events);
        That(events.Take(count).Any(e => e.Kind == EventKind.ReachedPlayer && e.Id == 2 && e.Tick > 1), "it came");
        That(world.Status.HasPlayer && world.GetPlayer().Reached == 1, "the player counts it");
        world.DrivePlayer(new Vec3(1, 0, 0));
        world.Step(30);
        That(world.GetPlayer().Position.X > 50.5f, "the player walks");
    }

    static void TunesSpecies(World world)
    {
        That(world.NextNotice().Contains("sead") && world.NextNotice() == null, "the warning comes once");
        That(world.NameOf(0) == "zömbie" && world.BodyOf(0).Radius == 0.5f && !world.BodyOf(0).Swims, "it is known");
        That(world.AddSpecies("brute", Preset) == world.FindSpecies("brute"), "a species is added");
        world["zömbie.cohesion"] = 0.25;
        That(world["zömbie.cohesion"] == 0.25, "a parameter is set");
        world.ApplyPreset(0, Preset);
        world.SetBudget(2);
        That(world["zömbie.cohesion"] == 0.75 && world["update_budget"] == 2, "presets and budgets apply");
        world.ApplyCommands(@"[{""command"": ""remove_agents"", ""ids"": [0]}]");
        Status status = world.Status;
        That(status.AgentCount == 2 && status.SpeciesCount == 2 && status.Max.Y == 40, "the status follows");
    }

    static void ThreadsAndSavingKeepTheFuture(World world)
    {
        world["zömbie.radius"] = 0.1;
        world["zömbie.wander"] = 1;
        world.SpawnWithin(0, 10000);
        byte[] saved = world.Save();
        using (var threaded = new World(saved, new Options { Threads = 3, WidestSimd = Simd.Bits128 }))
        {
            GC.Collect();
            threaded.Step(10);
            world.Step(3);
            world.Restore(saved);
            world.Step(10);
            That(threaded.Hash() == world.Hash(), "the hashes agree");
        }
    }

    static void MisuseThrows(World world)
    {
        That(Throws<ThrongException>(() => new World("{")).Code == Result.Document, "broken JSON is refused");
        That(Throws<ThrongException>(() => world.Remove(99)).Code == Result.NotFound, "a stale id is refused");
        That(Throws<ThrongException>(() => world.Advance(double.NaN)).Code == Result.Value, "NaN is refused");
        That(Throws<ThrongException>(() => world.FindSpecies("zömbi")).Message.Contains("zömbie"), "it suggests");
        Throws<ThrongException>(() => world.SpawnWithin(0, -1));
        Throws<ThrongException>(() => world.Restore(null));
        Throws<ArgumentException>(() => world.SpawnAt(0, new Vec3[2], new Vec3[1]));
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Step());
    }

    static void Main()
    {
        ReadsInEachEnginesAxes();
        foreach (var check in new Action<World>[] { ReadsIntoStructsOfNumbersAlone, FindsAndChangesAgents,
                     ReportsTheHunt, TunesSpecies, ThreadsAndSavingKeepTheFuture, MisuseThrows })
        {
            using (World world = Start())
            {
                check(world);
            }
        }
    }
}
