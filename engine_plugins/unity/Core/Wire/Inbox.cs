using System.Collections.Concurrent;
using System.Threading;

namespace Townsfolk
{
    /// <summary>
    /// Messages on their way from the reading thread to the game's. Pieces of one speech that wait in a row become one,
    /// so a frame handles and draws it once.
    /// </summary>
    internal sealed class Inbox
    {
        private const int Capacity = 4096;

        private readonly ConcurrentQueue<Slot> slots = new ConcurrentQueue<Slot>();
        private Slot last;

        public bool IsEmpty => slots.IsEmpty;

        /// <summary>The game has stopped polling, as Unity's does when it loses the focus.</summary>
        public bool IsFull => slots.Count >= Capacity;

        public void Add(Value message)
        {
            Map next = message.AsMap();
            Map waiting = last == null ? null : Volatile.Read(ref last.Message);
            if (waiting != null && Joined(waiting, next) is Map both
                && Interlocked.CompareExchange(ref last.Message, both, waiting) == waiting)
                return;
            slots.Enqueue(last = new Slot { Message = next });
        }

        public bool TryTake(out Value message)
        {
            message = slots.TryDequeue(out Slot slot) ? Interlocked.Exchange(ref slot.Message, null) : null;
            return !message.IsNil;
        }

        // A new map, since the game may take the first at any moment.
        private static Map Joined(Value first, Value second)
        {
            bool Same(string field) => Equals(first[field].Content, second[field].Content);
            if (first["type"].Content is not "text" || !Same("type") || !Same("id") || !Same("npc")) return null;
            var both = new Map();
            foreach ((string name, Value value) in first.AsMap()) both[name] = value;
            both["text"] = $"{first["text"].Content}{second["text"].Content}";
            return both;
        }

        private sealed class Slot
        {
            /// <summary>Null once the game has taken it.</summary>
            public Map Message;
        }
    }
}
