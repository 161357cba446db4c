using System;
using System.Threading;
using System.Threading.Tasks;

namespace Bundlehost
{
    /// <summary>One GET request, which an <see cref="IPlatform"/> carries out and the core watches.</summary>
    public sealed class Transfer
    {
        private readonly FrameClock _clock;
        private TimeSpan _lastProgress;
        private long _bytes;
        private float _fraction;

        internal Transfer(string url, FrameClock clock)
        {
            Url = url;
            _clock = clock;
        }

        /// <summary>Absolute, and percent-encoded.</summary>
        public string Url { get; }

        /// <summary>Is cancelled when nobody needs the reply any more, or when it has stalled.</summary>
        public CancellationToken CancellationToken { get; private set; }

        /// <summary>Says how far the request has come. Give 0 for a figure that the platform lacks.</summary>
        public void Report(long bytes, float fraction)
        {
            if (bytes > _bytes || fraction > _fraction) _lastProgress = _clock.Now;
            _bytes = Math.Max(_bytes, bytes);
            _fraction = Math.Max(_fraction, fraction);
        }

        // The bytes on the wire may be compressed, so the fraction can say more.
        internal long BytesOf(long size) => Math.Min(size, Math.Max(_bytes, (long)(size * (double)_fraction)));

        internal async Task<T> Run<T>(Func<Transfer, Task<T>> send, TimeSpan stallTimeout, CancellationToken leave)
        {
            using (var cancellation = CancellationTokenSource.CreateLinkedTokenSource(leave))
            {
                bool isRunning = true;
                bool hasStalled = false;
                Action watch = () =>
                {
                    // A handler that is removed during a tick is still called in it.
                    if (!isRunning || _clock.Now - _lastProgress < stallTimeout) return;
                    hasStalled = true;
                    cancellation.Cancel();
                };

                CancellationToken = cancellation.Token;
                _lastProgress = _clock.Now;
                _clock.Ticked += watch;
                try
                {
                    return await send(this);
                }
                catch (OperationCanceledException) when (hasStalled && !leave.IsCancellationRequested)
                {
                    throw new DownloadException(Url, 0, $"no progress for {stallTimeout.TotalSeconds} s");
                }
                finally
                {
                    isRunning = false;
                    _clock.Ticked -= watch;
                }
            }
        }
    }
}
