using System;

namespace Townsfolk
{
    /// <summary>Reveals streamed text at an even pace, and faster when it falls behind.</summary>
    public sealed class Typewriter
    {
        private const double CatchUpSeconds = 1;

        private string text = "";
        private double revealed;
        private double pause;

        /// <summary>0 shows text as soon as it arrives.</summary>
        public double CharactersPerSecond { get; set; } = 45;

        public string Visible { get; private set; } = "";

        public bool IsEmpty => text == "";

        public void Append(string piece) => text += piece;

        /// <summary>Starts a new line, of which nothing shows until the pause is over.</summary>
        public void Restart(double pauseSeconds) => (text, revealed, Visible, pause) = ("", 0, "", pauseSeconds);

        /// <summary>Says whether <see cref="Visible"/> changed. Infinity reveals everything.</summary>
        public bool Advance(double seconds)
        {
            if ((pause -= seconds) > 0) return false;
            double pace = Math.Max(CharactersPerSecond, (text.Length - revealed) / CatchUpSeconds);
            revealed = CharactersPerSecond > 0 ? Math.Min(text.Length, revealed + pace * seconds) : text.Length;
            int length = DisplayText.WholeCharacters(text, (int)revealed);
            if (length == Visible.Length) return false;
            Visible = text.Substring(0, length);
            return true;
        }
    }
}
