using System;

namespace Bundlehost
{
    /// <summary>Owns one lease at a time, as for an image whose sprite is swapped.</summary>
    public sealed class LeaseSlot : IDisposable
    {
        private Lease _lease;
        private bool _isDisposed;

        /// <summary>Takes the lease in place of the one before, which it releases, and returns its value.</summary>
        /// <exception cref="ObjectDisposedException">The slot was disposed of. The lease is released.</exception>
        public T Set<T>(Lease<T> lease)
        {
            if (_isDisposed)
            {
                lease.Dispose();
                throw new ObjectDisposedException(nameof(LeaseSlot));
            }
            T value = lease.Value;
            Replace(lease);
            return value;
        }

        /// <summary>Releases the lease, if there is one.</summary>
        public void Clear() => Replace(null);

        /// <summary>Releases the lease, and any that a late load brings.</summary>
        public void Dispose()
        {
            _isDisposed = true;
            Clear();
        }

        private void Replace(Lease lease)
        {
            Lease old = _lease;
            _lease = lease;
            if (old != lease) old?.Dispose();
        }
    }
}
