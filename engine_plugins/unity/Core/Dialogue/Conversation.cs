using System;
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

        public Conversation(TownsfolkClient client)
        {
            this.client = client;
            client.PlayReplaced += () =>
            {
                if (timeline != client.Timeline) End();
            };
        }

        /// <summary>It carries the NPC's id.</summary>
        public event Action<string> Started;

        /// <summary>It carries the NPC's id.</summary>
        public event Action<string> Ended;

        /// <summary>The NPC begins to think. It carries the player's line, or null for a greeting.</summary>
        public event Action<string> TurnStarted;

        public event Action<string> TextSpoken;

        /// <summary>It carries the reply, or null if the turn failed.</summary>
        public event Action<Reply> TurnEnded;

        public event Action<Suggestion[]> Suggested;

        /// <summary>The id of the NPC being talked to, or null.</summary>
        public string Npc { get; private set; }

        public string NpcName => client.FindNpc(Npc)?.Name ?? Npc;

        /// <summary>A line of the player's is unanswered. A greeting does not count: it may be cut short.</summary>
        public bool IsWaiting { get; private set; }

        public bool CanSay => Npc != null && !IsWaiting && secondsLeft == null && timeline == client.Timeline;

        /// <summary>How many lines to suggest after each reply. They take the model's time, so 0 asks for none.</summary>
        public int SuggestionCount { get; set; }

        /// <summary>Ends a conversation with anyone else first.</summary>
        public void Begin(string npc, bool greet = true)
        {
            if (npc == Npc && timeline == client.Timeline) return;
            End();
            (Npc, timeline) = (npc, client.Timeline);
            client.Raise(Started, npc);
            if (greet) TakeTurn(null, (options, token) => client.GreetAsync(npc, options, token));
            else if (CanSay) Suggest();
        }

        /// <summary>Says whether the line was sent. It is not while the NPC is answering, or if it is blank.</summary>
        public bool Say(string text) =>
            !string.IsNullOrWhiteSpace(text)
            && TakeTurn(text.Trim(), (options, token) => client.SayAsync(Npc, text, options, token));

        public bool Say(Suggestion picked) =>
            TakeTurn(picked.Text, (options, token) => client.SayAsync(Npc, picked, options, token));

        /// <summary>Call it on each keystroke with the text so far, and the reply starts sooner.</summary>
        public void Draft(string text)
        {
            if (CanSay) client.Detach(client.PrepareAsync(Npc, text));
        }

        public void End()
        {
            if (Npc == null) return;
            string npc = Npc;
            (Npc, IsWaiting, secondsLeft) = (null, false, null);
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

        private bool TakeTurn(string line, Func<TurnOptions, CancellationToken, Task<Reply>> send)
        {
            if (!CanSay) return false;
            IsWaiting = line != null;
            Await(token => send(new TurnOptions { OnText = text => client.Raise(TextSpoken, text) }, token), reply =>
            {
                IsWaiting = false;
                if (reply is { EndsConversation: true }) secondsLeft = reply.Seconds;
                client.Raise(TurnEnded, reply);
                if (CanSay) Suggest();
            });
            client.Raise(TurnStarted, line);
            return true;
        }

        private void Suggest()
        {
            if (SuggestionCount == 0) return;
            Await(token => client.SuggestAsync(Npc, SuggestionCount, token), lines =>
            {
                if (lines != null) client.Raise(Suggested, lines);
            });
        }

        // One piece of work at a time: a new one cancels the last, whose outcome is then dropped.
        private void Await<T>(Func<CancellationToken, Task<T>> start, Action<T> then) where T : class
        {
            work?.Cancel();
            CancellationToken token = (work = new CancellationTokenSource()).Token;
            Task<T> task = start(token);
            client.When(task, () =>
            {
                client.ReportRefusal(task.Exception?.InnerException);
                if (!token.IsCancellationRequested) then(task.IsCompletedSuccessfully ? task.Result : null);
            });
        }
    }
}
