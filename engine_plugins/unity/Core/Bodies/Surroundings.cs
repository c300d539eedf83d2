using System;
using System.Collections.Generic;
using System.Numerics;

namespace Townsfolk
{
    /// <summary>
    /// Keeps the sidecar told of where everything is. Each position is read at its tier's rate, and before a request
    /// that depends on it. Those that have moved go in one report, and all of them again after a restart.
    /// </summary>
    public sealed class Surroundings
    {
        public const string Player = "player";

        private const double TickSeconds = 0.25;
        private const int StandardTicks = 4;
        private const int EcoTicks = 16;
        private const int MaxInAReport = 5000;

        private readonly Dictionary<string, Entry> entries = new Dictionary<string, Entry>();
        private readonly Dictionary<string, Entry> changed = new Dictionary<string, Entry>();
        private readonly Action<Request> send;
        private readonly Action<Exception> report;
        private double tickedAt;
        private int ticks;

        internal Surroundings(Action<Request> send, Action<Exception> report) => (this.send, this.report) = (send, report);

        /// <summary>A shorter move than this is not reported.</summary>
        public float LeastMove { get; set; } = 0.05f;

        /// <summary>Follows an NPC, or with the id <see cref="Player"/> the player.</summary>
        public void Track(string id, Func<Vector3> position, Tier tier = Tier.Standard) => Put(id, null, position, tier);

        /// <summary>Adds a thing, or replaces it. Call it again when the thing's state changes.</summary>
        public void Put(string id, Thing thing, Func<Vector3> position, Tier tier = Tier.Standard) =>
            Queue(entries[id] = new Entry { Id = id, Thing = thing, Read = position, Tier = tier });

        public void Remove(string id)
        {
            if (entries.ContainsKey(id)) Put(id, null, null);
        }

        /// <summary>Where it is now, or null if it is not here.</summary>
        public Vector3? PositionOf(string id) => entries.TryGetValue(id, out Entry entry) ? entry.Read?.Invoke() : null;

        internal void ReportAgain(string id)
        {
            if (id == null || !entries.TryGetValue(id, out Entry entry)) return;
            entry.IsRefused = false;
            Queue(entry);
        }

        internal void Poll(double now)
        {
            if (entries.Count == 0) return;
            if (now - tickedAt >= TickSeconds)
            {
                tickedAt = now;
                ticks = (ticks + 1) % EcoTicks;
                FindMoved(ticks == 0 ? Tier.Eco : ticks % StandardTicks == 0 ? Tier.Standard : Tier.Realtime);
            }
            SendChanged();
        }

        internal void Flush()
        {
            FindMoved(Tier.Eco);
            SendChanged();
        }

        /// <summary>Tells a new sidecar what the last one knew. The rest is still on its way, behind what it needs.</summary>
        internal void Replay(Action<Request> sendFirst)
        {
            var known = new List<Entry>();
            foreach (Entry entry in entries.Values)
            {
                if (entry.IsKnown) known.Add(entry);
                entry.IsKnown = false;
            }
            if (known.Count > 0) Send(known, sendFirst);
        }

        private void Queue(Entry entry)
        {
            if (IsCurrent(entry)) changed[entry.Id] = entry;
        }

        private void FindMoved(Tier slowest)
        {
            foreach (Entry entry in entries.Values)
            {
                if (entry.Tier < slowest || !TryRead(entry, out Vector3 position)) continue;
                if (Vector3.DistanceSquared(position, entry.Reported) > LeastMove * LeastMove) Queue(entry);
            }
        }

        private bool TryRead(Entry entry, out Vector3 position)
        {
            position = default;
            if (entry.IsRefused || entry.Read == null) return false;
            try
            {
                position = entry.Read();
                return true;
            }
            catch (Exception error)
            {
                Refuse(entry, error);
                return false;
            }
        }

        private void SendChanged()
        {
            if (changed.Count == 0) return;
            var batch = new List<Entry>(changed.Values);
            changed.Clear();
            Send(batch, send);
        }

        private void Send(List<Entry> batch, Action<Request> by)
        {
            if (batch.Count > MaxInAReport)
            {
                SendHalves(batch, by);
                return;
            }
            var request = new Request("report", Describe(batch))
            {
                OnResult = _ => batch.ForEach(Accepted),
                OnError = error => Recover(batch, error, send),
            };
            try
            {
                by(request);
            }
            catch (TownsfolkException error)
            {
                Recover(batch, error, by);
            }
        }

        private Map Describe(List<Entry> batch)
        {
            var things = new List<Value>();
            var positions = new Map();
            var gone = new List<Value>();
            foreach (Entry entry in batch)
            {
                if (!IsCurrent(entry)) continue;
                if (entry.Read == null) gone.Add(entry.Id);
                if (!TryRead(entry, out entry.Reported)) continue;
                if (!entry.IsKnown && entry.Thing != null) things.Add(entry.Thing.ToFields(entry.Id, entry.Reported));
                else positions[entry.Id] = entry.Reported;
            }
            return new Map { ["things"] = things.ToArray(), ["positions"] = positions, ["gone"] = gone.ToArray() };
        }

        private bool IsCurrent(Entry entry) => entries.GetValueOrDefault(entry.Id) == entry;

        private void Accepted(Entry entry)
        {
            entry.IsKnown = true;
            if (entry.Read == null && IsCurrent(entry)) entries.Remove(entry.Id);
        }

        // One bad entry has the whole report refused, so halving finds it and lets the others through.
        private void Recover(List<Entry> batch, Exception error, Action<Request> by)
        {
            if (error is TownsfolkException { Code: ErrorCode.SidecarDown or ErrorCode.Cancelled }) batch.ForEach(Queue);
            else if (batch.Count > 1) SendHalves(batch, by);
            else Refuse(batch[0], error);
        }

        private void SendHalves(List<Entry> batch, Action<Request> by)
        {
            int half = batch.Count / 2;
            Send(batch.GetRange(0, half), by);
            Send(batch.GetRange(half, batch.Count - half), by);
        }

        private void Refuse(Entry entry, Exception error)
        {
            entry.IsRefused = true;
            report(new InvalidOperationException($"`{entry.Id}` is no longer reported. {error.Message}", error));
        }

        private sealed class Entry
        {
            public string Id;
            public Thing Thing;
            public Tier Tier;

            /// <summary>Null for one that has been removed, until the sidecar knows.</summary>
            public Func<Vector3> Read;

            public Vector3 Reported;

            /// <summary>The sidecar has it, and from now on needs only its position.</summary>
            public bool IsKnown;

            public bool IsRefused;
        }
    }
}
