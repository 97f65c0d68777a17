namespace Gatewright
{
    /// <summary>A point, a direction or Euler angles in degrees, on Unity's axes.</summary>
    public struct Vector
    {
        public float X, Y, Z;

        public Vector(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => System.FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
