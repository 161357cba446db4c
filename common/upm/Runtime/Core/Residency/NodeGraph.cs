using System;
using System.Collections.Generic;

namespace Bundlehost.Internal
{
    /// <summary>Walks over what nodes need. Nothing here recurses, so depth is no limit.</summary>
    internal static class NodeGraph
    {
        /// <summary>The files that loading all of the roots takes, each once, breadth first.</summary>
        public static List<Node> FilesOf(IEnumerable<Node> roots)
        {
            var queue = new Queue<Need>();
            foreach (Node root in roots) queue.Enqueue(new Need(root));

            var listed = new HashSet<Unit>();
            var followed = new HashSet<Unit>();
            var files = new List<Node>();
            while (queue.Count > 0)
            {
                Need need = queue.Dequeue();
                Unit unit = need.Node.Unit;
                if (listed.Add(unit)) files.AddRange(unit.Files);
                if (need.Alone || !followed.Add(unit)) continue;
                foreach (Need next in unit.Needs) queue.Enqueue(next);
            }
            return files;
        }

        /// <summary>
        /// Groups the nodes that have no unit yet, from <paramref name="root"/> down, into those that need each
        /// other, by Gabow's algorithm. Each group comes after those that it needs, and
        /// <paramref name="makeUnit"/> must give it a unit.
        /// </summary>
        public static void GroupCycles(Node root, Action<List<Node>> makeUnit)
        {
            var ungrouped = new List<Node>();
            var positions = new Dictionary<Node, int>();
            var groupStarts = new Stack<int>();
            var path = new Stack<(Node Node, int NextNeed)>();

            if (root.Unit == null) path.Push((root, 0));
            while (path.Count > 0)
            {
                var (node, nextNeed) = path.Pop();
                if (nextNeed == 0)
                {
                    positions[node] = ungrouped.Count;
                    groupStarts.Push(ungrouped.Count);
                    ungrouped.Add(node);
                }

                if (nextNeed < node.Needs.Count)
                {
                    path.Push((node, nextNeed + 1));
                    Node needed = node.Needs[nextNeed].Node;
                    if (needed.Unit != null) continue;
                    if (!positions.TryGetValue(needed, out int position)) path.Push((needed, 0));
                    else while (groupStarts.Peek() > position) groupStarts.Pop();
                }
                else if (groupStarts.Peek() == positions[node])
                {
                    int start = groupStarts.Pop();
                    makeUnit(ungrouped.GetRange(start, ungrouped.Count - start));
                    ungrouped.RemoveRange(start, ungrouped.Count - start);
                }
            }
        }
    }
}
