using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Bundlehost.Internal
{
    /// <summary>A client's time on one release. This half turns the calls of the game into claims.</summary>
    internal sealed partial class Session
    {
        private readonly Dictionary<Node, Pinned> _pins = new Dictionary<Node, Pinned>();
        private readonly BundleOptions _options;
        private readonly IPlatform _platform;
        private readonly Action<ActivityKind, string> _onActivity;

        // The game's code runs from here, once the residency is at rest, and so it may call back in.
        private readonly WorkQueue _callbacks;

        public Session(Manifest manifest, BundleOptions options, IPlatform platform, Action<ActivityKind, string> onActivity)
        {
            Manifest = manifest;
            _options = options;
            _platform = platform;
            _onActivity = onActivity;
            _callbacks = new WorkQueue(platform.LogException);
            Residency = new Residency(options, platform.Clock, this, new WorkQueue(platform.LogException, _callbacks));
            Nodes = new NodeTable(new Catalog(manifest), Residency);
        }

        public Manifest Manifest { get; }
        public Residency Residency { get; }
        public NodeTable Nodes { get; }

        public async Task<Lease<T>> Load<T>(ContentNode node, LoadOptions options, CancellationToken leave)
        {
            leave.ThrowIfCancellationRequested();
            var waiter = new Waiter(_callbacks, claims: 1);
            Hold hold = Residency.Acquire(node, waiter, options?.Priority ?? 0, options?.Label);
            try
            {
                using (var meter = ProgressMeter.Start(options?.Progress, _platform, node))
                {
                    if (!hold.IsGranted) await waiter.Wait(leave);
                    meter?.Finish();
                }
                // Other callers' code may have run since the grant.
                leave.ThrowIfCancellationRequested();
                if (hold.HasEnded) throw new OperationCanceledException();
                return LeaseOn<T>(node, hold);
            }
            catch
            {
                Residency.Release(hold);
                throw;
            }
        }

        /// <summary>Null unless the node is loaded.</summary>
        public Lease<T> TryLease<T>(ContentNode node, string label) => node.Unit.IsReady
            ? LeaseOn<T>(node, Residency.Acquire(node, new Waiter(_callbacks, claims: 1), 0, label))
            : null;

        // A downloaded file is a bundle in memory, kept while any claim wants it. With one claim for each file,
        // it goes as soon as it has arrived.
        public async Task Prefetch(IEnumerable<Node> roots, LoadOptions options, CancellationToken leave)
        {
            leave.ThrowIfCancellationRequested();
            List<Node> files = NodeGraph.FilesOf(roots);
            var waiter = new Waiter(_callbacks, files.Count);
            List<Prefetch> claims =
                Residency.Prefetch(files.Select(file => new[] { file }), waiter, options?.Priority ?? -1);
            try
            {
                using (var meter = ProgressMeter.Start(options?.Progress, _platform, files, i => claims[i].IsGranted))
                {
                    if (files.Count > 0) await waiter.Wait(leave);
                    meter?.Finish();
                }
            }
            finally
            {
                Residency.Release(claims);
            }
        }

        public async Task Pin(Node node)
        {
            if (!_pins.TryGetValue(node, out Pinned pin) || pin.Hold.HasEnded)
            {
                var waiter = new Waiter(_callbacks, claims: 1);
                pin = _pins[node] = new Pinned(Residency.Acquire(node, waiter, int.MaxValue, "pin"), waiter);
            }
            await pin.Waiter.Wait(CancellationToken.None);
        }

        public void Unpin(Node node)
        {
            if (!_pins.Remove(node, out Pinned pin)) return;
            pin.Waiter.Revoked(); // too late to matter if it has loaded
            Residency.Release(pin.Hold);
        }

        private Lease<T> LeaseOn<T>(ContentNode node, Hold hold) =>
            new Lease<T>(node.Path, (T)node.Value, hold, () => Residency.Release(hold));

        private sealed class Pinned
        {
            public Pinned(Hold hold, Waiter waiter)
            {
                Hold = hold;
                Waiter = waiter;
            }

            public Hold Hold { get; }
            public Waiter Waiter { get; }
        }
    }
}
