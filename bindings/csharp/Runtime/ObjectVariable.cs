using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>
    /// An object variable, or a machine's parameter. Look it up once, with <see cref="Logic.ObjectVariable"/>
    /// or <see cref="Logic.Parameter"/>.
    /// </summary>
    public sealed unsafe class ObjectVariable
    {
        readonly Logic logic;
        readonly ulong handle;

        /// <summary>Only a parameter has a machine.</summary>
        internal ObjectVariable(Logic logic, string machine, string name)
        {
            this.logic = logic;
            ulong found;
            using (Call call = logic.BeginCall())
            {
                call.Check(machine == null
                    ? Native.gw_object_variable_find(call.Runtime, call.Lend(name), &found)
                    : Native.gw_parameter_find(call.Runtime, call.Lend(machine), call.Lend(name), &found));
            }
            handle = found;
        }

        /// <summary>
        /// An object's value, as the runtime keeps it. Where the host has bound the variable and answers, rows
        /// see that answer instead. It takes a value of its type, or an int for a float.
        /// </summary>
        public Value this[ObjectId holder]
        {
            get
            {
                RawValue raw;
                using (Call call = logic.BeginCall())
                {
                    call.Check(Native.gw_variable_get_for(call.Runtime, handle, holder.Number, &raw));
                    return logic.Bridge.Decoder.Value(&raw);
                }
            }
            set
            {
                using (Call call = logic.BeginCall())
                {
                    RawValue raw = call.Lend(value);
                    call.Check(Native.gw_variable_set_for(call.Runtime, handle, holder.Number, &raw));
                }
            }
        }
    }
}
