using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Townsfolk
{
    /// <summary>A character that the player can walk up to and talk with, in 2D or 3D. It needs no collider.</summary>
    [AddComponentMenu("Townsfolk/NPC")]
    public sealed class TownsfolkNpc : MonoBehaviour
    {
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

        [Tooltip("Other NPCs that join in when the player talks to this one, and in its Chat.")]
        public TownsfolkNpc[] company = Array.Empty<TownsfolkNpc>();

        public bool showsBubble = true;

        [Tooltip("The bubble is hidden from a player who is farther off than this.")]
        public float bubbleRange = 25;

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

        private readonly Caption caption = new Caption();
        private ConversationManager manager;
        private NpcDirectory directory;
        private Conversation conversation;
        private SpeechBubble bubble;
        private string lastAction;
        private string lastEmotion;
        private int? affinity;

        public string Id => string.IsNullOrEmpty(npcId) ? profile.persona : npcId;

        public float Distance { get; private set; }

        public bool IsPlayerNear { get; private set; }

        /// <summary>Null unless it is enabled.</summary>
        internal TownsfolkClient Client { get; private set; }

        /// <summary>Its id when it was enabled.</summary>
        internal string ListedAs { get; private set; }

        private IEnumerable<string> CompanyIds => company.Where(other => other != null && other.Client != null).Select(other => other.Id);

        public void StartTalk() => conversation?.Begin(Id, greets);

        /// <summary>Opens a conversation with the flow's first line.</summary>
        public void StartFlow(string flow) => conversation?.BeginFlow(Id, flow);

        public void EndTalk()
        {
            if (conversation != null && conversation.Npc == Id) conversation.End();
        }

        /// <summary>A line that nobody prompted, shown in the bubble. It is dropped if the NPC is speaking.</summary>
        public void Bark(string about) => Client?.Detach(Client.BarkAsync(Id, about, Distance));

        /// <summary>It and its company talk among themselves, in their bubbles. It is dropped if one of them is speaking.</summary>
        public void Chat(string about) =>
            Client?.Detach(Client.ConverseAsync(CompanyIds.Prepend(Id).ToArray(), about, null, new TurnOptions { Distance = Distance }));

        // A save from before this character first appeared does not have it.
        internal void JoinPlay()
        {
            affinity = null;
            caption.Clear();
            if (Id != profile.persona) Client.Detach(Client.SpawnAsync(Id, profile.persona, npcName == "" ? null : npcName));
            if (TryGetComponent(out TownsfolkBody body)) body.Attach();
        }

        internal void OnStarted()
        {
            conversation.Company = CompanyIds.ToArray();
            Play(profile.greetingSound);
            onTalkStarted.Invoke();
        }

        internal void OnEnded()
        {
            caption.Clear();
            Play(profile.farewellSound);
            onTalkEnded.Invoke();
        }

        internal void OnText(string text)
        {
            if (showsBubble) RequireBubble().Append(text);
            onText.Invoke(text);
        }

        internal void OnCue(Cue cue)
        {
            // A turn that was cancelled never ended its line, and the player has read the last one in the panel.
            if (cue.Phase == "thinking") caption.EndLine();
            if (cue.Phase == "thinking" && conversation.Npc == Id) caption.Clear();
            if (cue.Action != lastAction) Animate(lastAction = cue.Action);
            if (cue.Emotion != lastEmotion) Animate(lastEmotion = cue.Emotion);
            onCue.Invoke(cue);
        }

        internal void OnReplied(Reply reply)
        {
            caption.EndLine();
            if (conversation.Npc != Id)
                foreach (string listener in reply.HeardBy) directory.Find(listener)?.caption.WaitFor(caption);
            // A line that nobody asked for comes whole, with no cues.
            if (reply.Cause != null && reply.Text != "")
            {
                Animate(reply.Action);
                if (reply.Emotion != lastEmotion) Animate(lastEmotion = reply.Emotion);
            }
            int? before = affinity;
            affinity = reply.Affinity?.Score ?? affinity;
            if (affinity != before) onAffinityChanged.Invoke(affinity.Value);
            onReplied.Invoke(reply);
        }

        private void OnEnable()
        {
            if (profile == null)
            {
                Debug.LogError($"{name} needs an NPC Profile. Make one with Assets > Create > Townsfolk.", this);
                enabled = false;
                return;
            }
            (Client, manager) = (TownsfolkHost.Client, TownsfolkHost.Conversations);
            (conversation, directory) = (manager.Conversation, manager.Directory);
            Client.SetSpareLines(Id, profile.spareLines);
            ListedAs = Id;
            directory.Add(this);
            JoinPlay();
        }

        private void OnDisable()
        {
            if (Client == null) return;
            EndTalk();
            if (TryGetComponent(out TownsfolkBody body)) body.Detach();
            directory.Remove(this);
            (Client, conversation, IsPlayerNear) = (null, null, false);
            (lastAction, lastEmotion) = (null, null);
            if (bubble != null) Destroy(bubble.gameObject);
            bubble = null;
        }

        private void Update()
        {
            Transform player = manager.Player;
            Distance = player != null ? Vector3.Distance(player.position, transform.position) : 0;
            if (manager.Nearest == this) RequireBubble();
            if (bubble != null)
            {
                bubble.Prompt = manager.Nearest == this ? prompt : "";
                bubble.Position = transform.position + Vector3.up * bubbleHeight;
                bubble.IsDistant = !IsPlayerNear && Distance > bubbleRange;
            }
            bool isNear = player != null && Distance <= (IsPlayerNear ? range * LeavingMargin : range);
            if (isNear == IsPlayerNear) return;
            IsPlayerNear = isNear;
            if (!isNear) EndTalk();
            (isNear ? onPlayerEntered : onPlayerExited).Invoke();
        }

        // Made at need, since each is a canvas, and most of a large town never speaks.
        private SpeechBubble RequireBubble()
        {
            if (bubble != null) return bubble;
            bubble = bubblePrefab != null ? Instantiate(bubblePrefab) : DefaultLayout.CreateBubble();
            bubble.Caption = caption;
            DontDestroyOnLoad(bubble.gameObject);
            return bubble;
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
