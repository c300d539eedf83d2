using System;
using System.Collections.Generic;
using System.Linq;

namespace Townsfolk
{
    /// <summary>
    /// The open requests. Each gets exactly one ending, whatever becomes of the sidecar. A callback may make new
    /// requests or dispose the client, so no loop here holds an enumerator across one.
    /// </summary>
    internal sealed class Requests
    {
        private const int MaxOpen = 10_000;

        private readonly Supervisor supervisor;
        private readonly Settings settings = new Settings();
        private readonly Dictionary<long, Request> sent = new Dictionary<long, Request>();
        private readonly List<Request> waiting = new List<Request>();
        private readonly List<Request> cancellable = new List<Request>();
        private long lastId;

        public Requests(Supervisor supervisor) => this.supervisor = supervisor;

        public bool AwaitAnswer => sent.Count > 0;

        public IEnumerable<Request> Open => sent.Values.Concat(waiting);

        public void Add(Request request)
        {
            if (sent.Count + waiting.Count >= MaxOpen)
                throw new TownsfolkException(ErrorCode.TooLarge, $"{MaxOpen} requests are open, which is the limit.");
            Encode(request);
            if (request.Token.CanBeCanceled) cancellable.Add(request);
            if (supervisor.Session != null && waiting.Count == 0 && !request.Token.IsCancellationRequested) Send(request);
            else waiting.Add(request);
        }

        /// <summary>Sends a request to the running sidecar ahead of those that wait.</summary>
        public void SendFirst(Request request)
        {
            Encode(request);
            Send(request);
        }

        public IEnumerable<Request> SettingsToReplay() => settings.Replay();

        /// <summary>Ends the talk of one NPC, or of all, for the game: none of its events is delivered from now on.</summary>
        public void AbandonTalk(string npc, Exception why)
        {
            foreach (Request request in Open)
                if (request.IsTalk && (npc == null || request.Npcs.Contains(npc))) request.Abandoned ??= why;
        }

        public void Poll()
        {
            for (int index = cancellable.Count - 1; index >= 0; index--) NoticeCancellation(cancellable[index]);
            for (int index = 0; index < waiting.Count;)
            {
                Request request = waiting[index];
                Exception refusal = request.Abandoned ?? RefusalOf(request);
                if (refusal == null && supervisor.Session == null)
                {
                    index++;
                    continue;
                }
                waiting.RemoveAt(index);
                if (refusal == null) Send(request);
                else End(request, refusal);
            }
        }

        public void Deliver(long id, Value message)
        {
            if (!sent.TryGetValue(id, out Request request)) return;
            NoticeCancellation(request);
            switch (message["type"].AsString())
            {
                case "error":
                    End(request, request.Abandoned ?? TownsfolkException.From(message));
                    break;
                case "result" when request.IsTalk && request.Abandoned != null:
                    End(request, request.Abandoned);
                    break;
                case "result":
                    if (Settings.Covers(request.Op) || request.Op == "despawn") settings.Record(MsgPackReader.Decode(request.Body));
                    Close(request);
                    request.OnResult?.Invoke(message);
                    break;
                default:
                    request.OnEvent?.Invoke(message);
                    break;
            }
        }

        /// <summary>After a crash: what is safe to send twice waits for the next sidecar, and the rest fails.</summary>
        public void Interrupt(Exception why)
        {
            ILookup<bool, Request> byRepeatable = sent.Values.OrderBy(request => request.Id)
                .ToLookup(request => request.ReplacesPlay || Settings.Covers(request.Op) || request.Op == "act_result");
            sent.Clear();
            waiting.InsertRange(0, byRepeatable[true]);
            foreach (Request request in byRepeatable[false]) End(request, request.Abandoned ?? why);
        }

        private Exception RefusalOf(Request request) => supervisor.State switch
        {
            SidecarState.Restarting when request.IsPassing =>
                new TownsfolkException(ErrorCode.SidecarDown, "The sidecar is restarting."),
            SidecarState.Failed => new TownsfolkException(ErrorCode.SidecarDown, supervisor.LastFailure.Message),
            SidecarState.Stopped => TownsfolkClient.Disposed(),
            _ => null,
        };

        // Tokens are read here, not subscribed to, because they may be cancelled on any thread.
        private void NoticeCancellation(Request request)
        {
            if (!request.Token.IsCancellationRequested || !cancellable.Remove(request)) return;
            request.Abandoned = new OperationCanceledException(request.Token);
            if (sent.ContainsKey(request.Id)) SendFirst(new Request("cancel", new Map { ["target"] = request.Id }));
        }

        private void Encode(Request request)
        {
            var message = new Map { ["id"] = request.Id = ++lastId, ["op"] = request.Op };
            foreach (KeyValuePair<string, Value> field in request.Fields) message.TryAdd(field.Key, field.Value);
            request.Body = MsgPackWriter.Encode(message);
        }

        private void Send(Request request)
        {
            sent.Add(request.Id, request);
            supervisor.Session.Link.Send(request.Body);
        }

        private void End(Request request, Exception error)
        {
            Close(request);
            request.OnError?.Invoke(error);
        }

        private void Close(Request request)
        {
            sent.Remove(request.Id);
            if (request.Token.CanBeCanceled) cancellable.Remove(request);
        }
    }
}
