using System;
using System.Numerics;

namespace Townsfolk
{
    /// <summary>An object or a place, as NPCs are told of it.</summary>
    public sealed class Thing
    {
        /// <summary>The kind that NPCs know of from any distance.</summary>
        public const string Place = "place";

        public string Kind { get; set; } = "object";

        /// <summary>What people call it. By default its id.</summary>
        public string Name { get; set; }

        /// <summary>A few words, such as "locked".</summary>
        public string State { get; set; } = "";

        /// <summary>What an NPC can do with it, such as "open".</summary>
        public string[] Interactions { get; set; } = Array.Empty<string>();

        internal Map ToFields(string id, Vector3 position) => new Map
        {
            ["id"] = id,
            ["position"] = position,
            ["kind"] = Kind,
            ["name"] = Name,
            ["state"] = State ?? "",
            ["interactions"] = Interactions,
        };
    }
}
