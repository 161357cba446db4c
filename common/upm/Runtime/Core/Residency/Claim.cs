namespace Bundlehost.Internal
{
    /// <summary>Somebody's reason for a load or a download.</summary>
    internal abstract class Claim
    {
        /// <summary>Null for the hold of a dependent.</summary>
        public IWaiter Waiter { get; set; }

        /// <summary>The order in which callers came.</summary>
        public long Order { get; set; }
        public bool IsGranted { get; set; }
        public bool HasEnded { get; set; }
    }

    /// <summary>Keeps a unit loaded, for a caller or for a unit that depends on it.</summary>
    internal sealed class Hold : Claim
    {
        public Unit Unit { get; set; }

        /// <summary>It does not ask for what the unit needs.</summary>
        public bool Alone { get; set; }

        /// <summary>Null for the hold of a caller.</summary>
        public Unit Dependent { get; set; }

        /// <summary>Names a caller in reports.</summary>
        public string Label { get; set; }
    }

    /// <summary>Wants files and opens nothing. It ends by itself when it is granted.</summary>
    internal sealed class Prefetch : Claim
    {
        public Batch Batch { get; set; }
    }
}
