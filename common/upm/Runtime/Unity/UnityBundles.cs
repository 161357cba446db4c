using System;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Bundlehost
{
    /// <summary>Where a Unity game starts, and what it adds to the client.</summary>
    public static class UnityBundles
    {
        private const string ClientIdKey = "bundlehost.client";

        /// <summary>
        /// Reads the manifest. Call it in play mode, on the main thread. The client lasts across scenes, until it
        /// is disposed of or the game ends.
        /// </summary>
        /// <param name="options">At least the hosts and the project.</param>
        /// <param name="cancellationToken">Gives up connecting.</param>
        /// <param name="loader">Replaces <see cref="WebRequestLoader"/>, as in a mini-game.</param>
        public static Task<BundleClient> Connect(
            BundleOptions options, CancellationToken cancellationToken = default, IBundleLoader loader = null)
        {
            options = options.Clone();
            options.ClientId = options.ClientId ?? SavedClientId();
            options.GameVersion = options.GameVersion ?? Application.version;
#if UNITY_STANDALONE || UNITY_ANDROID || UNITY_IOS
            options.ManifestFolder = options.ManifestFolder ?? $"{Application.persistentDataPath}/bundlehost";
#endif
            var platform = new UnityPlatform(ClockDriver.Clock, loader ?? new WebRequestLoader());
            return BundleClient.Connect(options, platform, cancellationToken);
        }

        /// <summary>Loads a prefab and makes a copy of it, which keeps the prefab loaded until it is destroyed.</summary>
        /// <exception cref="OperationCanceledException">The token was cancelled, or the parent destroyed.</exception>
        public static async Task<GameObject> Instantiate(
            this BundleClient bundles, string path, Transform parent = null, CancellationToken cancellationToken = default)
        {
            Lease<GameObject> prefab = await bundles.LoadAsset<GameObject>(path, cancellationToken);
            bool hasLostParent = parent == null && !ReferenceEquals(parent, null);
            if (hasLostParent || !prefab.IsValid || cancellationToken.IsCancellationRequested)
            {
                prefab.Dispose();
                throw new OperationCanceledException(cancellationToken);
            }
            GameObject copy = Object.Instantiate(prefab.Value, parent);
            prefab.ReleaseWith(copy);
            return copy;
        }

        /// <summary>
        /// Disposes of a lease, slot or pool when <paramref name="owner"/> is destroyed, or now if it has been.
        /// </summary>
        public static T ReleaseWith<T>(this T lease, GameObject owner) where T : IDisposable
        {
            if (owner == null) lease.Dispose();
            else LeaseHolder.On(owner).Add(lease);
            return lease;
        }

        /// <summary>Unity's object for a leased bundle. Leave unloading it to the client.</summary>
        public static AssetBundle GetAssetBundle(this Lease<IBundle> lease) => ((UnityBundle)lease.Value).AssetBundle;

        private static string SavedClientId()
        {
            if (!PlayerPrefs.HasKey(ClientIdKey))
            {
                PlayerPrefs.SetString(ClientIdKey, Guid.NewGuid().ToString("N"));
                PlayerPrefs.Save(); // a browser tab is closed without the game quitting
            }
            return PlayerPrefs.GetString(ClientIdKey);
        }
    }
}
