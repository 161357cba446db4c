using System;
using System.Threading;
using System.Threading.Tasks;
using Bundlehost.Internal;

namespace Bundlehost
{
    // The client stays on its release until it is told to switch.
    public sealed partial class BundleClient
    {
        /// <summary>Asks which release this client should have now. The result is null if it has that one.</summary>
        public async Task<ReleaseUpdate> CheckForUpdate(CancellationToken cancellationToken = default)
        {
            var latest = await ManifestRequest.Send(_options, _platform, _options.Attempts, cancellationToken);
            if (latest.Manifest.Version == Manifest.Version) return null;
            return new ReleaseUpdate(Manifest, latest.Manifest, latest.Text);
        }

        /// <summary>Unloads what is idle, and moves to the new release.</summary>
        /// <exception cref="InvalidOperationException">Something is leased, pinned or loading.</exception>
        public async Task SwitchTo(ReleaseUpdate update, CancellationToken cancellationToken = default)
        {
            if (update == null) throw new ArgumentNullException(nameof(update));
            // The engine may still be loading an asset that its caller has left.
            while (!TryEmpty()) await _platform.Clock.Delay(TimeSpan.Zero, cancellationToken);
            _options.Budget = Budget;
            _session = StartSession(update.Manifest);
            new SavedManifest(_options).Write(update.ManifestText);
        }

        private bool TryEmpty()
        {
            if (Session.Residency.HasCallers)
            {
                throw new InvalidOperationException(
                    "Cannot switch release while anything is leased, pinned or loading. " +
                    "GetReport names the holders, and UnloadAll ends them.");
            }
            Trim(_options.UnloadMode);
            return Session.Residency.IsEmpty;
        }
    }
}
