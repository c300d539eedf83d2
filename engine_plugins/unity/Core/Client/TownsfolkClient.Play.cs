using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    public sealed partial class TownsfolkClient
    {
        private readonly Dictionary<string, NpcInfo> npcs = new Dictionary<string, NpcInfo>();

        /// <summary>An NPC as it was last listed, or null. It is there even while the sidecar is down.</summary>
        public NpcInfo FindNpc(string npc) => npc != null && npcs.TryGetValue(npc, out NpcInfo found) ? found : null;

        public Task<NpcInfo[]> ListNpcsAsync() => Call("npcs", null, KnowAll);

        /// <summary>Makes another NPC from a persona, with a memory of its own. Spawning it again is harmless.</summary>
        public Task<NpcInfo> SpawnAsync(string npc, string persona, string name = null) =>
            Call("spawn", new Map { ["npc"] = npc, ["persona"] = persona, ["name"] = name }, result => Know(result["npc"]));

        public Task DespawnAsync(string npc) => Call("despawn", new Map { ["npc"] = npc });

        public Task SetPlayerAsync(string name, string description = null) =>
            Call("set_player", new Map { ["name"] = name, ["description"] = description });

        /// <summary>Merges facts into the game state, where nil unsets one. The time is in game seconds.</summary>
        public Task SetFactsAsync(Map facts, double? time = null) =>
            Call("set_facts", new Map { ["facts"] = facts, ["time"] = time });

        public Task<Map> GetFactsAsync() => Call("get_facts", null, result => result["facts"].AsMap());

        public Task<Feelings> GetStateAsync(string npc) =>
            Call("get_state", new Map { ["npc"] = npc }, result => new Feelings(result));

        public Task<Feelings> SetStateAsync(
            string npc, double? affinity = null, double? trust = null, string mood = null, string goal = null) => Call(
            "set_state",
            new Map { ["npc"] = npc, ["affinity"] = affinity, ["trust"] = trust, ["mood"] = mood, ["goal"] = goal },
            result => new Feelings(result));

        /// <summary>Returns the new memory's id. A secret one is never passed on to another NPC.</summary>
        public Task<long> RememberAsync(
            string npc, string text, double? importance = null, bool pinned = false, bool secret = false) => Call(
            "remember",
            new Map { ["npc"] = npc, ["text"] = text, ["importance"] = importance, ["pinned"] = pinned, ["secret"] = secret },
            result => result["memory"].AsLong());

        /// <summary>Several NPCs see something happen, which may change their affinity.</summary>
        public Task WitnessAsync(
            string[] witnesses, string text, double affinity = 0, double? importance = null, bool secret = false) => Call(
            "witness",
            new Map { ["npcs"] = witnesses, ["text"] = text, ["affinity"] = affinity, ["importance"] = importance, ["secret"] = secret });

        public Task<Recollection[]> RecallAsync(
            string npc, string query, int count = 5, CancellationToken cancellation = default) => Call(
            "recall", new Map { ["npc"] = npc, ["query"] = query, ["k"] = count },
            result => result["memories"].AsList(item => new Recollection(item)), cancellation);

        public Task ForgetAsync(string npc, long memory) => Call("forget", new Map { ["npc"] = npc, ["memory"] = memory });

        /// <summary>Returns a snapshot id to keep in the game's own save and pass to <see cref="LoadAsync"/>.</summary>
        public Task<string> SaveAsync(string slot) => Save(new Map { ["slot"] = slot });

        public Task<string> SaveToFileAsync(string path) => Save(new Map { ["path"] = path });

        /// <summary>Open turns fail with <c>superseded</c>. If it fails, load again, start anew or keep the state.</summary>
        public Task LoadAsync(string slot, string snapshot = null) =>
            Call("load", new Map { ["slot"] = slot, ["snapshot"] = snapshot });

        public Task LoadFromFileAsync(string path, string snapshot = null) =>
            Call("load", new Map { ["path"] = path, ["snapshot"] = snapshot });

        public Task NewGameAsync() => Call("new_game");

        /// <summary>After a load that failed, goes on with the present state.</summary>
        public Task KeepStateAsync() => Call("keep_state");

        public Task<SaveSlot[]> ListSlotsAsync() =>
            Call("slots", null, result => result["slots"].AsList(item => new SaveSlot(item)));

        public Task CopySlotAsync(string slot, string to) => Call("copy_slot", new Map { ["slot"] = slot, ["to"] = to });

        public Task DeleteSlotAsync(string slot) => Call("delete_slot", new Map { ["slot"] = slot });

        /// <summary>What a player picks in the options menu. Null leaves a setting as it is; 0 is no limit, or automatic.</summary>
        public Task<Status> ConfigureAsync(
            string language = null, string device = null, string model = null, int? threads = null, int? memoryMb = null,
            double? maxTokensPerSecond = null, bool? authoredOnly = null)
        {
            var fields = new Map
            {
                ["language"] = language,
                ["device"] = device,
                ["model"] = model,
                ["threads"] = threads,
                ["memory_mb"] = memoryMb,
                ["max_tokens_per_second"] = maxTokensPerSecond,
                ["authored_only"] = authoredOnly,
            };
            return Call("configure", fields, result => Status = new Status(result));
        }

        /// <summary>Stops the model working, as for a boss fight.</summary>
        public Task PauseAsync() => Call("pause");

        /// <summary>Frees the model's memory.</summary>
        public Task ReleaseAsync() => Call("release");

        public Task ResumeAsync() => Call("resume");

        private Task<string> Save(Map fields) => Call("save", fields, result => result["snapshot"].AsString());

        private NpcInfo[] KnowAll(Value result)
        {
            npcs.Clear();
            return result["npcs"].AsList(Know);
        }

        private NpcInfo Know(Value npc) => npcs[npc["id"].AsString()] = new NpcInfo(npc);
    }
}
