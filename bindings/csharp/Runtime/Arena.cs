using System;
using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>The zones and damageables. The game keeps its own physics, and reports what that finds.</summary>
    public sealed unsafe class Arena
    {
        readonly Logic logic;

        internal Arena(Logic logic) { this.logic = logic; }

        public void AddZone(ObjectId on, string name)
        {
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_zone_add(call.Runtime, on.Number, call.Lend(name)));
        }

        /// <summary>Makes those inside exit, and takes the zone away.</summary>
        public void RemoveZone(ObjectId on)
        {
            using (Call call = logic.BeginCall()) call.Check(Native.gw_zone_remove(call.Runtime, on.Number));
        }

        /// <summary>Reports that a visitor's collider has come into a zone's region, even a disabled zone's.</summary>
        public ZoneOutcome Enter(ObjectId zone, ObjectId visitor, ObjectId collider = default(ObjectId))
        {
            ZoneCheck refusal;
            return Enter(zone, visitor, collider, out refusal);
        }

        /// <summary>The same, with the check that turned the visitor away, if any.</summary>
        public ZoneOutcome Enter(ObjectId zone, ObjectId visitor, ObjectId collider, out ZoneCheck refusal)
        {
            ZoneOutcome outcome;
            ZoneCheck check;
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_zone_enter(
                    call.Runtime, zone.Number, visitor.Number, collider.Number, &outcome, &check));
            refusal = check;
            return outcome;
        }

        /// <summary>Reports that a collider has left a zone's region, and answers whether its visitor exited.</summary>
        public bool Exit(ObjectId zone, ObjectId visitor, ObjectId collider = default(ObjectId))
        {
            byte exited;
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_zone_exit(call.Runtime, zone.Number, visitor.Number, collider.Number, &exited));
            return exited != 0;
        }

        /// <summary>Answers whether the method activated or changed anything.</summary>
        public bool Invoke(ObjectId zone, ZoneMethod method, ObjectId visitor = default(ObjectId))
        {
            byte changed;
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_zone_call(call.Runtime, zone.Number, method, visitor.Number, &changed));
            return changed != 0;
        }

        public void AddDamageable(ObjectId on, string name)
        {
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_damageable_add(call.Runtime, on.Number, call.Lend(name)));
        }

        public void RemoveDamageable(ObjectId on)
        {
            using (Call call = logic.BeginCall()) call.Check(Native.gw_damageable_remove(call.Runtime, on.Number));
        }

        /// <summary>Only SetProfile reads the profile. It answers false after a Fault event.</summary>
        public bool Invoke(ObjectId damageable, DamageMethod method, string profile = "")
        {
            byte isDone;
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_damageable_call(
                    call.Runtime, damageable.Number, method, call.Lend(profile), &isDone));
            return isDone != 0;
        }

        /// <summary>The name of the active profile, or an empty text if the object has no damageable.</summary>
        public string ProfileOf(ObjectId damageable)
        {
            using (Call call = logic.BeginCall())
            {
                RawText profile;
                call.Check(Native.gw_damageable_profile(call.Runtime, damageable.Number, &profile));
                return call.Text(profile);
            }
        }

        public HitOutcome Deal(Hit hit)
        {
            RawHit raw = Encode(hit);
            RawHitOutcome outcome;
            using (Call call = logic.BeginCall()) call.Check(Native.gw_hit(call.Runtime, &raw, &outcome));
            return new HitOutcome
            {
                Result = outcome.Result,
                Amount = outcome.Amount,
                Surface = Name.FromBits(outcome.Surface),
                Emptied = outcome.Emptied != 0,
            };
        }

        /// <summary>Whether a hit would get as far as the roll for a miss. Asking changes nothing.</summary>
        public bool WouldAccept(Hit hit)
        {
            RawHit raw = Encode(hit);
            byte would;
            using (Call call = logic.BeginCall()) call.Check(Native.gw_would_accept(call.Runtime, &raw, &would));
            return would != 0;
        }

        static RawHit Encode(Hit hit) => new RawHit
        {
            Size = (UIntPtr)sizeof(RawHit),
            Amount = hit.Amount,
            Part = hit.Part.Number,
            Stat = hit.Stat.Bits,
            Attacker = hit.Attacker.Number,
            Element = hit.Element.Bits,
            Reaction = hit.Reaction.Bits,
            Direction = hit.Direction,
            MissChance = hit.MissChance,
            IsCritical = (byte)(hit.IsCritical ? 1 : 0),
            IsPure = (byte)(hit.IsPure ? 1 : 0),
        };
    }
}
