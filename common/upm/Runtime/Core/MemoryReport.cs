using System.Collections.Generic;
using System.Linq;
using Bundlehost.Internal;

namespace Bundlehost
{
    /// <summary>What <see cref="BundleClient.Activity"/> reports.</summary>
    public enum ActivityKind
    {
        /// <summary>A bundle is asked for, or tried again. A cache may answer.</summary>
        Requested,

        /// <summary>A load or a dependent joined a download that was under way.</summary>
        Shared,

        /// <summary>A bundle or asset is ready for use.</summary>
        Loaded,

        /// <summary>A bundle or asset is gone.</summary>
        Unloaded,

        /// <summary>What is held exceeds the budget. The name is null.</summary>
        OverBudget,
    }

    /// <summary>What is in memory at one moment, and why.</summary>
    public sealed class MemoryReport
    {
        internal MemoryReport(Residency residency)
        {
            ResidentBytes = residency.ResidentBytes;
            Budget = residency.Budget;
            ILookup<Unit, string> holders =
                residency.Callers.OfType<Hold>().ToLookup(hold => hold.Unit, hold => hold.Label ?? "");
            ILookup<Unit, string> dependents = residency.Active
                .Where(unit => unit.HoldsNeeds)
                .SelectMany(unit => unit.Needs, (unit, need) => new { Dependent = unit, Needed = need.Node.Unit })
                .ToLookup(edge => edge.Needed, edge => edge.Dependent.Members[0].Name);
            Residents = residency.Active
                .SelectMany(unit => unit.Members)
                .Select(node => new Resident(node, holders[node.Unit], dependents[node.Unit]))
                .ToList();
        }

        /// <summary>Every bundle and asset that is loaded or on its way.</summary>
        public IReadOnlyList<Resident> Residents { get; }

        /// <summary>The sum over the loaded bundles.</summary>
        public long ResidentBytes { get; }

        /// <summary>What that sum is held against.</summary>
        public long Budget { get; }
    }

    /// <summary>A bundle or asset in a report. One that nothing holds is in its grace time.</summary>
    public sealed class Resident
    {
        internal Resident(Node node, IEnumerable<string> holders, IEnumerable<string> dependents)
        {
            Name = node.Name;
            IsAsset = !node.HasFile;
            IsLoaded = node.Unit.Phase == Phase.Resident;
            Bytes = node.Bytes;
            Holders = holders.ToList();
            Dependents = dependents.ToList();
        }

        /// <summary>Its path. A sub-asset's name or type follows in brackets.</summary>
        public string Name { get; }

        /// <summary>False for a bundle.</summary>
        public bool IsAsset { get; }

        /// <summary>False while it loads.</summary>
        public bool IsLoaded { get; }

        /// <summary>What it counts against the budget.</summary>
        public long Bytes { get; }

        /// <summary>The <see cref="LoadOptions.Label"/> of each lease, load and pin.</summary>
        public IReadOnlyList<string> Holders { get; }

        /// <summary>The bundles and assets that hold it.</summary>
        public IReadOnlyList<string> Dependents { get; }
    }
}
