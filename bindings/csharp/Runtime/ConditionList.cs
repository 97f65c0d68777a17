using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>A named list, or one of its rows. Look it up once, with <see cref="Logic.List"/>.</summary>
    public sealed unsafe class ConditionList
    {
        readonly Logic logic;
        readonly string name;
        readonly ulong handle;

        internal ConditionList(Logic logic, string name, string row)
        {
            this.logic = logic;
            this.name = name;
            ulong found;
            using (Call call = logic.BeginCall())
            {
                call.Check(row == null
                    ? Native.gw_list_find(call.Runtime, call.Lend(name), &found)
                    : Native.gw_list_find_row(call.Runtime, call.Lend(name), call.Lend(row), &found));
            }
            handle = found;
        }

        /// <summary>Looks up the list's first row that has this title, as a list of that row alone.</summary>
        public ConditionList Row(string title)
        {
            if (title == null) throw new System.ArgumentNullException(nameof(title));
            return new ConditionList(logic, name, title);
        }

        /// <summary>
        /// Switches it on or off for all that use it. That outlasts a reload, and is saved. A change costs
        /// and fails as <see cref="Logic.Reload"/> does.
        /// </summary>
        public void Switch(bool isOn)
        {
            using (Call call = logic.BeginCall())
                call.Check(Native.gw_list_switch(call.Runtime, handle, (byte)(isOn ? 1 : 0)));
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
