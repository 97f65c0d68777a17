namespace Gatewright
{
    /// <summary>Something that has happened. Its kind says which of the other fields are set.</summary>
    public struct LogicEvent
    {
        public EventKind Kind;
        /// <summary>The instance that it happened to. It is null for a list, a zone or a damageable.</summary>
        public Instance Instance;
        /// <summary>The owner of that instance or list, or the object that has the zone or damageable.</summary>
        public ObjectId Owner;
        /// <summary>A target, visitor or attacker.</summary>
        public ObjectId Other;
        /// <summary>A signal, element or stat.</summary>
        public Name Name;
        /// <summary>A signal's payload.</summary>
        public Value Payload;
        /// <summary>A path, title or message, or the text of the name if the export mentions it.</summary>
        public string Text;
        /// <summary>An index, a <see cref="Progress"/>, an <see cref="Ending"/> or a <see cref="ZoneCheck"/>.</summary>
        public int Number;
        /// <summary>The final amount of a hit.</summary>
        public float Amount;
        /// <summary>The result of a row or list.</summary>
        public bool Result;
    }
}
