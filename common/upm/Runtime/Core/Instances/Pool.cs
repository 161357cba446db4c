using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Bundlehost.Internal;

namespace Bundlehost
{
    /// <summary>
    /// Objects that one user has at a time, such as bullets, kept for reuse. Disposing of a lease returns its
    /// object. A key is an asset's path or address.
    /// </summary>
    public sealed class Pool<T> : IDisposable where T : class
    {
        private static readonly LoadOptions Labelled = new LoadOptions { Label = "pool" };

        private readonly Dictionary<string, Stack<Instance<T>>> _idle = new Dictionary<string, Stack<Instance<T>>>();
        private readonly BundleClient _client;
        private readonly IInstanceFactory<T> _factory;
        private readonly int _idlePerKey;
        private bool _isDisposed;

        /// <summary>Makes a pool that keeps up to <paramref name="idlePerKey"/> unused objects of each asset.</summary>
        public Pool(BundleClient client, IInstanceFactory<T> factory, int idlePerKey = 16)
        {
            _client = client;
            _factory = factory;
            _idlePerKey = idlePerKey;
        }

        /// <summary>Leases an idle object, or makes one. A slow load of one key delays no other.</summary>
        public async Task<Lease<T>> Get(string key, CancellationToken cancellationToken = default)
        {
            cancellationToken.ThrowIfCancellationRequested();
            if (TryGet(key, out Lease<T> idle)) return idle;
            return Lend(new Instance<T>(_factory, await _client.LoadAsset<T>(key, cancellationToken, Labelled)));
        }

        /// <summary>Leases an idle object, if there is one. It makes none.</summary>
        public bool TryGet(string key, out Lease<T> lease)
        {
            if (_isDisposed) throw new ObjectDisposedException(nameof(Pool<T>));
            lease = null;
            Stack<Instance<T>> idle = IdleOf(_client.PathOfAsset(key));
            while (lease == null && idle.Count > 0)
            {
                Instance<T> instance = idle.Pop();
                if (instance.IsUsable) lease = Lend(instance);
                else instance.Destroy();
            }
            return lease != null;
        }

        /// <summary>Destroys the idle objects of one key.</summary>
        public void Clear(string key) => DestroyAll(IdleOf(_client.PathOfAsset(key)));

        /// <summary>Destroys all idle objects.</summary>
        public void Clear() => _idle.Values.ToList().ForEach(DestroyAll);

        /// <summary>Destroys the idle objects now, and the others when they are returned.</summary>
        public void Dispose()
        {
            _isDisposed = true;
            Clear();
        }

        private static void DestroyAll(Stack<Instance<T>> idle)
        {
            while (idle.Count > 0) idle.Pop().Destroy();
        }

        private Stack<Instance<T>> IdleOf(string path)
        {
            if (!_idle.TryGetValue(path, out var idle)) idle = _idle[path] = new Stack<Instance<T>>();
            return idle;
        }

        private Lease<T> Lend(Instance<T> instance)
        {
            _factory.SetInUse(instance.Value, true);
            return instance.Lend(() => Return(instance));
        }

        private void Return(Instance<T> instance)
        {
            Stack<Instance<T>> idle = IdleOf(instance.Path);
            if (_isDisposed || idle.Count >= _idlePerKey || !instance.IsUsable)
            {
                instance.Destroy();
                return;
            }
            _factory.SetInUse(instance.Value, false);
            idle.Push(instance);
        }
    }
}
