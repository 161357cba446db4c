using System;
using System.Collections.Generic;

namespace Bundlehost.Internal
{
    /// <summary>The resident units that nothing holds, in order of expiry and of eviction.</summary>
    internal sealed class IdleUnits
    {
        private readonly Dictionary<Unit, Entry> _entries = new Dictionary<Unit, Entry>();
        private readonly SortedSet<Entry> _byDeadline = new SortedSet<Entry>(Comparer<Entry>.Create(ByDeadline));
        private readonly SortedSet<Entry> _byRank =
            new SortedSet<Entry>(Comparer<Entry>.Create((a, b) => a.Rank.CompareTo(b.Rank)));
        private readonly Eviction _eviction;
        private long _nextOrder;

        public IdleUnits(Eviction eviction)
        {
            _eviction = eviction;
        }

        /// <summary>Null if no unit is idle.</summary>
        public Unit NextToEvict => _byRank.Min?.Unit;

        /// <summary>A unit whose deadline has come, or null.</summary>
        public Unit NextExpired(TimeSpan now)
        {
            Entry first = _byDeadline.Min;
            return first != null && first.Deadline <= now ? first.Unit : null;
        }

        /// <summary>A unit that is already idle keeps its deadline.</summary>
        public void Add(Unit unit, TimeSpan deadline)
        {
            if (_entries.ContainsKey(unit)) return;
            var entry = new Entry { Unit = unit, Deadline = deadline, Order = _nextOrder++ };
            entry.Rank = _eviction == Eviction.LongestIdle ? entry.Order : unit.LoadOrder;
            _entries.Add(unit, entry);
            _byDeadline.Add(entry);
            _byRank.Add(entry);
        }

        public void Remove(Unit unit)
        {
            if (!_entries.Remove(unit, out Entry entry)) return;
            _byDeadline.Remove(entry);
            _byRank.Remove(entry);
        }

        private static int ByDeadline(Entry a, Entry b) =>
            a.Deadline != b.Deadline ? a.Deadline.CompareTo(b.Deadline) : a.Order.CompareTo(b.Order);

        private sealed class Entry
        {
            public Unit Unit;
            public TimeSpan Deadline;
            public long Order;
            public long Rank;
        }
    }
}
