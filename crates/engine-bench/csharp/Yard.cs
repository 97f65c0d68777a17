// The world of src/yard.rs.

using System;

namespace Gatewright.Bench
{
    struct Body
    {
        public Vector Position, Rotation, LastKnown;
        public float SightRange;
        public bool IsCrouched, Exists, IsActive;

        public bool Walk(Vector to, float speed, float within, float seconds)
        {
            float x = to.X - Position.X, z = to.Z - Position.Z, length = MathF.Sqrt(x * x + z * z);
            float left = length - within, stride = speed * seconds;
            if (left <= 0) return true;
            float behind = (left <= stride ? within : length - stride) / length;
            Rotation.Y = Heading(x, z);
            Position.X = to.X - x * behind;
            Position.Z = to.Z - z * behind;
            return left <= stride;
        }

        public bool Turn(Vector to, float speed, float seconds)
        {
            float way = Heading(to.X - Position.X, to.Z - Position.Z) - Rotation.Y;
            float left = way - 360 * MathF.Floor((way + 180) / 360), most = speed * seconds;
            Rotation.Y += left < -most ? -most : left > most ? most : left;
            return MathF.Abs(left) <= most;
        }

        static float Heading(float x, float z) => MathF.Atan2(x, z) * 57.29578f;
    }

    static class Yard
    {
        static readonly Vector FarAway = new Vector(1000, 0, 0);
        static readonly float[] Ranges = { 10, 14, 6 };
        static readonly Vector[] Stops =
        {
            new Vector(19, 0, 16), new Vector(10, 0, 9), new Vector(2, 0, -4), new Vector(-8, 0, 3), new Vector(-2, 0, 6),
        };

        public static Body[] Bodies(int guards)
        {
            uint state = 1;
            Func<float> draw = () => ((state = unchecked(state * 1664525 + 1013904223)) >> 8) / 16777216f;
            var bodies = new Body[3 * guards + 1];
            for (int at = 0; at < bodies.Length; at++)
            {
                bodies[at] = new Body { Position = FarAway, Exists = true, IsActive = true };
                if (at == bodies.Length - 1) break;
                bodies[at].Position = new Vector(40 * draw() - 20, 0, 40 * draw() - 20);
                bodies[at].Rotation.Y = 360 * draw();
                bodies[at].SightRange = Ranges[at % 3];
            }
            return bodies;
        }

        public static void Raid(ref Body player, int tick)
        {
            int leg = tick / 180;
            if (tick == 0) player.Position = Stops[0];
            else if (leg < 4) player.Walk(Stops[leg + 1], 7, 0, 1f / 60);
            else player.Position = FarAway;
            player.IsCrouched = leg == 2;
        }

        public static bool IsClear(Vector from, Vector to) =>
            Misses(from, to, -5, 0.75f, 5, 1.25f) && Misses(from, to, 6, 13.5f, 16, 14.5f);

        static bool Misses(Vector from, Vector to, float left, float near, float right, float far)
        {
            if (from.X < left && to.X < left || from.X > right && to.X > right) return true;
            if (from.Z < near && to.Z < near || from.Z > far && to.Z > far) return true;
            float x = to.X - from.X, z = to.Z - from.Z;
            float side = x * ((near + far) * 0.5f - from.Z) - z * ((left + right) * 0.5f - from.X);
            return MathF.Abs(side) * 2 > MathF.Abs(x) * (far - near) + MathF.Abs(z) * (right - left);
        }
    }
}
