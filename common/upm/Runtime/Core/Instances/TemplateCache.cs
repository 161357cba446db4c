using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Bundlehost.Internal;

namespace Bundlehost
{
    /// <summary>
    /// Objects that everyone shares, such as a prepared prefab to copy from: one for each key, which is an asset's
    /// path or address. Past the capacity, the least recently used goes, but never one that is leased.
    /// </summary>
    public sealed class TemplateCache<T> : IDisposable where T : class
    {
        private static readonly LoadOptions Labelled = new LoadOptions { Label = "template cache" };

        private readonly Dictionary<string, Entry> _entries = new Dictionary<string, Entry>();
        private readonly LinkedList<Entry> _unused = new LinkedList<Entry>(); // least recently used first
        private readonly BundleClient _client;
        private readonly IInstanceFactory<T> _factory;
        private readonly int _capacity;
        private bool _isDisposed;

        /// <summary>Makes a cache for <paramref name="capacity"/> templates.</summary>
        public TemplateCache(BundleClient client, IInstanceFactory<T> factory, int capacity = 20)
        {
            _client = client;
            _factory = factory;
            _capacity = capacity;
        }

        /// <summary>How many templates it has, leased or not.</summary>
        public int Count => _entries.Count;

        /// <summary>Leases the key's template, and makes it if there is none or it was destroyed.</summary>
        public async Task<Lease<T>> Get(string key, CancellationToken cancellationToken = default)
        {
            if (_isDisposed) throw new ObjectDisposedException(nameof(TemplateCache<T>));
            Entry entry = FindOrMake(await _client.LoadAsset<T>(key, cancellationToken, Labelled));
            if (entry.Users++ == 0 && entry.Place.List != null) _unused.Remove(entry.Place);
            ShrinkTo(_capacity);
            return entry.Instance.Lend(() => Return(entry));
        }

        /// <summary>Destroys the templates that are not leased.</summary>
        public void Clear() => ShrinkTo(0);

        /// <summary>Destroys the unused templates now, and the others when their last lease ends.</summary>
        public void Dispose()
        {
            _isDisposed = true;
            Clear();
        }

        private Entry FindOrMake(Lease<T> asset)
        {
            if (_entries.TryGetValue(asset.Path, out Entry entry))
            {
                if (entry.Instance.IsUsable)
                {
                    asset.Dispose();
                    return entry;
                }
                Remove(entry);
            }
            return _entries[asset.Path] = new Entry(new Instance<T>(_factory, asset));
        }

        private void Return(Entry entry)
        {
            if (--entry.Users > 0 || entry.IsRemoved) return;
            _unused.AddLast(entry.Place);
            ShrinkTo(_isDisposed ? 0 : _capacity);
        }

        private void ShrinkTo(int count)
        {
            while (_entries.Count > count && _unused.Count > 0) Remove(_unused.First.Value);
        }

        private void Remove(Entry entry)
        {
            entry.IsRemoved = true;
            _entries.Remove(entry.Instance.Path);
            if (entry.Place.List != null) _unused.Remove(entry.Place);
            entry.Instance.Destroy();
        }

        private sealed class Entry
        {
            public Entry(Instance<T> instance)
            {
                Instance = instance;
                Place = new LinkedListNode<Entry>(this);
            }

            public Instance<T> Instance { get; }
            public LinkedListNode<Entry> Place { get; }
            public int Users { get; set; }
            public bool IsRemoved { get; set; }
        }
    }
}
