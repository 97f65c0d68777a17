namespace Gatewright.Tests
{
    /// <summary>The exports give the editor's traces, also across reloads and saved games.</summary>
    sealed class ConformanceTests
    {
        public void StealthGuard() => Conforms("stealth-guard");
        public void Boss() => Conforms("boss");
        public void Tutorial() => Conforms("tutorial");
        public void TrapRoom() => Conforms("trap-room");
        public void ShieldAndParry() => Conforms("shield-parry");
        public void CallsRefusalsAndRemovals() => Conforms("workshop");

        static void Conforms(string job)
        {
            new Replay(job).Play();
            new Replay(job).Play(it => it.Reload(), 37);
            new Replay(job).Play(it => it.GoOnFromASave(), 41);
        }
    }
}
