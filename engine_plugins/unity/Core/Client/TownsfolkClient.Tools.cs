using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>An NPC asks the game to do something. The arguments fit the tool's declaration.</summary>
    public sealed class ToolCall
    {
        private readonly TownsfolkClient client;
        private readonly int timeline;

        internal ToolCall(TownsfolkClient client, string npc, Value message)
        {
            (this.client, timeline, Npc) = (client, client.Timeline, npc);
            (Id, Name, Arguments) = (message["call"].AsString(), message["name"].AsString(), message["arguments"]);
        }

        public string Npc { get; }

        public string Name { get; }

        public Value Arguments { get; }

        /// <summary>A load or a new game has come since. A handler that awaits should then change nothing.</summary>
        public bool IsSuperseded => timeline != client.Timeline;

        internal string Id { get; }

        internal Action Answered { get; set; }
    }

    /// <summary>Throw it from a tool's handler to say no. The NPC is told the message.</summary>
    public sealed class ToolRefusedException : Exception
    {
        public ToolRefusedException(string message) : base(message)
        {
        }
    }

    public sealed partial class TownsfolkClient
    {
        private readonly Dictionary<(string Npc, string Name), Func<ToolCall, Task<Value>>> toolHandlers =
            new Dictionary<(string, string), Func<ToolCall, Task<Value>>>();

        /// <summary>Sets what a tool does, for one NPC or for all. The NPC is told what the handler returns.</summary>
        public void SetToolHandler(string name, Func<ToolCall, Value> handler, string npc = null) =>
            SetAsyncToolHandler(name, call => Task.FromResult(handler(call)), npc);

        public void SetAsyncToolHandler(string name, Func<ToolCall, Task<Value>> handler, string npc = null) =>
            toolHandlers[(npc, name)] = handler;

        public void RemoveToolHandler(string name, string npc = null) => toolHandlers.Remove((npc, name));

        /// <summary>Declares tools as a persona does, in place of those registered before for that NPC, or for all.</summary>
        public Task RegisterToolsAsync(Value[] tools, string npc = null) =>
            Call("register_tools", new Map { ["tools"] = tools, ["npc"] = npc });

        /// <summary>Live values for a parameter, such as today's stock. With null, the declared ones hold again.</summary>
        public Task SetEnumAsync(string tool, string parameter, Value values, string npc = null) =>
            Call("set_enum", new Map { ["tool"] = tool, ["parameter"] = parameter, ["values"] = values, ["npc"] = npc });

        private void RunTool(string npc, Value message, bool turnHasEnded)
        {
            var call = new ToolCall(this, npc, message);
            if (turnHasEnded || IsLeavingPlay)
            {
                // After a load the sidecar may no longer know the call, which is no fault.
                _ = Answer(call, false, default);
                return;
            }
            Task<Value> running = StartHandler(call, message["act"].AsBool());
            When(running, () =>
            {
                Exception error = running.Exception?.InnerException;
                if (error is not (null or ToolRefusedException)) Report(error);
                if (call.IsSuperseded) return;
                bool ok = running.IsCompletedSuccessfully;
                Detach(Answer(call, ok, ok ? running.Result : (error as ToolRefusedException)?.Message));
                call.Answered?.Invoke();
            });
        }

        private Task<Value> StartHandler(ToolCall call, bool isAct)
        {
            try
            {
                if (isAct) return BeginAct(call);
                return toolHandlers.TryGetValue((call.Npc, call.Name), out Func<ToolCall, Task<Value>> handler)
                    || toolHandlers.TryGetValue((null, call.Name), out handler)
                    ? handler(call)
                    : throw new InvalidOperationException(
                        $"`{call.Npc}` called the tool `{call.Name}`, which has no handler. Call SetToolHandler.");
            }
            catch (Exception error)
            {
                return Task.FromException<Value>(error);
            }
        }

        private Task Answer(ToolCall call, bool ok, Value result) =>
            Call("tool_result", new Map { ["call"] = call.Id, ["ok"] = ok, ["result"] = result });
    }
}
