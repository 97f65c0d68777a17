using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Gatewright
{
    /// <summary>
    /// A host whose objects are GameObjects, with Transform, Object, GameObject, Tags and Animator
    /// bound. Add the game's own properties and effects to it. Use it on the main thread.
    /// </summary>
    public class UnityHost : Host
    {
        /// <summary>The ids from here up are given out by <see cref="IdOf"/>.</summary>
        public const ulong FirstAutomaticId = 1UL << 62;

        const int LeastSweep = 256;

        readonly Dictionary<GameObject, ObjectId> ids = new Dictionary<GameObject, ObjectId>();
        readonly Dictionary<ObjectId, KnownObject> known = new Dictionary<ObjectId, KnownObject>();
        readonly Dictionary<string, ObjectId> foundByName = new Dictionary<string, ObjectId>();
        /// <summary>A turn asks about one object many times, so the last that was found is kept at hand.</summary>
        KnownObject lastFound;
        ObjectId lastId;
        ulong nextId = FirstAutomaticId;
        int sweepAt = LeastSweep;

        public UnityHost() { UnityProperties.AddTo(this); }

        /// <summary>The object's id, which it gets when first seen. Null is no object.</summary>
        public ObjectId IdOf(GameObject gameObject)
        {
            ObjectId id;
            if (ReferenceEquals(gameObject, null)) return ObjectId.None;
            if (ids.TryGetValue(gameObject, out id)) return id;
            return gameObject == null ? ObjectId.None : Add(gameObject, new ObjectId(nextId++));
        }

        /// <summary>Gives an object an id of the game's, which can then be the same in every session.</summary>
        public ObjectId Register(GameObject gameObject, ulong number)
        {
            if (gameObject == null) throw new ArgumentNullException(nameof(gameObject));
            if (number == 0 || number >= FirstAutomaticId) throw new ArgumentOutOfRangeException(nameof(number));
            var id = new ObjectId(number);
            if (ids.ContainsKey(gameObject)) throw new ArgumentException($"{gameObject.name} has an id already");
            if (Exists(id)) throw new ArgumentException($"{Find(id).name} has the id {number} already");
            return Add(gameObject, id);
        }

        /// <summary>The object of an id, or null if that is unknown or destroyed.</summary>
        public GameObject Find(ObjectId id) => Known(id)?.GameObject;

        /// <summary>That very object's component, or null.</summary>
        public T Find<T>(ObjectId id) where T : class
        {
            T component;
            GameObject found = Find(id);
            return found != null && found.TryGetComponent(out component) ? component : null;
        }

        /// <summary>An object's name is read once. Call this after changing it.</summary>
        public void Renamed(GameObject gameObject) => Known(IdOf(gameObject))?.ForgetName();

        /// <summary>Binds a property of a component of the game's, by signature or path.</summary>
        public void Bind<T>(
            string property, Func<T, IReadOnlyList<Value>, Value> read,
            Func<T, IReadOnlyList<Value>, Value, bool> write = null) where T : class
        {
            Bind(property, Find<T>, read, write);
        }

        internal void Bind<T>(
            string property, Func<ObjectId, T> find, Func<T, IReadOnlyList<Value>, Value> read,
            Func<T, IReadOnlyList<Value>, Value, bool> write = null) where T : class
        {
            Reader reader = (on, keys) =>
            {
                T found = find(on);
                return found == null ? Value.Missing : read(found, keys);
            };
            Writer writer = (on, keys, value) =>
            {
                T found = find(on);
                return found != null && write(found, keys, value);
            };
            Properties[property] = new Property(reader, write == null ? null : writer, on => find(on) != null);
        }

        /// <summary>
        /// One of <see cref="Host.Objects"/>, or else the active GameObject of that name. One that has
        /// been found stays so for a reload, even if it is inactive, or is destroyed and has no successor.
        /// </summary>
        public override ObjectId? BindObject(string name)
        {
            ObjectId? given = base.BindObject(name);
            if (given.HasValue) return given;
            ObjectId earlier;
            bool wasFound = foundByName.TryGetValue(name, out earlier);
            GameObject found = Exists(earlier) ? null : GameObject.Find(name);
            if (found != null) return foundByName[name] = IdOf(found);
            return wasFound ? earlier : (ObjectId?)null;
        }

        public override bool Exists(ObjectId id) => Known(id) != null;

        public override bool IsActive(ObjectId id) => Find(id)?.activeInHierarchy ?? false;

        public override string Label(ObjectId id) => Known(id)?.Name;

        public override ObjectId Parent(ObjectId id)
        {
            Transform parent = Known(id)?.Transform.parent;
            return parent == null ? ObjectId.None : IdOf(parent.gameObject);
        }

        public override ObjectId Child(ObjectId id, int index)
        {
            Transform own = Known(id)?.Transform;
            return own == null || index >= own.childCount ? ObjectId.None : IdOf(own.GetChild(index).gameObject);
        }

        internal KnownObject Known(ObjectId id)
        {
            if (id != lastId)
            {
                known.TryGetValue(id, out lastFound);
                lastId = id;
            }
            return lastFound != null && lastFound.GameObject != null ? lastFound : null;
        }

        ObjectId Add(GameObject gameObject, ObjectId id)
        {
            if (ids.Count >= sweepAt) ForgetDestroyed();
            ids[gameObject] = id;
            known[id] = lastFound = new KnownObject(gameObject);
            lastId = id;
            return id;
        }

        void ForgetDestroyed()
        {
            foreach (KeyValuePair<GameObject, ObjectId> gone in ids.Where(it => it.Key == null).ToArray())
            {
                ids.Remove(gone.Key);
                if (!Exists(gone.Value)) known.Remove(gone.Value);
            }
            sweepAt = Math.Max(LeastSweep, ids.Count * 2);
        }
    }
}
