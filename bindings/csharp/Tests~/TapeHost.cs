using System;
using System.Collections.Generic;
using System.Linq;
using static Gatewright.Tests.Harness;

namespace Gatewright.Tests
{
    /// <summary>A host that answers from a tape, and requires the writes and effects that are on it.</summary>
    sealed class TapeHost : Host
    {
        readonly Dictionary<string, Value> answers = new Dictionary<string, Value>();
        readonly string[] lines;
        /// <summary>Null if all goes through callbacks.</summary>
        readonly TapeColumns columns;

        public TapeHost(string tape, bool hasColumns)
        {
            lines = tape.TrimEnd('\n').Split('\n');
            columns = hasColumns ? new TapeColumns() : null;
            ExistsColumn = columns?.For("exists", ValueKind.Bool);
            ActiveColumn = columns?.For("active", ValueKind.Bool);
        }

        public int LinesRead { get; private set; }

        public bool IsOver => LinesRead == lines.Length;

        /// <summary>The words of the next act or deed. The answers below it hold from now on.</summary>
        public string[] Next()
        {
            string[] next = lines[LinesRead++].Split('\t');
            for (; !IsOver; LinesRead++)
            {
                string[] words = lines[LinesRead].Split('\t');
                if (words[0] != "answer") break;
                answers[words[1]] = Words.Parse(words[2]);
                columns?.Note(words[1], answers[words[1]]);
            }
            return next;
        }

        public override Property BindProperty(Need need) => need.IsOptional ? null : new Property(
            (on, keys) => Read(need, on, keys),
            (on, keys, to) =>
                Words.Parse(Deed("write", $"{on.Number} {need.Path} {Words.Of(keys)} {Words.Of(to)}")[2]).AsBool,
            on => Answer($"has {on.Number} {need.Path}").AsBool);

        public override Column BindColumn(Need need) => IsInColumn(need)
            ? columns.For($"read {need.Path} {Words.Of(need.Parameters.Select(it => it.Value))}", need.Type)
            : null;

        bool IsInColumn(Need need) =>
            columns != null && !need.IsOptional && !need.IsList && !need.HasOpenKeys && need.Type != ValueKind.Text;

        Value Read(Need need, ObjectId on, IReadOnlyList<Value> keys)
        {
            Value answer = Answer($"read {on.Number} {need.Path} {Words.Of(keys)}");
            if (IsInColumn(need) && on != ObjectId.World) Equal(ValueKind.Missing, answer.Kind);
            return answer;
        }

        public override Effect BindEffect(Need need)
        {
            Func<EffectCall, string> title = call => $"{need.Name} {call.Owner.Number} {call.Target.Number}";
            Performer perform = call =>
            {
                string[] words = Deed("effect", $"{title(call)} {Words.Of(call.Arguments)} {Words.Of(call.Seconds)}");
                call.Spawned = Words.Id(words[3]);
                return Words.Constant<Progress>(words[2]);
            };
            return new Effect(perform, call => Deed("stop effect", title(call)));
        }

        public override bool Exists(ObjectId id) => Answer($"exists {id.Number}").AsBool;

        public override bool IsActive(ObjectId id) => Answer($"active {id.Number}").AsBool;

        public override ObjectId? BindObject(string name) => Answer($"object {name}").AsObject;

        public override ObjectId Parent(ObjectId id) => Answer($"parent {id.Number}").AsObject;

        public override ObjectId Child(ObjectId id, int index) => Answer($"child {id.Number} {index}").AsObject;

        Value Answer(string question)
        {
            Value answer;
            if (!answers.TryGetValue(question, out answer)) throw new Exception("the tape cannot answer " + question);
            return answer;
        }

        string[] Deed(string verb, string asked)
        {
            string[] words = Next();
            Equal(words[0] + " " + words[1], verb + " " + asked);
            return words;
        }
    }
}
