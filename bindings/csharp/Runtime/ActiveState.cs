namespace Gatewright
{
    /// <summary>A state that is active.</summary>
    public struct ActiveState
    {
        /// <summary>Its whole path, as in "Chase/Run".</summary>
        public string Path;
        /// <summary>The time since it was entered.</summary>
        public double Seconds;
        /// <summary>The iterations that it has completed.</summary>
        public long Iterations;
        /// <summary>Whether its last iteration has ended, its active child is final, or all its regions are finished.</summary>
        public bool IsFinished;
        /// <summary>Whether the last action of its last iteration was refused.</summary>
        public bool HasFailed;
    }
}
