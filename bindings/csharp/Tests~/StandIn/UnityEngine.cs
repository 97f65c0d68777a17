// As much of UnityEngine as the package and its sample use, so that they can be tested without Unity.
// Like Unity it makes garbage for names, tags and parameter lists, and destroyed objects equal null.
// Transforms know no rotation of their parents, and nothing blocks a line but what a test says.

using System;
using System.Collections.Generic;
using System.Linq;

namespace AOT
{
    public sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine
{
    public sealed class SerializeField : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string path) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public class Object
    {
        internal virtual bool IsDestroyed => false;

        public static void DestroyImmediate(GameObject gone) => gone.IsGone = true;

        public static bool operator ==(Object left, Object right) => ReferenceEquals(Living(left), Living(right));
        public static bool operator !=(Object left, Object right) => !(left == right);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        static Object Living(Object it) => ReferenceEquals(it, null) || it.IsDestroyed ? null : it;
    }

    public struct Scene
    {
        public bool IsLoaded;
        public bool IsValid() => IsLoaded;
    }

    public sealed class GameObject : Object
    {
        public static readonly List<GameObject> All = new List<GameObject>();

        internal bool IsGone;
        readonly List<Component> components = new List<Component>();
        string ownName, ownTag = "Untagged";

        public GameObject(string name)
        {
            ownName = name;
            AddComponent<Transform>();
            All.Add(this);
        }

        internal override bool IsDestroyed => IsGone;

        public string name { get { return new string(Alive.ownName.ToCharArray()); } set { ownName = value; } }
        public string tag { get { return new string(Alive.ownTag.ToCharArray()); } set { ownTag = value; } }
        public Transform transform => (Transform)Alive.components[0];
        public int layer { get; set; }
        public bool isStatic { get; set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);
        public Scene scene { get; set; } = new Scene { IsLoaded = true };

        GameObject Alive
        {
            get
            {
                if (IsGone) throw new InvalidOperationException("the object has been destroyed");
                return this;
            }
        }

        public static GameObject Find(string name) => All.Find(it => it != null && it.activeSelf && it.name == name);

        public bool CompareTag(string other) => ownTag == other;

        public void SetActive(bool value) => activeSelf = value;

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            components.Add(component);
            return component;
        }

        public Component GetComponent(string type) => components.Find(it => it.GetType().Name == type);

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component each in Alive.components)
            {
                if (!(each is T)) continue;
                component = (T)(object)each;
                return true;
            }
            component = default(T);
            return false;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        internal override bool IsDestroyed => gameObject.IsGone;
    }

    public class MonoBehaviour : Component { }

    public sealed class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();

        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 lossyScale => parent == null ? localScale : Vector3.Scale(localScale, parent.lossyScale);
        public Transform parent { get; private set; }
        public int childCount => children.Count;

        public Transform GetChild(int index) => children[index];

        public void SetParent(Transform above)
        {
            parent = above;
            above.children.Add(this);
        }
    }

    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public sealed class AnimatorControllerParameter
    {
        public string name;
        public AnimatorControllerParameterType type;
        public int nameHash => name.GetHashCode();
    }

    public sealed class RuntimeAnimatorController : Object
    {
        public AnimatorControllerParameter[] Parameters;
    }

    public sealed class Animator : MonoBehaviour
    {
        readonly Dictionary<int, float> values = new Dictionary<int, float>();

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }
        public int parameterCount => runtimeAnimatorController?.Parameters.Length ?? 0;
        public AnimatorControllerParameter[] parameters =>
            runtimeAnimatorController?.Parameters.ToArray() ?? new AnimatorControllerParameter[0];

        public float GetFloat(int hash) => values.ContainsKey(hash) ? values[hash] : 0;
        public int GetInteger(int hash) => (int)GetFloat(hash);
        public bool GetBool(int hash) => GetFloat(hash) != 0;
        public void SetFloat(int hash, float value) => values[hash] = value;
        public void SetInteger(int hash, int value) => values[hash] = value;
        public void SetBool(int hash, bool value) => values[hash] = value ? 1 : 0;
    }

    public struct LayerMask
    {
        public int value;
        public static implicit operator int(LayerMask mask) => mask.value;
        public static string LayerToName(int layer) => layer == 0 ? "Default" : layer == 4 ? "Water" : "";
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 one => new Vector3(1, 1, 1);
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float most)
        {
            float share = most / Distance(from, to);
            return share < 1 ? from - Scale(from - to, new Vector3(share, share, share)) : to;
        }

        public override string ToString() => FormattableString.Invariant($"({x:0.##}, {y:0.##}, {z:0.##})");
    }

    public static class Mathf
    {
        public const float Rad2Deg = (float)(180 / Math.PI);

        public static float Abs(float value) => Math.Abs(value);
        public static float Min(float a, float b) => Math.Min(a, b);
        public static float Clamp(float value, float least, float most) => Math.Max(least, Math.Min(most, value));
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float DeltaAngle(float from, float to) => (float)Math.IEEERemainder(to - from, 360);
    }

    public sealed class TextAsset : Object
    {
        public TextAsset(string text) { this.text = text; }
        public string text { get; }
    }

    public static class Time { public static float deltaTime => 0.1f; }

    public static class Physics
    {
        public static bool IsBlocked;
        public static bool Linecast(Vector3 from, Vector3 to, int layers) => IsBlocked;
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();
        public static void Log(object message, Object context) => Lines.Add(((GameObject)context).name + ": " + message);
    }
}
