using System.Collections.Generic;
using System.Linq;

namespace Townsfolk
{
    /// <summary>What the game has told the sidecar that is no part of play, and so dies with the process.</summary>
    internal sealed class Settings
    {
        private readonly Dictionary<(string Op, string Subject), Map> latest = new Dictionary<(string, string), Map>();

        public static bool Covers(string op) =>
            op is "configure" or "register_tools" or "set_enum" or "pause" or "release" or "resume"
                or "set_body" or "remove_body";

        /// <summary>Notes a request that the sidecar has accepted.</summary>
        public void Record(Value request)
        {
            string op = request["op"].AsString();
            string subject = string.Join("\n", new[] { "npc", "tool", "parameter" }.Select(name => $"{request[name].Content}"));
            string[] undone = op switch
            {
                "resume" => new[] { "pause", "release" },
                "remove_body" or "despawn" => new[] { "set_body" },
                _ => null,
            };
            if (undone != null)
            {
                foreach (string other in undone) latest.Remove((other, subject));
                return;
            }
            if (op != "configure" || !latest.TryGetValue((op, subject), out Map kept)) latest[(op, subject)] = kept = new Map();
            foreach (KeyValuePair<string, Value> field in request.AsMap().Where(field => !field.Value.IsNil))
                kept[field.Key] = field.Value;
        }

        /// <summary>Tools come before their live values.</summary>
        public IEnumerable<Request> Replay() => latest.Values
            .Select(fields => new Request(fields["op"].AsString(), fields))
            .OrderBy(request => request.Op == "set_enum");
    }
}
