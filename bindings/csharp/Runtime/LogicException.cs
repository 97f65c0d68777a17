using System;

namespace Gatewright
{
    /// <summary>An error of the runtime, with its code and its cause.</summary>
    public sealed class LogicException : Exception
    {
        public Status Status { get; }

        public LogicException(Status status, string cause) : base(cause) { Status = status; }
    }
}
