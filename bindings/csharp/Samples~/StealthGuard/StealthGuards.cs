using UnityEngine;

namespace Gatewright.Samples
{
    /// <summary>
    /// Runs the export of projects/stealth-guard.ron. Give it that export as a .txt file, and the guards.
    /// They look out for an object called Player.
    /// </summary>
    public sealed class StealthGuards : MonoBehaviour
    {
        public TextAsset export;
        public Character[] guards = new Character[0];
        [Tooltip("The layers that block sight. Keep the characters off them.")]
        public LayerMask walls;

        UnityHost host;
        Logic logic;

        void Start()
        {
            host = new UnityHost();
            host.Bind<Character>("Route.waypoints", (it, _) => it.Route(host));
            host.Properties["Sight.is_clear"] = new Property((_, keys) => IsClear(keys[0].AsObject, keys[1].AsObject));
            host.Effects["move"] = new Effect(Move);
            host.Effects["turn"] = new Effect(Turn);

            logic = new Logic(export.text, host);
            logic.Happened += Report;
            foreach (Character guard in guards)
            {
                ObjectId id = host.IdOf(guard.gameObject);
                logic.ObjectVariable("Sight range")[id] = guard.sightRange;
                logic.AddMachine("Guard", id);
            }
        }

        void Update() => logic?.Tick(Time.deltaTime);

        void OnDestroy() => logic?.Dispose();

        void Report(LogicEvent it)
        {
            if (it.Kind == EventKind.Log) Debug.Log(it.Text, host.Find(it.Owner));
        }

        bool IsClear(ObjectId from, ObjectId to) =>
            !Physics.Linecast(host.Find(from).transform.position, host.Find(to).transform.position, walls);

        /// <summary>move(to, speed, within)</summary>
        Progress Move(EffectCall call)
        {
            Transform body = host.Find(call.Target).transform;
            Vector3 to = call.Arguments[0].AsVector.ToVector3();
            float left = Vector3.Distance(body.position, to) - call.Arguments[2].AsFloat;
            float reach = call.Arguments[1].AsFloat * call.Seconds;
            if (left <= 0) return Progress.Done;
            Face(body, to, 180);
            body.position = Vector3.MoveTowards(body.position, to, Mathf.Min(left, reach));
            return left <= reach ? Progress.Done : Progress.Running;
        }

        /// <summary>turn(to, speed), where a speed of 0 is at once.</summary>
        Progress Turn(EffectCall call)
        {
            float speed = call.Arguments[1].AsFloat, reach = speed > 0 ? speed * call.Seconds : 180;
            bool isFacing = Face(host.Find(call.Target).transform, call.Arguments[0].AsVector.ToVector3(), reach);
            return isFacing ? Progress.Done : Progress.Running;
        }

        static bool Face(Transform body, Vector3 point, float mostDegrees)
        {
            Vector3 way = point - body.position;
            if (way.x == 0 && way.z == 0) return true;
            float left = Mathf.DeltaAngle(body.eulerAngles.y, Mathf.Atan2(way.x, way.z) * Mathf.Rad2Deg);
            body.eulerAngles = new Vector3(0, body.eulerAngles.y + Mathf.Clamp(left, -mostDegrees, mostDegrees), 0);
            return Mathf.Abs(left) <= mostDegrees;
        }
    }
}
