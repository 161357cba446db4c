using UnityEngine;
using UnityEngine.Networking;

namespace Bundlehost
{
    /// <summary>The three calls in which a mini-game platform, such as WeChat, differs from plain Unity.</summary>
    public interface IBundleLoader
    {
        /// <summary>Makes the request for a bundle. The client sends it, and disposes of it.</summary>
        UnityWebRequest CreateRequest(string url, BundleInfo bundle);

        /// <summary>Takes the bundle from a request that has succeeded. Null means that it is not a bundle.</summary>
        AssetBundle GetBundle(UnityWebRequest request);

        /// <summary>Unloads a bundle before it returns.</summary>
        void Unload(AssetBundle bundle, bool destroyAssets);
    }
}
