using System;

namespace Bundlehost.Internal
{
    /// <summary>An object from a factory, with the lease on the asset that it was made from.</summary>
    internal sealed class Instance<T>
    {
        private readonly IInstanceFactory<T> _factory;
        private readonly Lease<T> _asset;

        /// <summary>Takes over the lease, even if the factory throws.</summary>
        public Instance(IInstanceFactory<T> factory, Lease<T> asset)
        {
            _factory = factory;
            _asset = asset;
            try
            {
                Value = factory.Create(asset.Value);
            }
            catch
            {
                asset.Dispose();
                throw;
            }
        }

        public T Value { get; }
        public string Path => _asset.Path;
        public bool IsUsable => _asset.IsValid && _factory.IsAlive(Value);

        public Lease<T> Lend(Action onReturn) => new Lease<T>(Path, Value, _asset.Hold, onReturn);

        public void Destroy()
        {
            using (_asset)
            {
                if (_factory.IsAlive(Value)) _factory.Destroy(Value);
            }
        }
    }
}
