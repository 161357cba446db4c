using System;
using System.Collections.Generic;

namespace Bundlehost.Internal
{
    // What the units share, and the loop that steps them. It works through a queue, so depth is no limit.
    internal sealed partial class Residency
    {
        private readonly FrameClock _clock;
        private readonly IResidencyHost _host;
        private readonly WorkQueue _calls;
        private readonly Queue<Unit> _touched = new Queue<Unit>();
        private long _nextOrder;
        private bool _isOverBudget;

        public BundleOptions Options { get; }
        public TimeSpan Now => _clock.Now;
        public Downloads Downloads { get; }
        public IdleUnits Idle { get; }
        public int ClosingUnits { get; set; }

        /// <summary>The units that are not absent.</summary>
        public SortedSet<Unit> Active { get; } =
            new SortedSet<Unit>(Comparer<Unit>.Create((a, b) => a.Order.CompareTo(b.Order)));

        public long NextOrder() => _nextOrder++;

        // No call is made until the event has settled, so whoever takes it may cause further events.
        public void Tell(Action call) => _calls.Add(call);
        public void Tell(Action<IResidencyHost> call) => _calls.Add(() => call(_host));

        public void Touch(Unit unit)
        {
            if (unit.IsTouched) return;
            unit.IsTouched = true;
            _touched.Enqueue(unit);
        }

        /// <summary>Returns false if the claim had already ended.</summary>
        public bool MarkEnded(Claim claim)
        {
            if (claim.HasEnded) return false;
            claim.HasEnded = true;
            _callers.Remove(claim);
            return true;
        }

        private void Settle()
        {
            do
            {
                while (_touched.Count > 0)
                {
                    Unit unit = _touched.Dequeue();
                    unit.IsTouched = false;
                    unit.Step();
                }
            } while (Downloads.FinishBatches());
            KeepBudget();
            Downloads.FillSlots();
            _calls.Run();
        }

        // Evicts one unit at a time, because each close may leave another idle that should go first.
        private void KeepBudget()
        {
            if (ResidentBytes <= _budget)
            {
                _isOverBudget = false;
                return;
            }
            if (ClosingUnits > 0) return;

            Unit unit = Idle.NextToEvict;
            if (unit != null)
            {
                unit.Close(Options.UnloadMode);
            }
            else if (!_isOverBudget)
            {
                _isOverBudget = true;
                Tell(host => host.OverBudget());
            }
        }
    }
}
