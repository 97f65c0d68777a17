using System.Collections.Generic;

namespace Gatewright.Tests
{
    /// <summary>
    /// A tape's answers in shared arrays, which grow as objects turn up. A question is a verb, an object and
    /// a subject, and there is an array for each verb and subject.
    /// </summary>
    sealed class TapeColumns
    {
        struct Record
        {
            public bool Has, Bool;
            public int Int;
            public float Float;
            public Vector Vector;
            public Name Name;
            public ObjectId Object;
        }

        readonly Dictionary<string, SharedArray<Record>> arrays = new Dictionary<string, SharedArray<Record>>();

        /// <summary>The tape has to see each write, so none is made in place.</summary>
        public Column For(string verbAndSubject, ValueKind type)
        {
            SharedArray<Record> array = Array(verbAndSubject);
            return array.Column(type.ToString(), array.Column(nameof(Record.Has)), isWritable: false);
        }

        public void Note(string question, Value answer)
        {
            string[] words = question.Split(new[] { ' ' }, 3);
            int number;
            if (!int.TryParse(words[1], out number) || number == 0) return;
            SharedArray<Record> array = Array(words.Length == 3 ? words[0] + " " + words[2] : words[0]);
            if (array.Items.Length < number) array.Resize(number);
            array.Items[number - 1] = RecordOf(answer);
        }

        static Record RecordOf(Value value)
        {
            switch (value.Kind)
            {
                case ValueKind.Bool: return new Record { Has = true, Bool = value.AsBool };
                case ValueKind.Int: return new Record { Has = true, Int = value.AsInt };
                case ValueKind.Float: return new Record { Has = true, Float = value.AsFloat };
                case ValueKind.Vector: return new Record { Has = true, Vector = value.AsVector };
                case ValueKind.Name: return new Record { Has = true, Name = value.AsName };
                case ValueKind.Object: return new Record { Has = true, Object = value.AsObject };
                default: return new Record();
            }
        }

        SharedArray<Record> Array(string key)
        {
            if (!arrays.ContainsKey(key)) arrays[key] = new SharedArray<Record>(new Record[0]);
            return arrays[key];
        }
    }
}
