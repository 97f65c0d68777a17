#if NET5_0_OR_GREATER
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Gatewright.Interop
{
    // .NET can let the library call a method without a delegate between them, which is quicker.
    // These are the callbacks that a tick makes for each object.
    static unsafe partial class Callbacks
    {
        static partial void CallDirectly(ref RawHost host)
        {
            host.Read = (IntPtr)(delegate* unmanaged[Cdecl]<
                IntPtr, ulong, ulong, RawValue*, UIntPtr, UIntPtr, RawValue*, void>)&Read;
            host.Length = (IntPtr)(delegate* unmanaged[Cdecl]<IntPtr, ulong, ulong, RawValue*, UIntPtr, int>)&Length;
            host.Write = (IntPtr)(delegate* unmanaged[Cdecl]<
                IntPtr, ulong, ulong, RawValue*, UIntPtr, RawValue*, byte>)&Write;
            host.Exists = (IntPtr)(delegate* unmanaged[Cdecl]<IntPtr, ulong, byte>)&Exists;
            host.IsActive = (IntPtr)(delegate* unmanaged[Cdecl]<IntPtr, ulong, byte>)&IsActive;
            host.Parent = (IntPtr)(delegate* unmanaged[Cdecl]<IntPtr, ulong, ulong>)&Parent;
            host.Effect = (IntPtr)(delegate* unmanaged[Cdecl]<IntPtr, RawEffectCall*, ulong*, Progress>)&Effect;
        }

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static void Read(IntPtr user, ulong on, ulong id, RawValue* keys, UIntPtr count, UIntPtr index, RawValue* value) =>
            OnRead(user, on, id, keys, count, index, value);

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static int Length(IntPtr user, ulong on, ulong id, RawValue* keys, UIntPtr count) =>
            OnLength(user, on, id, keys, count);

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static byte Write(IntPtr user, ulong on, ulong id, RawValue* keys, UIntPtr count, RawValue* value) =>
            OnWrite(user, on, id, keys, count, value);

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static byte Exists(IntPtr user, ulong id) => OnExists(user, id);

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static byte IsActive(IntPtr user, ulong id) => OnIsActive(user, id);

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static ulong Parent(IntPtr user, ulong id) => OnParent(user, id);

        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
        static Progress Effect(IntPtr user, RawEffectCall* call, ulong* spawned) => OnEffect(user, call, spawned);
    }
}
#endif
