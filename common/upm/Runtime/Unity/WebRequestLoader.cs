using UnityEngine;
using UnityEngine.Networking;

namespace Bundlehost
{
    /// <summary>Loads bundles with UnityWebRequestAssetBundle.</summary>
    public sealed class WebRequestLoader : IBundleLoader
    {
        /// <inheritdoc/>
        public UnityWebRequest CreateRequest(string url, BundleInfo bundle)
        {
#if UNITY_STANDALONE || UNITY_ANDROID || UNITY_IOS
            // Here Unity keeps a bundle on disk only if it is given a hash.
            return UnityWebRequestAssetBundle.GetAssetBundle(url, Hash128.Parse(bundle.Sha256.Substring(0, 32)), 0);
#else
            // On the web the caches go by the URL, which holds the hash.
            return UnityWebRequestAssetBundle.GetAssetBundle(url);
#endif
        }

        /// <inheritdoc/>
        public AssetBundle GetBundle(UnityWebRequest request) => DownloadHandlerAssetBundle.GetContent(request);

        /// <inheritdoc/>
        public void Unload(AssetBundle bundle, bool destroyAssets) => bundle.Unload(destroyAssets);
    }
}
