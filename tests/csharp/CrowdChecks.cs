using System.Linq;
using System.Reflection;
using Throng;
using UnityEngine;
using static Check;

// Lives through the component's life as Unity would call it.
static class CrowdChecks
{
    static void Send(Crowd crowd, string message) =>
        typeof(Crowd).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(crowd, null);

    static void Main()
    {
        var crowd = new Crowd();
        crowd.transform.position = new Vector3(100, 0, 0);
        crowd.CheckConformance();
        int spawned = 0;
        crowd.Happened += happening => spawned += happening.Kind == EventKind.Spawned ? 1 : 0;
        Send(crowd, "OnEnable");
        Vec3 start = crowd.World.GetPlayer().Position;
        crowd.player = new Transform { position = crowd.FromCrowd(new Vec3(start.X + 0.125f, start.Y, start.Z)) };
        Send(crowd, "LateUpdate");

        Vec3[] places = null;
        int count = crowd.World.Read(Field.DrawnPosition, ref places);
        That(count > 1023 && spawned == count && crowd.World.Status.Tick == 1, "a frame has passed");
        That(Graphics.Drawn.Select(place => place.z).OrderBy(z => z)
                 .SequenceEqual(places.Take(count).Select(place => place.Z).OrderBy(z => z)), "each is drawn once");
        That(Near(Graphics.Drawn.Min(place => place.x), places.Take(count).Min(place => place.X) + 100),
            "the crowd goes with its object");
        That(Near(crowd.World.GetPlayer().Position.X, start.X + 0.125f), "the player follows the transform");

        World world = crowd.World;
        Send(crowd, "OnDisable");
        Throws<System.ObjectDisposedException>(() => world.Step());
    }
}
