using System.Collections.Generic;
using TMPro;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Townsfolk
{
    /// <summary>Opens by itself when the player talks to an NPC. Make one with GameObject > Townsfolk > Dialogue Panel.</summary>
    [AddComponentMenu("")]
    public sealed class DialoguePanel : MonoBehaviour
    {
        private const int MaxLineLength = 2000;

        // Some input methods commit their text first, and let the Enter through just after.
        private const int CommitFrames = 2;

        private static readonly string[] ThinkingDots = { ".", "..", "..." };

        [Tooltip("0 shows text as it arrives.")]
        public float charactersPerSecond = 45;

        [Tooltip("The least time before an answer begins to show.")]
        public float thinkingSeconds = 0.35f;

        [Tooltip("The model writes suggested replies, which keeps it busy between turns. 0 offers none, but a flow's options always show.")]
        [Range(0, 6)] public int suggestionCount = 3;

        [Tooltip("Tells the player that the character is driven by AI. Some stores and laws require it.")]
        public bool showsAiMark = true;

        public string playerName = "You";

        [Header("Parts")]
        public GameObject window;
        public TMP_Text nameLabel;
        public TMP_Text thinkingLabel;
        public GameObject aiMark;
        public DialogueHistory history;
        public Button suggestionTemplate;
        public TMP_InputField input;
        public Button sendButton;
        public Button leaveButton;

        private readonly Typewriter typewriter = new Typewriter();
        private readonly List<GameObject> suggestions = new List<GameObject>();
        private TownsfolkClient client;
        private Conversation conversation;
        private string lastNpc;
        private string speaker;
        private bool isAnswering;
        private int composedOnFrame;

        private bool IsInputMethodBusy => Controls.IsComposing || Time.frameCount - composedOnFrame <= CommitFrames;

        /// <summary>Sends what has been typed. While the NPC is answering, it keeps the text and hurries the answer.</summary>
        public void Submit()
        {
            Type(double.PositiveInfinity);
            if (conversation.Say(input.text)) input.SetTextWithoutNotify("");
        }

        private void OnEnable()
        {
            client = TownsfolkHost.Client;
            conversation = TownsfolkHost.Conversations.Conversation;
            client.PlayReplaced += history.Clear;
            conversation.Started += OnStarted;
            conversation.Ended += OnEnded;
            conversation.TurnStarted += OnTurnStarted;
            conversation.LineStarted += OnLineStarted;
            conversation.TextSpoken += typewriter.Append;
            conversation.TurnEnded += OnTurnEnded;
            conversation.Suggested += Offer;
            input.onSubmit.AddListener(OnEnter);
            input.onValueChanged.AddListener(OnDraft);
            sendButton.onClick.AddListener(Submit);
            leaveButton.onClick.AddListener(conversation.End);
            input.richText = false;
            input.onFocusSelectAll = false;
            input.restoreOriginalTextOnEscape = false;
            input.characterLimit = MaxLineLength;
            window.SetActive(false);
            // With scene reload turned off a field can outlive Play mode, while the count of frames starts again.
            composedOnFrame = -CommitFrames - 1;
        }

        private void OnDisable()
        {
            client.PlayReplaced -= history.Clear;
            conversation.Started -= OnStarted;
            conversation.Ended -= OnEnded;
            conversation.TurnStarted -= OnTurnStarted;
            conversation.LineStarted -= OnLineStarted;
            conversation.TextSpoken -= typewriter.Append;
            conversation.TurnEnded -= OnTurnEnded;
            conversation.Suggested -= Offer;
            input.onSubmit.RemoveListener(OnEnter);
            input.onValueChanged.RemoveListener(OnDraft);
            sendButton.onClick.RemoveListener(Submit);
            leaveButton.onClick.RemoveListener(conversation.End);
            conversation.End();
        }

        // After the EventSystem's Update, in which the input field gives up its focus on Enter.
        private void LateUpdate()
        {
            if (!window.activeSelf) return;
            if (Controls.IsComposing) composedOnFrame = Time.frameCount;
            Type(Time.unscaledDeltaTime);
            bool isThinking = isAnswering && typewriter.Visible == "";
            thinkingLabel.text = isThinking ? ThinkingDots[(int)(Time.unscaledTime * 3) % ThinkingDots.Length] : "";
            sendButton.interactable = conversation.CanSay;
            KeepFocus();
            if (Controls.LeavePressed && !IsInputMethodBusy) conversation.End();
        }

        private void OnStarted(string npc)
        {
            if (npc != lastNpc) history.Clear();
            lastNpc = speaker = npc;
            conversation.SuggestionCount = suggestionCount;
            typewriter.CharactersPerSecond = charactersPerSecond;
            Controls.RequireEventSystem();
            EventSystem.current.SetSelectedGameObject(null);
            window.SetActive(true);
            aiMark.SetActive(showsAiMark);
            input.SetTextWithoutNotify("");
            ShowName();
        }

        private void OnEnded(string npc)
        {
            FinishLine();
            Withdraw();
            isAnswering = false;
            window.SetActive(false);
        }

        private void OnTurnStarted(string line)
        {
            FinishLine();
            Withdraw();
            isAnswering = true;
            if (line != null) history.AddLine($"{playerName}: {line}", history.playerColor);
        }

        private void OnLineStarted(string npc)
        {
            if (!typewriter.IsEmpty) FinishLine();
            speaker = npc;
        }

        private void OnTurnEnded(Reply reply)
        {
            isAnswering = false;
            if (reply == null) typewriter.Append("…");
            ShowName();
        }

        private void OnEnter(string line)
        {
            if (!IsInputMethodBusy) Submit();
        }

        private void OnDraft(string draft)
        {
            PlainText.CoverChinese(draft);
            conversation.Draft(draft);
        }

        private void ShowName()
        {
            nameLabel.SetPlainText(conversation.NpcName);
            nameLabel.color = history.ColorOf(lastNpc);
        }

        private void Type(double seconds)
        {
            bool isFirst = typewriter.Visible == "";
            if (!typewriter.Advance(seconds)) return;
            string line = $"{client.FindNpc(speaker)?.Name ?? speaker}: {typewriter.Visible}";
            if (isFirst) history.AddLine(line, history.ColorOf(speaker));
            else history.ReplaceLast(line);
        }

        private void FinishLine()
        {
            Type(double.PositiveInfinity);
            typewriter.Restart(thinkingSeconds);
        }

        private void Withdraw()
        {
            suggestions.ForEach(Destroy);
            suggestions.Clear();
        }

        private void Offer(Suggestion[] lines)
        {
            Withdraw();
            foreach (Suggestion line in lines)
            {
                Button button = Instantiate(suggestionTemplate, suggestionTemplate.transform.parent);
                button.gameObject.SetActive(true);
                button.GetComponentInChildren<TMP_Text>().SetPlainText(line.Text);
                button.onClick.AddListener(() => conversation.Say(line));
                suggestions.Add(button.gameObject);
            }
            if (Controls.UsesGamepad && lines.Length > 0) EventSystem.current.SetSelectedGameObject(suggestions[0]);
        }

        // The focus may rest on a suggestion or on another menu, but it is never left on nothing.
        private void KeepFocus()
        {
            if (EventSystem.current == null || input.isFocused) return;
            GameObject selected = EventSystem.current.currentSelectedGameObject;
            if (selected == null || selected == input.gameObject || selected == sendButton.gameObject)
                input.ActivateInputField();
        }
    }
}
