using System.Collections.Generic;

namespace Gatewright.Interop
{
    /// <summary>The instances that have not been freed, by handle and by owner.</summary>
    sealed class Instances
    {
        readonly Dictionary<ulong, Instance> byHandle = new Dictionary<ulong, Instance>();
        readonly Dictionary<ulong, List<Instance>> byOwner = new Dictionary<ulong, List<Instance>>();

        /// <summary>Null if there is none.</summary>
        public Instance Find(ulong handle)
        {
            Instance found;
            byHandle.TryGetValue(handle, out found);
            return found;
        }

        public void Add(Instance instance)
        {
            List<Instance> own;
            if (!byOwner.TryGetValue(instance.Owner.Number, out own))
                byOwner[instance.Owner.Number] = own = new List<Instance>(1);
            own.Add(instance);
            byHandle[instance.Handle] = instance;
        }

        public void Remove(Instance instance)
        {
            if (!byHandle.Remove(instance.Handle)) return;
            List<Instance> own = byOwner[instance.Owner.Number];
            own.Remove(instance);
            if (own.Count == 0) byOwner.Remove(instance.Owner.Number);
        }

        public void RemoveOwner(ObjectId owner)
        {
            List<Instance> own;
            if (!byOwner.TryGetValue(owner.Number, out own)) return;
            foreach (Instance instance in own) byHandle.Remove(instance.Handle);
            byOwner.Remove(owner.Number);
        }
    }
}
