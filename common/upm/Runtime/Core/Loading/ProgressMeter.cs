using System;
using System.Collections.Generic;
using System.Linq;

namespace Bundlehost.Internal
{
    /// <summary>Reports the bytes of some files each frame, until it is disposed of.</summary>
    internal sealed class ProgressMeter : IDisposable
    {
        private readonly IProgress<DownloadProgress> _progress;
        private readonly IPlatform _platform;
        private readonly List<Node> _files;
        private readonly Predicate<int> _isDone;
        private readonly long _totalBytes;
        private long _bytes;
        private bool _isDisposed;

        private ProgressMeter(
            IProgress<DownloadProgress> progress, IPlatform platform, List<Node> files, Predicate<int> isDone)
        {
            _progress = progress;
            _platform = platform;
            _files = files;
            _isDone = isDone;
            _totalBytes = files.Sum(file => ((BundleNode)file).Info.Size);
            platform.Clock.Ticked += Measure;
        }

        /// <summary>For all that a node needs. Null if nobody listens.</summary>
        public static ProgressMeter Start(IProgress<DownloadProgress> progress, IPlatform platform, Node root) =>
            progress == null ? null : new ProgressMeter(progress, platform, NodeGraph.FilesOf(new[] { root }), i => false);

        /// <summary>For files that may have come and gone, which <paramref name="isDone"/> tells by their index.</summary>
        public static ProgressMeter Start(
            IProgress<DownloadProgress> progress, IPlatform platform, List<Node> files, Predicate<int> isDone) =>
            progress == null ? null : new ProgressMeter(progress, platform, files, isDone);

        public void Finish() => Report(_totalBytes);

        public void Dispose()
        {
            _isDisposed = true;
            _platform.Clock.Ticked -= Measure;
        }

        private void Measure()
        {
            if (_isDisposed) return; // during this tick
            long bytes = 0;
            for (int i = 0; i < _files.Count; i++)
            {
                var file = (BundleNode)_files[i];
                bytes += _isDone(i) ? file.Info.Size : file.BytesFetched;
            }
            Report(bytes);
        }

        private void Report(long bytes)
        {
            _bytes = Math.Max(_bytes, bytes); // a retry does not move the bar back
            try
            {
                _progress.Report(new DownloadProgress(_bytes, _totalBytes));
            }
            catch (Exception error)
            {
                _platform.LogException(error);
            }
        }
    }
}
