using System.Collections.Concurrent;
using System.Text;

namespace Townsfolk
{
    /// <summary>Messages on their way from the reading thread to the game's.</summary>
    internal sealed class Inbox
    {
        private const int Capacity = 4096;

        private readonly ConcurrentQueue<Entry> entries = new ConcurrentQueue<Entry>();
        private readonly StringBuilder joined = new StringBuilder();
        private (object Id, object Npc)? lastSpeech;

        public bool IsEmpty => entries.IsEmpty;

        /// <summary>The game has stopped polling, as Unity's does when it loses the focus.</summary>
        public bool IsFull => entries.Count >= Capacity;

        public void Add(Value message)
        {
            string text = message["type"].Content is "text" ? message["text"].Content as string : null;
            (object, object)? speech = text == null ? default((object, object)?) : (message["id"].Content, message["npc"].Content);
            entries.Enqueue(new Entry { Message = message, MoreText = speech.Equals(lastSpeech) ? text : null });
            lastSpeech = speech;
        }

        /// <summary>Pieces of one speech that arrived in a row come out as one, so a frame handles and draws it once.</summary>
        public bool TryTake(out Value message)
        {
            bool found = entries.TryDequeue(out Entry entry);
            message = entry.Message;
            if (!found) return false;
            while (entries.TryPeek(out entry) && entry.MoreText != null && entries.TryDequeue(out _)) joined.Append(entry.MoreText);
            if (joined.Length == 0) return true;
            message.AsMap()["text"] = joined.Insert(0, message["text"].AsString()).ToString();
            joined.Clear();
            return true;
        }

        private struct Entry
        {
            public Value Message;

            /// <summary>Its text, if that goes on from the message before.</summary>
            public string MoreText;
        }
    }
}
