using System.Collections.Generic;
using UnityEngine;

namespace Gatewright.Samples
{
    /// <summary>What the export reads of a guard or of the player.</summary>
    public sealed class Character : MonoBehaviour
    {
        public float sightRange = 10;
        public bool crouched;
        public Vector3 lastKnown;
        public GameObject[] waypoints = new GameObject[0];

        readonly List<Value> route = new List<Value>();

        public Value Route(UnityHost host)
        {
            route.Clear();
            foreach (GameObject waypoint in waypoints) route.Add(host.IdOf(waypoint));
            return Value.List(route);
        }
    }
}
