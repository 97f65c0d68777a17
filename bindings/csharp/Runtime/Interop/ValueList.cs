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
            if (count > items.Length) items = new Value[Math.Max(count, items.Length * 2)];
            Value[] room = items;
            for (int at = 0; at < count; at++)
            {
                RawValue* raw = first + at;
                if (raw->Kind == ValueKind.Text) room[at] = decoder.Text(raw->Span);
                else room[at] = Value.Of(raw);
            }
            Count = count;
            return this;
        }

        public IEnumerator<Value> GetEnumerator()
        {
            for (int at = 0; at < Count; at++) yield return items[at];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        static void ThrowOutOfRange() { throw new ArgumentOutOfRangeException("index"); }
    }
}
