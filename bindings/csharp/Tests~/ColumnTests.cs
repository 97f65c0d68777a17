using System;
using System.Linq;
using System.Threading;
using UnityEngine;
using static Gatewright.Tests.Harness;

namespace Gatewright.Tests
{
    sealed class ColumnTests
    {
        static readonly ObjectId First = new ObjectId(1), Second = new ObjectId(2), Third = new ObjectId(3);

        /// <summary>Its bools make the managed layout differ from the marshalled one.</summary>
        struct Body
        {
            public bool IsAlive, IsAwake;
            public float Health;
            public byte IsAngry;
            public Vector3 Position;
            public int Ammo;
            public Name Mode;
            public ObjectId Friend;
        }

#pragma warning disable 649 // Only its type is used.
        struct Labelled
        {
            public string Label;
        }
#pragma warning restore 649

        const string Health = @"Read(property: ""Body.health"", type: Float)";

        readonly Host host = new Host();
        readonly SharedArray<Body> bodies = new SharedArray<Body>(new Body[2]);

        public ColumnTests() { host.Columns["Body.health"] = bodies.Column(nameof(Body.Health)); }

        /// <summary>The list Hurt, and a machine Main that runs these steps as it starts.</summary>
        static string Export(params string[] steps) => $@"Export(version: 1,
            lists: [(name: ""Hurt"", rows: [(check: Test(Compare({Health}, Less, Float(50.0))))])],
            machines: [(name: ""Main"", initial: ""Busy"", states: [
                (name: ""Busy"", on_enter: [{string.Concat(steps.Select(it => $"(step: {it}),"))}])])])";

        public void EveryTypeIsReadAndWrittenInPlace()
        {
            string[] fields = { "Health", "IsAwake", "IsAngry", "Position", "Ammo", "Mode", "Friend" };
            string[] types = { "Float", "Bool", "Bool", "Vector", "Int", "Name", "Object" };
            foreach (string field in fields) host.Columns["Body." + field] = bodies.Column(field);
            host.Objects["Model"] = Second;
            Func<string, string, string> copy = (field, type) =>
            {
                string read = $@"Read(property: ""Body.{field}"", type: {type}";
                return $@"Set({read}), {read}, of: Object(""Model"")))";
            };
            bodies.Items[1] = new Body
            {
                Health = 2.5f, IsAwake = true, IsAngry = 1, Position = new Vector3(1, 2, 3), Ammo = -4,
                Mode = new Name("Dodge"), Friend = Second,
            };
            new Logic(Export(fields.Zip(types, copy).ToArray()), host).AddMachine("Main", First).Start();
            Equal(bodies.Items[1], bodies.Items[0]);
        }

        public void ObjectsOutsideAColumnGoToTheReader()
        {
            var health = new SharedArray<float>(new[] { 99f, 99f }, firstId: 2);
            var has = new SharedArray<bool>(new[] { true, false }, firstId: 2);
            host.Columns["Body.health"] = health.Column(has: has.Column());
            host.Properties["Body.health"] = new Property((on, _) => 1);
            ConditionList hurt = new Logic(Export($"Set({Health}, Float(7.0))"), host).List("Hurt");
            Equal("True False True", string.Join(" ", new[] { First, Second, Third }.Select(it => hurt.Evaluate(it))));
            Equal("-1 1 object 3", $"{health.IndexOf(First)} {health.IndexOf(Third)} {health.IdOf(1)}");
        }

        public void AColumnThatIsNotWritableLeavesWritesToTheWriter()
        {
            string export = Export($"Set({Health}, Float(7.0))");
            host.Columns["Body.health"] = bodies.Column(nameof(Body.Health), isWritable: false);
            Refused(Status.Unbound, "Body.health is not writable", () => new Logic(export, host));
            float written = 0;
            host.Properties["Body.health"] = new Property((on, _) => Value.Missing, (on, _, to) => (written = to.AsFloat) > 0);
            new Logic(export, host).AddMachine("Main", First).Start();
            Equal("7 0", $"{written} {bodies.Items[0].Health}");
        }

        public void AnEffectMayMoveTheArray()
        {
            Body[] old = bodies.Items;
            host.Effects["grow"] = new Effect(call =>
            {
                bodies.Resize(1000);
                GC.Collect();
                return Progress.Done;
            });
            var logic = new Logic(Export(@"Effect((name: ""grow""))", $"Set({Health}, Float(7.0))"), host);
            logic.AddMachine("Main", Second).Start();
            Equal("0 7", $"{old[1].Health} {bodies.Items[1].Health}");
            bodies.Items = new Body[0];
            Equal(false, logic.List("Hurt").Evaluate(Second));
        }

        public void ALogicKeepsTheArraysThatItHasBound()
        {
            Logic logic = null;
            // On a thread of its own, as mono takes whatever is left on a stack for a reference.
            var thread = new Thread(() =>
            {
                host.Columns["Body.health"] = new SharedArray<float>(new[] { 20f, 99f })
                    .Column(has: new SharedArray<bool>(new[] { true, true }).Column());
                host.ExistsColumn = new SharedArray<bool>(new[] { true, true }).Column();
                logic = new Logic(Export(), host);
                host.Columns.Clear();
                host.ExistsColumn = null;
            });
            thread.Start();
            thread.Join();
            Refused(Status.Unbound, "Body.health", () => logic.Reload(Export()));
            for (int round = 0; round < 3; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                GC.KeepAlive(Enumerable.Range(0, 1000).Select(it => new SharedArray<float>(new float[2]).Column()).ToArray());
            }
            Equal("True False", $"{logic.List("Hurt").Evaluate(First)} {logic.List("Hurt").Evaluate(Second)}");
        }

        public void ColumnsSayWhichObjectsExistAndAreActive()
        {
            host.ExistsColumn = bodies.Column(nameof(Body.IsAlive));
            host.ActiveColumn = bodies.Column(nameof(Body.IsAwake));
            bodies.Items[0] = bodies.Items[1] = new Body { IsAlive = true, IsAwake = true };
            var logic = new Logic(Export(), host);
            MachineInstance[] all = new[] { First, Second, Third }.Select(it => logic.AddMachine("Main", it)).ToArray();
            Func<string> tick = () =>
            {
                logic.Tick(0.1);
                return string.Join(",", all.Select(it => it.State));
            };
            Equal("Busy,Busy,", tick());
            bodies.Items[0].IsAlive = bodies.Items[1].IsAwake = false;
            Equal(",,", tick());
            bodies.Items[0].IsAlive = bodies.Items[1].IsAwake = true;
            Equal(",Busy,", tick());
        }

        public void WhatAColumnCannotHoldIsRefused()
        {
            Throws<ArgumentException>(() => bodies.Column("Helth"));
            Throws<ArgumentException>(() => bodies.Column());
            Throws<ArgumentException>(() => bodies.Column(nameof(Body.Ammo), has: bodies.Column(nameof(Body.Health))));
            Throws<ArgumentException>(() => new SharedArray<double>(new double[1]).Column());
            Throws<ArgumentException>(() => new SharedArray<Labelled>(new Labelled[1]));
            Throws<ArgumentNullException>(() => bodies.Items = null);
            host.Columns["Body.health"] = bodies.Column(nameof(Body.Ammo));
            Refused(Status.Unbound, "Body.health holds an int, and should hold a float", () => new Logic(Export(), host));
        }

        public void ColumnsMakeNoGarbage()
        {
            var logic = new Logic(Export($"Set({Health}, Float(7.0))"), host);
            MachineInstance machine = logic.AddMachine("Main", First);
            ConditionList hurt = logic.List("Hurt");
            Equal(0L, GarbageOf(() =>
            {
                machine.Start();
                machine.Stop();
                hurt.Evaluate(First);
            }));
        }
    }
}
