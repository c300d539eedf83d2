using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Townsfolk
{
    /// <summary>A character that the player can walk up to and talk with, in 2D or 3D. It needs no collider.</summary>
    [AddComponentMenu("Townsfolk/NPC")]
    public sealed class TownsfolkNpc : MonoBehaviour
    {
        internal static readonly List<TownsfolkNpc> Enabled = new List<TownsfolkNpc>();

        // Leaving takes more distance than arriving, so that standing on the edge changes nothing.
        private const float LeavingMargin = 1.3f;

        public NpcProfile profile;

        [Tooltip("Set it to give several characters one persona, each with its own memory. Empty is the persona's id.")]
        public string npcId = "";

        [Tooltip("The name of a character that has its own id. Empty is the persona's.")]
        public string npcName = "";

        public bool greets = true;
        public float range = 2.5f;
        public string prompt = "[E] Talk";
        public bool showsBubble = true;

        [Tooltip("How far above this object the prompt and the bubble stand.")]
        public float bubbleHeight = 2;

        [Tooltip("Optional: a prefab to use in place of the plain bubble.")]
        public SpeechBubble bubblePrefab;

        public Animator animator;
        public AudioSource audioSource;

        public UnityEvent onPlayerEntered = new UnityEvent();
        public UnityEvent onPlayerExited = new UnityEvent();
        public UnityEvent onTalkStarted = new UnityEvent();
        public UnityEvent onTalkEnded = new UnityEvent();
        public UnityEvent<string> onText = new UnityEvent<string>();
        public UnityEvent<string> onSentence = new UnityEvent<string>();
        public UnityEvent<Cue> onCue = new UnityEvent<Cue>();
        public UnityEvent<Reply> onReplied = new UnityEvent<Reply>();
        public UnityEvent<int> onAffinityChanged = new UnityEvent<int>();

        private TownsfolkClient client;
        private Conversation conversation;
        private SpeechBubble bubble;
        private Cue lastCue;
        private int? affinity;

        public string Id => string.IsNullOrEmpty(npcId) ? profile.persona : npcId;

        public float Distance { get; private set; }

        public bool IsPlayerNear { get; private set; }

        public void StartTalk() => conversation?.Begin(Id, greets);

        public void EndTalk()
        {
            if (conversation != null && conversation.Npc == Id) conversation.End();
        }

        /// <summary>A line that nobody prompted, shown in the bubble. It is dropped if the NPC is speaking.</summary>
        public void Bark(string about) => client?.Detach(client.BarkAsync(Id, about, Distance));

        private void OnEnable()
        {
            if (profile == null)
            {
                Debug.LogError($"{name} needs an NPC Profile. Make one with Assets > Create > Townsfolk.", this);
                enabled = false;
                return;
            }
            client = TownsfolkHost.Client;
            conversation = TownsfolkHost.Conversations.Conversation;
            bubble = bubblePrefab != null ? Instantiate(bubblePrefab) : DefaultLayout.CreateBubble();
            DontDestroyOnLoad(bubble.gameObject);
            client.SetSpareLines(Id, profile.spareLines);
            client.TextSpoken += OnText;
            client.SentenceSpoken += OnSentence;
            client.Cued += OnCue;
            client.Replied += OnReplied;
            client.PlayReplaced += JoinPlay;
            conversation.Started += OnStarted;
            conversation.Ended += OnEnded;
            Enabled.Add(this);
            JoinPlay();
        }

        private void OnDisable()
        {
            if (!Enabled.Remove(this)) return;
            EndTalk();
            client.TextSpoken -= OnText;
            client.SentenceSpoken -= OnSentence;
            client.Cued -= OnCue;
            client.Replied -= OnReplied;
            client.PlayReplaced -= JoinPlay;
            conversation.Started -= OnStarted;
            conversation.Ended -= OnEnded;
            (client, conversation, IsPlayerNear) = (null, null, false);
            if (bubble != null) Destroy(bubble.gameObject);
        }

        private void Update()
        {
            ConversationManager manager = TownsfolkHost.Conversations;
            bubble.Prompt = manager.Nearest == this ? prompt : "";
            bubble.Position = transform.position + Vector3.up * bubbleHeight;
            Transform player = manager.Player;
            Distance = player != null ? Vector3.Distance(player.position, transform.position) : 0;
            bool isNear = player != null && Distance <= (IsPlayerNear ? range * LeavingMargin : range);
            if (isNear == IsPlayerNear) return;
            IsPlayerNear = isNear;
            if (!isNear) EndTalk();
            (isNear ? onPlayerEntered : onPlayerExited).Invoke();
        }

        // A save from before this character first appeared does not have it.
        private void JoinPlay()
        {
            affinity = null;
            bubble.Hide();
            if (Id != profile.persona) client.Detach(client.SpawnAsync(Id, profile.persona, npcName == "" ? null : npcName));
        }

        private void OnStarted(string npc)
        {
            if (npc != Id) return;
            Play(profile.greetingSound);
            onTalkStarted.Invoke();
        }

        private void OnEnded(string npc)
        {
            if (npc != Id) return;
            if (bubble != null) bubble.Hide();
            Play(profile.farewellSound);
            onTalkEnded.Invoke();
        }

        private void OnText(string npc, string text)
        {
            if (npc != Id) return;
            if (showsBubble) bubble.Append(text);
            onText.Invoke(text);
        }

        private void OnSentence(string npc, string sentence)
        {
            if (npc == Id) onSentence.Invoke(sentence);
        }

        private void OnCue(string npc, Cue cue)
        {
            if (npc != Id) return;
            if (cue.Phase == "thinking") bubble.Hide();
            if (cue.Action != lastCue?.Action) Animate(cue.Action);
            if (cue.Emotion != lastCue?.Emotion) Animate(cue.Emotion);
            lastCue = cue;
            onCue.Invoke(cue);
        }

        private void OnReplied(string npc, Reply reply)
        {
            if (npc != Id) return;
            bubble.EndLine();
            int? before = affinity;
            affinity = reply.Affinity?.Score ?? affinity;
            if (affinity != before) onAffinityChanged.Invoke(affinity.Value);
            onReplied.Invoke(reply);
        }

        private void Animate(string actionOrEmotion)
        {
            if (animator == null) return;
            foreach (NpcProfile.CueTrigger entry in profile.animations)
                if (entry.actionOrEmotion == actionOrEmotion) animator.SetTrigger(entry.trigger);
        }

        private void Play(AudioClip clip)
        {
            if (clip != null && audioSource != null && audioSource.isActiveAndEnabled) audioSource.PlayOneShot(clip);
        }
    }
}
