using System;
using System.Collections.Generic;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>The optional part of a turn.</summary>
    public sealed class TurnOptions
    {
        /// <summary>Gets each piece of this turn's speech.</summary>
        public Action<string> OnText { get; set; }

        /// <summary>Gets each line once it is whole. Only a group has more than one.</summary>
        public Action<Reply> OnLine { get; set; }

        /// <summary>Gets the speaker's id before the first text of each line.</summary>
        public Action<string> OnSpeaker { get; set; }

        public long? Seed { get; set; }

        public double? Temperature { get; set; }

        public double? TimeoutSeconds { get; set; }

        /// <summary>From the player, for the game's routes. By default it comes from the bodies, or is 0.</summary>
        public double? Distance { get; set; }

        /// <summary>For <c>SayAsync</c>: nobody overhears the turn, and it is never passed on.</summary>
        public bool Private { get; set; }

        /// <summary>Asks for <see cref="Reply.Thoughts"/>.</summary>
        public bool Thoughts { get; set; }

        /// <summary>Asks for <see cref="Reply.Trace"/>.</summary>
        public bool Trace { get; set; }

        internal void AddTo(Map fields)
        {
            fields["seed"] = Seed;
            fields["temperature"] = Temperature;
            fields["timeout"] = TimeoutSeconds;
            fields.TryAdd("distance", Distance);
            fields["private"] = Private;
            fields["thoughts"] = Thoughts;
            fields["trace"] = Trace;
        }
    }

    public sealed partial class TownsfolkClient
    {
        private readonly Dictionary<string, string[]> spareLines = new Dictionary<string, string[]>();
        private int fallbacksSpoken;

        /// <summary>An NPC's id and the next piece of its speech, which is never taken back.</summary>
        public event Action<string, string> TextSpoken;

        /// <summary>An NPC's id and a whole sentence, for subtitles and speech synthesis.</summary>
        public event Action<string, string> SentenceSpoken;

        public event Action<string, Cue> Cued;

        /// <summary>A line is whole. One that nobody asked for has a <see cref="Reply.Cause"/>.</summary>
        public event Action<string, Reply> Replied;

        /// <summary>What an NPC says if the sidecar never starts, and so never tells its fallback lines.</summary>
        public void SetSpareLines(string npc, string[] lines) => spareLines[npc] = lines;

        /// <summary>Lets the model read ahead. Call it when the player walks up, and with the text on each keystroke.</summary>
        public Task PrepareAsync(string npc, string draft = "") =>
            Call("prepare", new Map { ["npc"] = npc, ["draft"] = draft });

        /// <summary>While the sidecar or its model is down, the reply is one of the NPC's fallback lines.</summary>
        public Task<Reply> SayAsync(
            string npc, string text, TurnOptions options = null, CancellationToken cancellation = default) =>
            Speak("say", new Map { ["npc"] = npc, ["text"] = text }, options, cancellation);

        public Task<Reply> SayAsync(
            string npc, Suggestion picked, TurnOptions options = null, CancellationToken cancellation = default) =>
            picked.Choice == null
                ? SayAsync(npc, picked.Text, options, cancellation)
                : Speak("say", new Map { ["npc"] = npc, ["choice"] = picked.Choice }, options, cancellation);

        public Task<Reply> GreetAsync(string npc, TurnOptions options = null, CancellationToken cancellation = default) =>
            Speak("greet", new Map { ["npc"] = npc }, options, cancellation);

        /// <summary>A line that nobody prompted. It has no fallback, and fails with <c>busy</c> if the NPC is speaking.</summary>
        public Task<Reply> BarkAsync(
            string npc, string about = null, double? distance = null, TurnOptions options = null,
            CancellationToken cancellation = default) => Speak(
            "bark", new Map { ["npc"] = npc, ["about"] = about, ["distance"] = distance ?? options?.Distance }, options, cancellation);

        /// <summary>The player speaks to a group. All of it hears, and some answer. The first has the fallback line.</summary>
        public Task<GroupTalk> AddressAsync(
            string[] npcs, string text, int? replies = null, TurnOptions options = null,
            CancellationToken cancellation = default) =>
            SpeakInGroup("address", new Map { ["npcs"] = npcs, ["text"] = text, ["replies"] = replies }, options, cancellation);

        /// <summary>NPCs talk among themselves. It fails with <c>busy</c> or <c>cancelled</c> if the player has one of them.</summary>
        public Task<GroupTalk> ConverseAsync(
            string[] npcs, string about = null, int? turns = null, TurnOptions options = null,
            CancellationToken cancellation = default) =>
            SpeakInGroup("converse", new Map { ["npcs"] = npcs, ["about"] = about, ["turns"] = turns }, options, cancellation);

        /// <summary>The player leaves. The NPC's open turns fail with <c>cancelled</c>.</summary>
        public Task EndAsync(string npc) => Call("end", new Map { ["npc"] = npc });

        /// <summary>Lines that the player might say next.</summary>
        public Task<Suggestion[]> SuggestAsync(string npc, int count = 3, CancellationToken cancellation = default) => Call(
            "suggest", new Map { ["npc"] = npc, ["count"] = count },
            result => result["suggestions"].AsList(item => new Suggestion(item)), cancellation);

        /// <summary>What these NPCs are doing, or by default all that are not idle.</summary>
        public Task<Activity[]> ListActivitiesAsync(string[] npcs = null) => Call(
            "activities", new Map { ["npcs"] = npcs }, result => result["activities"].AsList(item => new Activity(item)));

        private Task<Reply> Speak(string op, Map fields, TurnOptions options, CancellationToken cancellation)
        {
            var speech = new Speech(this, new Request(op, fields) { Token = cancellation }, options);
            return Call(speech.Request, speech.Finish, speech.FallBack);
        }

        private Task<GroupTalk> SpeakInGroup(string op, Map fields, TurnOptions options, CancellationToken cancellation)
        {
            var speech = new Speech(this, new Request(op, fields) { Token = cancellation }, options);
            return Call(
                speech.Request, result => new GroupTalk(result),
                error => new GroupTalk(new Map { ["lines"] = new[] { speech.FallBack(error).Fields } }));
        }

        private void OnUnpromptedLine(Value line)
        {
            var reply = new Reply(line, line["npc"].AsString());
            if (reply.Text != "")
            {
                Raise(TextSpoken, reply.Npc, reply.Text);
                Raise(SentenceSpoken, reply.Npc, reply.Text);
            }
            Raise(Replied, reply.Npc, reply);
        }

        private string NextFallbackLine(string npc)
        {
            string[] lines = FindNpc(npc)?.FallbackLines ?? spareLines.GetValueOrDefault(npc ?? "");
            return lines is { Length: > 0 } ? lines[fallbacksSpoken++ % lines.Length] : "…";
        }

        /// <summary>Turns the messages of one request for speech into events.</summary>
        private sealed class Speech
        {
            private readonly TownsfolkClient client;
            private readonly TurnOptions options;
            private readonly StringBuilder said = new StringBuilder();
            private string npc;

            public Speech(TownsfolkClient client, Request request, TurnOptions options)
            {
                (this.client, Request, this.options) = (client, request, options ?? new TurnOptions());
                this.options.AddTo(request.Fields);
                npc = request.Npcs.Length > 0 ? request.Npcs[0] : null;
                request.OnEvent = Hear;
            }

            public Request Request { get; }

            public Reply Finish(Value line)
            {
                var reply = new Reply(line, npc);
                said.Clear();
                client.Raise(options.OnLine, reply);
                client.Raise(client.Replied, npc, reply);
                return reply;
            }

            public Reply FallBack(Exception error)
            {
                string code = (error as TownsfolkException)?.Code;
                if (!Request.AwaitsLine || code is not (ErrorCode.SidecarDown or ErrorCode.ModelMissing or ErrorCode.ModelFailed))
                    throw error;
                bool interrupted = said.Length > 0;
                if (!interrupted)
                {
                    Show(client.NextFallbackLine(npc));
                    client.Raise(client.SentenceSpoken, npc, said.ToString());
                }
                return Finish(Reply.Fallback(npc, said.ToString(), code, interrupted, client.FindNpc(npc)));
            }

            private void Hear(Value message)
            {
                npc = message["npc"].AsString() ?? npc;
                string type = message["type"].AsString();
                if (type == "tool_call") client.RunTool(npc, message, Request.Abandoned != null);
                else if (Request.Abandoned != null) return;
                else if (type == "text") Show(message["text"].AsString());
                else if (type == "sentence") client.Raise(client.SentenceSpoken, npc, message["text"].AsString());
                else if (type == "cue") client.Raise(client.Cued, npc, new Cue(message));
                else if (type == "speech") Finish(message);
            }

            private void Show(string text)
            {
                if (said.Length == 0) client.Raise(options.OnSpeaker, npc);
                said.Append(text);
                client.Raise(options.OnText, text);
                client.Raise(client.TextSpoken, npc, text);
            }
        }
    }
}
