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

        public long? Seed { get; set; }

        public double? Temperature { get; set; }

        public double? TimeoutSeconds { get; set; }

        /// <summary>Asks for <see cref="Reply.Thoughts"/>.</summary>
        public bool Thoughts { get; set; }

        /// <summary>Asks for <see cref="Reply.Trace"/>.</summary>
        public bool Trace { get; set; }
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
            string npc, string about = null, double distance = 0, TurnOptions options = null,
            CancellationToken cancellation = default) =>
            Speak("bark", new Map { ["npc"] = npc, ["about"] = about, ["distance"] = distance }, options, cancellation);

        /// <summary>The player leaves. The NPC's open turns fail with <c>cancelled</c>.</summary>
        public Task EndAsync(string npc) => Call("end", new Map { ["npc"] = npc });

        /// <summary>Lines that the player might say next.</summary>
        public Task<Suggestion[]> SuggestAsync(string npc, int count = 3, CancellationToken cancellation = default) => Call(
            "suggest", new Map { ["npc"] = npc, ["count"] = count },
            result => result["suggestions"].AsList(item => new Suggestion(item)), cancellation);

        private Task<Reply> Speak(string op, Map fields, TurnOptions options, CancellationToken cancellation)
        {
            options ??= new TurnOptions();
            fields["seed"] = options.Seed;
            fields["temperature"] = options.Temperature;
            fields["timeout"] = options.TimeoutSeconds;
            fields["thoughts"] = options.Thoughts;
            fields["trace"] = options.Trace;
            var request = new Request(op, fields) { Token = cancellation };
            string npc = request.Npc;
            var said = new StringBuilder();

            void Show(string text)
            {
                said.Append(text);
                Raise(options.OnText, text);
                Raise(TextSpoken, npc, text);
            }

            Reply Finish(Value result)
            {
                var reply = new Reply(result);
                Raise(Replied, npc, reply);
                return reply;
            }

            Reply FallBack(Exception error)
            {
                string code = (error as TownsfolkException)?.Code;
                if (op == "bark" || code is not (ErrorCode.SidecarDown or ErrorCode.ModelMissing or ErrorCode.ModelFailed))
                    throw error;
                bool interrupted = said.Length > 0;
                if (!interrupted)
                {
                    Show(NextFallbackLine(npc));
                    Raise(SentenceSpoken, npc, said.ToString());
                }
                return Finish(Reply.Fallback(said.ToString(), code, interrupted, FindNpc(npc)));
            }

            request.OnEvent = message =>
            {
                string type = message["type"].AsString();
                if (type == "tool_call") RunTool(new ToolCall(this, npc, message), request.Abandoned != null);
                else if (request.Abandoned != null) return;
                else if (type == "text") Show(message["text"].AsString());
                else if (type == "sentence") Raise(SentenceSpoken, npc, message["text"].AsString());
                else if (type == "cue") Raise(Cued, npc, new Cue(message));
            };
            return Call(request, Finish, FallBack);
        }

        private string NextFallbackLine(string npc)
        {
            string[] lines = FindNpc(npc)?.FallbackLines ?? spareLines.GetValueOrDefault(npc ?? "");
            return lines is { Length: > 0 } ? lines[fallbacksSpoken++ % lines.Length] : "…";
        }
    }
}
