using System;
using System.Runtime.InteropServices;

namespace Gatewright.Interop
{
    /// <summary>Owns a native runtime, and the handle by which its callbacks find the game.</summary>
    sealed class RuntimeHandle : SafeHandle
    {
        GCHandle user;

        /// <summary>The game is held weakly, so that one that is never disposed is still collected.</summary>
        public RuntimeHandle(Bridge bridge) : base(IntPtr.Zero, true)
        {
            user = GCHandle.Alloc(bridge, GCHandleType.Weak);
        }

        public IntPtr User => GCHandle.ToIntPtr(user);

        public override bool IsInvalid => !user.IsAllocated;

        public void Own(IntPtr runtime) => SetHandle(runtime);

        protected override bool ReleaseHandle()
        {
            user.Free();
            return handle == IntPtr.Zero || Native.gw_runtime_free(handle) == Status.Ok;
        }
    }
}
