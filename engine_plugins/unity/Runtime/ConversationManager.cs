using UnityEngine;

namespace Townsfolk
{
    /// <summary>Keeps one conversation active, and offers the next with the nearest NPC in range.</summary>
    [AddComponentMenu("")]
    public sealed class ConversationManager : MonoBehaviour
    {
        [Tooltip("Start a conversation on E or a gamepad's bottom button. Turn it off to call TalkToNearest yourself.")]
        public bool readsInput = true;

        private Conversation conversation;
        private TownsfolkClient client;
        private NpcDirectory directory;
        private Transform player;
        private Vector3 lastSeenAt;
        private bool reportsPlayer;
        private bool isPlayerReported;
        private int soughtOnFrame = -1;
        private int lastTalkingFrame;

        /// <summary>Whom NPCs notice. By default it is the object tagged Player.</summary>
        public Transform Player
        {
            get
            {
                if (player != null || soughtOnFrame == Time.frameCount) return player;
                soughtOnFrame = Time.frameCount;
                if (GameObject.FindWithTag("Player") is GameObject tagged) player = tagged.transform;
                return player;
            }
            set => player = value;
        }

        public Conversation Conversation
        {
            get
            {
                Connect();
                return conversation;
            }
        }

        /// <summary>While it is true, the keys that the player presses are a line of text and not movement.</summary>
        public bool IsTalking => Conversation.Npc != null;

        /// <summary>The NPC that shows its prompt, or null.</summary>
        public TownsfolkNpc Nearest { get; private set; }

        internal NpcDirectory Directory
        {
            get
            {
                Connect();
                return directory;
            }
        }

        public void TalkToNearest()
        {
            if (Nearest != null) Nearest.StartTalk();
        }

        /// <summary>From the first body on, the sidecar is told where the player is.</summary>
        internal void ReportPlayer() => reportsPlayer = true;

        private void Connect()
        {
            if (client == TownsfolkHost.Client) return;
            conversation = new Conversation(client = TownsfolkHost.Client);
            directory = new NpcDirectory(client, conversation);
            (reportsPlayer, isPlayerReported) = (false, false);
        }

        // With scene reload turned off a field can outlive Play mode, while the count of frames starts again.
        private void OnEnable() => lastTalkingFrame = 0;

        private void Update()
        {
            Conversation.Advance(Time.unscaledDeltaTime);
            if (reportsPlayer) FollowPlayer();
            if (IsTalking) lastTalkingFrame = Time.frameCount;
            TownsfolkNpc nearest = IsTalking ? null : FindNearest();
            // The model reads ahead for one NPC at a time, so only the one that would be addressed asks.
            if (nearest != null && nearest != Nearest) client.Detach(client.PrepareAsync(nearest.Id));
            Nearest = nearest;
            // The press that closed one conversation must not open the next.
            if (readsInput && Time.frameCount > lastTalkingFrame + 1 && Controls.TalkPressed()) TalkToNearest();
        }

        private void FollowPlayer()
        {
            if (isPlayerReported == (Player != null)) return;
            isPlayerReported = !isPlayerReported;
            if (isPlayerReported) client.Surroundings.Track(Surroundings.Player, PlayerPosition, Tier.Realtime);
            else client.Surroundings.Remove(Surroundings.Player);
        }

        // The client polls before this updates, so it may ask once after the player has been destroyed.
        private System.Numerics.Vector3 PlayerPosition() => (player != null ? lastSeenAt = player.position : lastSeenAt).ToNumerics();

        private TownsfolkNpc FindNearest()
        {
            TownsfolkNpc nearest = null;
            foreach (TownsfolkNpc npc in directory.All)
                if (npc.IsPlayerNear && (nearest == null || npc.Distance < nearest.Distance)) nearest = npc;
            return nearest;
        }
    }
}
