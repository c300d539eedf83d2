using System;
using System.Threading;

namespace Townsfolk
{
    /// <summary>A request from the moment it is made until its ending.</summary>
    internal sealed class Request
    {
        public Request(string op, Map fields) => (Op, Fields) = (op, fields ?? new Map());

        public string Op { get; }

        public Map Fields { get; }

        public long Id { get; set; }

        /// <summary>The encoded request, which later changes to the caller's maps cannot reach.</summary>
        public byte[] Body { get; set; }

        public CancellationToken Token { get; set; }

        public Action<Value> OnEvent { get; set; }

        public Action<Value> OnResult { get; set; }

        public Action<Exception> OnError { get; set; }

        /// <summary>Set once the game has stopped wanting it, which may be well before the sidecar knows.</summary>
        public Exception Abandoned { get; set; }

        public string Npc => ((Value)Fields)["npc"].Content as string;

        /// <summary>It belongs to this moment of a conversation, and is worthless later.</summary>
        public bool IsTalk => Op is "say" or "greet" or "bark" or "suggest" or "prepare";

        public bool ReplacesPlay => Op is "load" or "new_game";

        public bool WritesSlot => Op is "save" or "copy_slot" or "delete_slot";
    }
}
