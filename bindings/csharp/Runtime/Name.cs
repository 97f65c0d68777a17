using System;

namespace Gatewright
{
    /// <summary>
    /// A stat, tag, signal or other designer's name, as a number that is the same in every export.
    /// </summary>
    public struct Name : IEquatable<Name>
    {
        const ulong HashOfNothing = 0xcbf29ce484222325;
        const ulong Prime = 0x100000001b3;

        /// <summary>The empty name, which is also the default.</summary>
        public static readonly Name None = default(Name);

        /// <summary>The 64-bit FNV-1a hash of the text's UTF-8, or 0 for the empty name.</summary>
        public readonly ulong Bits;

        /// <summary>Hashes a text, without garbage. Null is the empty name.</summary>
        public Name(string text) : this(Hash(text ?? "")) { }

        Name(ulong bits) { Bits = bits == HashOfNothing ? 0 : bits; }

        /// <summary>The name with this hash.</summary>
        public static Name FromBits(ulong bits) => new Name(bits);

        static unsafe ulong Hash(string text)
        {
            ulong hash = HashOfNothing;
            byte* bytes = stackalloc byte[8];
            fixed (char* chars = text)
            {
                for (int at = 0, width; at < text.Length; at += width)
                {
                    width = char.IsSurrogatePair(text, at) ? 2 : 1;
                    int count = System.Text.Encoding.UTF8.GetBytes(chars + at, width, bytes, 8);
                    hash = Hash(bytes, count, hash);
                }
            }
            return hash;
        }

        internal static unsafe ulong Hash(byte* bytes, int count, ulong hash = HashOfNothing)
        {
            for (int at = 0; at < count; at++) hash = unchecked((hash ^ bytes[at]) * Prime);
            return hash;
        }

        public bool Equals(Name other) => Bits == other.Bits;
        public override bool Equals(object other) => other is Name && Equals((Name)other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => "#" + Bits.ToString("x16");
        public static bool operator ==(Name left, Name right) => left.Equals(right);
        public static bool operator !=(Name left, Name right) => !left.Equals(right);
    }
}
