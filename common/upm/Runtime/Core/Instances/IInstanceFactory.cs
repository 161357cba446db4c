namespace Bundlehost
{
    /// <summary>Makes the objects of a <see cref="Pool{T}"/> or <see cref="TemplateCache{T}"/>.</summary>
    public interface IInstanceFactory<T>
    {
        /// <summary>Makes an object from an asset, which stays loaded until the object is destroyed.</summary>
        T Create(T asset);

        /// <summary>False if the engine has destroyed the object. Another is then made.</summary>
        bool IsAlive(T instance);

        /// <summary>Is called with true when a pool hands the object out, and with false when it takes it back.</summary>
        void SetInUse(T instance, bool isInUse);

        /// <summary>Destroys an object that is alive.</summary>
        void Destroy(T instance);
    }
}
