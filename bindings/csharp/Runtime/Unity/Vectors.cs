using UnityEngine;

namespace Gatewright
{
    /// <summary>Gatewright's axes and angles are Unity's.</summary>
    public static class Vectors
    {
        public static Vector ToVector(this Vector3 it) => new Vector(it.x, it.y, it.z);

        public static Vector3 ToVector3(this Vector it) => new Vector3(it.X, it.Y, it.Z);
    }
}
