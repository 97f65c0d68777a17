using System;
using System.Reflection;
using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>
    /// An array with an item for each of a range of objects, which the runtime reads and writes in place,
    /// without a callback. The array is pinned for as long as it is in use.
    /// </summary>
    /// <typeparam name="T">A value, or a struct of values with no references in it.</typeparam>
    public sealed class SharedArray<T> where T : struct
    {
        readonly PinnedArray pinned;
        T[] items;

        /// <param name="firstId">The number of the first item's object. Those of the others count up from it.</param>
        public SharedArray(T[] items, ulong firstId = 1)
        {
            if (firstId == 0) throw new ArgumentOutOfRangeException(nameof(firstId), "0 is no object");
            pinned = new PinnedArray(firstId, Layout.SizeOf(typeof(T)));
            Items = items;
        }

        /// <summary>
        /// The array itself. Another may take its place at any time, even in an effect, but not while
        /// another thread is in a call of the logic.
        /// </summary>
        public T[] Items
        {
            get { return items; }
            set
            {
                if (value == null) throw new ArgumentNullException(nameof(value));
                pinned.Pin(value);
                items = value;
            }
        }

        /// <summary>Replaces the array with a copy of this length.</summary>
        public void Resize(int length)
        {
            T[] resized = items;
            Array.Resize(ref resized, length);
            Items = resized;
        }

        /// <summary>The object of an item.</summary>
        public ObjectId IdOf(int index) => new ObjectId(pinned.FirstId + checked((ulong)index));

        /// <summary>The index of an object's item, or -1 if it has none.</summary>
        public int IndexOf(ObjectId id)
        {
            ulong index = unchecked(id.Number - pinned.FirstId);
            return index < (ulong)items.Length ? (int)index : -1;
        }

        /// <summary>
        /// One field of each item, or without a name the items themselves. It is a bool, a byte as a bool, an int,
        /// a float, a <see cref="Name"/>, an <see cref="ObjectId"/>, or a struct of three floats as a vector.
        /// </summary>
        /// <param name="has">A column of bools that says which objects have the value. Without it, all do.</param>
        /// <param name="isWritable">Whether actions set it in place. If not, they go through the property's writer.</param>
        public Column Column(string field = null, Column has = null, bool isWritable = true)
        {
            if (field == null) return pinned.Add(Layout.KindOf(typeof(T)), 0, has, isWritable);
            FieldInfo found = typeof(T).GetField(field, Layout.InstanceFields);
            if (found == null) throw new ArgumentException($"{typeof(T).Name} has no field {field}", nameof(field));
            return pinned.Add(Layout.KindOf(found.FieldType), Layout.OffsetOf(found), has, isWritable);
        }
    }
}
