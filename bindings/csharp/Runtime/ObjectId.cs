using System;

namespace Gatewright
{
    /// <summary>The game's own number for one of its objects.</summary>
    public struct ObjectId : IEquatable<ObjectId>
    {
        /// <summary>No object, which is also the default.</summary>
        public static readonly ObjectId None = default(ObjectId);

        /// <summary>What a property of the game as a whole is read from, such as line of sight.</summary>
        public static readonly ObjectId World = new ObjectId(ulong.MaxValue);

        public readonly ulong Number;

        public ObjectId(ulong number) { Number = number; }

        public bool Equals(ObjectId other) => Number == other.Number;
        public override bool Equals(object other) => other is ObjectId && Equals((ObjectId)other);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => "object " + Number;
        public static bool operator ==(ObjectId left, ObjectId right) => left.Equals(right);
        public static bool operator !=(ObjectId left, ObjectId right) => !left.Equals(right);
    }
}
