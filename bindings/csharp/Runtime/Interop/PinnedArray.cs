using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Gatewright.Interop
{
    /// <summary>
    /// Keeps an array from moving, and its columns pointed at it. It cannot be disposed, so the library is
    /// never left with a pointer to nothing.
    /// </summary>
    sealed class PinnedArray
    {
        public readonly ulong FirstId;
        public readonly int Stride;

        readonly List<Column> columns = new List<Column>();
        GCHandle pin;
        int count;

        public PinnedArray(ulong firstId, int stride)
        {
            FirstId = firstId;
            Stride = stride;
        }

        ~PinnedArray()
        {
            if (pin.IsAllocated) pin.Free();
        }

        public void Pin(Array items)
        {
            GCHandle old = pin;
            pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            count = items.Length;
            foreach (Column column in columns) column.PointAt(pin.AddrOfPinnedObject(), count);
            if (old.IsAllocated) old.Free();
        }

        public Column Add(ValueKind type, int offset, Column has, bool isWritable)
        {
            var column = new Column(this, type, offset, has, isWritable);
            column.PointAt(pin.AddrOfPinnedObject(), count);
            columns.Add(column);
            return column;
        }
    }
}
