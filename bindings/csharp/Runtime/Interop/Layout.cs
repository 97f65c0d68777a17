using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Gatewright.Interop
{
    /// <summary>
    /// Measures how structs lie in a managed array. Marshal's SizeOf and OffsetOf would not do, as they
    /// describe a marshalled copy, in which a bool takes four bytes.
    /// </summary>
    static unsafe class Layout
    {
        public const BindingFlags InstanceFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static ValueKind KindOf(Type type)
        {
            if (type == typeof(bool) || type == typeof(byte)) return ValueKind.Bool;
            if (type == typeof(int)) return ValueKind.Int;
            if (type == typeof(float)) return ValueKind.Float;
            if (type == typeof(Name)) return ValueKind.Name;
            if (type == typeof(ObjectId)) return ValueKind.Object;
            if (IsThreeFloats(type)) return ValueKind.Vector;
            throw new ArgumentException($"a column cannot hold {type.Name}: it takes a bool, byte, int, float, "
                + "Name, ObjectId, or a struct of three floats");
        }

        public static int SizeOf(Type type)
        {
            if (HasReferences(type)) throw new ArgumentException($"{type.Name} cannot be shared, as it holds a reference");
            Array pair = Array.CreateInstance(type, 2);
            return WhilePinned(pair, first => (int)((byte*)Marshal.UnsafeAddrOfPinnedArrayElement(pair, 1) - (byte*)first));
        }

        /// <summary>Marks the field's first byte in a zeroed struct, and looks for the mark.</summary>
        public static int OffsetOf(FieldInfo field)
        {
            Array mark = Array.CreateInstance(field.FieldType, 1), probe = Array.CreateInstance(field.DeclaringType, 1);
            WhilePinned(mark, first => *(byte*)first = 1);
            object marked = probe.GetValue(0);
            field.SetValue(marked, mark.GetValue(0));
            probe.SetValue(marked, 0);
            int size = SizeOf(field.DeclaringType);
            return WhilePinned(probe, first => Enumerable.Range(0, size).First(at => Marshal.ReadByte(first, at) != 0));
        }

        static bool IsThreeFloats(Type type)
        {
            FieldInfo[] fields = type.GetFields(InstanceFields);
            return type.IsValueType && fields.Length == 3 && fields.All(it => it.FieldType == typeof(float))
                && SizeOf(type) == 3 * sizeof(float);
        }

        static bool HasReferences(Type type) => !type.IsPrimitive && !type.IsPointer
            && (!type.IsValueType || type.GetFields(InstanceFields).Any(it => HasReferences(it.FieldType)));

        static int WhilePinned(Array array, Func<IntPtr, int> use)
        {
            GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            try { return use(pin.AddrOfPinnedObject()); }
            finally { pin.Free(); }
        }
    }
}
