// The yard through the C# package, as a contender of src/in_process.rs.
// Usage: Guards callbacks|columns EXPORT

using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Gatewright.Bench
{
    sealed class Guards
    {
        const int ThreadCpuClock = 3;

        readonly bool isRaid;
        readonly Body[] bodies;
        readonly Logic logic;
        readonly MachineInstance[] brains;
        int ticks;
        ulong events;

        Guards(string export, bool hasColumns, bool isRaid, int count)
        {
            this.isRaid = isRaid;
            bodies = Yard.Bodies(count);
            logic = new Logic(export, hasColumns ? new ColumnHost(bodies) : (Host)new CallbackHost(bodies), 1);
            logic.Happened += it =>
            {
                if (it.Kind == EventKind.Enter || it.Kind == EventKind.Debug) events++;
            };
            brains = Enumerable.Range(0, count).Select(Add).ToArray();
            Tick();
        }

        static void Main(string[] arguments)
        {
            string export = File.ReadAllText(arguments[1]);
            Guards game = null;
            for (string line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                string word = line.Split(' ')[0];
                int number = int.Parse(line.Split(' ')[1]);
                ulong answer = 0;
                if (word == "tick") answer = Timed(number, game.Tick);
                else if (word == "replace") answer = Timed(number, game.ReplaceGuards);
                else if (word == "checksum") answer = game.Checksum();
                else
                {
                    game?.logic.Dispose();
                    game = new Guards(export, arguments[0] == "columns", word == "raid", number);
                }
                Console.WriteLine(answer);
            }
        }

        MachineInstance Add(int guard) => logic.AddMachine("Guard", YardHost.Id(guard));

        void Tick()
        {
            if (isRaid) Yard.Raid(ref bodies[bodies.Length - 1], ticks);
            ticks++;
            logic.Tick(0.016666667);
        }

        void ReplaceGuards()
        {
            for (int guard = 0; guard < brains.Length; guard++)
            {
                logic.Remove(YardHost.Id(guard));
                brains[guard] = Add(guard);
            }
            Tick();
        }

        ulong Checksum()
        {
            const ulong prime = 0x100000001b3;
            ulong sum = events;
            for (int guard = 0; guard < brains.Length; guard++)
            {
                Body body = bodies[guard];
                foreach (float number in new[] { body.Position.X, body.Position.Z, body.Rotation.Y, body.LastKnown.X })
                    sum = unchecked((sum ^ (uint)BitConverter.SingleToInt32Bits(number)) * prime);
                foreach (char letter in brains[guard].State) sum = unchecked((sum ^ letter) * prime);
            }
            return sum;
        }

        static ulong Timed(int count, Action work)
        {
            ulong before = Now();
            for (int round = 0; round < count; round++) work();
            return Now() - before;
        }

        static ulong Now()
        {
            var time = new ulong[2];
            clock_gettime(ThreadCpuClock, time);
            return time[0] * 1000000000 + time[1];
        }

        [DllImport("libc")]
        static extern int clock_gettime(int clock, [Out] ulong[] time);
    }
}
