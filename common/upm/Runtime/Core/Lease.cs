using System;
using Bundlehost.Internal;

namespace Bundlehost
{
    /// <summary>Keeps something loaded, with all that it needs, until the lease is disposed of.</summary>
    public abstract class Lease : IDisposable
    {
        private Action _release;

        internal Lease(string path, Hold hold, Action release)
        {
            Path = path;
            Hold = hold;
            _release = release;
        }

        /// <summary>The path of the bundle or asset, as the manifest spells it.</summary>
        public string Path { get; }

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed => _release == null;

        /// <summary>False once the lease is disposed of, or the client has unloaded everything.</summary>
        public bool IsValid => !IsDisposed && !Hold.HasEnded;

        internal Hold Hold { get; }

        /// <summary>Lets go. Further calls do nothing.</summary>
        public void Dispose()
        {
            Action release = _release;
            _release = null;
            release?.Invoke();
        }
    }

    /// <summary>A lease on a bundle, an asset, a template or an instance from a pool.</summary>
    public sealed class Lease<T> : Lease
    {
        private readonly T _value;

        internal Lease(string path, T value, Hold hold, Action release) : base(path, hold, release)
        {
            _value = value;
        }

        /// <summary>What is leased.</summary>
        /// <exception cref="ObjectDisposedException">The lease is no longer valid.</exception>
        public T Value => IsValid ? _value : throw new ObjectDisposedException(Path, "The lease has ended.");
    }
}
