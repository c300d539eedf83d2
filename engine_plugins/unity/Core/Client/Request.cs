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

        /// <summary>The one NPC that it is for, or the group.</summary>
        public string[] Npcs => ((Value)Fields)["npcs"].Content is Value[] group
            ? Array.ConvertAll(group, npc => npc.Content as string)
            : new[] { Npc };

        /// <summary>The player is waiting for an answer, so there must be one even if the sidecar is down.</summary>
        public bool AwaitsLine => Op is "say" or "greet" or "address";

        /// <summary>It belongs to this moment of a conversation, and is worthless later.</summary>
        public bool IsPassing => AwaitsLine || Op is "bark" or "converse" or "suggest" or "prepare";

        public bool IsTalk => IsPassing || Op == "start_flow";

        /// <summary>Its outcome may turn on who is near whom.</summary>
        public bool NeedsPositions =>
            AwaitsLine || Op is "bark" or "converse" or "start_flow" or "act" or "act_result" or "observe" or "world_event" or "publish";

        public bool ReplacesPlay => Op is "load" or "new_game";

        public bool WritesSlot => Op is "save" or "copy_slot" or "delete_slot";
    }
}
