namespace Gatewright
{
    /// <summary>One blow on one object.</summary>
    public struct Hit
    {
        /// <summary>The object that is struck.</summary>
        public ObjectId Part;
        /// <summary>The stat that it lowers.</summary>
        public Name Stat;
        /// <summary>By how much, before the multipliers.</summary>
        public float Amount;
        public ObjectId Attacker;
        public Name Element;
        /// <summary>Its custom reaction.</summary>
        public Name Reaction;
        /// <summary>From the part towards where it came from. If it is zero, the attacker's place tells.</summary>
        public Vector Direction;
        /// <summary>From 0 to 1.</summary>
        public float MissChance;
        public bool IsCritical;
        /// <summary>Whether it skips the multipliers.</summary>
        public bool IsPure;

        public Hit(ObjectId part, Name stat, float amount) : this()
        {
            Part = part;
            Stat = stat;
            Amount = amount;
        }
    }

    /// <summary>What came of a hit. Unless it has landed, the rest is zero.</summary>
    public struct HitOutcome
    {
        public HitResult Result;
        /// <summary>The amount after the multipliers.</summary>
        public float Amount;
        /// <summary>The surface of the part's profile.</summary>
        public Name Surface;
        /// <summary>Whether it took the stat to its minimum.</summary>
        public bool Emptied;
    }
}
