using System;
using System.Runtime.InteropServices;
using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>
    /// One value for each object of a <see cref="SharedArray{T}"/>. Give it to <see cref="Host.Columns"/>,
    /// <see cref="Host.ExistsColumn"/> or <see cref="Host.ActiveColumn"/>.
    /// </summary>
    public sealed unsafe class Column
    {
        /// <summary>What the library looks at. It is native, so that it never moves.</summary>
        internal readonly RawColumn* Raw;
        /// <summary>These keep alive what <see cref="Raw"/> points to.</summary>
        internal readonly PinnedArray Array;
        internal readonly Column Has;

        readonly int offset;

        internal Column(PinnedArray array, ValueKind type, int offset, Column has, bool isWritable)
        {
            if (has != null && has.Type != ValueKind.Bool)
                throw new ArgumentException($"the column is {has.Type}, not Bool", nameof(has));
            Array = array;
            Has = has;
            Type = type;
            IsWritable = isWritable;
            this.offset = offset;
            Raw = (RawColumn*)Marshal.AllocHGlobal(sizeof(RawColumn));
            *Raw = new RawColumn
            {
                FirstObject = array.FirstId,
                Stride = (UIntPtr)array.Stride,
                Has = RawOf(has),
                Type = type,
                IsWritable = (byte)(isWritable ? 1 : 0),
            };
        }

        ~Column() { Marshal.FreeHGlobal((IntPtr)Raw); }

        public ValueKind Type { get; }

        public bool IsWritable { get; }

        internal static RawColumn* RawOf(Column column) => column == null ? null : column.Raw;

        internal void PointAt(IntPtr firstItem, int count)
        {
            Raw->Values = firstItem + offset;
            Raw->Count = (UIntPtr)count;
        }
    }
}
