using System;

namespace Townsfolk
{
    /// <summary>A typed view of something that the sidecar sent. The protocol's page describes each field.</summary>
    public abstract class Message
    {
        private protected Message(Value fields) => Fields = fields;

        /// <summary>Every field, with those that have no property here.</summary>
        public Value Fields { get; }

        public override string ToString() => Fields.ToString();
    }

    public sealed class Reply : Message
    {
        internal Reply(Value fields, string npc) : base(fields) => Npc = npc;

        /// <summary>The speaker's id.</summary>
        public string Npc { get; }

        public string Text => Fields["text"].AsString();
        public string Action => Fields["action"].AsString();
        public string Emotion => Fields["emotion"].AsString();
        public string Thoughts => Fields["thoughts"].AsString();
        public double Seconds => Fields["duration"].AsDouble();
        public string Mood => Fields["mood"].AsString();

        /// <summary>Null in a fallback line of the client's own, which changes no feelings.</summary>
        public Affinity Affinity => Fields["affinity"].IsNil ? null : new Affinity(Fields["affinity"]);

        /// <summary><c>model</c>, <c>cache</c>, <c>script</c> or <c>fallback</c>.</summary>
        public string Source => Fields["source"].AsString();
        public string Reason => Fields["reason"].AsString();
        public bool Interrupted => Fields["interrupted"].AsBool();
        public bool EndsConversation => Fields["ends_conversation"].AsBool();
        public Value Trace => Fields["trace"];

        /// <summary>Null unless a flow had a part in the turn.</summary>
        public FlowStatus Flow => FlowStatus.In(Fields);

        /// <summary>The other NPCs that heard the line, and remember it.</summary>
        public string[] HeardBy => Fields["heard_by"].AsStrings();

        /// <summary>Null, unless nobody asked for the line: <c>flow</c>, <c>skill</c>, <c>act</c>, <c>greeting</c> or <c>chat</c>.</summary>
        public string Cause => Fields["cause"].AsString();

        internal static Map Fallback(string id, string text, string reason, bool interrupted, NpcInfo npc) => new Map
        {
            ["npc"] = id,
            ["text"] = text,
            ["action"] = npc?.Actions[0],
            ["emotion"] = npc?.Emotions[0],
            ["duration"] = DisplayText.ReadingSeconds(text),
            ["source"] = "fallback",
            ["reason"] = reason,
            ["interrupted"] = interrupted,
        };
    }

    public sealed class Cue : Message
    {
        internal Cue(Value fields) : base(fields) { }

        public string Action => Fields["action"].AsString();
        public string Emotion => Fields["emotion"].AsString();

        /// <summary><c>thinking</c>, <c>speaking</c> or <c>closing</c>.</summary>
        public string Phase => Fields["phase"].AsString();
    }

    public sealed class Suggestion : Message
    {
        internal Suggestion(Value fields) : base(fields) { }

        public string Text => Fields["text"].AsString();

        /// <summary>The id of an authored choice, or null.</summary>
        public string Choice => Fields["choice"].AsString();
    }

    public sealed class Affinity : Message
    {
        internal Affinity(Value fields) : base(fields) { }

        /// <summary>From 0 to 100.</summary>
        public int Score => Fields["score"].AsInt();
        public string Level => Fields["level"].AsString();
    }

    public class Feelings : Message
    {
        internal Feelings(Value fields) : base(fields) { }

        public Affinity Affinity => new Affinity(Fields["affinity"]);
        public double Trust => Fields["trust"].AsDouble();
        public string Mood => Fields["mood"].AsString();
        public string Goal => Fields["goal"].AsString();
    }

    public sealed class NpcInfo : Feelings
    {
        internal NpcInfo(Value fields) : base(fields) { }

        public string Id => Fields["id"].AsString();
        public string Persona => Fields["persona"].AsString();
        public string Name => Fields["name"].AsString();
        public string Title => Fields["title"].AsString();
        public string Language => Fields["language"].AsString();
        public string[] Actions => Fields["actions"].AsStrings();
        public string[] Emotions => Fields["emotions"].AsStrings();
        public string[] FallbackLines => Fields["fallback_lines"].AsStrings();
    }

    public sealed class Recollection : Message
    {
        internal Recollection(Value fields) : base(fields) { }

        public long Id => Fields["memory"].AsLong();
        public string Text => Fields["text"].AsString();
        public double Score => Fields["score"].AsDouble();
    }

    public sealed class SaveSlot : Message
    {
        internal SaveSlot(Value fields) : base(fields) { }

        public string Name => Fields["slot"].AsString();
        public string Path => Fields["path"].AsString();
        public string Snapshot => Fields["snapshot"].AsString();
        public DateTimeOffset SavedAt => DateTimeOffset.UnixEpoch.AddSeconds(Fields["saved_at"].AsDouble());
    }

    public sealed class Status : Message
    {
        internal Status(Value fields) : base(fields) { }

        /// <summary><c>loading</c>, <c>ready</c>, <c>failed</c> or <c>released</c>.</summary>
        public string State => Fields["state"].AsString();
        public TownsfolkException Error => Fields["error"].IsNil ? null : TownsfolkException.From(Fields["error"]);
        public string Model => Fields["model"].AsString();
        public string Device => Fields["device"].AsString();

        /// <summary>Why that device.</summary>
        public string Reason => Fields["reason"].AsString();
        public string LogFile => Fields["log"].AsString();
    }

    public sealed class ContentProblem : Message
    {
        internal ContentProblem(Value fields) : base(fields) { }

        public string File => Fields["file"].AsString();
        public int Line => Fields["line"].AsInt();
        public bool IsError => Fields["severity"].AsString() == "error";

        /// <summary>The file, the line, the cause and the fix.</summary>
        public string Text => Fields["message"].AsString();
    }
}
