using System;
using System.Collections.Generic;
using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>A value of any type, without boxing. The default is missing.</summary>
    public struct Value
    {
        public static readonly Value Missing = default(Value);

        /// <summary>Its kind, and its content unless that is a text or a list.</summary>
        internal readonly RawValue Raw;
        readonly object reference;

        internal Value(RawValue raw, object reference = null)
        {
            Raw = raw;
            this.reference = reference;
        }

        public ValueKind Kind => Raw.Kind;

        public bool AsBool => Require(ValueKind.Bool).Bool != 0;
        public int AsInt => Require(ValueKind.Int).Int;
        /// <summary>An int does for a float.</summary>
        public float AsFloat => Kind == ValueKind.Int ? Raw.Int : Require(ValueKind.Float).Float;
        public Vector AsVector => Require(ValueKind.Vector).Vector;
        public ObjectId AsObject => new ObjectId(Require(ValueKind.Object).Number);
        public Name AsName => Name.FromBits(Require(ValueKind.Name).Number);
        public string AsText => (string)Reference(ValueKind.Text);
        public IReadOnlyList<Value> AsList => (IReadOnlyList<Value>)Reference(ValueKind.List);

        /// <summary>Refers to the items without copying them. Null is missing.</summary>
        public static Value List(IReadOnlyList<Value> items) => Referring(ValueKind.List, items);

        public static implicit operator Value(bool value) =>
            new Value(new RawValue { Kind = ValueKind.Bool, Bool = (byte)(value ? 1 : 0) });
        public static implicit operator Value(int value) =>
            new Value(new RawValue { Kind = ValueKind.Int, Int = value });
        public static implicit operator Value(float value) =>
            new Value(new RawValue { Kind = ValueKind.Float, Float = value });
        public static implicit operator Value(Vector value) =>
            new Value(new RawValue { Kind = ValueKind.Vector, Vector = value });
        public static implicit operator Value(ObjectId value) =>
            new Value(new RawValue { Kind = ValueKind.Object, Number = value.Number });
        public static implicit operator Value(Name value) =>
            new Value(new RawValue { Kind = ValueKind.Name, Number = value.Bits });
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

        static Value Referring(ValueKind kind, object content) =>
            content == null ? Missing : new Value(new RawValue { Kind = kind }, content);

        RawValue Require(ValueKind wanted)
        {
            if (Kind != wanted) throw new InvalidCastException($"the value is {Kind}, not {wanted}");
            return Raw;
        }

        object Reference(ValueKind wanted)
        {
            Require(wanted);
            return reference;
        }
    }
}
