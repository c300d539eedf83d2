using System;
using System.Collections.Generic;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    public sealed partial class TownsfolkClient
    {
        private readonly Dictionary<string, Action<Act>> actHandlers = new Dictionary<string, Action<Act>>();

        /// <summary>Where the player, NPCs and things are. What moves is reported from <see cref="Poll"/>.</summary>
        public Surroundings Surroundings { get; }

        /// <summary>Gives an NPC a body, in place of any that it had. Track its position in <see cref="Surroundings"/>.</summary>
        public Task SetBodyAsync(string npc, BodyOptions body)
        {
            Task setting = Call("set_body", body.ToFields(npc));
            Surroundings.ReportAgain(npc);
            return setting;
        }

        public Task RemoveBodyAsync(string npc) => Call("remove_body", new Map { ["npc"] = npc });

        /// <summary>
        /// Sets what begins the NPC's acts, such as a <see cref="Mover"/>, or with null removes it. The handler throws
        /// <see cref="ToolRefusedException"/> if an act cannot begin, and otherwise sees that it is finished or failed.
        /// </summary>
        public void SetActHandler(string npc, Action<Act> handler)
        {
            if (handler == null) actHandlers.Remove(npc);
            else actHandlers[npc] = handler;
        }

        /// <summary>Orders an act, or without a name lets the NPC choose. It gives null if the NPC chose to stay.</summary>
        public Task<ActStatus> ActAsync(
            string npc, string name = null, Map arguments = null, CancellationToken cancellation = default)
        {
            var fields = new Map { ["npc"] = npc, ["name"] = name, ["arguments"] = arguments };
            return Call(new Speech(this, new Request("act", fields) { Token = cancellation }, null).Request, ActStatus.Of);
        }

        public Task<Observation> ObserveAsync(string npc) =>
            Call("observe", new Map { ["npc"] = npc }, result => new Observation(result));

        /// <summary>Something happens at a thing or a character, or by default everywhere. Gives the NPCs that noticed.</summary>
        public Task<string[]> WorldEventAsync(string text, string at = null, double? range = null, double? importance = null) =>
            WorldEvent(text, at, range, importance);

        public Task<string[]> WorldEventAsync(string text, Vector3 at, double? range = null, double? importance = null) =>
            WorldEvent(text, at, range, importance);

        private Task<string[]> WorldEvent(string text, Value at, double? range, double? importance) => Call(
            "world_event", new Map { ["text"] = text, ["at"] = at, ["range"] = range, ["importance"] = importance },
            result => result["noticed_by"].AsStrings());

        private Task<Value> BeginAct(ToolCall call)
        {
            if (!actHandlers.TryGetValue(call.Npc, out Action<Act> handler))
                throw new InvalidOperationException($"`{call.Npc}` has nothing to carry out `{call.Name}`. Call SetActHandler.");
            var act = new Act(call);
            handler(act);
            // Even an act that ends at once is reported after the answer that it has begun.
            call.Answered = () => act.WhenEnded(failure =>
                Detach(Call("act_result", new Map { ["call"] = call.Id, ["ok"] = failure == null, ["reason"] = failure })));
            return Task.FromResult(default(Value));
        }
    }
}
