namespace Bundlehost.Internal
{
    /// <summary>
    /// Carries out what a <see cref="Residency"/> decides. Calls come one at a time, in the order of the
    /// decisions, and may be answered at once or later.
    /// </summary>
    internal interface IResidencyHost
    {
        /// <summary>Looks for a file on disk. Answer with Arrived or Missed.</summary>
        void Find(Attempt attempt);

        /// <summary>Downloads a file. Answer with Arrived or Broke.</summary>
        void Request(Attempt attempt);

        /// <summary>Stops fetching a file.</summary>
        void Cancel(Node node);

        /// <summary>A file that was fetched, or failed, is no longer needed.</summary>
        void Discard(Node node);

        /// <summary>One more party waits for a file that is already being fetched.</summary>
        void Share(Node node);

        /// <summary>Answer with Opened or OpenFailed, exactly once.</summary>
        void Open(Node node);

        /// <summary>Answer with Closed, exactly once.</summary>
        void Close(Node node, UnloadMode mode);

        /// <summary>What is held exceeds the budget.</summary>
        void OverBudget();
    }

    /// <summary>Hears how a <see cref="Claim"/> turns out, in order with the calls to the host.</summary>
    internal interface IWaiter
    {
        void Granted();

        /// <summary>The claim has ended, because <paramref name="cause"/> failed.</summary>
        void Refused(Node cause);

        /// <summary>UnloadAll ended the claim before it was granted.</summary>
        void Revoked();
    }
}
