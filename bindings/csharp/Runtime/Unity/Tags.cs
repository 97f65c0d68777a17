using System.Collections.Generic;
using UnityEngine;

namespace Gatewright
{
    /// <summary>Any number of labels, for rows and zones that ask for tags. Unity's own tag is apart.</summary>
    [AddComponentMenu("Gatewright/Tags"), DisallowMultipleComponent]
    public sealed class Tags : MonoBehaviour
    {
        [SerializeField] string[] labels = new string[0];

        /// <summary>Those of all active objects, in the order in which they were enabled.</summary>
        internal static readonly LinkedList<Tags> Enabled = new LinkedList<Tags>();

        List<Value> names;
        LinkedListNode<Tags> place;

        /// <summary>Made on first use, as an object that has never been active gets no Awake.</summary>
        internal List<Value> Names
        {
            get
            {
                if (names != null) return names;
                names = new List<Value>();
                foreach (string label in labels) Set(new Name(label), true);
                return names;
            }
        }

        public bool Has(Name tag) => IndexOf(tag) >= 0;

        public void Set(Name tag, bool isPresent)
        {
            int at = IndexOf(tag);
            if (isPresent && at < 0) Names.Add(tag);
            if (!isPresent && at >= 0) Names.RemoveAt(at);
        }

        void OnEnable() => place = Enabled.AddLast(this);

        void OnDisable() => Enabled.Remove(place);

        void OnValidate() => names = null;

        int IndexOf(Name tag)
        {
            for (int at = 0; at < Names.Count; at++)
                if (Names[at].AsName == tag) return at;
            return -1;
        }
    }
}
