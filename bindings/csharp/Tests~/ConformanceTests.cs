using System;
using static Gatewright.Tests.Harness;

namespace Gatewright.Tests
{
    /// <summary>The examples and random projects give the editor's traces.</summary>
    sealed class ConformanceTests
    {
        public void AsTheyAre() => EachJob(it => it.Play());

        public void AcrossReloads() => EachJob(it => it.Play(replay => replay.Reload(), 7));

        public void AcrossSavedGames() => EachJob(it => it.Play(replay => replay.GoOnFromASave(), 11));

        public void ThroughColumnsAndAcrossReloads() => EachJob(it => it.Play(replay => replay.Reload(), 97), true);

        static void EachJob(Action<Replay> play, bool hasColumns = false)
        {
            Equal(true, Jobs().Length > 6);
            foreach (string job in Jobs()) play(new Replay(job, hasColumns));
        }
    }
}
