using System;
using System.Collections.Generic;

namespace Bundlehost.Internal
{
    /// <summary>
    /// Decides which file is fetched when, and from where. A file that several batches want is fetched once.
    /// </summary>
    internal sealed class Downloads
    {
        private readonly Dictionary<Node, WantedFile> _files = new Dictionary<Node, WantedFile>();
        private readonly SortedSet<WantedFile> _resting = new SortedSet<WantedFile>(WantedFile.ByRetryTime);
        private readonly Queue<Batch> _finished = new Queue<Batch>();
        private readonly BundleOptions _options;
        private readonly Action<Action<IResidencyHost>> _tell;

        // Each has its own slots, so that a cached file never waits for a download.
        private readonly Lane _disk = new Lane();
        private readonly Lane _network = new Lane();

        private long _nextOrder;
        private int _preferredHost;

        public Downloads(BundleOptions options, Action<Action<IResidencyHost>> tell)
        {
            _options = options;
            _tell = tell;
        }

        public bool IsEmpty => _files.Count == 0;

        public Batch Want(IEnumerable<Node> nodes, int priority, Action<Batch> onFinished)
        {
            var batch = new Batch { OnFinished = onFinished };
            foreach (Node node in nodes)
            {
                WantedFile file = Want(node, priority);
                file.Batches.Add(batch);
                batch.Files.Add(file);
                if (file.Stage != Stage.Ready) batch.Missing++;
            }
            if (batch.Missing == 0) _finished.Enqueue(batch);
            return batch;
        }

        public void Raise(Batch batch, int priority)
        {
            foreach (WantedFile file in batch.Files) Raise(file, priority);
        }

        public void Drop(Batch batch)
        {
            foreach (WantedFile file in batch.Files)
            {
                file.Batches.Remove(batch);
                if (file.Batches.Count > 0) continue;
                if (file.Stage == Stage.Ready || file.Stage == Stage.Failed) _tell(host => host.Discard(file.Node));
                else _tell(host => host.Cancel(file.Node));
                Move(file, Stage.Failed);
                _files.Remove(file.Node);
            }
        }

        public void Arrived(WantedFile file)
        {
            if (file.Failures > 0) _preferredHost = file.Host;
            Move(file, Stage.Ready);
            foreach (Batch batch in file.Batches)
            {
                if (--batch.Missing == 0) _finished.Enqueue(batch);
            }
        }

        public void Missed(WantedFile file)
        {
            Move(file, Stage.Failed); // out of the disk's lane
            file.IsRemote = true;
            Move(file, Stage.Queued);
        }

        /// <summary>The hosts are tried in turn without delay. The back-off lies between rounds of them.</summary>
        public void Broke(WantedFile file, Fault fault, TimeSpan now)
        {
            int hosts = _options.Hosts.Count;
            file.Failures = fault == Fault.Partial ? 1 : file.Failures + 1;
            file.RefusalsInARow = fault == Fault.Refused ? file.RefusalsInARow + 1 : 0;
            file.Host = (file.Host + 1) % hosts;
            int rounds = file.Failures / hosts;

            if (fault == Fault.Fatal || file.RefusalsInARow == hosts || rounds >= _options.Attempts)
            {
                Fail(file);
            }
            else if (file.Failures % hosts != 0)
            {
                Move(file, Stage.Queued);
            }
            else
            {
                file.RetryAt = now + _options.BackoffAfter(rounds);
                Move(file, Stage.Resting);
            }
        }

        /// <summary>Queues the files whose back-off is over.</summary>
        public void Wake(TimeSpan now)
        {
            while (_resting.Count > 0 && _resting.Min.RetryAt <= now) Move(_resting.Min, Stage.Queued);
        }

        /// <summary>Tells the owners of finished batches, and returns whether there were any.</summary>
        public bool FinishBatches()
        {
            bool any = _finished.Count > 0;
            while (_finished.Count > 0)
            {
                Batch batch = _finished.Dequeue();
                batch.OnFinished(batch);
            }
            return any;
        }

        public void FillSlots()
        {
            while (CanStart(_disk)) Start(_disk.Queue.Min);
            while (CanStart(_network)) Start(_network.Queue.Min);
        }

        private bool CanStart(Lane lane) => lane.Queue.Count > 0 && lane.Running < _options.Concurrency;

        private Lane LaneOf(WantedFile file) => file.IsRemote ? _network : _disk;

        private WantedFile Want(Node node, int priority)
        {
            if (!_files.TryGetValue(node, out WantedFile file))
            {
                file = new WantedFile { Node = node, Priority = priority, Order = _nextOrder++ };
                _files.Add(node, file);
                _disk.Queue.Add(file);
            }
            else if (file.Stage != Stage.Ready)
            {
                Raise(file, priority);
                _tell(host => host.Share(node));
            }
            return file;
        }

        private void Raise(WantedFile file, int priority)
        {
            if (priority <= file.Priority) return;
            bool wasQueued = LaneOf(file).Queue.Remove(file);
            file.Priority = priority;
            if (wasQueued) LaneOf(file).Queue.Add(file);
        }

        private void Start(WantedFile file)
        {
            Move(file, Stage.Running);
            if (file.Failures == 0) file.Host = _preferredHost;
            Attempt attempt = file.Attempt = new Attempt(file);
            if (file.IsRemote) _tell(host => host.Request(attempt));
            else _tell(host => host.Find(attempt));
        }

        private void Fail(WantedFile file)
        {
            Move(file, Stage.Failed);
            foreach (Batch batch in file.Batches)
            {
                batch.Failed = file.Node;
                _finished.Enqueue(batch);
            }
        }

        // The one place that keeps the queues and the slot counts in step with a file's stage.
        private void Move(WantedFile file, Stage stage)
        {
            Lane lane = LaneOf(file);
            if (file.Stage == Stage.Queued) lane.Queue.Remove(file);
            if (file.Stage == Stage.Running) lane.Running--;
            if (file.Stage == Stage.Resting) _resting.Remove(file);
            file.Stage = stage;
            file.Attempt = null;
            if (stage == Stage.Queued) lane.Queue.Add(file);
            if (stage == Stage.Running) lane.Running++;
            if (stage == Stage.Resting) _resting.Add(file);
        }

        private sealed class Lane
        {
            public readonly SortedSet<WantedFile> Queue = new SortedSet<WantedFile>(WantedFile.ByUrgency);
            public int Running;
        }
    }
}
