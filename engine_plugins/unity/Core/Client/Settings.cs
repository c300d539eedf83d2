using System.Collections.Generic;
using System.Linq;

namespace Townsfolk
{
    /// <summary>What the game has told the sidecar that is no part of play, and so dies with the process.</summary>
    internal sealed class Settings
    {
        private readonly Dictionary<string, Map> latest = new Dictionary<string, Map>();

        public static bool Covers(string op) =>
            op is "configure" or "register_tools" or "set_enum" or "pause" or "release" or "resume";

        /// <summary>Notes a request that the sidecar has accepted.</summary>
        public void Record(Value request)
        {
            string op = request["op"].AsString();
            if (op == "resume")
            {
                latest.Remove("pause");
                latest.Remove("release");
                return;
            }
            string key = op is "register_tools" or "set_enum"
                ? $"{op} {request["npc"]} {request["tool"]} {request["parameter"]}"
                : op;
            if (op != "configure" || !latest.ContainsKey(key)) latest[key] = new Map();
            foreach (KeyValuePair<string, Value> field in request.AsMap().Where(field => !field.Value.IsNil))
                latest[key][field.Key] = field.Value;
        }

        /// <summary>Tools come before their live values.</summary>
        public IEnumerable<Request> Replay() => latest.Values
            .Select(fields => new Request(fields["op"].AsString(), fields))
            .OrderBy(request => request.Op == "set_enum");
    }
}
