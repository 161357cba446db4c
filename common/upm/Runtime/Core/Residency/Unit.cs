using System;
using System.Collections.Generic;
using System.Linq;

namespace Bundlehost.Internal
{
    internal enum Phase { Absent, Loading, Opening, Resident, Closing }

    /// <summary>
    /// What loads and unloads as one: a single node, or all the nodes of a cycle. Units never form a cycle.
    /// This half is its way from absent to resident and back.
    /// </summary>
    internal sealed partial class Unit
    {
        private readonly Residency _residency;
        private TimeSpan _grace;
        private Batch _batch;
        private bool _hasFiles;
        private int _unanswered; // opens or closes

        /// <summary>Whatever the members need must have its unit already.</summary>
        public Unit(Residency residency, List<Node> members)
        {
            _residency = residency;
            _grace = residency.Options.Grace;
            members.Sort((a, b) => a.Order.CompareTo(b.Order));
            Members = members;
            foreach (Node member in members) member.Unit = this;
            Needs = members.SelectMany(member => member.Needs)
                .Where(need => need.Node.Unit != this)
                .GroupBy(need => need.Node.Unit)
                .OrderBy(needs => needs.Key.Order)
                .Select(needs => new Need(needs.Key.Members[0], needs.All(need => need.Alone)))
                .ToArray();
        }

        public IReadOnlyList<Node> Members { get; }
        public IEnumerable<Node> Files => Members.Where(member => member.HasFile);

        /// <summary>One for each other unit that a member needs.</summary>
        public IReadOnlyList<Need> Needs { get; }
        public int Order => Members[0].Order;
        public Phase Phase { get; private set; }

        /// <summary>The order in which units last became resident.</summary>
        public long LoadOrder { get; private set; }

        /// <summary>It stands in the residency's queue for a step.</summary>
        public bool IsTouched { get; set; }

        /// <summary>If set, it closes without grace once nothing holds it. A new hold clears it.</summary>
        public UnloadMode? Doom { get; set; }

        /// <summary>If the unit is idle, the new time starts now.</summary>
        public void SetGrace(TimeSpan grace)
        {
            _grace = grace;
            if (Phase != Phase.Resident) return;
            _residency.Idle.Remove(this);
            Touch();
        }

        /// <summary>Brings the unit in line with its holders.</summary>
        public void Step()
        {
            if (Phase == Phase.Opening || Phase == Phase.Closing) return;
            if (_failure != null) RefuseWaiters();
            // Needs are held until the unit unloads, unless all who asked for them left before they came.
            if (_wholeHolders == 0 && (Phase == Phase.Loading || _unmetNeeds > 0)) ReleaseNeeds();
            if (IsHeld) StepHeld();
            else StepUnheld();
        }

        public void AnswerOpen(Node member, bool succeeded)
        {
            if (!succeeded) Fail(member, isOwn: true);
            if (--_unanswered > 0) return;
            Phase = Phase.Resident;
            LoadOrder = _residency.NextOrder();
            Touch();
            if (_failure == null) return;
            RefuseWaiters();
            Close(UnloadMode.DestroyAssets); // those members of a cycle that did open
        }

        public void Close(UnloadMode mode)
        {
            Phase = Phase.Closing;
            _residency.Idle.Remove(this);
            foreach (Node member in Members.Where(member => member.IsOpen))
            {
                _unanswered++;
                _residency.Tell(host => host.Close(member, mode));
            }
            if (_unanswered > 0) _residency.ClosingUnits++;
            else BecomeAbsent();
        }

        public void AnswerClose()
        {
            if (--_unanswered > 0) return;
            _residency.ClosingUnits--;
            BecomeAbsent();
        }

        private void Touch() => _residency.Touch(this);

        private void StepHeld()
        {
            if (Phase == Phase.Absent)
            {
                Phase = Phase.Loading;
                _residency.Active.Add(this);
                _batch = _residency.Downloads.Want(Files, _priority, OnFilesFinished);
            }
            if (_wholeHolders > 0 && _holdsOnNeeds == null) HoldNeeds();
            if (_isRaised) PassOnPriority();
            if (Phase == Phase.Loading && _hasFiles && _unmetNeeds == 0) Open();
            if (Phase == Phase.Resident) GrantWaiters();
        }

        private void StepUnheld()
        {
            if (Phase == Phase.Loading) BecomeAbsent();
            if (Phase != Phase.Resident) return;
            TimeSpan now = _residency.Now;
            if (Doom.HasValue || _grace <= TimeSpan.Zero) Close(Doom ?? _residency.Options.UnloadMode);
            else _residency.Idle.Add(this, _grace < TimeSpan.MaxValue - now ? now + _grace : TimeSpan.MaxValue);
        }

        private void OnFilesFinished(Batch batch)
        {
            _hasFiles = batch.Failed == null;
            if (!_hasFiles) Fail(batch.Failed, isOwn: true);
            Touch();
        }

        private void Open()
        {
            Phase = Phase.Opening;
            _unanswered = Members.Count;
            foreach (Node member in Members) _residency.Tell(host => host.Open(member));
        }

        private void BecomeAbsent()
        {
            Phase = Phase.Absent;
            _hasFiles = false;
            _residency.Active.Remove(this);
            _residency.Downloads.Drop(_batch);
            _batch = null;
            // A load that came during the close steps first, and so holds the needs again before they can go.
            if (IsHeld) Touch();
            ReleaseNeeds();
        }
    }
}
