using System;
using Gatewright.Interop;

namespace Gatewright
{
    // Recordings and the live link. A native library without their features throws Status.Unsupported.
    public sealed unsafe partial class Logic
    {
        /// <summary>
        /// Records into a file from the next tick on, until <see cref="StopRecording"/> or <see cref="Dispose"/>.
        /// After a crash the file plays up to about a second before.
        /// </summary>
        public void RecordTo(string path)
        {
            using (Call call = BeginCall()) call.Check(Native.gw_record_to(Runtime, call.Lend(path)));
        }

        /// <summary>Keeps the latest seconds of play in memory, or as many as fit into the bytes.</summary>
        public void KeepRecent(double seconds, int mostBytes = 64 << 20)
        {
            if (mostBytes < 0) throw new ArgumentOutOfRangeException(nameof(mostBytes));
            using (Call call = BeginCall()) call.Check(Native.gw_keep_recent(Runtime, seconds, (UIntPtr)mostBytes));
        }

        /// <summary>Writes what <see cref="KeepRecent"/> has kept into a file, and goes on keeping.</summary>
        public void SaveRecent(string path)
        {
            using (Call call = BeginCall()) call.Check(Native.gw_save_recent(Runtime, call.Lend(path)));
        }

        /// <summary>Finishes the file, and lets go of what is kept in memory. It throws if a write has failed.</summary>
        public void StopRecording()
        {
            using (Call call = BeginCall()) call.Check(Native.gw_stop_recording(Runtime));
        }

        /// <summary>Has recordings hold all that an object's lists could ask, so that the editor can explain any row.</summary>
        public void Watch(ObjectId id, bool isWatched = true)
        {
            using (Call call = BeginCall()) call.Check(Native.gw_watch(Runtime, id.Number, (byte)(isWatched ? 1 : 0)));
        }

        /// <summary>
        /// Dials the editor, and again whenever the connection is lost. Without an address that is on this
        /// computer. One on the network, such as "192.168.1.20:27460", needs the editor's secret.
        /// </summary>
        public void Link(string gameName, string address = "", string secret = "")
        {
            using (Call call = BeginCall())
                call.Check(Native.gw_link(Runtime, call.Lend(gameName), call.Lend(address), call.Lend(secret)));
        }

        /// <summary>Hangs up, and dials no more.</summary>
        public void Unlink()
        {
            using (Call call = BeginCall()) call.Check(Native.gw_unlink(Runtime));
        }

        /// <summary>
        /// Tells where the link stands, and reloads if the editor has sent an export. Call it in each frame.
        /// If that export cannot be bound, the editor is told why, and the old one runs on.
        /// </summary>
        public LinkState UpdateLink()
        {
            using (Call call = BeginCall())
            {
                LinkState state = LinkState.Off;
                Status status = Native.gw_link_update(Runtime, &state);
                if (status == Status.BadExport || status == Status.Unbound)
                {
                    Bridge.Bindings.Settle(status);
                    status = Status.Ok;
                }
                call.Check(status);
                return state;
            }
        }
    }
}
