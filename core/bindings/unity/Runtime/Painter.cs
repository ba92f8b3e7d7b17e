using System;
using UnityEngine;

namespace Throng
{
    /// <summary>How one species is drawn.</summary>
    [Serializable]
    public struct Look
    {
        [Tooltip("In metres, facing +z, with its origin at a walker's feet or a swimmer's centre.")]
        public Mesh mesh;
        [Tooltip("It must have Enable GPU Instancing on.")]
        public Material material;
    }

    // Draws each species in as few instanced calls as Unity allows.
    sealed class Painter : IDisposable
    {
        const int MostInOneCall = 1023;

        readonly Matrix4x4[] batch = new Matrix4x4[MostInOneCall];
        readonly Look capsule;
        Vector3[] positions, headings;
        int[] species;

        public Painter()
        {
            // A primitive's material suits whichever render pipeline is in use.
            GameObject sample = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            capsule.mesh = sample.GetComponent<MeshFilter>().sharedMesh;
            capsule.material = new Material(sample.GetComponent<MeshRenderer>().sharedMaterial);
            capsule.material.enableInstancing = true;
            sample.SetActive(false);
            UnityEngine.Object.Destroy(sample);
        }

        public void Dispose() => UnityEngine.Object.Destroy(capsule.material);

        public void Draw(World world, Look[] looks, Matrix4x4 toScene)
        {
            int count = world.Read(Field.DrawnPosition, ref positions);
            world.Read(Field.DrawnHeading, ref headings);
            world.Read(Field.Species, ref species);
            for (int kind = 0, kinds = world.Status.SpeciesCount; kind < kinds; ++kind)
            {
                Look look = kind < looks.Length ? looks[kind] : default(Look);
                Matrix4x4 fit = look.mesh != null ? Matrix4x4.identity : CapsuleOnto(world.BodyOf(kind));
                Mesh mesh = look.mesh != null ? look.mesh : capsule.mesh;
                Material material = look.material != null ? look.material : capsule.material;
                int filled = 0;
                for (int i = 0; i < count; ++i)
                {
                    if (species[i] == kind)
                    {
                        Quaternion facing = Quaternion.LookRotation(headings[i]);
                        batch[filled++] = toScene * Matrix4x4.TRS(positions[i], facing, Vector3.one) * fit;
                    }
                    if (filled == MostInOneCall || (filled > 0 && i == count - 1))
                    {
                        Graphics.DrawMeshInstanced(mesh, 0, material, batch, filled);
                        filled = 0;
                    }
                }
            }
        }

        // Unity's capsule is 1 m wide and 2 m tall, about its centre.
        static Matrix4x4 CapsuleOnto(Body body) => Matrix4x4.TRS(
            new Vector3(0, body.Swims ? 0 : body.Height / 2, 0), Quaternion.identity,
            new Vector3(2 * body.Radius, body.Height / 2, (body.Swims ? 4 : 2) * body.Radius));
    }
}
