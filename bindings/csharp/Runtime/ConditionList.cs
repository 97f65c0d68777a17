using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>A named list. Look it up once, with <see cref="Logic.List"/>.</summary>
    public sealed unsafe class ConditionList
    {
        readonly Logic logic;
        readonly ulong handle;

        internal ConditionList(Logic logic, string name)
        {
            this.logic = logic;
            ulong found;
            using (Call call = logic.BeginCall()) call.Check(Native.gw_list_find(call.Runtime, call.Lend(name), &found));
            handle = found;
        }

        /// <param name="owner">What rows call Self. Without it, that is the target.</param>
        public bool Evaluate(ObjectId target, Value payload = default(Value), ObjectId owner = default(ObjectId))
        {
            using (Call call = logic.BeginCall())
            {
                RawValue raw = call.Lend(payload);
                byte result;
                call.Check(Native.gw_list_evaluate(call.Runtime, handle, target.Number, owner.Number, &raw, &result));
                return result != 0;
            }
        }
    }
}
