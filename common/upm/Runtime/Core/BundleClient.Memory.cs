using System;
using System.Threading.Tasks;

namespace Bundlehost
{
    // What stays in memory, and for how long.
    public sealed partial class BundleClient
    {
        /// <summary>The bytes of loaded bundles above which idle ones unload at once.</summary>
        public long Budget
        {
            get => Session.Residency.Budget;
            set => Session.Residency.Budget = value;
        }

        /// <summary>
        /// Loads a bundle ahead of all others, and keeps it until <see cref="Unpin"/> or <see cref="UnloadAll"/>.
        /// Pins are not counted, and one whose load fails is dropped.
        /// </summary>
        public async Task Pin(string name) => await Session.Pin(Session.Nodes.Bundle(name));

        /// <summary>Ends a pin, and cancels it if it is still loading.</summary>
        public void Unpin(string name) => Session.Unpin(Session.Nodes.Bundle(name));

        /// <summary>Sets a bundle's grace time, until the client switches release. Zero unloads at once.</summary>
        public void SetGrace(string name, TimeSpan grace) => Session.Residency.SetGrace(Session.Nodes.Bundle(name), grace);

        /// <summary>Sets an asset's grace time, which passes before that of its bundle starts.</summary>
        public void SetAssetGrace(string path, TimeSpan grace) =>
            Session.Residency.SetGrace(Session.Nodes.Asset(path), grace);

        /// <summary>Corrects what a bundle counts against the budget, until the client switches release.</summary>
        public void SetSize(string name, long bytes) => Session.Residency.SetBytes(Session.Nodes.Bundle(name), bytes);

        /// <summary>Unloads all that is idle, without waiting for its grace.</summary>
        public void Trim(UnloadMode mode = UnloadMode.DestroyAssets) => Session.Residency.Trim(mode);

        /// <summary>Ends every lease and pin, cancels every load, and unloads everything.</summary>
        public void UnloadAll(UnloadMode mode = UnloadMode.DestroyAssets) => Session.Residency.UnloadAll(mode);

        /// <summary>Lists what is in memory, and who holds it.</summary>
        public MemoryReport GetReport() => new MemoryReport(Session.Residency);
    }
}
