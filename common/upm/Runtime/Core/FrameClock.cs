using System;
using System.Threading;
using System.Threading.Tasks;

namespace Bundlehost
{
    /// <summary>
    /// The time for grace, back-off and time-outs. The engine moves it once a frame, because WebGL has no timers.
    /// </summary>
    public sealed class FrameClock
    {
        private readonly CancellationTokenSource _stop = new CancellationTokenSource();
        private TaskCompletionSource<bool> _nextFrame;

        /// <summary>Is raised by each <see cref="Tick"/>.</summary>
        public event Action Ticked;

        /// <summary>The sum of all ticks.</summary>
        public TimeSpan Now { get; private set; }

        internal CancellationToken Stopped => _stop.Token;

        /// <summary>Moves the time on, and lets the clients that use this clock do what is due.</summary>
        public void Tick(TimeSpan elapsed)
        {
            if (elapsed > TimeSpan.Zero) Now += elapsed;
            EndFrame();
            Ticked?.Invoke();
        }

        /// <summary>Disposes of the clients that use this clock, and cancels those that are connecting.</summary>
        public void Stop()
        {
            _stop.Cancel();
            EndFrame();
        }

        /// <summary>Waits at least until the next tick.</summary>
        internal async Task Delay(TimeSpan delay, CancellationToken cancellationToken)
        {
            TimeSpan start = Now;
            do
            {
                Stopped.ThrowIfCancellationRequested();
                _nextFrame = _nextFrame ?? new TaskCompletionSource<bool>();
                await _nextFrame.Task;
                cancellationToken.ThrowIfCancellationRequested();
            } while (Now - start < delay);
        }

        private void EndFrame()
        {
            TaskCompletionSource<bool> frame = _nextFrame;
            _nextFrame = null;
            frame?.SetResult(true);
        }
    }
}
