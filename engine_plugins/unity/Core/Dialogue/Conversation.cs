using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk
{
    /// <summary>The player's one conversation: whom it is with, whose turn it is, and when it is over.</summary>
    public sealed class Conversation
    {
        private readonly TownsfolkClient client;
        private CancellationTokenSource work;
        private int timeline;
        private double? secondsLeft;
        private bool isTurnOpen;
        private bool mayBeInFlow;

        public Conversation(TownsfolkClient client)
        {
            this.client = client;
            client.PlayReplaced += () =>
            {
                if (timeline != client.Timeline) End();
            };
            client.Replied += OnReplied;
        }

        /// <summary>It carries the NPC's id.</summary>
        public event Action<string> Started;

        /// <summary>It carries the NPC's id.</summary>
        public event Action<string> Ended;

        /// <summary>The NPC begins to think. It carries the player's line, or null if the NPC speaks first.</summary>
        public event Action<string> TurnStarted;

        /// <summary>The text that follows is a new line. It carries the speaker's id. A group may say several in a turn.</summary>
        public event Action<string> LineStarted;

        public event Action<string> TextSpoken;

        /// <summary>It carries the reply, or null if the turn failed.</summary>
        public event Action<Reply> TurnEnded;

        /// <summary>The flow's options, or else lines that the player might say. They replace those offered before.</summary>
        public event Action<Suggestion[]> Suggested;

        /// <summary>The id of the NPC being talked to, or null.</summary>
        public string Npc { get; private set; }

        public string NpcName => client.FindNpc(Npc)?.Name ?? Npc;

        /// <summary>Other NPCs that the player's lines are addressed to, except during a flow. Ending empties it.</summary>
        public string[] Company { get; set; } = Array.Empty<string>();

        /// <summary>The NPC's running flow, or null.</summary>
        public FlowStatus Flow { get; private set; }

        /// <summary>A line of the player's is unanswered. A greeting does not count: it may be cut short.</summary>
        public bool IsWaiting { get; private set; }

        public bool CanSay => Npc != null && !IsWaiting && secondsLeft == null && timeline == client.Timeline;

        /// <summary>How many lines to suggest after each reply. They take the model's time, so 0 asks for none.</summary>
        public int SuggestionCount { get; set; }

        /// <summary>Ends a conversation with anyone else first.</summary>
        public void Begin(string npc, bool greet = true)
        {
            if (!Open(npc)) return;
            if (greet) TakeTurn(null, (options, token) => client.GreetAsync(npc, options, token));
            else Offer(null);
        }

        /// <summary>Begins with a flow's first line in place of a greeting, or starts the flow in the open conversation.</summary>
        public void BeginFlow(string npc, string flow, Map slots = null)
        {
            Open(npc);
            if (Npc != npc) return;
            (IsWaiting, secondsLeft) = (false, null);
            // The player's next line would cancel the start, and the flow with it.
            TakeTurn(null, (options, token) => client.StartFlowAsync(npc, flow, slots, options, token), mustFinish: true);
        }

        /// <summary>Says whether the line was sent. It is not while the NPC is answering, or if it is blank.</summary>
        public bool Say(string text) =>
            !string.IsNullOrWhiteSpace(text)
            && TakeTurn(text.Trim(), (options, token) => Company.Length == 0 || Flow != null
                ? client.SayAsync(Npc, text, options, token)
                : (Task)client.AddressAsync(Company.Prepend(Npc).Distinct().ToArray(), text, null, options, token));

        public bool Say(Suggestion picked) => picked.Choice == null
            ? Say(picked.Text)
            : TakeTurn(picked.Text, (options, token) => client.SayAsync(Npc, picked, options, token));

        /// <summary>Call it on each keystroke with the text so far, and the reply starts sooner.</summary>
        public void Draft(string text)
        {
            if (CanSay) client.Detach(client.PrepareAsync(Npc, text));
        }

        public void End()
        {
            if (Npc == null) return;
            string npc = Npc;
            (Npc, Flow, Company, IsWaiting, isTurnOpen, secondsLeft) = (null, null, Array.Empty<string>(), false, false, null);
            work?.Cancel();
            // A parting belongs to the play in which they met, not to a save that has been loaded since.
            if (timeline == client.Timeline) client.Detach(client.EndAsync(npc));
            client.Raise(Ended, npc);
        }

        /// <summary>Call it every frame. A farewell ends the conversation once there has been time to read it.</summary>
        public void Advance(double seconds)
        {
            if ((secondsLeft -= seconds) <= 0) End();
        }

        private bool Open(string npc)
        {
            if (npc == Npc && timeline == client.Timeline) return false;
            End();
            (Npc, timeline, mayBeInFlow) = (npc, client.Timeline, true);
            client.Raise(Started, npc);
            return true;
        }

        private bool TakeTurn(string line, Func<TurnOptions, CancellationToken, Task> send, bool mustFinish = false)
        {
            if (!CanSay) return false;
            (IsWaiting, isTurnOpen) = (line != null || mustFinish, true);
            Reply last = null;
            var options = new TurnOptions
            {
                OnSpeaker = npc => client.Raise(LineStarted, npc),
                OnText = text => client.Raise(TextSpoken, text),
                OnLine = reply => last = reply,
            };
            Await(token => send(options, token), _ => EndTurn(last));
            client.Raise(TurnStarted, line);
            return true;
        }

        private void EndTurn(Reply reply)
        {
            (IsWaiting, isTurnOpen) = (false, false);
            if (reply is { EndsConversation: true } && reply.Npc == Npc) secondsLeft = reply.Seconds;
            client.Raise(TurnEnded, reply);
            Offer(reply?.Npc == Npc ? reply?.Flow : null);
        }

        // A flow or a skill may have the NPC speak at any time, even while the player's line waits its turn.
        private void OnReplied(string npc, Reply reply)
        {
            if (npc != Npc) return;
            mayBeInFlow |= reply.Flow != null;
            if (reply.Cause == null) return;
            bool isWholeTurn = !isTurnOpen;
            if (isWholeTurn) client.Raise(TurnStarted, null);
            if (reply.Text != "")
            {
                client.Raise(LineStarted, npc);
                client.Raise(TextSpoken, reply.Text);
            }
            if (isWholeTurn && npc == Npc) EndTurn(reply);
        }

        /// <param name="flow">Null if the last turn did not tell, since the player may have digressed from a flow.</param>
        private void Offer(FlowStatus flow)
        {
            if (!CanSay || isTurnOpen) return;
            if (flow != null || !mayBeInFlow) OfferFrom(flow);
            else Await(_ => client.GetFlowAsync(Npc), found => OfferFrom(found?.Result));
        }

        private void OfferFrom(FlowStatus flow)
        {
            work?.Cancel();
            Flow = flow is { Ended: false } ? flow : null;
            mayBeInFlow = Flow != null;
            if (Flow?.Options is { Length: > 0 } options) client.Raise(Suggested, options);
            else if (SuggestionCount > 0)
                Await(token => client.SuggestAsync(Npc, SuggestionCount, token), lines =>
                {
                    if (lines != null) client.Raise(Suggested, lines.Result);
                });
        }

        // One piece of work at a time: a new one cancels the last, whose outcome is then dropped. A failure gives null.
        private void Await<T>(Func<CancellationToken, T> start, Action<T> then) where T : Task
        {
            work?.Cancel();
            CancellationToken token = (work = new CancellationTokenSource()).Token;
            T task = start(token);
            client.When(task, () =>
            {
                if (task.IsFaulted) client.ReportRefusal(task.Exception.InnerException);
                if (token.IsCancellationRequested) return;
                work = null;
                then(task.IsCompletedSuccessfully ? task : null);
            });
        }
    }
}
