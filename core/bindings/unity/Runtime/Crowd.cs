using System;
using UnityEngine;

namespace Throng
{
    /// <summary>Runs a scenario, and draws its agents instanced. The world lies in this object's local space.</summary>
    [AddComponentMenu("Throng/Crowd")]
    public sealed class Crowd : MonoBehaviour
    {
        [Tooltip("A scenario or a preset. If empty, the scenario that came with this package.")]
        public TextAsset scenario;
        [Tooltip("The feet of whom the horde hunts. If empty, the scenario's player walks its route.")]
        public Transform player;
        [Tooltip("What fish swim to. If empty, the scenario's target.")]
        public Transform target;
        [Tooltip("One for each species, in the scenario's order. Those without one are drawn as capsules.")]
        public Look[] looks = new Look[0];
        [Tooltip("It never changes the motion."), Min(1)]
        public int threads = 1;

        Painter painter;
        AgentEvent[] events;

        /// <summary>For rays, spawning, parameters and the rest. Null while the component is disabled.</summary>
        public World World { get; private set; }

        /// <summary>An agent has spawned, begun chasing, reached the player or been removed.</summary>
        public event Action<AgentEvent> Happened;

        /// <summary>From Unity's world space to the crowd's.</summary>
        public Vec3 ToCrowd(Vector3 point)
        {
            Vector3 local = transform.InverseTransformPoint(point);
            return new Vec3(local.x, local.y, local.z);
        }

        public Vector3 FromCrowd(Vec3 point) => transform.TransformPoint(new Vector3(point.X, point.Y, point.Z));

        /// <summary>Throws unless this build moves the package's scenario exactly as the studio did.</summary>
        [ContextMenu("Check Conformance")]
        public void CheckConformance() => Debug.Log(Conformance.Check(Shipped.Scenario, Shipped.Trace, Shipped.Presets));

        void OnEnable()
        {
            World = new World(scenario != null ? scenario.text : Shipped.Scenario,
                new Options { Axes = Axes.Unity, Threads = threads });
            painter = new Painter();
        }

        void OnDisable()
        {
            World?.Dispose();
            World = null;
            painter?.Dispose();
        }

        // After the game's own Update, so that the player has moved.
        void LateUpdate()
        {
            if (World == null)
            {
                return;
            }
            if (player != null)
            {
                World.SetPlayer(ToCrowd(player.position));
            }
            if (target != null)
            {
                World.SetTarget(ToCrowd(target.position));
            }
            World.Advance(Time.deltaTime);
            for (string notice; (notice = World.NextNotice()) != null;)
            {
                Debug.LogWarning(notice, this);
            }
            painter.Draw(World, looks, transform.localToWorldMatrix);
            // Last, since a listener may disable this component.
            for (int i = 0, count = World.ReadEvents(ref events); i < count; ++i)
            {
                Happened?.Invoke(events[i]);
            }
        }
    }
}
