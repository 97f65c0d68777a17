using Gatewright.Interop;

namespace Gatewright
{
    /// <summary>A variable or a named object. Look it up once, with <see cref="Logic.Variable"/>.</summary>
    public sealed unsafe class Variable
    {
        readonly Logic logic;
        readonly ulong handle;

        internal Variable(Logic logic, string name, bool isNamedObject)
        {
            this.logic = logic;
            ulong found;
            using (Call call = logic.BeginCall())
            {
                call.Check(isNamedObject
                    ? Native.gw_variable_find_object(call.Runtime, call.Lend(name), &found)
                    : Native.gw_variable_find(call.Runtime, call.Lend(name), &found));
            }
            handle = found;
        }

        /// <summary>It takes a value of its type, or an int for a float. Reading a list makes a new copy.</summary>
        public Value Value
        {
            get
            {
                using (Call call = logic.BeginCall())
                {
                    RawValue raw;
                    call.Check(Native.gw_variable_get(call.Runtime, handle, &raw));
                    return logic.Bridge.Decoder.Value(&raw);
                }
            }
            set
            {
                using (Call call = logic.BeginCall())
                {
                    RawValue raw = call.Lend(value);
                    call.Check(Native.gw_variable_set(call.Runtime, handle, &raw));
                }
            }
        }
    }
}
