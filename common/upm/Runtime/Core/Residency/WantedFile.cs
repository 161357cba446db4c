using System;
using System.Collections.Generic;

namespace Bundlehost.Internal
{
    /// <summary>Why a request broke.</summary>
    internal enum Fault
    {
        /// <summary>The same host may do better later.</summary>
        Transient,

        /// <summary>As transient, but the file grew, so earlier failures are forgiven.</summary>
        Partial,

        /// <summary>This host does not have it.</summary>
        Refused,

        /// <summary>No host can help.</summary>
        Fatal,
    }

    internal enum Stage { Queued, Running, Resting, Ready, Failed }

    /// <summary>A file that at least one batch wants.</summary>
    internal sealed class WantedFile
    {
        public static readonly IComparer<WantedFile> ByUrgency = Comparer<WantedFile>.Create(
            (a, b) => a.Priority != b.Priority ? b.Priority.CompareTo(a.Priority) : a.Order.CompareTo(b.Order));

        public static readonly IComparer<WantedFile> ByRetryTime = Comparer<WantedFile>.Create(
            (a, b) => a.RetryAt != b.RetryAt ? a.RetryAt.CompareTo(b.RetryAt) : a.Node.Order.CompareTo(b.Node.Order));

        public Node Node { get; set; }
        public int Priority { get; set; }
        public long Order { get; set; }
        public List<Batch> Batches { get; } = new List<Batch>();
        public Stage Stage { get; set; }

        /// <summary>It was not found on disk.</summary>
        public bool IsRemote { get; set; }

        /// <summary>Null unless it is running.</summary>
        public Attempt Attempt { get; set; }
        public int Host { get; set; }
        public int Failures { get; set; }
        public int RefusalsInARow { get; set; }
        public TimeSpan RetryAt { get; set; }
    }

    /// <summary>One find or request. The answer names it, so a late one cannot pass for that of a newer one.</summary>
    internal sealed class Attempt
    {
        public Attempt(WantedFile file)
        {
            File = file;
            Host = file.Host;
        }

        public WantedFile File { get; }
        public Node Node => File.Node;

        /// <summary>An index into the options' hosts.</summary>
        public int Host { get; }
        public bool IsCurrent => File.Attempt == this;
    }

    /// <summary>Files that are wanted together, and kept until the batch is dropped.</summary>
    internal sealed class Batch
    {
        public List<WantedFile> Files { get; } = new List<WantedFile>();
        public int Missing { get; set; }

        /// <summary>The file that could not be had, if any.</summary>
        public Node Failed { get; set; }

        /// <summary>Runs once all files are there, or one has failed.</summary>
        public Action<Batch> OnFinished { get; set; }
    }
}
