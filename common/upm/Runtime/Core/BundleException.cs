using System;

namespace Bundlehost
{
    /// <summary>A manifest, bundle or asset could not be had. Failures are not remembered: ask again.</summary>
    public class BundleException : Exception
    {
        /// <summary>Makes one whose message names the thing and the cause.</summary>
        public BundleException(string message, Exception innerException = null) : base(message, innerException)
        {
        }
    }

    /// <summary>One request failed. Callers of the client find the last one as an inner exception.</summary>
    public sealed class DownloadException : BundleException
    {
        /// <summary>Makes one for a request that broke, or whose reply was of no use.</summary>
        public DownloadException(string url, long statusCode, string reason) : base($"{url}: {reason}")
        {
            StatusCode = Math.Max(statusCode, 0); // Unity may give -1
        }

        /// <summary>The HTTP status, or 0 if there was none.</summary>
        public long StatusCode { get; }

        /// <summary>Asking the same host again will not help.</summary>
        internal bool IsRefusal => StatusCode >= 400 && StatusCode < 500 && StatusCode != 408 && StatusCode != 429;
    }
}
