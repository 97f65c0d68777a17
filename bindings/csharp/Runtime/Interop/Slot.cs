using System;
using System.Collections.Generic;
using System.Threading;

namespace Gatewright.Interop
{
    /// <summary>
    /// Where a runtime's callbacks find its bridge. A GCHandle would do, but on mono reading one costs as
    /// much as the callback itself.
    /// </summary>
    sealed class Slot
    {
        static readonly Stack<int> Free = new Stack<int>();
        static Slot[] all = new Slot[4];
        static int count;

        /// <summary>What the library passes to each callback.</summary>
        public readonly IntPtr User;
        /// <summary>It is set only during a call, so that a logic that is never disposed is still collected.</summary>
        public Bridge Bridge;

        Slot(int index) { User = (IntPtr)index; }

        public static Slot Of(IntPtr user) => all[(long)user];

        public static Slot Take()
        {
            lock (Free)
            {
                int index = Free.Count > 0 ? Free.Pop() : count++;
                if (index == all.Length)
                {
                    // Other threads read it meanwhile, so they must never see it half copied.
                    Slot[] grown = all;
                    Array.Resize(ref grown, index * 2);
                    Volatile.Write(ref all, grown);
                }
                return all[index] = new Slot(index);
            }
        }

        public void Release()
        {
            lock (Free) Free.Push((int)User);
        }
    }
}
