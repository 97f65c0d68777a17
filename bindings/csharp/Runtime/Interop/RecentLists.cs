using System;

namespace Gatewright.Interop
{
    /// <summary>
    /// The library asks for a list's length, and then for its items one by one. This has the game work
    /// the list out once, and keeps several, as loops may be nested.
    /// </summary>
    sealed class RecentLists
    {
        const int MostKept = 8;

        sealed class Entry
        {
            public Binding Property;
            public ObjectId On;
            // Copies, as a reader may fill one list again for each answer.
            public readonly ValueList Keys = new ValueList(), Items = new ValueList();
        }

        /// <summary>The one that was last used comes first.</summary>
        readonly Entry[] entries = new Entry[MostKept];

        public RecentLists()
        {
            for (int at = 0; at < MostKept; at++) entries[at] = new Entry();
        }

        /// <summary>Asks the game anew. It is -1 if the object lacks the list.</summary>
        public int Length(Binding property, ObjectId on, ValueList keys)
        {
            Value answer = property.Read(on, keys);
            if (answer.Kind == ValueKind.Missing) return -1;
            Entry entry = Find(property, on, keys) ?? MoveToFront(MostKept - 1);
            entry.Items.CopyFrom(answer.AsList);
            entry.Keys.CopyFrom(keys);
            entry.Property = property;
            entry.On = on;
            return entry.Items.Count;
        }

        /// <summary>It is missing after the last.</summary>
        public Value Item(Binding property, ObjectId on, ValueList keys, int index)
        {
            if (Find(property, on, keys) == null && Length(property, on, keys) < 0) return Value.Missing;
            ValueList items = entries[0].Items;
            return index < items.Count ? items[index] : Value.Missing;
        }

        Entry Find(Binding property, ObjectId on, ValueList keys)
        {
            for (int at = 0; at < MostKept; at++)
            {
                Entry entry = entries[at];
                if (entry.Property == property && entry.On == on && entry.Keys.IsSame(keys)) return MoveToFront(at);
            }
            return null;
        }

        Entry MoveToFront(int at)
        {
            Entry entry = entries[at];
            if (at > 0) Array.Copy(entries, 0, entries, 1, at);
            return entries[0] = entry;
        }
    }
}
