using System.Numerics;

namespace Townsfolk
{
    /// <summary>Where an NPC's flow stands.</summary>
    public sealed class FlowStatus : Message
    {
        private FlowStatus(Value fields) : base(fields) { }

        public string Id => Fields["id"].AsString();
        public string State => Fields["state"].AsString();
        public Value Slots => Fields["slots"];

        /// <summary>What the player can pick. Pass one to <c>SayAsync</c>.</summary>
        public Suggestion[] Options => Fields["options"].AsList(item => new Suggestion(item));
        public bool Ended => Fields["ended"].AsBool();

        internal static FlowStatus In(Value message) => message["flow"].IsNil ? null : new FlowStatus(message["flow"]);
    }

    /// <summary>An event on the bus that flows, skills and the game share.</summary>
    public sealed class TownEvent : Message
    {
        internal TownEvent(Value fields) : base(fields) { }

        /// <summary>In the form <c>domain.skill.action</c>.</summary>
        public string Name => Fields["name"].AsString();
        public Value Data => Fields["data"];

        /// <summary>Whom it concerns, or null.</summary>
        public string Npc => Fields["npc"].AsString();
    }

    /// <summary>What was said in a group, or between NPCs.</summary>
    public sealed class GroupTalk : Message
    {
        internal GroupTalk(Value fields) : base(fields) { }

        public Reply[] Lines => Fields["lines"].AsList(line => new Reply(line, line["npc"].AsString()));
        public Rumour[] Passed => Fields["passed"].AsList(item => new Rumour(item));
    }

    /// <summary>A piece of news that one NPC told to others.</summary>
    public sealed class Rumour : Message
    {
        internal Rumour(Value fields) : base(fields) { }

        public string Text => Fields["text"].AsString();
        public string Teller => Fields["teller"].AsString();

        /// <summary>Who said it first.</summary>
        public string Origin => Fields["origin"].AsString();
        public string[] To => Fields["to"].AsStrings();
    }

    public sealed class Activity : Message
    {
        internal Activity(Value fields) : base(fields) { }

        public string Npc => Fields["npc"].AsString();

        /// <summary><c>talking</c> (with the player), <c>chatting</c>, <c>barking</c>, <c>acting</c>, <c>flow</c> or <c>idle</c>.</summary>
        public string Doing => Fields["doing"].AsString();
        public string[] Company => Fields["company"].AsStrings();

        /// <summary>The act under way, or null.</summary>
        public ActStatus Act => ActStatus.Of(Fields["act"]);

        /// <summary>The running flow, or null.</summary>
        public FlowStatus Flow => FlowStatus.In(Fields);
    }

    public sealed class ActStatus : Message
    {
        private ActStatus(Value fields) : base(fields) { }

        public string Name => Fields["name"].AsString();
        public Value Arguments => Fields["arguments"];

        /// <summary>False if the body refused it, or never answered.</summary>
        public bool Began => !Fields.AsMap().TryGetValue("ok", out Value ok) || ok.AsBool();

        internal static ActStatus Of(Value act) => act["name"].IsNil ? null : new ActStatus(act);
    }

    /// <summary>What an NPC notices.</summary>
    public sealed class Observation : Message
    {
        internal Observation(Value fields) : base(fields) { }

        /// <summary>Nearest first.</summary>
        public Sighting[] Things => Fields["things"].AsList(item => new Sighting(item));
        public string[] Events => Fields["events"].AsList(item => item["text"].AsString());

        /// <summary>The act under way, or null.</summary>
        public ActStatus Act => ActStatus.Of(Fields["act"]);
    }

    public sealed class Sighting : Message
    {
        internal Sighting(Value fields) : base(fields) { }

        public string Id => Fields["id"].AsString();
        public string Kind => Fields["kind"].AsString();
        public string Name => Fields["name"].AsString();
        public string State => Fields["state"].AsString();
        public string[] Interactions => Fields["interactions"].AsStrings();
        public Vector3 Position => Fields["position"].AsPosition();
        public double Distance => Fields["distance"].AsDouble();
    }
}
