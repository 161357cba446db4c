using System;
using System.Collections.Generic;

namespace Bundlehost.Internal
{
    /// <summary>Runs work first in, first out, and never one piece inside another.</summary>
    internal sealed class WorkQueue
    {
        private readonly Queue<Action> _work = new Queue<Action>();
        private readonly Action<Exception> _onError;
        private readonly WorkQueue _next;
        private bool _isRunning;

        /// <param name="onError">Takes what a piece throws, so that the others still run.</param>
        /// <param name="next">Is run whenever this queue has become empty.</param>
        public WorkQueue(Action<Exception> onError, WorkQueue next = null)
        {
            _onError = onError;
            _next = next;
        }

        public void Add(Action work) => _work.Enqueue(work);

        /// <summary>Called from a piece of work, it leaves the rest to the run that is under way.</summary>
        public void Run()
        {
            if (_isRunning) return;
            _isRunning = true;
            while (_work.Count > 0)
            {
                try
                {
                    _work.Dequeue()();
                }
                catch (Exception error)
                {
                    _onError(error);
                }
            }
            _isRunning = false;
            _next?.Run();
        }
    }
}
