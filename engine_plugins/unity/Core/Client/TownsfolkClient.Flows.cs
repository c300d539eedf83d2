using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    public sealed partial class TownsfolkClient
    {
        private readonly Dictionary<string, Action<TownEvent>> subscribers = new Dictionary<string, Action<TownEvent>>();

        /// <summary>The reply is the flow's first line. From then on <c>SayAsync</c> goes through the flow.</summary>
        /// <param name="slots">Values that are known already.</param>
        public Task<Reply> StartFlowAsync(
            string npc, string flow, Map slots = null, TurnOptions options = null, CancellationToken cancellation = default) =>
            Speak("start_flow", new Map { ["npc"] = npc, ["flow"] = flow, ["slots"] = slots }, options, cancellation);

        /// <summary>The NPC's running flow, or null.</summary>
        public Task<FlowStatus> GetFlowAsync(string npc) => Call("get_flow", new Map { ["npc"] = npc }, FlowStatus.In);

        /// <summary>Says whether one was running.</summary>
        public Task<bool> StopFlowAsync(string npc) =>
            Call("stop_flow", new Map { ["npc"] = npc }, result => result["stopped"].AsBool());

        /// <summary>Tells flows, skills and subscribers. The name has the form <c>domain.skill.action</c>.</summary>
        public Task PublishAsync(string name, Map data = null, string npc = null) =>
            Call("publish", new Map { ["name"] = name, ["data"] = data, ["npc"] = npc });

        /// <summary>It lasts through loads and restarts. A <c>*</c> stands for one part, or at the end for all the rest.</summary>
        public void Subscribe(string pattern, Action<TownEvent> handler)
        {
            if (!subscribers.TryGetValue(pattern, out Action<TownEvent> others)) SendPattern("subscribe", pattern);
            subscribers[pattern] = others + handler;
        }

        public void Unsubscribe(string pattern, Action<TownEvent> handler)
        {
            if (!subscribers.ContainsKey(pattern) || (subscribers[pattern] -= handler) != null) return;
            subscribers.Remove(pattern);
            SendPattern("unsubscribe", pattern);
        }

        // Each new sidecar is sent all the patterns, so none needs to wait for one.
        private void SendPattern(string op, string pattern)
        {
            RequireOwnThread();
            if (State != SidecarState.Running) return;
            requests.SendFirst(new Request(op, new Map { ["pattern"] = pattern }) { OnError = ReportRefusal });
        }

        private void OnTownEvent(Value message)
        {
            var happened = new TownEvent(message);
            foreach (Value pattern in message["patterns"].AsList())
                Raise(subscribers.GetValueOrDefault(pattern.AsString()), happened);
        }
    }
}
