using System.Collections.Generic;

namespace Townsfolk
{
    /// <summary>The enabled NPCs by id, so that an event costs the same in a town of a thousand as in a room of one.</summary>
    internal sealed class NpcDirectory
    {
        private readonly Dictionary<string, TownsfolkNpc> byId = new Dictionary<string, TownsfolkNpc>();
        private bool hasFailed;

        public NpcDirectory(TownsfolkClient client, Conversation conversation)
        {
            client.TextSpoken += (npc, text) => Find(npc)?.OnText(text);
            client.SentenceSpoken += (npc, sentence) => Find(npc)?.onSentence.Invoke(sentence);
            client.Cued += (npc, cue) => Find(npc)?.OnCue(cue);
            client.Replied += (npc, reply) => Find(npc)?.OnReplied(reply);
            client.PlayReplaced += JoinPlay;
            client.StateChanged += OnStateChanged;
            conversation.Started += npc => Find(npc)?.OnStarted();
            conversation.Ended += npc => Find(npc)?.OnEnded();
        }

        public List<TownsfolkNpc> All { get; } = new List<TownsfolkNpc>();

        public TownsfolkNpc Find(string id) => id == null ? null : byId.GetValueOrDefault(id);

        /// <summary>While two scenes overlap, both may have the character. The newer one speaks for it.</summary>
        public void Add(TownsfolkNpc npc)
        {
            All.Add(npc);
            byId[npc.ListedAs] = npc;
        }

        public void Remove(TownsfolkNpc npc)
        {
            string id = npc.ListedAs;
            All.Remove(npc);
            if (All.FindLast(other => other.ListedAs == id) is TownsfolkNpc twin) (byId[id] = twin).JoinPlay();
            else byId.Remove(id);
        }

        private void JoinPlay() => new List<TownsfolkNpc>(All).ForEach(npc => npc.JoinPlay());

        // While the sidecar had failed, spawns and bodies were refused.
        private void OnStateChanged(SidecarState state)
        {
            if (hasFailed && state == SidecarState.Running) JoinPlay();
            if (state is SidecarState.Failed or SidecarState.Running) hasFailed = state == SidecarState.Failed;
        }
    }
}
