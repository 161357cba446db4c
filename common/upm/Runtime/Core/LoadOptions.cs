using System;

namespace Bundlehost
{
    /// <summary>The settings of one load or prefetch.</summary>
    public sealed class LoadOptions
    {
        /// <summary>
        /// A higher one is downloaded first, with its dependencies. It interrupts no download. Unless it is
        /// set, a load has 0 and a prefetch -1.
        /// </summary>
        public int? Priority { get; set; }

        /// <summary>Names the holder in a <see cref="MemoryReport"/>.</summary>
        public string Label { get; set; }

        /// <summary>Is told each frame while the call waits, and once more when it succeeds.</summary>
        public IProgress<DownloadProgress> Progress { get; set; }
    }

    /// <summary>How far a load has come, over all the bundles that it needs.</summary>
    public readonly struct DownloadProgress
    {
        internal DownloadProgress(long bytes, long totalBytes)
        {
            Bytes = bytes;
            TotalBytes = totalBytes;
        }

        /// <summary>The bytes of bundle files that are there, whether from a cache or the network.</summary>
        public long Bytes { get; }

        /// <summary>The size of all those files.</summary>
        public long TotalBytes { get; }

        /// <summary>From 0 to 1.</summary>
        public float Fraction => TotalBytes == 0 ? 1 : (float)Bytes / TotalBytes;
    }
}
