using System;
using System.Collections;
using System.Collections.Generic;

namespace Gatewright.Interop
{
    /// <summary>Keys, arguments or items. It is filled again for each callback, which is quicker than with a List.</summary>
    sealed unsafe class ValueList : IReadOnlyList<Value>
    {
        Value[] items;

        public ValueList(params Value[] items)
        {
            this.items = items;
            Count = items.Length;
        }

        public int Count { get; private set; }

        public Value this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count) ThrowOutOfRange();
                return items[index];
            }
        }

        public ValueList Fill(RawValue* first, int count, Decoder decoder)
        {
            Value[] room = RoomFor(count);
            for (int at = 0; at < count; at++)
            {
                RawValue* raw = first + at;
                if (raw->Kind == ValueKind.Text) room[at] = decoder.Text(raw->Span);
                else room[at] = Value.Of(raw);
            }
            Count = count;
            return this;
        }

        public void CopyFrom(IReadOnlyList<Value> others)
        {
            int count = others.Count;
            Value[] room = RoomFor(count);
            // Arrays and Lists are told apart first, as calls through the interface are slow.
            if (others is Value[]) ((Value[])others).CopyTo(room, 0);
            else if (others is List<Value>) ((List<Value>)others).CopyTo(room);
            else for (int at = 0; at < count; at++) room[at] = others[at];
            Count = count;
        }

        public bool IsSame(ValueList other)
        {
            if (Count != other.Count) return false;
            for (int at = 0; at < Count; at++)
                if (!items[at].IsSame(other.items[at])) return false;
            return true;
        }

        Value[] RoomFor(int count) =>
            count <= items.Length ? items : items = new Value[Math.Max(count, items.Length * 2)];

        public IEnumerator<Value> GetEnumerator()
        {
            for (int at = 0; at < Count; at++) yield return items[at];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        static void ThrowOutOfRange() { throw new ArgumentOutOfRangeException("index"); }
    }
}
