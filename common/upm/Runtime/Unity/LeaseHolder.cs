using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bundlehost
{
    /// <summary>
    /// Releases leases when its GameObject is destroyed. <see cref="UnityBundles.ReleaseWith{T}"/> adds it. A copy
    /// of the GameObject holds nothing.
    /// </summary>
    [AddComponentMenu("")]
    [DisallowMultipleComponent]
    public sealed class LeaseHolder : MonoBehaviour
    {
        private readonly List<IDisposable> _leases = new List<IDisposable>();
        private bool _isAwake;
        private FrameClock _watchedBy;

        internal static LeaseHolder On(GameObject owner) =>
            owner.TryGetComponent(out LeaseHolder holder) ? holder : owner.AddComponent<LeaseHolder>();

        internal void Add(IDisposable lease)
        {
            _leases.RemoveAll(held => (held as Lease)?.IsDisposed == true);
            _leases.Add(lease);
            if (_isAwake || _watchedBy != null) return;
            _watchedBy = ClockDriver.Clock;
            _watchedBy.Ticked += Watch;
        }

        private void Awake() => _isAwake = true;

        private void OnDestroy()
        {
            IDisposable[] leases = _leases.ToArray();
            _leases.Clear();
            foreach (IDisposable lease in leases) lease.Dispose();
        }

        // Unity calls OnDestroy only on an object that has been active. Until then, look each frame.
        private void Watch()
        {
            bool isDestroyed = this == null;
            if (isDestroyed || _isAwake) _watchedBy.Ticked -= Watch;
            if (isDestroyed) OnDestroy();
        }
    }
}
