using System.Collections.Generic;

namespace Bundlehost.Internal
{
    // Who holds a unit, and who waits for it. A dependent's hold on what it needs is like any caller's.
    internal sealed partial class Unit
    {
        private readonly List<Hold> _waiters = new List<Hold>(); // may include holds that have ended
        private List<Hold> _holdsOnNeeds; // null while it holds none
        private int _holders;
        private int _wholeHolders; // those that also ask for its needs
        private int _unmetNeeds;
        private int _priority;
        private bool _isRaised; // the priority has yet to reach its files and needs
        private Node _failure; // why its waiters are to be refused
        private bool _isOwnFailure; // one that lacks only a dependency can still be had alone

        public bool IsHeld => _holders > 0;
        public bool HoldsNeeds => _holdsOnNeeds != null;

        /// <summary>A new hold would be granted at once.</summary>
        public bool IsReady => Phase == Phase.Resident && HoldsNeeds && _unmetNeeds == 0;

        public void Take(Hold hold, int priority)
        {
            if (Phase == Phase.Loading && !_hasFiles)
            {
                foreach (Node file in Files) _residency.Tell(host => host.Share(file));
            }
            _residency.Idle.Remove(this);
            if (_holders++ == 0) _priority = priority;
            if (!hold.Alone) _wholeHolders++;
            Doom = null;
            _waiters.Add(hold);
            Raise(priority);
            Touch();
        }

        public void End(Hold hold, UnloadMode? doom = null)
        {
            if (!_residency.MarkEnded(hold)) return;
            if (!hold.Alone) _wholeHolders--;
            if (--_holders == 0)
            {
                Doom = doom ?? Doom;
                _waiters.Clear();
            }
            Touch();
        }

        private void Raise(int priority)
        {
            if (priority <= _priority) return;
            _priority = priority;
            _isRaised = true;
            Touch();
        }

        private void PassOnPriority()
        {
            _isRaised = false;
            _residency.Downloads.Raise(_batch, _priority);
            if (_unmetNeeds == 0) return;
            foreach (Need need in Needs) need.Node.Unit.Raise(_priority);
        }

        private void HoldNeeds()
        {
            _holdsOnNeeds = new List<Hold>(Needs.Count);
            _unmetNeeds = Needs.Count;
            foreach (Need need in Needs)
            {
                var hold = new Hold { Unit = need.Node.Unit, Alone = need.Alone, Dependent = this };
                _holdsOnNeeds.Add(hold);
                hold.Unit.Take(hold, _priority);
            }
        }

        private void ReleaseNeeds()
        {
            if (!HoldsNeeds) return;
            foreach (Hold hold in _holdsOnNeeds) hold.Unit.End(hold, Doom);
            _holdsOnNeeds = null;
            _unmetNeeds = 0;
        }

        private void GrantWaiters()
        {
            foreach (Hold hold in _waiters)
            {
                if (hold.HasEnded || !(hold.Alone || IsReady)) continue;
                hold.IsGranted = true;
                if (hold.Dependent == null) _residency.Tell(hold.Waiter.Granted);
                else if (--hold.Dependent._unmetNeeds == 0) hold.Dependent.Touch();
            }
            _waiters.RemoveAll(hold => hold.HasEnded || hold.IsGranted);
        }

        private void Fail(Node cause, bool isOwn)
        {
            _failure = cause;
            _isOwnFailure = isOwn;
        }

        private void RefuseWaiters()
        {
            Node cause = _failure;
            _failure = null;
            foreach (Hold hold in _waiters.FindAll(hold => !hold.HasEnded && (_isOwnFailure || !hold.Alone)))
            {
                if (hold.Dependent == null)
                {
                    _residency.Tell(() => hold.Waiter.Refused(cause));
                }
                else if (hold.Dependent._failure == null)
                {
                    hold.Dependent.Fail(cause, isOwn: false);
                    hold.Dependent.Touch();
                }
                End(hold);
            }
            _waiters.RemoveAll(hold => hold.HasEnded);
        }
    }
}
