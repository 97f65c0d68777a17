using System;
using System.Collections.Generic;
using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>A value of any type, without boxing. The default is missing.</summary>
    public struct Value
    {
        public static readonly Value Missing = default(Value);

        // Plain fields rather than a union, so that the JIT compiler keeps them in registers.
        readonly object reference;
        readonly ulong bits;
        readonly float z;
        readonly ValueKind kind;

        Value(ValueKind kind, ulong bits, float z = 0, object reference = null)
        {
            this.kind = kind;
            this.bits = bits;
            this.z = z;
            this.reference = reference;
        }

        public ValueKind Kind => kind;

        public bool AsBool => (byte)Bits(ValueKind.Bool) != 0;
        public int AsInt => (int)Bits(ValueKind.Int);
        /// <summary>An int does for a float.</summary>
        public float AsFloat => kind == ValueKind.Int ? (int)bits : FloatOf((uint)Bits(ValueKind.Float));
        public Vector AsVector => new Vector(FloatOf((uint)Bits(ValueKind.Vector)), FloatOf((uint)(bits >> 32)), z);
        public ObjectId AsObject => new ObjectId(Bits(ValueKind.Object));
        public Name AsName => Name.FromBits(Bits(ValueKind.Name));
        public string AsText => (string)Reference(ValueKind.Text);
        public IReadOnlyList<Value> AsList => (IReadOnlyList<Value>)Reference(ValueKind.List);

        /// <summary>Refers to the items without copying them. Null is missing.</summary>
        public static Value List(IReadOnlyList<Value> items) => Referring(ValueKind.List, items);

        public static implicit operator Value(bool value) => new Value(ValueKind.Bool, value ? 1u : 0u);
        public static implicit operator Value(int value) => new Value(ValueKind.Int, (uint)value);
        public static implicit operator Value(float value) => new Value(ValueKind.Float, BitsOf(value));
        public static implicit operator Value(Vector value) =>
            new Value(ValueKind.Vector, BitsOf(value.X) | (ulong)BitsOf(value.Y) << 32, value.Z);
        public static implicit operator Value(ObjectId value) => new Value(ValueKind.Object, value.Number);
        public static implicit operator Value(Name value) => new Value(ValueKind.Name, value.Bits);
        /// <summary>Null is missing.</summary>
        public static implicit operator Value(string value) => Referring(ValueKind.Text, value);

        public override string ToString()
        {
            switch (Kind)
            {
                case ValueKind.Bool: return AsBool ? "true" : "false";
                case ValueKind.Int: return FormattableString.Invariant($"{AsInt}");
                case ValueKind.Float: return FormattableString.Invariant($"{AsFloat}");
                case ValueKind.Text: return AsText;
                case ValueKind.Vector: return AsVector.ToString();
                case ValueKind.Object: return AsObject.ToString();
                case ValueKind.Name: return AsName.ToString();
                case ValueKind.List: return "[" + string.Join(", ", AsList) + "]";
                default: return "missing";
            }
        }

        /// <summary>For values that are no lists. Floats go by their bits.</summary>
        internal bool IsSame(Value other) => kind == other.kind && bits == other.bits
            && (kind != ValueKind.Vector || BitsOf(z) == BitsOf(other.z)) && Equals(reference, other.reference);

        /// <summary>Copies one of the library's that is no text or list.</summary>
        internal static unsafe Value Of(RawValue* raw) => new Value(raw->Kind, raw->Bits, raw->Z);

        /// <summary>A text or a list comes out empty.</summary>
        internal unsafe void CopyTo(RawValue* raw)
        {
            raw->Kind = kind;
            raw->Bits = bits;
            raw->Z = z;
        }

        static unsafe uint BitsOf(float value) => *(uint*)&value;

        static unsafe float FloatOf(uint bits) => *(float*)&bits;

        static Value Referring(ValueKind kind, object content) =>
            content == null ? default(Value) : new Value(kind, 0, 0, content);

        ulong Bits(ValueKind wanted)
        {
            if (kind != wanted) throw Mismatch(kind, wanted);
            return bits;
        }

        object Reference(ValueKind wanted)
        {
            if (kind != wanted) throw Mismatch(kind, wanted);
            return reference;
        }

        /// <summary>Apart, so that the accessors stay small enough to be inlined.</summary>
        static Exception Mismatch(ValueKind kind, ValueKind wanted) =>
            new InvalidCastException($"the value is {kind}, not {wanted}");
    }
}
