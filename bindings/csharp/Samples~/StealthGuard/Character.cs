using System.Collections.Generic;
using UnityEngine;

namespace Gatewright.Samples
{
    /// <summary>What sets one guard apart from the next.</summary>
    public sealed class Character : MonoBehaviour
    {
        public float sightRange = 10;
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
