using System;

namespace Townsfolk
{
    /// <summary>Something that an NPC's body is to do. The protocol's page lists the arguments of each.</summary>
    public sealed class Act
    {
        private const int MaxReasonColumns = 200;

        private readonly ToolCall call;
        private string failure;
        private bool hasEnded;

        internal Act(ToolCall call) => this.call = call;

        /// <summary>It carries null, or the reason for a failure. An act that is replaced or dropped has no ending.</summary>
        public event Action<string> Ended;

        public string Npc => call.Npc;

        /// <summary><c>move</c>, <c>walk_to</c>, <c>follow</c>, <c>rotate</c>, <c>jump</c> or <c>interact</c>.</summary>
        public string Name => call.Name;

        public Value Arguments => call.Arguments;

        /// <summary>The id of a thing or a character, or null.</summary>
        public string Target => Arguments["target"].AsString();

        /// <summary>It has ended, or a load or a new game has come since. The body should stop.</summary>
        public bool IsOver => hasEnded || call.IsSuperseded;

        /// <summary>It has arrived, or is done. Only the first ending counts.</summary>
        public void Finish() => End(null);

        /// <summary>The NPC is told the reason.</summary>
        public void Fail(string reason) => End(reason.Substring(0, DisplayText.Fitting(reason, MaxReasonColumns)));

        internal void WhenEnded(Action<string> then)
        {
            if (hasEnded) then(failure);
            else Ended = then + Ended;
        }

        private void End(string reason)
        {
            if (IsOver) return;
            (hasEnded, failure) = (true, reason);
            Ended?.Invoke(reason);
        }
    }
}
