using System;
using System.Linq;

namespace Townsfolk
{
    /// <summary>How many world events an NPC takes in, and how often its position is reported.</summary>
    public enum Tier
    {
        Eco,
        Standard,
        Realtime,
    }

    [Flags]
    public enum Acts
    {
        None = 0,
        Move = 1,
        WalkTo = 2,
        Follow = 4,
        Rotate = 8,
        Jump = 16,
        Say = 32,
        Interact = 64,
    }

    /// <summary>What an NPC's body can do. It has fields so that Unity's Inspector can show it.</summary>
    [Serializable]
    public sealed class BodyOptions
    {
        // In the order of the flags.
        private static readonly string[] ActNames = { "move", "walk_to", "follow", "rotate", "jump", "say", "interact" };

        public Acts acts = Acts.None;

        /// <summary>How far it notices things and events.</summary>
        public float radius = 10;

        /// <summary>How far its talk carries.</summary>
        public float voice = 5;

        public Tier tier = Tier.Standard;

        /// <summary>It may greet the player first.</summary>
        public bool greets = true;

        /// <summary>It may start talk with an NPC that it meets.</summary>
        public bool chats;

        internal Map ToFields(string npc) => new Map
        {
            ["npc"] = npc,
            ["acts"] = ActNames.Where((_, flag) => ((int)acts >> flag & 1) != 0).ToArray(),
            ["radius"] = radius,
            ["voice"] = voice,
            ["tier"] = tier switch { Tier.Eco => "eco", Tier.Realtime => "realtime", _ => "standard" },
            ["greets"] = greets,
            ["chats"] = chats,
        };
    }
}
