using System.Linq;

namespace Gatewright.Bench
{
    /// <summary>What needs a callback either way. An object is the index of its body plus 1.</summary>
    class YardHost : Host
    {
        protected const string LastKnown = "LocalVariables.vector[Last known]";
        protected const string SightRange = "LocalVariables.float[Sight range]";
        protected const string Crouched = "LocalVariables.bool[Crouched]";

        protected YardHost(Body[] bodies)
        {
            int guards = bodies.Length / 3;
            Value[][] routes = Enumerable.Range(0, guards)
                .Select(guard => new Value[] { Id(guards + 2 * guard), Id(guards + 2 * guard + 1) }).ToArray();
            Objects["Player"] = Id(bodies.Length - 1);
            Properties["Route.waypoints"] = new Property((on, _) => Value.List(routes[Index(on)]));
            Properties["Sight.is_clear"] = new Property((_, keys) =>
                Yard.IsClear(bodies[Index(keys[0].AsObject)].Position, bodies[Index(keys[1].AsObject)].Position));
            Effects["move"] = new Effect(call => ProgressOf(bodies[Index(call.Target)].Walk(
                call.Arguments[0].AsVector, call.Arguments[1].AsFloat, call.Arguments[2].AsFloat, call.Seconds)));
            Effects["turn"] = new Effect(call => ProgressOf(bodies[Index(call.Target)].Turn(
                call.Arguments[0].AsVector, call.Arguments[1].AsFloat, call.Seconds)));
        }

        public static ObjectId Id(int index) => new ObjectId((ulong)index + 1);

        protected static int Index(ObjectId id) => (int)id.Number - 1;

        static Progress ProgressOf(bool isDone) => isDone ? Progress.Done : Progress.Running;
    }

    sealed class CallbackHost : YardHost
    {
        readonly Body[] bodies;

        public CallbackHost(Body[] bodies) : base(bodies)
        {
            this.bodies = bodies;
            Properties["Transform.position"] = new Property((on, _) => bodies[Index(on)].Position);
            Properties["Transform.rotation"] = new Property((on, _) => bodies[Index(on)].Rotation, (on, _, to) =>
            {
                bodies[Index(on)].Rotation = to.AsVector;
                return true;
            });
            Properties[LastKnown] = new Property((on, _) => bodies[Index(on)].LastKnown, (on, _, to) =>
            {
                bodies[Index(on)].LastKnown = to.AsVector;
                return true;
            });
            Properties[SightRange] = new Property((on, _) => bodies[Index(on)].SightRange);
            Properties[Crouched] = new Property((on, _) => bodies[Index(on)].IsCrouched);
        }

        public override bool Exists(ObjectId id) => id.Number > (ulong)bodies.Length ? id == ObjectId.World : bodies[Index(id)].Exists;

        public override bool IsActive(ObjectId id) => id.Number > (ulong)bodies.Length || bodies[Index(id)].IsActive;
    }

    sealed class ColumnHost : YardHost
    {
        public ColumnHost(Body[] bodies) : base(bodies)
        {
            var shared = new SharedArray<Body>(bodies);
            Columns["Transform.position"] = shared.Column(nameof(Body.Position));
            Columns["Transform.rotation"] = shared.Column(nameof(Body.Rotation));
            Columns[LastKnown] = shared.Column(nameof(Body.LastKnown));
            Columns[SightRange] = shared.Column(nameof(Body.SightRange));
            Columns[Crouched] = shared.Column(nameof(Body.IsCrouched));
            ExistsColumn = shared.Column(nameof(Body.Exists));
            ActiveColumn = shared.Column(nameof(Body.IsActive));
        }
    }
}
