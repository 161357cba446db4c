using System;
using System.Threading.Tasks;

namespace Bundlehost
{
    /// <summary>
    /// All that the core asks of an engine. Every call comes on the thread that connected, and the core awaits
    /// the tasks through that thread's SynchronizationContext.
    /// </summary>
    public interface IPlatform
    {
        /// <summary>The clock that the engine ticks.</summary>
        FrameClock Clock { get; }

        /// <summary>Downloads a manifest.</summary>
        /// <exception cref="DownloadException">It did not arrive.</exception>
        Task<string> GetText(Transfer transfer);

        /// <summary>Takes a bundle from the platform's cache or the network. No asset is loaded yet.</summary>
        /// <exception cref="DownloadException">It did not arrive. Any other exception is not retried.</exception>
        Task<IBundle> GetBundle(Transfer transfer, BundleInfo bundle);

        /// <summary>Reports an exception that has no caller to go to, such as that of an event handler.</summary>
        void LogException(Exception exception);
    }

    /// <summary>A bundle in the engine's memory. Only the client calls these methods.</summary>
    public interface IBundle
    {
        /// <summary>Gives the asset, or null if there is none. All that it depends on is loaded by then.</summary>
        Task<object> LoadAsset(AssetRequest request);

        /// <summary>Frees what <see cref="LoadAsset"/> gave, if that is possible apart from the bundle.</summary>
        void UnloadAsset(AssetRequest request, object asset, UnloadMode mode);

        /// <summary>Is called once, after the bundle's assets and dependents have unloaded.</summary>
        void Unload(UnloadMode mode);
    }

    /// <summary>Names the main asset at a path, or a sub-asset of it.</summary>
    public sealed class AssetRequest
    {
        internal AssetRequest(string path, object mainAsset = null, Type type = null, string name = null)
        {
            Path = path;
            MainAsset = mainAsset;
            Type = type;
            Name = name;
        }

        /// <summary>The asset's path, as the manifest spells it.</summary>
        public string Path { get; }

        /// <summary>For a sub-asset, the loaded asset that it belongs to. Otherwise null.</summary>
        public object MainAsset { get; }

        /// <summary>For a sub-asset, its type. Otherwise null.</summary>
        public Type Type { get; }

        /// <summary>For a sub-asset, its name, or null for the first of its type.</summary>
        public string Name { get; }
    }
}
