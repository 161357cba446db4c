using System.Collections.Generic;
using System.Linq;

namespace Bundlehost
{
    /// <summary>A release that the client can switch to.</summary>
    public sealed class ReleaseUpdate
    {
        internal ReleaseUpdate(Manifest current, Manifest latest, string latestText)
        {
            var known = new HashSet<string>(current.Bundles.Select(bundle => bundle.Url));
            List<BundleInfo> changed = latest.Bundles.Where(bundle => !known.Contains(bundle.Url)).ToList();
            Manifest = latest;
            ManifestText = latestText;
            ChangedBundles = changed.ConvertAll(bundle => bundle.Path);
            DownloadSize = changed.Sum(bundle => bundle.WireSize ?? bundle.Size);
        }

        /// <summary>The new release.</summary>
        public Manifest Manifest { get; }

        /// <summary>The paths of its bundles that the client's release lacks or has with other content.</summary>
        public IReadOnlyList<string> ChangedBundles { get; }

        /// <summary>The size of those, compressed. Deltas and caches can make it less.</summary>
        public long DownloadSize { get; }

        internal string ManifestText { get; }
    }
}
