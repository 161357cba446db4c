using System;
using System.Threading;
using System.Threading.Tasks;

namespace Bundlehost.Internal
{
    /// <summary>Turns the outcome of a caller's claims into a task.</summary>
    internal sealed class Waiter : IWaiter
    {
        // Not RunContinuationsAsynchronously, which can need the thread pool that WebGL lacks. The queue of
        // callbacks is what keeps the caller's code out of the client's own.
        private readonly TaskCompletionSource<bool> _outcome = new TaskCompletionSource<bool>();
        private readonly WorkQueue _callbacks;
        private int _ungranted;

        public Waiter(WorkQueue callbacks, int claims)
        {
            _callbacks = callbacks;
            _ungranted = claims;
        }

        public async Task Wait(CancellationToken cancellationToken)
        {
            int thread = Environment.CurrentManagedThreadId;
            SynchronizationContext context = SynchronizationContext.Current;
            // The await alone would not bring a cancellation back from another thread: Mono lends a token's
            // callback the context that it was registered in, and the await would then resume right there.
            Action cancel = () =>
            {
                if (Environment.CurrentManagedThreadId == thread) _outcome.TrySetCanceled(cancellationToken);
                else context.Post(state => _outcome.TrySetCanceled(cancellationToken), null);
            };
            using (cancellationToken.Register(cancel)) await _outcome.Task;
        }

        public void Granted()
        {
            if (--_ungranted == 0) _callbacks.Add(() => _outcome.TrySetResult(true));
        }

        public void Refused(Node cause)
        {
            Exception error = ((ContentNode)cause).Error;
            var failure = new BundleException($"Cannot load '{cause.Name}': {error.Message}", error);
            _callbacks.Add(() => _outcome.TrySetException(failure));
        }

        public void Revoked() => _callbacks.Add(() => _outcome.TrySetCanceled());
    }
}
