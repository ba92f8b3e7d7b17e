using System;
using System.Collections.Generic;
using System.IO;

// The few parts of Unity that the package calls, after its scripting reference. A matrix keeps only its
// translation. It shows that the component compiles and what it asks to have drawn, not that Unity accepts it.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
    }

    public struct Quaternion
    {
        public static Quaternion identity => new Quaternion();
        public static Quaternion LookRotation(Vector3 forward)
        {
            Check.That(forward.x != 0 || forward.y != 0 || forward.z != 0, "the direction has a length");
            return identity;
        }
    }

    public struct Matrix4x4
    {
        public Vector3 shift;
        public static Matrix4x4 identity => new Matrix4x4();
        public static Matrix4x4 TRS(Vector3 place, Quaternion turn, Vector3 scale) => new Matrix4x4 { shift = place };
        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4 { shift = a.shift + b.shift };
    }

    public class Object { public static void Destroy(Object thing) { } }
    public class Mesh : Object { }
    public class MeshFilter { public Mesh sharedMesh = new Mesh(); }
    public class MeshRenderer { public Material sharedMaterial = new Material(null); }
    public class TextAsset : Object { public string text; }
    public class MonoBehaviour : Object { public Transform transform = new Transform(); }
    public enum PrimitiveType { Capsule }

    public class Material : Object
    {
        public bool enableInstancing;
        public Material(Material source) { }
    }

    public class GameObject : Object
    {
        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();
        public T GetComponent<T>() where T : new() => new T();
        public void SetActive(bool active) { }
    }

    public class Transform
    {
        public Vector3 position;
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { shift = position };
        public Vector3 TransformPoint(Vector3 point) => point + position;
        public Vector3 InverseTransformPoint(Vector3 point) => point - position;
    }

    public static class Time { public static float deltaTime = 0.02f; }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogWarning(object message, Object context) => Log(message);
    }

    public static class Resources
    {
        public static T Load<T>(string path) where T : TextAsset, new() =>
            new T { text = File.ReadAllText("Resources/" + path + ".json") };
    }

    public static class Graphics
    {
        public static readonly List<Vector3> Drawn = new List<Vector3>();

        public static void DrawMeshInstanced(Mesh mesh, int submesh, Material material, Matrix4x4[] matrices, int count)
        {
            Check.That(mesh != null && material.enableInstancing && count <= 1023, "Unity's limits are kept");
            for (int i = 0; i < count; ++i)
            {
                Drawn.Add(matrices[i].shift);
            }
        }
    }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public class ContextMenu : Attribute { public ContextMenu(string name) { } }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string name) { } }
}
