using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using static Gatewright.Tests.Harness;
using static Gatewright.Tests.Words;

namespace Gatewright.Tests
{
    /// <summary>A game that does what is on a tape, and holds its events to the editor's trace.</summary>
    sealed class Replay
    {
        /// <summary>The effects that the mock scene carries out without an event of their own.</summary>
        static readonly string[] SilentEffects = { "move", "turn", "align", "spawn", "remove" };

        readonly string export;
        readonly TapeHost tape;
        readonly Dictionary<string, Instance> instances = new Dictionary<string, Instance>();
        readonly Dictionary<string, string[]> makings = new Dictionary<string, string[]>();
        readonly List<string> heard = new List<string>(), expected = new List<string>();
        Logic logic;
        string run;

        public Replay(string job)
        {
            export = Read(job + ".export.ron");
            tape = new TapeHost(Read(job + ".tape"));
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
            catch (Exception failure) { throw new Exception($"{run}, line {tape.LinesRead}", failure); }
            Equal(true, events > 0);
        }

        public void Reload() => logic.Reload(export);

        /// <summary>The new logic has another seed, and gets the right one from the save.</summary>
        public void GoOnFromASave()
        {
            string saved = logic.Save();
            Load(12345);
            foreach (string[] making in makings.Values.ToArray()) Make(making);
            logic.Restore(saved);
        }

        void Load(ulong seed)
        {
            logic?.Dispose();
            logic = new Logic(export, tape, seed);
            logic.Happened += Hear;
        }

        void CarryOut(string[] words)
        {
            string first = words[1];
            switch (words[0])
            {
                case "bind": tape.Objects[first] = Parse(words[2]).AsObject; break;
                case "run": run = first; makings.Clear(); Load(ulong.Parse(words[2])); break;
                case "set": logic.Variable(first).Value = Parse(words[2]); break;
                case "holds": Equal(words[2], Of(logic.Variable(first).Value)); break;
                case "point": logic.NamedObject(first).Value = Parse(words[2]); break;
                case "send": logic.Send(Parse(first).AsName, Id(words[2]), Id(words[3]), Parse(words[4]), true); break;
                case "begin": logic.BeginTick(Seconds(first)); break;
                case "new": Make(words); break;
                case "aim": instances[first].SetTarget(Id(words[2])); break;
                case "start": Start(instances[first], Seconds(words[2])); break;
                case "tick": instances[first].Tick(Seconds(words[2])); break;
                case "stop": instances[first].Stop(); break;
                case "call":
                    var method = Constant<WatcherMethod>(words[2]);
                    ((WatcherInstance)instances[first])
                        .Invoke(method, Id(words[4]), Parse(words[5]), int.Parse(words[3]));
                    break;
                case "list":
                    Equal(words[3], Of(logic.List(first).Evaluate(Id(words[2]))));
                    heard.Clear();
                    break;
                case "event": expected.Add(string.Join("\t", words.Skip(1))); break;
                case "end":
                    Equal(string.Join("\n", expected), string.Join("\n", heard));
                    expected.Clear();
                    heard.Clear();
                    break;
                default: CarryOutInArena(words, logic.Arena); break;
            }
        }

        void CarryOutInArena(string[] words, Arena arena)
        {
            ObjectId on = words[0] == "hit" ? ObjectId.None : Id(words[1]);
            switch (words[0])
            {
                case "add zone": arena.AddZone(on, words[2]); break;
                case "remove zone": arena.RemoveZone(on); break;
                case "add damageable": arena.AddDamageable(on, words[2]); break;
                case "remove damageable": arena.RemoveDamageable(on); break;
                case "enter": Enter(on, Id(words[2]), Id(words[3])); break;
                case "exit": arena.Exit(on, Id(words[2]), Id(words[3])); break;
                case "call zone": arena.Invoke(on, Constant<ZoneMethod>(words[2]), Id(words[3])); break;
                case "call damageable": arena.Invoke(on, Constant<DamageMethod>(words[2]), words[3]); break;
                case "hit": arena.Deal(HitOf(Parse(words[1]).AsList)); break;
                default: throw new Exception("only the editor did this: " + string.Join(" ", words));
            }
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

        void Make(string[] words)
        {
            var makers = new Dictionary<string, Func<string, ObjectId, ulong, Instance>>
            {
                { "machine", logic.AddMachine }, { "sequence", logic.AddSequence },
                { "watcher", logic.AddWatcher }, { "checklist", logic.AddChecklist },
            };
            makings[words[1]] = words;
            instances[words[1]] = makers[words[2]](words[3], Id(words[4]), ulong.Parse(words[5]));
        }

        static void Start(Instance instance, double seconds)
        {
            instance.Start();
            if (!(instance is MachineInstance)) instance.Tick(seconds);
        }

        /// <summary>The editor also tells of the refusals that have no event.</summary>
        void Enter(ObjectId zone, ObjectId visitor, ObjectId collider)
        {
            ZoneCheck check;
            bool isFiltered = logic.Arena.Enter(zone, visitor, collider, out check) == ZoneOutcome.Filtered;
            if (isFiltered && collider == visitor || check == ZoneCheck.Conditions)
                heard.Add($"{tape.Names[zone]}\t\tBlocked\t{tape.Names[visitor]}: {check}");
        }

        void Hear(LogicEvent it)
        {
            if (it.Kind == EventKind.ZoneForgot || it.Kind == EventKind.Effect && SilentEffects.Contains(it.Text))
                return;
            heard.Add($"{tape.Names[it.Owner]}\t{it.Instance?.Asset}\t{Describe(it)}");
        }

        string Describe(LogicEvent it)
        {
            switch (it.Kind)
            {
                case EventKind.Transition: return $"Transition\t{it.Text} Transition({it.Number})";
                case EventKind.EntryTransition: return $"Transition\t{it.Text} Entry({it.Number})";
                case EventKind.Debug: return $"Debug\t{it.Text} {(it.Result ? 1 : 0)}";
                case EventKind.Evaluated:
                case EventKind.Responded:
                    return (it.Result ? "Then\t" : "Else\t") + (it.Text == "" ? it.Instance.Asset : it.Text);
                case EventKind.ZoneActivated: return "Activated\t" + tape.Names[it.Other];
                case EventKind.ZoneFailed: return $"Failed\t{tape.Names[it.Other]}: {(ZoneCheck)it.Number}";
                case EventKind.Damaged: return "Damaged\t" + it.Amount.ToString("0.##", CultureInfo.InvariantCulture);
                default: return it.Kind + "\t" + (it.Text == "" ? tape.Names[it.Other] : it.Text);
            }
        }
    }
}
