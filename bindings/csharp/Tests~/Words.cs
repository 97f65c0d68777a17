using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Gatewright.Tests
{
    /// <summary>Values as a tape writes them: a letter for the type, and then the content.</summary>
    static class Words
    {
        public static ObjectId Id(string word) => new ObjectId(ulong.Parse(word));

        public static Value Parse(string word)
        {
            string rest = word.Substring(1);
            switch (word[0])
            {
                case 'b': return rest == "1";
                case 'i': return int.Parse(rest);
                case 'f': return Float(rest);
                case 'o': return Id(rest);
                case 'n': return Name.FromBits(ulong.Parse(rest));
                case 'l': return Value.List(rest.Split(';').Skip(1).Select(Parse).ToArray());
                case 'v':
                    float[] parts = rest.Split(',').Select(Float).ToArray();
                    return new Vector(parts[0], parts[1], parts[2]);
                case 't':
                    var bytes = Enumerable.Range(0, rest.Length / 2)
                        .Select(at => Convert.ToByte(rest.Substring(at * 2, 2), 16));
                    return Encoding.UTF8.GetString(bytes.ToArray());
                default: return Value.Missing;
            }
        }

        public static string Of(IEnumerable<Value> items) => "l" + string.Concat(items.Select(it => ";" + Of(it)));

        public static string Of(Value it)
        {
            switch (it.Kind)
            {
                case ValueKind.Bool: return it.AsBool ? "b1" : "b0";
                case ValueKind.Int: return "i" + it;
                case ValueKind.Float: return "f" + Bits(it.AsFloat);
                case ValueKind.Object: return "o" + it.AsObject.Number;
                case ValueKind.Name: return "n" + it.AsName.Bits;
                case ValueKind.List: return Of(it.AsList);
                case ValueKind.Vector: return $"v{Bits(it.AsVector.X)},{Bits(it.AsVector.Y)},{Bits(it.AsVector.Z)}";
                case ValueKind.Text:
                    return "t" + BitConverter.ToString(Encoding.UTF8.GetBytes(it.AsText)).Replace("-", "");
                default: return "-";
            }
        }

        public static T Constant<T>(string word) => (T)Enum.Parse(typeof(T), word);

        static float Float(string bits) => BitConverter.ToSingle(BitConverter.GetBytes(uint.Parse(bits)), 0);

        static uint Bits(float value) => BitConverter.ToUInt32(BitConverter.GetBytes(value), 0);
    }
}
