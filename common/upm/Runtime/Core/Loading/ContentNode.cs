using System;
using System.Threading;
using System.Threading.Tasks;

namespace Bundlehost.Internal
{
    /// <summary>A node, with the engine's object for it.</summary>
    internal abstract class ContentNode : Node
    {
        protected ContentNode(string path, string name, bool hasFile, long bytes) : base(name, hasFile, bytes)
        {
            Path = path;
        }

        /// <summary>Its path in the manifest. A sub-asset has that of its asset.</summary>
        public string Path { get; }
        public object Value { get; protected set; }

        /// <summary>Its latest failure, which explains a refusal.</summary>
        public Exception Error { get; set; }

        public abstract Task Open();

        public abstract void Close(UnloadMode mode);
    }

    internal sealed class BundleNode : ContentNode
    {
        private CancellationTokenSource _cancellation;
        private Transfer _transfer;

        public BundleNode(BundleInfo info)
            : base(info.Path, info.Path, hasFile: true, bytes: info.UnpackedSize ?? info.Size)
        {
            Info = info;
        }

        public BundleInfo Info { get; }
        public IBundle Bundle => (IBundle)Value;
        public long BytesFetched => Value != null ? Info.Size : _transfer?.BytesOf(Info.Size) ?? 0;

        /// <summary>Throws <see cref="OperationCanceledException"/> if the file is dropped meanwhile.</summary>
        public async Task Download(string url, IPlatform platform, TimeSpan stallTimeout)
        {
            _cancellation = new CancellationTokenSource();
            CancellationToken dropped = _cancellation.Token;
            _transfer = new Transfer(url, platform.Clock);
            IBundle bundle = await _transfer.Run(transfer => platform.GetBundle(transfer, Info), stallTimeout, dropped);
            if (dropped.IsCancellationRequested)
            {
                bundle.Unload(UnloadMode.DestroyAssets);
                throw new OperationCanceledException(dropped);
            }
            Value = bundle;
        }

        /// <summary>Stops the download, or unloads a bundle that arrived and was never opened.</summary>
        public void Drop()
        {
            CancellationTokenSource cancellation = _cancellation;
            _cancellation = null;
            _transfer = null;
            cancellation?.Cancel();
            Close(UnloadMode.DestroyAssets);
        }

        // A download yields the bundle itself. To open it is only to allow its use, now that its needs are met.
        public override Task Open() => Task.CompletedTask;

        public override void Close(UnloadMode mode)
        {
            IBundle bundle = Bundle;
            Value = null;
            bundle?.Unload(mode);
        }
    }

    internal sealed class AssetNode : ContentNode
    {
        private readonly BundleNode _bundle;
        private readonly Func<AssetRequest> _makeRequest;
        private AssetRequest _request;

        public AssetNode(string path, BundleNode bundle) : this(path, path, bundle, () => new AssetRequest(path))
        {
        }

        private AssetNode(string path, string name, BundleNode bundle, Func<AssetRequest> makeRequest)
            : base(path, name, hasFile: false, bytes: 0)
        {
            _bundle = bundle;
            _makeRequest = makeRequest;
        }

        /// <summary>Makes the node of a sub-asset, which holds this one.</summary>
        public AssetNode MakeSubAsset(Type type, string name)
        {
            var subAsset = new AssetNode(
                Path, $"{Path}[{name ?? type.Name}]", _bundle, () => new AssetRequest(Path, Value, type, name));
            subAsset.Needs.Add(new Need(this));
            return subAsset;
        }

        public override async Task Open()
        {
            AssetRequest request = _makeRequest();
            object asset = await _bundle.Bundle.LoadAsset(request);
            if (asset == null || (request.Type != null && !request.Type.IsInstanceOfType(asset)))
            {
                throw new BundleException($"the bundle '{_bundle.Name}' has no such {request.Type?.Name ?? "asset"}");
            }
            _request = request;
            Value = asset;
        }

        public override void Close(UnloadMode mode)
        {
            AssetRequest request = _request;
            object asset = Value;
            _request = null;
            Value = null;
            _bundle.Bundle.UnloadAsset(request, asset, mode);
        }
    }
}
