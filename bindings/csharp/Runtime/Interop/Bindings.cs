using System;

namespace Gatewright.Interop
{
    /// <summary>What the host has bound to one property or effect.</summary>
    sealed class Binding
    {
        // The delegates of a Property or an Effect, each one step nearer.
        public Reader Read;
        public Writer Write;
        public Func<ObjectId, bool> HasComponent;
        public Performer Perform;
        public Action<EffectCall> Stop;

        public bool IsList;
        /// <summary>Null if they are open.</summary>
        public ValueList FixedKeys;
        /// <summary>It is only kept alive here, as the library reads it by itself.</summary>
        public Column Column;
    }

    /// <summary>The bindings by id. No id is used twice, as the old export still runs while a new one is bound.</summary>
    sealed class Bindings
    {
        Binding[] all = new Binding[16];
        ulong firstId;
        int count, running;

        public Binding this[ulong id] => all[(int)(id - firstId)];

        public ulong Add(Binding binding)
        {
            if (count == all.Length) Array.Resize(ref all, count * 2);
            all[count] = binding;
            return firstId + (ulong)count++;
        }

        /// <summary>After a call that has bound an export, forgets the old bindings, or else the new.</summary>
        public void Settle(Status status)
        {
            if (count == running) return;
            int kept = running;
            if (status == Status.Ok || status == Status.BadAnswer)
            {
                kept = count - running;
                Array.Copy(all, running, all, 0, kept);
                firstId += (ulong)running;
            }
            Array.Clear(all, kept, count - kept);
            count = running = kept;
        }
    }
}
