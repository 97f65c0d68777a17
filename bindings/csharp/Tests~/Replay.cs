using System;
using System.Collections.Generic;
using System.Linq;
using static Gatewright.Tests.Harness;
using static Gatewright.Tests.Words;

namespace Gatewright.Tests
{
    /// <summary>A game that gives the inputs on a tape, and requires the events of the run that matched the editor's.</summary>
    sealed class Replay
    {
        readonly string job, export;
        readonly TapeHost tape;
        readonly Dictionary<string, Instance> instances = new Dictionary<string, Instance>();
        readonly List<string[]> makings = new List<string[]>();
        readonly List<string> heard = new List<string>(), expected = new List<string>();
        Logic logic;
        string run;

        public Replay(string job, bool hasColumns)
        {
            this.job = job;
            export = Read(job + ".mocked.ron");
            tape = new TapeHost(Read(job + ".tape"), hasColumns);
        }

        /// <summary>Plays it all, with an upset at the end of every so many ticks.</summary>
        public void Play(Action<Replay> upset = null, int period = 1)
        {
            int events = 0;
            try
            {
                while (!tape.IsOver)
                {
                    string[] words = tape.Next();
                    if (words[0] == "event") events++;
                    CarryOut(words);
                    if (words[0] == "end" && int.Parse(words[1]) % period == 0) upset?.Invoke(this);
                }
            }
            catch (Exception failure) { throw new Exception($"{job}, {run}, line {tape.LinesRead}", failure); }
            Equal(true, events > 0);
        }

        public void Reload() => logic.Reload(export);

        /// <summary>The new logic has another seed, and gets the right one from the save.</summary>
        public void GoOnFromASave()
        {
            string saved = logic.Save();
            Load(12345);
            foreach (string[] making in makings) Make(making);
            logic.Restore(saved);
        }

        void Load(ulong seed)
        {
            logic?.Dispose();
            logic = new Logic(export, tape, seed);
            logic.Happened += Hear;
            logic.Spawned += Populate;
        }

        void CarryOut(string[] words)
        {
            string first = words.ElementAtOrDefault(1);
            switch (words[0])
            {
                case "run": run = first; break;
                case "load": makings.Clear(); Load(ulong.Parse(first)); break;
                case "draw": logic.DrawAsMock(Id(first), words[2], ulong.Parse(first)); break;
                case "attach": Attach(words); break;
                case "begin": logic.BeginTick(Seconds(first)); break;
                case "finish": logic.FinishTick(); break;
                case "event": expected.Add(first); break;
                case "end":
                    Equal(string.Join("\n", expected), string.Join("\n", heard));
                    expected.Clear();
                    heard.Clear();
                    break;
                default: Give(words, first, logic.Arena); break;
            }
        }

        void Give(string[] words, string first, Arena arena)
        {
            switch (words[0])
            {
                case "refresh": logic.Refresh(); break;
                case "set": logic.Variable(first).Value = Parse(words[2]); break;
                case "set for": logic.ObjectVariable(words[2])[Id(first)] = Parse(words[3]); break;
                case "argument": logic.Parameter(words[2], words[3])[Id(first)] = Parse(words[4]); break;
                case "go to": ((MachineInstance)instances[first]).GoTo(words[2]); break;
                case "send": logic.Send(Parse("n" + first).AsName, Id(words[2]), Id(words[3]), Parse(words[4]), true); break;
                case "call":
                    ((WatcherInstance)instances[first])
                        .Invoke(Constant<WatcherMethod>(words[2]), Id(words[4]), Parse(words[5]), int.Parse(words[3]));
                    break;
                case "enter": arena.Enter(Id(first), Id(words[2]), Id(words[3])); break;
                case "exit": arena.Exit(Id(first), Id(words[2]), Id(words[3])); break;
                case "call zone": arena.Invoke(Id(first), Constant<ZoneMethod>(words[2]), Id(words[3])); break;
                case "call damageable": arena.Invoke(Id(first), Constant<DamageMethod>(words[2]), words[3]); break;
                case "hit": arena.Deal(HitOf(Parse(first).AsList)); break;
                default: throw new Exception("only the C library did this: " + string.Join(" ", words));
            }
        }

        void Populate(ObjectId spawned)
        {
            for (string[] words = tape.Next(); words[0] != "populated"; words = tape.Next()) CarryOut(words);
        }

        static double Seconds(string nanoseconds) => long.Parse(nanoseconds) / 1e9;

        static Hit HitOf(IReadOnlyList<Value> it) => new Hit(it[0].AsObject, it[1].AsName, it[2].AsFloat)
        {
            Attacker = it[3].AsObject,
            Element = it[4].AsName,
            Reaction = it[5].AsName,
            Direction = it[6].AsVector,
            MissChance = it[7].AsFloat,
            IsCritical = it[8].AsBool,
            IsPure = it[9].AsBool,
        };

        void Attach(string[] words)
        {
            if (words[2] == "zone") logic.Arena.AddZone(Id(words[1]), words[3]);
            else if (words[2] == "damageable") logic.Arena.AddDamageable(Id(words[1]), words[3]);
            else
            {
                makings.Add(words);
                Make(words);
            }
        }

        void Make(string[] words)
        {
            var makers = new Dictionary<string, Func<string, ObjectId, ulong, Instance>>
            {
                { "machine", logic.AddMachine }, { "sequence", logic.AddSequence },
                { "watcher", logic.AddWatcher }, { "checklist", logic.AddChecklist },
            };
            Instance made = makers[words[2]](words[3], Id(words[1]), 0);
            made.SetTarget(Id(words[4]));
            instances[$"{words[1]} {words[2]} {words[3]}"] = made;
        }

        void Hear(LogicEvent it)
        {
            if (it.Kind == EventKind.Fault && it.Owner == ObjectId.None) return;
            string about = $"{it.Owner.Number} {it.Instance?.Asset} {it.Other.Number}";
            heard.Add($"{(uint)it.Kind} {about} {it.Text} {it.Number} {Of(it.Result)} {Of(it.Amount)}");
        }
    }
}
