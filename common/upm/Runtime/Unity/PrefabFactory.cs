using UnityEngine;

namespace Bundlehost
{
    /// <summary>Makes copies of prefabs for a pool or a template cache. A pool's idle copies are inactive.</summary>
    public sealed class PrefabFactory : IInstanceFactory<GameObject>
    {
        private readonly Transform _parent;

        /// <param name="parent">Where new copies go. An inactive parent keeps templates out of the scene.</param>
        public PrefabFactory(Transform parent = null)
        {
            _parent = parent;
        }

        /// <inheritdoc/>
        public GameObject Create(GameObject asset) => Object.Instantiate(asset, _parent);

        /// <inheritdoc/>
        public bool IsAlive(GameObject instance) => instance != null;

        /// <inheritdoc/>
        public void SetInUse(GameObject instance, bool isInUse) => instance.SetActive(isInUse);

        /// <inheritdoc/>
        public void Destroy(GameObject instance) => Object.Destroy(instance);
    }
}
