using System.Collections.Generic;

namespace Bundlehost.Internal
{
    /// <summary>A bundle, which has a file to fetch, or an asset, which has none.</summary>
    internal class Node
    {
        public Node(string name, bool hasFile, long bytes)
        {
            Name = name;
            HasFile = hasFile;
            Bytes = bytes;
        }

        public string Name { get; }
        public bool HasFile { get; }

        /// <summary>Complete before the node is added to a <see cref="Residency"/>.</summary>
        public List<Need> Needs { get; } = new List<Need>();

        // The residency keeps the rest.

        /// <summary>The order in which nodes were added, which breaks every tie.</summary>
        public int Order { get; set; }
        public Unit Unit { get; set; }
        public bool IsOpen { get; set; }

        /// <summary>What it takes of the budget while it is open.</summary>
        public long Bytes { get; set; }
    }

    internal readonly struct Need
    {
        public Need(Node node, bool alone = false)
        {
            Node = node;
            Alone = alone;
        }

        public Node Node { get; }

        /// <summary>Without what that node itself needs.</summary>
        public bool Alone { get; }
    }
}
