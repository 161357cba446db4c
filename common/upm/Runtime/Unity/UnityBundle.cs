using System;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.U2D;
using Object = UnityEngine.Object;

namespace Bundlehost
{
    /// <summary>Takes assets from an AssetBundle.</summary>
    internal sealed class UnityBundle : IBundle
    {
        private readonly IBundleLoader _loader;

        public UnityBundle(AssetBundle bundle, IBundleLoader loader)
        {
            AssetBundle = bundle;
            _loader = loader;
        }

        public AssetBundle AssetBundle { get; }

        public async Task<object> LoadAsset(AssetRequest request)
        {
            Object asset = await Find(request);
            return asset != null ? asset : null; // Unity's == also sees a destroyed object
        }

        // Other assets go with their bundle: Resources.UnloadAsset cannot know who else refers to them.
        public void UnloadAsset(AssetRequest request, object asset, UnloadMode mode)
        {
            if (IsClone(request) && mode == UnloadMode.DestroyAssets) Object.Destroy((Object)asset);
        }

        public void Unload(UnloadMode mode)
        {
            if (AssetBundle != null) _loader.Unload(AssetBundle, mode == UnloadMode.DestroyAssets);
        }

        // An atlas makes a new sprite each time it is asked.
        private static bool IsClone(AssetRequest request) =>
            request.MainAsset is SpriteAtlas && request.Type == typeof(Sprite) && request.Name != null;

        private static Task<AssetBundleRequest> WhenDone(AssetBundleRequest request)
        {
            var done = new TaskCompletionSource<AssetBundleRequest>();
            request.completed += operation => done.SetResult(request);
            return done.Task;
        }

        private async Task<Object> Find(AssetRequest request)
        {
            if (IsClone(request)) return ((SpriteAtlas)request.MainAsset).GetSprite(request.Name);
            if (request.MainAsset == null) return (await WhenDone(AssetBundle.LoadAssetAsync(request.Path))).asset;

            AssetBundleRequest all = await WhenDone(AssetBundle.LoadAssetWithSubAssetsAsync(request.Path, request.Type));
            return Array.Find(all.allAssets, asset => request.Name == null || asset.name == request.Name);
        }
    }
}
