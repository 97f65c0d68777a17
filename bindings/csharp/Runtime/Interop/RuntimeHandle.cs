using System;
using System.Runtime.InteropServices;

namespace Gatewright.Interop
{
    /// <summary>Owns a native runtime, and the slot in which its callbacks find the game.</summary>
    sealed class RuntimeHandle : SafeHandle
    {
        public readonly Slot Slot = Slot.Take();

        public RuntimeHandle() : base(IntPtr.Zero, true) { }

        /// <summary>There is a slot to release, even if no runtime was made.</summary>
        public override bool IsInvalid => Slot == null;

        public void Own(IntPtr runtime) => SetHandle(runtime);

        protected override bool ReleaseHandle()
        {
            Slot.Release();
            return handle == IntPtr.Zero || Native.gw_runtime_free(handle) == Status.Ok;
        }
    }
}
