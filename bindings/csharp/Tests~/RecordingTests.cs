using System.IO;
using System.Text;
using static Gatewright.Tests.Harness;

namespace Gatewright.Tests
{
    sealed class RecordingTests : Workshop
    {
        public void AFileAndTheMemoryHoldTheSameTicksWithTheObjectsNames()
        {
            string written = Path.GetTempFileName(), kept = Path.GetTempFileName();
            DoorObject.name = "Qüjz 🗝";
            Logic.RecordTo(written);
            Logic.KeepRecent(60);
            Logic.Watch(Door);
            AjarDoor();
            Logic.Tick(0.1);
            Logic.SaveRecent(kept);
            Logic.StopRecording();

            byte[] bytes = File.ReadAllBytes(written);
            Equal(System.Convert.ToBase64String(bytes), System.Convert.ToBase64String(File.ReadAllBytes(kept)));
            // A text that stands in it only once cannot have been compressed.
            Equal(true, Encoding.UTF8.GetString(bytes).Contains("Qüjz 🗝"));
            File.Delete(written);
            File.Delete(kept);
        }

        public void WhatCannotBeRecordedOrDialledIsRefusedWithItsCause()
        {
            Refused(Status.Io, "no ticks have been kept", () => Logic.SaveRecent("never.gwrec"));
            Refused(Status.BadArgument, "is not a port", () => Logic.Link("Workshop", "the editor"));
            Equal(LinkState.Off, Logic.UpdateLink());
        }
    }
}
